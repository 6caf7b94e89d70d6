"""The log out to a file, and back into a new ledger."""

from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from ledger import store
from ledger.store import export
from ledger.usecases.door import Ledger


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
        with store.opened(ledger.address) as log:
            lines, last = log.verbatim()
        if self.path is None:
            return Backup(last.number, last.hash, text=export.text(lines, last))
        export.write(self.path, lines, last, self.overwrite)
        return Backup(last.number, last.hash)


@frozen
class Restore:
    path: Path | None  # None is standard input

    def plan(self) -> Backup:
        """Only checks the export."""
        last = export.read(self.path)[1][-1]
        return Backup(last.number, last.hash)

    def commit(self, ledger: Ledger) -> Backup:
        backend = store.backend_at(ledger.address)
        backend.check_vacant()
        lines, entries = export.read(self.path)
        backend.create(lines)
        return Backup(entries[-1].number, entries[-1].hash, restored_to=backend.name)
