"""The log out to a file, and back into a new ledger."""

from collections.abc import Iterable
from pathlib import Path

from attrs import frozen
from eventsourcing.persistence import StoredEvent

from events.entry import Entry
from ledger import store
from ledger.store import export
from ledger.usecases.door import Ledger
from projections.ratings import Ratings
from projections.state.club import Club


@frozen
class Backup:
    entries: int
    head: str
    text: Iterable[bytes] = ()  # if it was written to no file
    restored_to: str | None = None


@frozen
class Export:
    path: Path | None = None
    overwrite: bool = False  # even an export with entries that this ledger lacks

    def write(self, ledger: Ledger) -> Backup:
        if self.path is not None:
            export.check_name(self.path)
        with store.opened(ledger.address) as log:
            lines, entries = log.verbatim()
        last = entries[-1]
        if self.path is None:
            return Backup(last.number, last.hash, text=export.text(lines, last))
        export.write(self.path, lines, entries, self.overwrite)
        return Backup(last.number, last.hash)


@frozen
class Restore:
    path: Path | None  # None is standard input

    def plan(self) -> Backup:
        """Only checks the export."""
        last = self._checked()[1]
        return Backup(last.number, last.hash)

    def commit(self, ledger: Ledger) -> Backup:
        backend = store.backend_at(ledger.address)
        backend.check_vacant()
        lines, last = self._checked()
        ledger.create(lines, last)
        return Backup(last.number, last.hash, restored_to=backend.name)

    def _checked(self) -> tuple[list[StoredEvent], Entry]:
        lines, entries = export.read(self.path)
        Ratings(Club(entries)).on_each_list()  # It refuses a system or a rule from a later release.
        return lines, entries[-1]
