"""A ledger in a PostgreSQL database. No message from here may hold the URL."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing.persistence import (
    AggregateRecorder,
    IntegrityError,
    PersistenceError,
    ProgrammingError,
    StoredEvent,
)
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row
from psycopg.sql import SQL, Identifier

from ledger.store.chain import STREAM
from ledger.store.log import Backend
from projections.values.problems import storage

TABLE = "rating_ledger"
CONNECT_SECONDS = 5
# What libpq says, which has no code before a connection is made.
_FAULTS: dict[str, storage.ConnectionFault] = {
    "password|authentication": "password",
    'database ".*" does not exist': "database",
    "role .* (does not exist|is not permitted)|pg_hba|permission denied": "role",
    "resolve|translate host": "host",
    "invalid .*value|invalid port": "option",
    "ssl": "ssl",
    "": "unreachable",
}

logging.getLogger("psycopg.pool").disabled = True


class PostgresDatabase(Backend):
    def __init__(self, url: str) -> None:
        # A password with a bare "@" or "/" would be parsed in part as the host or the database.
        well_formed = re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@/]*(/[^@?]*)?(\?.*)?", url)
        try:
            options = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            raise storage.MalformedUrl from None
        port = str(options.get("port", ""))
        if not well_formed or not re.fullmatch(r"[0-9]{0,5}(,[0-9]{0,5})*", port):
            raise storage.MalformedUrl
        self._options: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, **options}
        host = f"{options.get('host', '')}{port and ':'}{port}"
        self.name = f"postgresql://{host}/{options.get('dbname', '')}"

    @contextmanager
    def opened(self) -> Iterator[AggregateRecorder]:
        if not self._holds_ledger():
            raise storage.NoLedger(where=self.name, on_server=True)
        with self._recorder() as recorder:
            yield recorder

    def create(self, lines: Sequence[StoredEvent]) -> None:
        self.check_vacant()
        with self._recorder() as recorder:
            for _ in ("type", "table"):  # Each fails if another is making it at that very moment.
                with suppress(IntegrityError, ProgrammingError):
                    recorder.create_table()
                    break
            else:
                recorder.create_table()
            try:
                recorder.insert_events(lines)
            except IntegrityError:
                # Either someone else was first, or only the reply to our commit was lost.
                if list(recorder.select_events(STREAM, desc=True, limit=1)) != [lines[-1]]:
                    raise self._taken() from None

    def check_vacant(self) -> None:
        if self._holds_ledger():
            raise self._taken()

    def _taken(self) -> storage.LedgerExists:
        return storage.LedgerExists(where=self.name, on_server=True)

    def _holds_ledger(self) -> bool:
        """Asked on a direct connection: the pool is slow to fail, and hides why."""
        try:
            connection = psycopg.connect(**self._options)
        except (psycopg.Error, UnicodeError) as error:
            said = str(error).lower()
            fault = next(ours for theirs, ours in _FAULTS.items() if re.search(theirs, said))
            raise storage.NotConnected(where=self.name, fault=fault) from None
        with self._explained(), connection:
            table = connection.execute("SELECT to_regclass(%s)", [f"public.{TABLE}"]).fetchall()
            any_row = f"SELECT FROM public.{TABLE} LIMIT 1"
            return bool(table[0][0] and connection.execute(any_row).rowcount)

    @contextmanager
    def _recorder(self) -> Iterator[PostgresAggregateRecorder]:
        datastore = PostgresDatastore("", "", "", "", "", originator_id_type="text")
        datastore.pool.kwargs = self._options | {"row_factory": dict_row}
        datastore.pool.timeout = CONNECT_SECONDS
        with self._explained(), closing(datastore):
            recorder = PostgresAggregateRecorder(datastore, events_table_name=TABLE)
            # The stock query fails on a NULL, which the chain check should get to name.
            recorder.select_events_statement = SQL(
                "SELECT originator_id, originator_version, topic, coalesce(state, '') AS state "
                "FROM public.{} WHERE originator_id = %s"
            ).format(Identifier(TABLE))
            yield recorder

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, PersistenceError) as error:
            cause = error.__cause__ if isinstance(error, PersistenceError) else error
            match getattr(cause, "sqlstate", None):
                case "42501" | "25006":
                    raise storage.NotPermitted(where=self.name) from None
                case "53100":
                    raise storage.ServerFull(where=self.name) from None
                case str(code) if not code.startswith(("08", "57")):
                    said = str(cause).splitlines()[0]
                    raise storage.ServerFailed(where=self.name, cause=said) from None
            raise storage.ConnectionLost(where=self.name) from None
