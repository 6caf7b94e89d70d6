"""The log out to a file, and back into a new ledger."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from attrs import evolve, frozen
from eventsourcing.persistence import StoredEvent

from events.entry import Entry
from events.kinds import TextsErased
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
    lost: list[str] | None = None  # what only the ledger has; None if that can't be read
    erased: int = 0  # of those changes, how many erased someone
    head: str = ""  # of the ledger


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
        club = Club(entries)
        found = Weighed(club.opened.club, len(club.games), entries[-1].stamp["time"])
        try:
            now = ledger.view().club
        except (Damage, NotALedger):
            return found
        theirs = {entry.hash for entry in entries}
        lost = [entry.events for entry in now.entries if entry.hash not in theirs]
        return evolve(
            found,
            lost=[summary(now.players.names, events) for events in lost],
            erased=sum(type(events[-1]) is TextsErased for events in lost),
            head=now.head,
        )

    def replace(self, ledger: Ledger) -> str:
        """Gives the name under which the ledger that was there is kept."""
        tag = datetime.now().strftime("set-aside-%Y-%m-%d-%H%M%S")
        return store.backend_at(ledger.address).put_in_place(self._checked()[0], tag)

    def _checked(self) -> tuple[list[StoredEvent], Entry]:
        lines, entries = export.read(self.path)
        Ratings(Club(entries)).on_each_list()  # It refuses a system or a rule from a later release.
        return lines, entries[-1]
