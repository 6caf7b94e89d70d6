"""One player over time."""

from typing import NamedTuple

import numpy as np

from projections.replay.history import or_none
from projections.state.club import Club
from projections.values.arrays import Ints


class Record(NamedTuple):
    opponent: int
    wins: int
    draws: int
    losses: int


def ratings_by_month(club: Club, player: int, through: int) -> dict[int, int | None]:
    """From the ledger's first month."""
    history = club.history(through)
    months = range(history.play.first, through + 1)
    return dict(zip(months, map(or_none, history.lists[:, player].tolist()), strict=False))


def games_of(club: Club, player: int) -> tuple[Ints, Ints, Ints]:
    """The index, opponent and own result in half points of each game that happened, by date."""
    games = club.games
    side, index = club.appearances.of(player)
    order = np.argsort(games.date[index], kind="stable")
    order = order[games.take(index[order]).happened]
    side, index = side[order], index[order]
    halves = np.where(side, 2 - games.halves[index], games.halves[index])
    return index, club.pairs[1 - side, index], halves


def tally(club: Club, player: int) -> list[int]:
    """Wins, draws and losses."""
    counts: list[int] = np.bincount(2 - games_of(club, player)[2], minlength=3).tolist()
    return counts


def records(club: Club, player: int) -> list[Record]:
    """Against each opponent, the most often met first. Excluded games are included."""
    _, opponent, halves = games_of(club, player)
    opponents, which = np.unique(opponent, return_inverse=True)
    counts = np.bincount(which * 3 + 2 - halves, minlength=3 * len(opponents)).reshape(-1, 3)
    order = np.lexsort((club.alphabetical[opponents], -counts.sum(axis=1)))
    return [Record(*row) for row in np.column_stack([opponents, counts])[order].tolist()]
