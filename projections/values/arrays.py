"""Grouping and packing for the columns that the replay works on."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]


def stable_order(keys: Ints) -> Ints:
    """The order that sorts the keys, and keeps equal ones as they came."""
    if len(keys) and keys.min() >= 0 and keys.max() < 2**16:
        keys = keys.astype(np.uint16)  # NumPy sorts these by radix, ten times as fast.
    return np.argsort(keys, kind="stable")


def run_starts(*columns: Array) -> Mask:
    """Where a row differs from the one before it."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def latest_true(marks: Mask) -> Ints:
    """For each place, the nearest marked place at or before it."""
    return np.maximum.accumulate(np.where(marks, np.arange(len(marks)), 0))


def occurrence(keys: Ints) -> Ints:
    """For each item, how many earlier items have its key."""
    order = stable_order(keys)
    earlier = np.empty(len(keys), np.intp)
    earlier[order] = np.arange(len(keys)) - latest_true(run_starts(keys[order]))
    return earlier


def to_runs(numbers: Ints) -> str:
    """Ascending numbers as "1-40,42-42"."""
    starts = run_starts(numbers - np.arange(len(numbers)))
    ends = np.roll(starts, -1)
    return ",".join(map("{}-{}".format, numbers[starts].tolist(), numbers[ends].tolist()))


def run_bounds(text: str) -> tuple[Ints, Ints]:
    """The first and the last number of each run."""
    bounds = np.fromstring(text.replace("-", ","), np.intp, sep=",")
    return bounds[0::2], bounds[1::2]


def from_runs(text: str) -> Ints:
    first, last = run_bounds(text)
    lengths = last - first + 1
    before = np.cumsum(lengths) - lengths
    numbers: Ints = np.repeat(first - before, lengths) + np.arange(lengths.sum())
    return numbers


class Appearances:
    """Finds each player's games in an array of players by [side, game]."""

    def __init__(self, players: Ints, player_count: int) -> None:
        by_game = players.T.ravel()
        self._order = stable_order(by_game)
        self._bounds = np.cumsum([0, *np.bincount(by_game, minlength=player_count)])

    def of(self, player: int) -> tuple[Ints, Ints]:
        """The side and the game of each, in order."""
        game, side = np.divmod(self._order[self._bounds[player] : self._bounds[player + 1]], 2)
        return side, game
