"""What a rating system is handed: the counted games in order, the given ratings and the rules."""

from collections.abc import Iterator
from functools import cached_property
from typing import Generic

import numpy as np

from projections.state.club import Club
from projections.state.games import COUNTED
from projections.state.given import Given, GivenByMonth
from projections.state.rules import R, Rulebook
from projections.values.arrays import Appearances, Ints, Mask, stable_order
from projections.values.calendar import Month, first_days
from projections.values.games import PlayerId


class Play(Generic[R]):
    """The months `first` to `last`. A game's position is its place by date, round, time and id.

    Arrays with two rows are by [side, position], where side 0 is player 1.
    """

    def __init__(
        self,
        club: Club,
        given: Given,
        rulebook: Rulebook[R],
        first: Month,
        last: Month,
    ) -> None:
        self._club, games, person = club, club.list_games, club.players.person
        self.all_games, self.given, self.rulebook = games, given, rulebook
        self.first, self.last = first, last
        self.person, self.player_count = person, len(person)
        self.given_by_month = GivenByMonth(given, first)
        index = np.flatnonzero((games.status == COUNTED) & (games.date < int((last + 1).first_day)))
        when = games.date[index]
        if games.round.any():
            when = when.astype(np.int64) << 30 | games.round_numbers()[games.round[index]]
        if games.time.any():
            index = index[np.lexsort((games.time[index], when))]
        elif (when[1:] < when[:-1]).any():
            index = index[stable_order(when)]
        self.index = index  # position -> the game's id less 1
        self.date = games.date[index]
        self.halves = games.halves[index]
        self.players = np.empty((2, len(index)), np.intp)
        self.players[0] = person[games.player1[index]]
        self.players[1] = person[games.player2[index]]
        month_starts = first_days(np.arange(first, last + 2)).astype(self.date.dtype)
        self.bounds: list[int] = np.searchsorted(self.date, month_starts).tolist()
        self._playing: dict[Month, Mask] = {}

    def __len__(self) -> int:
        return len(self.index)

    @property
    def shape(self) -> tuple[int, int]:
        """Of a table by [month, player]."""
        return self.last - self.first + 1, self.player_count

    def runs(self) -> Ints | None:
        """By position: a number for the event that is run here whose board it is on, or 0."""
        return self._club.runs.of_game[self.index] if self._club.has_runs else None

    def months(self) -> Iterator[tuple[int, Month, R, slice]]:
        """Each month's row in a table, the month, its rules, and the positions of its games."""
        for row, month in enumerate(self.first.through(self.last)):
            yield row, month, self.rulebook.of(month), slice(*self.bounds[row : row + 2])

    def between(self, first: Month, last: Month) -> slice:
        """The positions of the games of these months."""
        rows = (first - self.first, last + 1 - self.first)
        return slice(*(self.bounds[min(max(row, 0), len(self.bounds) - 1)] for row in rows))

    def sides_of(self, player: PlayerId, last: Month) -> tuple[Ints, Ints]:
        """The side and position of each of a player's games through a month, oldest first."""
        side, position = self._appearances.of(player)
        so_far = position < self.between(self.first, last).stop
        return side[so_far], position[so_far]

    def active(self, month: Month, months: int) -> Mask:
        """Who has a counted game or a given rating in so many months, ending with this one."""
        active = np.zeros(self.player_count, bool)
        for each in max(month - months + 1, self.first).through(min(month, self.last)):
            active |= self._playing_in(each)
        given_from, given_until = self.given.span(self.first)
        active[self.given.player[(given_from <= month) & (given_until > month - months)]] = True
        return active

    def _playing_in(self, month: Month) -> Mask:
        if month not in self._playing:
            self._playing[month] = playing = np.zeros(self.player_count, bool)
            playing[self.players[:, self.between(month, month)]] = True
        return self._playing[month]

    @cached_property
    def _appearances(self) -> Appearances:
        return Appearances(self.players, self.player_count)

    @cached_property
    def side_halves(self) -> Ints:
        return np.stack([self.halves, 2 - self.halves])

    @cached_property
    def entered(self) -> Ints:
        """For each player, the month in which they first play or are given a rating, if any."""
        row_of_game = np.repeat(np.arange(self.shape[0]), np.diff(self.bounds))
        entered = np.full(self.player_count, 10**6)
        for side in self.players:
            np.minimum.at(entered, side, row_of_game + self.first)
        np.minimum.at(entered, self.given.player, self.given.span(self.first)[0])
        return entered
