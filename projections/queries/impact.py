"""Whose ratings differ between two states of the club."""

from typing import NamedTuple

import numpy as np

from projections.queries import published
from projections.replay.history import UNRATED, change_between, or_none
from projections.state.club import Club
from projections.values.arrays import Ints


class Move(NamedTuple):
    player: int
    name: str
    first_month: int  # of the lists on which the rating differs
    last_month: int
    before: int | None  # on the latest list compared
    after: int | None

    @property
    def change(self) -> int | None:
        return change_between(self.before, self.after)


class Impact(NamedTuple):
    month: int | None = None  # the latest list compared
    moves: tuple[Move, ...] = ()  # those who gained or lost a rating, then by size
    months: tuple[int, ...] = ()  # the lists that moved
    published: tuple[int, ...] = ()  # of those, the ones that now differ from their close


def month_to_compare(before: Club, after: Club) -> int | None:
    """That of the list which `list` shows, or of the last closed one if that is later."""
    return max(
        filter(None, (after.closed, before.current_month, after.current_month)), default=None
    )


def between(before: Club, after: Club, through: int | None) -> Impact:
    """Compares every list through a month."""
    if through is None:
        return Impact()
    old, new = before.history(through), after.history(through)
    count = len(after.players)
    first_month, last_month = np.zeros((2, count), int)
    months = []
    for month in range(min(old.play.first, new.play.first), through + 1):
        differs = padded(old.list_of(month), count) != new.list_of(month)
        if differs.any():
            months.append(month)
            first_month[differs & (first_month == 0)] = month
            last_month[differs] = month

    was, now = padded(old.list_of(through), count), new.list_of(through)
    players = np.flatnonzero(first_month)
    size = np.where((was == UNRATED) == (now == UNRATED), np.abs(now - was), -UNRATED)
    players = players[np.lexsort((after.alphabetical[players], -size[players]))]
    columns = (players, first_month[players], last_month[players], was[players], now[players])
    moves = tuple(
        Move(player, after.players.names[player], first, last, or_none(old), or_none(new))
        for player, first, last, old, new in zip(*(c.tolist() for c in columns), strict=True)
    )
    differing = tuple(found.month for found in published.differences(after, months))
    return Impact(through, moves, tuple(months), differing)


def padded(ratings: Ints, count: int) -> Ints:
    """An earlier state's list, with the players registered since as unrated."""
    if len(ratings) == count:
        return ratings
    return np.concatenate([ratings, np.full(count - len(ratings), UNRATED, ratings.dtype)])
