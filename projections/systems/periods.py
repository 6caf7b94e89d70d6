"""When each game reads its players' ratings, and when it posts its change."""

from typing import NamedTuple

import numpy as np

from projections.arrays import Ints, Mask, latest_true, run_starts, stable_order
from projections.calendar import first_day, month_end, month_of, month_start
from projections.play import Play
from projections.rules import Parameter

NEVER = 99_999_999  # later than any date


def period(default: str) -> Parameter:
    meaning = "when ratings are read and changes posted"
    return Parameter("period", default, meaning, choices=("game", "month", "tournament"))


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


def schedule(play: Play) -> Schedule:
    periods = np.array([rules.period for _, _, rules, _ in play.months()], str)
    by_game, by_month, by_tournament = (
        np.repeat(periods == name, np.diff(play.bounds)) for name in ("game", "month", "tournament")
    )
    opened_on, posted_on = play.date.copy(), play.date.copy()
    opened_on[by_month] = month_start(play.date[by_month])
    posted_on[by_month] = month_end(play.date[by_month])

    games = play.all_games
    name = games.label_kinds()[games.tournament[play.index]] * by_tournament
    named = np.flatnonzero(name)
    named = named[stable_order(name[named])]
    rounds = games.round_numbers()[games.round[play.index[named]]]
    tournament = np.zeros(len(play), np.int32)
    if len(named):
        tournament[named], opened_on[named], posted_on[named] = _extents(
            name[named], play.date[named], rounds
        )
    read_on = np.stack([opened_on, opened_on])
    if len(named):
        _admit_newcomers(play, tournament, read_on, posted_on)
    return Schedule(read_on, posted_on, by_game)


def _extents(name: Ints, date: Ints, rounds: Ints) -> tuple[Ints, Ints, Ints]:
    """For games by name and date: a number for their tournament, its first day, and its last day
    in their month. A leg is the games of one name in one month."""
    starts_leg = run_starts(name, date // 100)
    first = np.flatnonzero(starts_leg)
    last = np.append(first[1:], len(date)) - 1
    month, top_round = month_of(date[first]), np.maximum.reduceat(rounds, first)
    runs_on = np.zeros(len(first), bool)
    runs_on[1:] = (np.diff(name[first]) == 0) & (np.diff(month) == 1) & (np.diff(top_round) > 0)
    opening_leg = latest_true(~runs_on)
    leg = np.cumsum(starts_leg) - 1
    return (opening_leg + 1)[leg], date[first][opening_leg][leg], date[last][leg]


def _admit_newcomers(play: Play, tournament: Ints, read_on: Ints, posted_on: Ints) -> None:
    """A player with no given rating and no posted game when a tournament opened is read on their
    own first day in it."""
    established_on = np.full(play.player_count, NEVER, np.int32)
    for side in play.players:
        np.minimum.at(established_on, side, posted_on + 1)
    given_on = first_day(play.given.span(play.first)[0]).astype(np.int32)
    np.minimum.at(established_on, play.given.player, given_on)

    side_of, position = np.nonzero((established_on[play.players] > read_on) & (tournament > 0))
    entrant = tournament[position] * np.int64(play.player_count) + play.players[side_of, position]
    entrants, which = np.unique(entrant, return_inverse=True)
    own_first_day = np.full(len(entrants), NEVER, np.int32)
    np.minimum.at(own_first_day, which, play.date[position])
    read_on[side_of, position] = own_first_day[which]
