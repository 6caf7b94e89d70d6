"""Checks that the log up to each close gives the list that the close stored."""

from collections.abc import Iterator

import numpy as np

from events import kinds
from projections.queries import published
from projections.state import reach
from projections.state.club import Club
from projections.values.arrays import Ints
from projections.values.calendar import month_number

Close = tuple[int, kinds.MonthClosed]  # with the number of its entry


def unreproduced(club: Club) -> Iterator[published.Difference]:
    """Each list that the replay doesn't give back, undone closes included."""
    for run in runs_of_closes(club):
        last_entry, last_close = run[-1]
        history = club.at(last_entry).history(month_number(last_close.month))
        for _, close in run:
            found = published.difference(history, month_number(close.month), close)
            if len(found.players):
                yield found


def runs_of_closes(club: Club) -> Iterator[list[Close]]:
    """Closes that no correction comes between. One replay checks a whole run."""
    interruptions = set(corrections(club))
    run: list[Close] = []
    for entry in club.entries:
        if type(entry.events[0]) is kinds.MonthClosed:
            run += [(entry.number, e) for e in entry.events if type(e) is kinds.MonthClosed]
        elif run and entry.number in interruptions:
            yield run
            run = []
    if run:
        yield run


def corrections(club: Club) -> Iterator[int]:
    """The entries that may have reached a month that was closed at the time, or reopened one."""
    dates = _earliest_dates(club)
    closed: list[int] = []  # through which month, by each close in force
    for entry in club.entries:
        events = reach.effective(club.entries, entry)
        if type(last := events[-1]) is kinds.MonthClosed:
            if events is entry.events:
                closed.append(month_number(last.month))
                continue
            closed.pop()
            yield entry.number
        elif closed:
            earliest = reach.earliest_month(events, dates)
            if reach.merges(events) or (earliest is not None and earliest <= closed[-1]):
                yield entry.number


def _earliest_dates(club: Club) -> Ints:
    """For each game, the earliest date that any version of it had."""
    events = [event for entry in club.entries for event in entry.events]
    columns = [event.date for event in events if type(event) is kinds.GamesRecorded]
    dates = np.frombuffer(bytearray().join(columns), np.int32)
    for event in events:
        if type(event) is kinds.GameCorrected:
            dates[event.game - 1] = min(dates[event.game - 1], event.date)
    return dates
