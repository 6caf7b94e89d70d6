"""Pairing a file's rows with the ledger's games, one to one, by the facts that they share."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from events.kinds import NO_SCORE
from projections.state.games import Games
from projections.values.arrays import Array, Ints, Mask, latest_true, run_starts
from projections.values.calendar import months_of

PAIR = ("low", "high")
SCORES = ("low_score", "high_score")
ALL_BUT_DATE = (*PAIR, "halves", *SCORES, "tournament", "round")
ALL_BUT_LABELS = ("date", *PAIR, "halves", *SCORES)
EVERYTHING = ("date", *ALL_BUT_DATE)


class Facts(NamedTuple):
    """Games in a form that is equal whichever way round, and however spelt, they were entered."""

    at: Ints  # the index of each in the ledger, or among the file's rows
    columns: dict[str, Ints]

    @classmethod
    def of(cls, games: Games, index: Ints, person: Ints, label_kinds: dict[str, int]) -> Self:
        first, second = person[games.player1], person[games.player2]
        turned, kind = first > second, games.label_kinds(label_kinds).astype(np.int32)
        columns = {
            "date": games.date,
            "low": np.minimum(first, second),
            "high": np.maximum(first, second),
            "halves": np.where(turned, 2 - games.halves, games.halves),
            "low_score": np.where(turned, games.score2, games.score1),
            "high_score": np.where(turned, games.score1, games.score2),
            "tournament": kind[games.tournament],
            "round": kind[games.round],
            "player1": first,
            "player2": second,
            "marked": games.status,
        }
        return cls(index, columns)

    def take(self, which: Array) -> Self:
        return type(self)(self.at[which], {k: v[which] for k, v in self.columns.items()})


class Pairing:
    """Each pass pairs some of the rows and games that are still free."""

    def __init__(self, rows: Facts, game_count: int) -> None:
        self._rows = rows
        self.game_of_row = np.full(len(rows.at), -1)
        self.taken = np.zeros(game_count, bool)

    def copy(self) -> "Pairing":
        twin = Pairing(self._rows, 0)
        twin.game_of_row, twin.taken = self.game_of_row.copy(), self.taken.copy()
        return twin

    def _free(self, games: Facts, among: Mask | bool = True) -> tuple[Facts, Facts]:
        free_rows, free_games = (self.game_of_row < 0) & among, ~self.taken[games.at]
        rows = self._rows if free_rows.all() else self._rows.take(free_rows)
        return rows, games if free_games.all() else games.take(free_games)

    def _pair(self, rows: Ints, games: Ints) -> None:
        self.game_of_row[rows], self.taken[games] = games, True

    def on(self, games: Facts, fields: Sequence[str], among: Mask | bool = True) -> None:
        """The nth row with certain facts takes the nth game that has them."""
        if not len(games.at):
            return
        rows, games = self._free(games, among)
        if not (len(rows.at) and len(games.at)):
            return
        row_keys, game_keys = _keys(rows, games, fields)
        row_order, game_order = (np.argsort(k, kind="stable") for k in (row_keys, game_keys))
        row_keys, game_keys = row_keys[row_order], game_keys[game_order]
        nth = np.arange(len(row_keys)) - latest_true(run_starts(row_keys))
        place = np.searchsorted(game_keys, row_keys) + nth
        found = (place < len(game_keys)) & (game_keys.take(place, mode="clip") == row_keys)
        self._pair(rows.at[row_order[found]], games.at[game_order[place[found]]])

    def on_scores_within(self, games: Facts, days: int) -> None:
        """By players, round and the two scores, if the dates are near."""
        rows, games = self._free(games.take(games.columns["low_score"] != NO_SCORE))
        if not (len(rows.at) and len(games.at)):
            return
        keys = np.unique(
            np.concatenate(_keys(rows, games, (*PAIR, *SCORES, "round"))), return_inverse=True
        )
        dates = np.concatenate([rows.columns["date"], games.columns["date"]])
        moments = (keys[1] << 32) + _day_numbers(dates)
        row_moments, game_moments = np.split(moments, [len(rows.at)])
        order = np.argsort(game_moments, kind="stable")
        place = np.searchsorted(game_moments[order], row_moments - days)
        nearest = order.take(place, mode="clip")
        near = np.flatnonzero(np.abs(game_moments[nearest] - row_moments) <= days)
        near = near[np.unique(nearest[near], return_index=True)[1]]
        self._pair(rows.at[near], games.at[nearest[near]])


def _keys(rows: Facts, games: Facts, fields: Sequence[str]) -> tuple[Ints, Ints]:
    """Numbers that are equal exactly when the fields are."""
    key: Ints = np.zeros(len(rows.at) + len(games.at), np.int64)
    size = 1
    for field in fields:
        column = np.concatenate([rows.columns[field], games.columns[field]])
        lowest = int(column.min())
        if (span := int(column.max()) - lowest + 1) == 1:
            continue
        if size * span >= 2**62:
            distinct, key = np.unique(key, return_inverse=True)
            size = len(distinct)
        key *= span
        key += column
        key -= lowest
        size *= span
    return key[: len(rows.at)], key[len(rows.at) :]


def _day_numbers(date: Ints) -> Ints:
    month_starts = (months_of(date) - 1970 * 12).astype("M8[M]").astype("M8[D]")
    days: Ints = month_starts.astype(np.int64) + date % 100
    return days
