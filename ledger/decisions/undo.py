"""Taking an entry out of force."""

import numpy as np

from events import kinds
from events.entry import Entry
from projections.state import reach
from projections.state.club import Club
from projections.values.arrays import run_bounds
from projections.values.phrases import listed
from projections.values.refusal import Refusal


def undo(club: Club, number: int) -> list[kinds.Event]:
    entry = club.entry_numbered(number)
    match entry.events[0]:
        case kinds.LedgerOpened():
            raise Refusal("Entry 1 opened the ledger and can't be undone. Start another instead.")
        case kinds.EntryUndone(undone):
            raise Refusal(f"Entry {number} is an undo. To take it back, do entry {undone} again.")
    if number in club.undone:
        raise Refusal(f"Entry {number} was undone already, by entry {club.undone[number]}.")
    later = [entry for entry in club.entries[number:] if entry.number not in club.undone]
    if type(entry.events[0]) is kinds.MonthClosed:
        cause = "only the latest close can be"
        blocking = [other.number for other in later if type(other.events[0]) is kinds.MonthClosed]
    else:
        cause = "later entries refer to its games"
        blocking = _referring(entry, later)
    if blocking:
        which = f"entr{'ies' if len(blocking) > 1 else 'y'} {listed(blocking[::-1], most=20)}"
        raise Refusal(f"Entry {number} can't be undone: {cause}. First undo {which}.")
    return [kinds.EntryUndone(number)]


def _referring(entry: Entry, later: list[Entry]) -> list[int]:
    """A later sheet leans on the games being there, but not on any one version of them."""
    games = set(reach.games_of(entry.events).tolist())
    batches = [span for event in entry.events if (span := reach.recorded(event))]

    def refers(event: kinds.Event) -> bool:
        if type(event) is kinds.SheetImported and batches:
            first, last = run_bounds(event.games)
            return bool(np.any((first < batches[-1].stop) & (last >= batches[0].start)))
        return not games.isdisjoint(reach.amended(event))

    return [other.number for other in later if any(map(refers, other.events))]
