"""Who stands where in a tournament, and what it did to their ratings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from projections.queries.tournaments import fide
from projections.queries.tournaments.cards import Cards
from projections.queries.tournaments.fide import Value
from projections.ratings import Ratings
from projections.replay.history import UNRATED, change_between, or_none, whole
from projections.replay.stepping import Detail
from projections.values.arrays import Ints
from projections.values.calendar import Day
from projections.values.tournaments import TieBreak


class Place(NamedTuple):
    player: int
    rank: int
    tie_breaks: dict[TieBreak, Value]


def usual_tie_breaks(cards: Cards) -> list[TieBreak]:
    if cards.has_scores:
        return ["spread"]
    if cards.all_played_all:
        return ["direct", "sonneborn-berger", "wins"]
    return ["buchholz-cut1", "buchholz", "sonneborn-berger"]


def ranked(cards: Cards, tie_breaks: Sequence[TieBreak], among: Sequence[int]) -> list[Place]:
    """Level players share a rank, and keep the order in which they are given."""
    fides = [each for each in tie_breaks if each != "spread"]
    found = fide.tie_breaks(cards, fides) if fides and cards.columns else {}

    def value(player: int, tie_break: TieBreak) -> Value:
        if tie_break != "spread":
            return found[player][tie_break] if found else Value(0)
        parts = {column: float(turn.spread) for column, turn in cards.turns[player].items()}
        return Value(cards.spread(player), parts)

    values = {player: {each: value(player, each) for each in tie_breaks} for player in among}

    def merit(player: int) -> list[float]:
        """`direct` is a place among those who are level, so less is better."""
        totals = (v.total if key == "direct" else -v.total for key, v in values[player].items())
        return [-cards.halves(player), *totals]

    places: list[Place] = []
    for at, player in enumerate(sorted(among, key=merit), 1):
        is_level = bool(places) and merit(places[-1].player) == merit(player)
        places.append(Place(player, places[-1].rank if is_level else at, values[player]))
    return places


def in_force(ratings: Ratings, day: Day) -> Ints:
    """As that day begins, with what a newcomer would come in with."""
    history = ratings.history(day.month, ratings.system.history.for_in_force)
    found = history.in_force(day) if day.month >= history.play.first else history.list_of(day.month)
    start = ratings.rulebook.of(day.month).newcomers_rating
    return found if start is None else np.where(found == UNRATED, start, found)


def ratings_of(ratings: Ratings, cards: Cards) -> dict[int, tuple[int | None, int | None]]:
    """Each player's before it, and the change. That is the sum of its games' changes; or where a
    game has none of its own, how the rating has moved by the list of its last month."""
    turns = [turn for theirs in cards.turns.values() for turn in theirs.values()]
    last = max([cards.first, *(turn.date for turn in turns)]).month
    kind = ratings.system.history
    detail = kind.for_in_force | (Detail.GAMES if kind.effects_add_up else Detail.NONE)
    history, before = ratings.history(last, detail), in_force(ratings, cards.first)
    if not history.effects_add_up:
        both = {p: (or_none(before[p]), or_none(history.list_of(last)[p])) for p in cards.turns}
        return {player: (was, change_between(was, now)) for player, (was, now) in both.items()}
    play, change = history.play, np.zeros(len(before))
    months = play.between(cards.first.month, last)
    games = [turn.game for turn in turns if turn.starts and turn.game is not None]
    at = months.start + np.flatnonzero(np.isin(play.index[months], games))
    np.add.at(change, play.players[:, at], history.traced_figure("effect")[:, at])
    changes = whole(change)
    return {player: (or_none(before[player]), changes.item(player)) for player in cards.turns}
