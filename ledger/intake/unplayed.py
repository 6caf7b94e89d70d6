"""A file's byes and forfeits. They score in its tournament's standings, and are never rated."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from events import kinds
from events.kinds import Event
from ledger.intake.checks.games import Checked
from ledger.intake.rows import NotPlayed
from projections.queries.tournaments.finding import unplayed_in
from projections.state.club import Club
from projections.state.games import round_number
from projections.state.players import Players
from projections.state.tournaments import are_near
from projections.values.arrays import run_starts
from projections.values.calendar import Day
from projections.values.names import label_key, name_key
from projections.values.tournaments import NOBODY, Meeting


def events(club: Club, people: Players, checked: Checked, has_new_games: bool) -> list[Event]:
    """For those that the ledger lacks. `people` are as the file's games leave them.

    Someone who played no game gets a name, and is shown nowhere else.
    """
    new_names: dict[str, tuple[int, str]] = {}
    # With no game to know them by, a name in an old file may be an erased person's.
    may_name = has_new_games or not people.erased.any()

    def id_of(name: str) -> int | None:
        if not name:
            return NOBODY
        if (known := people.id_of(name)) is not None:
            return people.person_of(known)
        next_id = len(people) + len(new_names)
        return new_names.setdefault(name_key(name), (next_id, name))[0] if may_name else None

    known = _known(club)
    rows = defaultdict(list)
    seen = set(map(people.identity, checked.names))
    for each in _dated(checked):
        runs = club.runs.named(each.tournament) if club.happenings else []
        if any(are_near(each.date, day) for run in runs for day in run.dates):
            continue  # It has its own.
        one, other = id_of(each.player1), id_of(each.player2)
        if one is None or other is None or one == other:
            continue
        round, (halves1, halves2) = round_number(each.round), each.halves
        new = Meeting(each.kind, each.date, round, one, other, halves1, halves2, each.spread)
        earlier = known[label_key(each.tournament), round or each.date, frozenset((one, other))]
        latest = [old for old in earlier if are_near(old.date, new.date)][-1:]
        # A round missed needs no row, unless it is all that shows that they were in it.
        is_plain = new[4:8] == (NOBODY, 0, 0, 0) and not latest and one in seen
        seen.add(one)
        if not (is_plain or any(_sides(old) == _sides(new) for old in latest)):
            earlier.append(new)
            rows[each.tournament].append(list(new[:-1]))
    names = tuple(name for _, name in new_names.values())
    registered = (
        [kinds.PlayersRegistered(len(people), names, checked.is_chess_file)] if names else []
    )
    return [*registered, *(kinds.UnplayedRead(*each) for each in rows.items())] if rows else []


def _known(club: Club) -> dict[tuple[str, int, frozenset[int]], list[Meeting]]:
    known = defaultdict(list)
    for _, event, _ in club.happenings:
        if type(event) is kinds.UnplayedRead:
            for each in unplayed_in(event, club.players.person):
                couple = frozenset((each.player1, each.player2))
                known[label_key(event.title), each.round or each.date, couple].append(each)
    return known


def _sides(each: Meeting) -> set[tuple[int, int, int]]:
    return {(each.player1, each.halves1, each.spread), (each.player2, each.halves2, -each.spread)}


def _dated(checked: Checked) -> Iterator[NotPlayed]:
    """Those of the tournaments that the file has games of. One with no date takes its round's."""
    games = checked.games
    days: dict[tuple[str, int | None], int] = {}
    columns = games.tournament, games.round, games.date
    for tournament, round, date in np.stack(columns).T[run_starts(*columns)].tolist():
        title = label_key(games.labels[tournament])
        days.setdefault((title, round_number(games.labels[round])), date)
        days[title, None] = min(date, days.get((title, None), date))
    for each in checked.unplayed:
        title = label_key(each.tournament)
        if title and (title, None) in days:
            of_round = days.get((title, round_number(each.round)), days[title, None])
            yield each._replace(date=Day(each.date or of_round))
