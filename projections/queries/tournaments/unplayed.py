"""The byes and forfeits that files have given, and that still stand."""

from collections import defaultdict
from typing import Any, NamedTuple

from events.kinds import UnplayedRead
from projections.state.club import Club
from projections.values.calendar import Day
from projections.values.names import label_key
from projections.values.tournaments import NOBODY, Meeting


class Read(NamedTuple):
    meeting: Meeting  # of people, whatever ids they were read under
    row: tuple[Any, ...]  # as it is stored
    entry: int
    game: int  # the index of one of its tournament's


def as_row(each: Meeting) -> list[Any]:
    sides = [each.player1, each.player2, each.halves1, each.halves2]
    return [each.kind, each.date, each.round, *sides, each.spread]


def by_title(club: Club) -> dict[str, list[Read]]:
    """By `label_key`, the latest last."""
    found: dict[str, list[Read]] = defaultdict(list)
    person = club.players.person
    for entry, event in club.happenings:
        if type(event) is UnplayedRead:
            key, gone = label_key(event.title), set(map(tuple, event.gone))
            found[key] = [each for each in found[key] if each.row not in gone]
            for row in map(tuple, event.rows):
                kind, date, round, one, other, *awards = row
                two = person.item(one), NOBODY if other == NOBODY else person.item(other)
                meeting = Meeting(kind, Day(date), round, *two, *awards)
                found[key].append(Read(meeting, row, entry, event.game - 1))
    return found
