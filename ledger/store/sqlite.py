"""A ledger in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import AggregateRecorder, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from ledger.store.files import drafted
from ledger.store.log import Backend
from projections.values.refusal import Damaged, Refusal

APPLICATION_ID = b"RTNG"
LOCK_SECONDS = 10
_MAGIC = b"SQLite format 3\0"

_REMEDIES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that, and try again",
    sqlite3.SQLITE_FULL: "can't grow: the disk is full. Free some space, and try again",
    sqlite3.SQLITE_READONLY: "or its folder is read-only. Make both writable, and try again",
    sqlite3.SQLITE_CANTOPEN: "or its folder can't be written to. Check their permissions",
    sqlite3.SQLITE_IOERR: "couldn't be read or written. Check that the disk is sound and not full",
}


class _RollbackJournalPool(SQLiteConnectionPool):
    """The stock pool switches to WAL. That needs a writable folder even to read, and a copy of the
    main file can lack the latest entries."""

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(
            self.db_name, LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA synchronous=EXTRA")  # With less, a power cut can undo a commit.
        return SQLiteConnection(connection, max_age=None)


class SQLiteFile(Backend):
    def __init__(self, address: str) -> None:
        self.name = address
        self._path = Path(address).expanduser()

    @contextmanager
    def opened(self) -> Iterator[AggregateRecorder]:
        with self._explained():
            self._check_ours()
        with self._explained(OSError), _recorder(self._path) as recorder:
            yield recorder

    def create(self, lines: Sequence[StoredEvent]) -> None:
        self.check_vacant()
        with (
            self._explained(),
            drafted(self._path, replace=False) as draft,
            _recorder(draft) as recorder,
        ):
            with recorder.datastore.transaction(commit=True) as cursor:
                cursor.execute(f"PRAGMA application_id={int.from_bytes(APPLICATION_ID)}")
            recorder.create_table()
            recorder.insert_events(lines)

    def check_vacant(self) -> None:
        with self._explained():
            if self._path.exists() or self._path.is_symlink():
                raise FileExistsError
            if not self._path.parent.is_dir():
                raise Refusal(f"There is no folder {self._path.parent}. Make it, and try again.")
            # SQLite would roll the new ledger back with what is left of an old one.
            if (journal := Path(f"{self._path}-journal")).exists():
                raise Refusal(f"{journal} is left from an earlier ledger. Choose another name.")

    def _check_ours(self) -> None:
        """By its bytes: merely opening someone else's database can change it."""
        header = b""
        if not self._path.exists():
            raise Refusal(
                f"There is no ledger at {self.name}. Start one with `ratings init`, or name yours "
                "with --ledger or RATINGS_LEDGER."
            )
        if self._path.is_file():
            with self._path.open("rb") as file:
                header = file.read(100)
        if 0 < len(header) < 100 and _MAGIC.startswith(header[:16]):
            raise self._damaged("it is cut short")
        if header[68:72] != APPLICATION_ID:
            raise Refusal(
                f"{self.name} is not a ratings ledger, and was left as it is. Name yours with "
                "--ledger. `ratings restore` opens an export, and `ratings import` reads results."
            )

    def _damaged(self, cause: object) -> Damaged:
        return Damaged(
            f"The ledger {self.name} is damaged: {cause}. Keep this copy as it is, and go back to "
            "a backup, or `ratings restore` an export."
        )

    @contextmanager
    def _explained(self, *passing: type[Exception]) -> Iterator[None]:
        """`passing` are errors that would not be about this file."""
        try:
            yield
        except passing:
            raise
        except FileExistsError:
            raise Refusal(f"{self.name} exists already. Choose another with --ledger.") from None
        except OSError as error:
            raise Refusal(
                f"Can't use {self.name}: {error.strerror}. Check the path, its "
                "permissions and the disk."
            ) from None
        except (sqlite3.Error, PersistenceError) as error:
            cause = error.__cause__ if isinstance(error, PersistenceError) else error
            remedy = _REMEDIES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
            if remedy is None:
                raise self._damaged(cause) from None
            raise Refusal(f"{self.name} {remedy}. Nothing was changed.") from None


@contextmanager
def _recorder(path: Path) -> Iterator[SQLiteApplicationRecorder]:
    # A URI keeps "?" and "#" in the path. mode=rw never creates, and reads a read-only file.
    uri = f"{path.resolve().as_uri()}?mode=rw"
    with closing(SQLiteDatastore(uri, originator_id_type="text")) as datastore:
        datastore.pool = _RollbackJournalPool(db_name=uri)
        # The aggregate recorder's table is WITHOUT ROWID, which is slow with large rows.
        yield SQLiteApplicationRecorder(datastore)
