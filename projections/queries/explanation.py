"""How one player's rating on one list came about."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from projections.replay.history import Column, or_none
from projections.state.club import Club
from projections.state.games import COUNTED, STATUSES, UNDONE, VOID
from projections.values.arrays import Array
from projections.values.calendar import date_text, first_day, month_text


class Explanation(NamedTuple):
    player: int
    month: int
    rating: int | None
    previous: int | None
    # Oldest first: id, date, opponent, halves, and the system's figures, None where there is none.
    games: list[dict[str, Any]]
    columns: Sequence[Column]
    totals: dict[str, float | None]
    working: list[str]
    parts: dict[str, float]  # these add up to the change since the list before
    left_out: dict[str, list[int]]  # why -> game ids
    footer: Mapping[str, float] = {}  # sums, by the key of a column


def explain(club: Club, player: int, month: int) -> Explanation:
    history = club.history(month, traced=True)
    play = history.play
    if month < play.first:
        working = [f"The ledger has no ratings as early as {month_text(month)}."]
        left_out = {why: ids for why, ids in _uncounted(club, player, month).items() if ids}
        return Explanation(player, month, None, None, [], (), {}, working, {}, left_out)
    found = history.derive(player, month)
    opponents = play.players[1 - found.side, found.position].tolist()
    columns = {
        "id": (play.index[found.position] + 1).tolist(),
        "date": list(map(date_text, play.date[found.position].tolist())),
        "opponent": [club.names[opponent] for opponent in opponents],
        "halves": play.side_halves[found.side, found.position].tolist(),
        **{key: list(map(_number, values.tolist())) for key, values in found.figures.items()},
    }
    games = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    shown = [_with_places_needed(column, found.figures[column.key]) for column in found.columns]

    rating, previous = (or_none(history.list_of(m)[player]) for m in (month, month - 1))
    working, parts = found.working, found.parts
    old_list = play.calendar.on_list_of(month)
    if old_list and player in old_list.player:
        as_of = month_text(old_list.month[old_list.player == player][-1])
        working = [f"{rating} is from the club's old list of {as_of}, which stands until then."]
        parts = {}
    left_out = _uncounted(club, player, month)
    left_out |= {why: (play.index[at] + 1).tolist() for why, at in found.left_out.items()}
    return Explanation(
        *(player, month, rating, previous, games, shown, found.totals, working),
        {} if rating is None or previous is None else _adding_up(parts, rating - previous),
        {why: ids for why, ids in left_out.items() if ids},
        found.footer,
    )


def _with_places_needed(column: Column, values: Array) -> Column:
    exact = (n for n in range(column.places) if np.array_equal(values.round(n), values, True))
    return column._replace(places=next(exact, column.places))


def _number(value: float) -> float | None:
    if value != value:
        return None
    return int(value) if value == int(value) else value


def _adding_up(parts: dict[str, float], change: int) -> dict[str, float]:
    if not parts:
        return {"a given rating": change} if change else {}
    parts = {name: round(float(points), 2) + 0.0 for name, points in parts.items()}
    rounding = round(change - sum(parts.values()), 2)
    return parts | {"rounding": rounding} if rounding else parts


def _uncounted(club: Club, player: int, month: int) -> dict[str, list[int]]:
    games = club.games
    index = np.unique(club.appearances.of(player)[1])
    index = index[games.date[index] < first_day(month + 1)]
    reasons = {
        status: "void" if status == VOID else f"excluded ({STATUSES[status]})"
        for status in range(COUNTED + 1, UNDONE)
    }
    return {why: (index[games.status[index] == n] + 1).tolist() for n, why in reasons.items()}
