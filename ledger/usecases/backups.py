"""The log out to a file, and back into a new ledger."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from attrs import frozen
from eventsourcing.persistence import StoredEvent

from events.entry import Entry
from ledger import store
from ledger.store import export
from ledger.usecases.door import Ledger
from ledger.wording.entries import summary
from projections.ratings import Ratings
from projections.state.club import Club
from projections.values.problems import Damage
from projections.values.problems.storage import NotALedger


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
class Weighed:
    club: str
    games: int
    time: str  # of its last entry
    lost: list[str] | None  # what the ledger has and it lacks; None if the ledger can't be read
    head: str  # of the ledger, likewise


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

    def against(self, ledger: Ledger) -> Weighed:
        """What `replace` would do."""
        _, entries = export.read(self.path)
        club, lost, head = Club(entries), None, ""
        with suppress(Damage, NotALedger):
            theirs = {entry.hash for entry in entries}
            now = ledger.view().club
            head = now.head
            lost = [
                summary(now.players.names, e.events) for e in now.entries if e.hash not in theirs
            ]
        return Weighed(club.opened.club, len(club.games), entries[-1].stamp["time"], lost, head)

    def replace(self, ledger: Ledger) -> str:
        """Gives the name under which the ledger that was there is kept."""
        tag = datetime.now().strftime("set-aside-%Y-%m-%d-%H%M%S")
        return store.backend_at(ledger.address).put_in_place(self._checked()[0], tag)

    def _checked(self) -> tuple[list[StoredEvent], Entry]:
        lines, entries = export.read(self.path)
        Ratings(Club(entries)).on_each_list()  # It refuses a system or a rule from a later release.
        return lines, entries[-1]
