"""When each game reads its players' ratings, and when it posts its change."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from projections.replay.play import Play
from projections.state.rules import Parameter, Rules
from projections.values.arrays import Ints, Mask, latest_true, run_starts, stable_order
from projections.values.calendar import Month, first_days, month_ends, month_starts, months_of

NEVER = 99_999_999  # later than any date


def period(default: str) -> Parameter:
    meaning = "when ratings are read and changes posted"
    return Parameter(default, meaning, choices=("game", "month", "tournament"))


class PeriodRules(Rules):
    """Of a system in which everyone starts level, and the club chooses the period."""

    start: int
    period: str

    @property
    def is_monthly(self) -> bool:
        return self.period == "month"

    @property
    def newcomers_rating(self) -> int:
        return self.start


PERIOD_WORDS = {
    "game": "Ratings change after every game.",
    "month": "A month's games all use the ratings from its start, and are added up at its end.",
    "tournament": "A tournament's games all use the ratings from the start of its first day, and "
    "are added up after its last day in each month. Games in no tournament count as one each day.",
}


class Schedule(NamedTuple):
    read_on: Ints  # by [side, position]: at the start of this day
    posted_on: Ints  # by position: at the end of this day
    at_once: Mask  # read just before the game and posted just after, whatever else that day holds


def schedule(play: Play[Any]) -> Schedule:
    periods = np.array([rules.period for _, _, rules, _ in play.months()], str)
    by_game, by_month, by_tournament = (
        np.repeat(periods == name, np.diff(play.bounds)) for name in ("game", "month", "tournament")
    )
    opened_on, posted_on = play.date.copy(), play.date.copy()
    opened_on[by_month] = month_starts(play.date[by_month])
    posted_on[by_month] = month_ends(play.date[by_month])

    games = play.all_games
    name = games.label_kinds()[games.tournament[play.index]] * by_tournament
    if name.any() and (run := play.runs()) is not None:  # Each is apart from any of its name.
        name = np.where(name * run > 0, len(games.labels) + run, name)
    named = np.flatnonzero(name)
    named = named[stable_order(name[named])]
    rounds = games.round_numbers()[games.round[play.index[named]]]
    tournament = np.zeros(len(play), np.int32)
    if len(named):
        tournament[named], opened_on[named], posted_on[named] = _extents(
            name[named], play.date[named], rounds, is_run=name[named] >= len(games.labels)
        )
    read_on = np.stack([opened_on, opened_on])
    if len(named):
        _admit_newcomers(play, tournament, read_on, posted_on)
    return Schedule(read_on, posted_on, by_game)


def _extents(name: Ints, date: Ints, rounds: Ints, is_run: Mask) -> tuple[Ints, Ints, Ints]:
    """For games by name and date: a number for their tournament, its first day, and its last day
    in their month. A leg is the games of one name in one month."""
    starts_leg = run_starts(name, date // 100)
    first = np.flatnonzero(starts_leg)
    last = np.append(first[1:], len(date)) - 1
    month, top_round = months_of(date[first]), np.maximum.reduceat(rounds, first)
    runs_on = np.zeros(len(first), bool)
    carries_on = is_run[first][1:] | ((np.diff(month) == 1) & (np.diff(top_round) > 0))
    runs_on[1:] = (np.diff(name[first]) == 0) & carries_on
    opening_leg = latest_true(~runs_on)
    leg = np.cumsum(starts_leg) - 1
    return (opening_leg + 1)[leg], date[first][opening_leg][leg], date[last][leg]


def _admit_newcomers(play: Play[Any], tournament: Ints, read_on: Ints, posted_on: Ints) -> None:
    """Someone who was new to the ratings as a tournament opened is read on the day they join it."""
    established_on = np.full(play.player_count, NEVER, np.int32)
    for side in play.players:
        np.minimum.at(established_on, side, posted_on + 1)
    given_on = first_days(play.given.span(play.first)[0]).astype(np.int32)
    np.minimum.at(established_on, play.given.player, given_on)

    side_of, position = np.nonzero((established_on[play.players] > read_on) & (tournament > 0))
    entrant = tournament[position] * np.int64(play.player_count) + play.players[side_of, position]
    entrants, which = np.unique(entrant, return_inverse=True)
    own_first_day = np.full(len(entrants), NEVER, np.int32)
    np.minimum.at(own_first_day, which, play.date[position])
    read_on[side_of, position] = own_first_day[which]


class Queue:
    """A schedule in the order of work: each day's readings, and then its postings."""

    def __init__(self, play: Play[Any], read_on: Ints, posted_on: Ints, at_once: Mask) -> None:
        # A month of games that are posted at once is one day's work, with no readings.
        posted_on = np.where(at_once, month_starts(posted_on), posted_on)
        self.order = stable_order(posted_on)  # positions
        waiting = np.flatnonzero(np.tile(~at_once, 2))  # indexes into [side, position], flattened
        waiting = waiting[stable_order(read_on.ravel()[waiting])]
        self.readers = play.players.ravel()[waiting]  # the player of each reading
        # Where each side's rating is found: by its reading, or if read at once, by its player.
        reading = play.players.astype(np.int32)
        reading.ravel()[waiting] = np.arange(len(waiting), dtype=np.int32)

        posted_on, read_on = posted_on[self.order], read_on.ravel()[waiting]
        days = np.union1d(posted_on[run_starts(posted_on)], read_on[run_starts(read_on)])
        self._days: list[int] = days.tolist()
        self._reading_bounds = [0, *np.searchsorted(read_on, days, "right").tolist()]
        self._postings = np.diff(np.searchsorted(posted_on, days, "right"), prepend=0).tolist()
        columns = (*play.players.astype(np.int32), *reading, play.halves)
        self._games = zip(*(column[self.order].data for column in columns), strict=True)

    def days(self, month: Month) -> Iterator[tuple[slice, Iterator[tuple[int, ...]]]]:
        """The readings due, and the games to post: their players, readings and result.

        Ask for each month in turn.
        """
        for day in range(*(bisect_left(self._days, m.first_day) for m in (month, month + 1))):
            due = slice(self._reading_bounds[day], self._reading_bounds[day + 1])
            yield due, islice(self._games, self._postings[day])
