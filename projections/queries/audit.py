"""Checks that the log up to each close gives the list that the close stored."""

from collections.abc import Iterator

from events import kinds
from projections.queries import published
from projections.ratings import Ratings
from projections.state import reach
from projections.state.club import Close, Club
from projections.values.calendar import Month


def unreproduced(ratings: Ratings) -> Iterator[published.Difference]:
    """Each list that the replay doesn't give back, undone closes included."""
    for run in runs_of_closes(ratings.club):
        then = ratings.at(run[-1].entry.number)
        for _, event in run:
            if found := published.difference(then, Month.parse(event.month), event):
                yield found._replace(names=ratings.club.players.names)


def runs_of_closes(club: Club) -> Iterator[list[Close]]:
    """Closes that no correction comes between. One replay checks a whole run."""
    interruptions = set(corrections(club))
    run: list[Close] = []
    for entry in club.entries:
        if type(entry.events[0]) is kinds.MonthClosed:
            run += [Close(entry, e) for e in entry.events if type(e) is kinds.MonthClosed]
        elif run and entry.number in interruptions:
            yield run
            run = []
    if run:
        yield run


def corrections(club: Club) -> Iterator[int]:
    """The entries that may have reached a month that was closed at the time, or reopened one."""
    dates = club.game_log.earliest_dates()
    closed: list[Month] = []  # through which month, by each close in force
    for entry in club.entries:
        events = reach.effective(club.entries, entry)
        if type(last := events[-1]) is kinds.MonthClosed:
            if events is entry.events:
                closed.append(Month.parse(last.month))
                continue
            closed.pop()
            yield entry.number
        elif closed:
            earliest = reach.earliest_month(events, dates)
            if reach.merges(events) or (earliest is not None and earliest <= closed[-1]):
                yield entry.number
