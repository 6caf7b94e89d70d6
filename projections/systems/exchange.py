"""The replay shared by the systems in which one player gains what the other loses.

Each game can depend on the one before, so this is a loop over the games and not array code.
"""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias, TypeVar

import numpy as np

from projections.replay.history import Derivation, Figure, History, whole
from projections.replay.periods import PeriodRules, Queue, schedule
from projections.replay.play import Play
from projections.systems.running_sum import account, games_in_sum, total
from projections.values.arrays import Ints, Mask
from projections.values.calendar import Day, Month, months_of
from projections.values.games import PlayerId

# From how far a player's rating is above the opponent's, to what the player gains.
Gain: TypeAlias = Callable[[Any], Any]
R = TypeVar("R", bound=PeriodRules)


class Exchange(History[R]):
    typecode = "i"  # what a rating is, to `array`
    places = 0  # to which a derivation shows ratings
    columns: Sequence[Figure]

    @abstractmethod
    def change(self, rules: R, halves: int) -> Gain:
        """The system's rule for a game with this result."""

    @abstractmethod
    def terms(self, rules: R, lead: Any, halves: int) -> tuple[float, ...]:
        """The steps of that rule, one for each of `columns`."""

    @abstractmethod
    def legend(self, months: list[int]) -> str:
        """How those steps make the change, in games of these months."""

    def __init__(self, play: Play[R], traced: bool) -> None:
        super().__init__(play, traced)
        self._schedule = schedule(play)
        self.closing = np.empty_like(self.opening)
        queue = Queue(play, *self._schedule)
        # The loop indexes these one at a time, and NumPy works on views of them.
        self._held = array(self.typecode, [0]) * play.player_count
        readings = array(self.typecode, [0]) * len(queue.readers)
        held, read = np.asarray(self._held), np.asarray(readings)
        self._noted: list[float] = []
        changes = {
            id(rules): [self.change(rules, halves) for halves in range(3)]
            for rules in play.rulebook.versions
        }
        for row, month, rules, _ in play.months():
            held[play.entered == month] = rules.start
            if given := play.given_by_month.at_start_of(month):
                held[given.player] = given.rating
            entered = play.entered <= month
            if traced:
                self.opening[row] = np.where(entered, held, np.nan)
            source = self._held if rules.period == "game" else readings
            for due, games in queue.days(month):
                read[due] = held[queue.readers[due]]
                self._post(games, source, changes[id(rules)])
            ratings = np.where(entered, held, np.nan)
            self._publish(row, whole(ratings))
            if traced:
                self.closing[row] = ratings
        if traced:
            noted = np.empty((len(play), 3))
            noted[queue.order] = np.fromiter(self._noted, float, noted.size).reshape(-1, 3)
            self._note(slice(None), rating=noted.T[:2], effect=[noted[:, 2], 0 - noted[:, 2]])
        del self._noted

    def _post(
        self, games: Iterable[tuple[int, ...]], read: Sequence[Any], change: list[Gain]
    ) -> None:
        held, noted, traced = self._held, self._noted, self.traced
        for player1, player2, reading1, reading2, halves in games:
            gain = change[halves](read[reading1] - read[reading2])
            if traced:
                noted += read[reading1], read[reading2], gain
            held[player1] += gain
            held[player2] -= gain

    def timing(self) -> tuple[Ints, Ints, Mask]:
        return self._schedule

    def in_force(self, date: Day) -> Ints:
        play, month = self.play, date.month
        games = play.between(month, month)
        posted = games.start + np.flatnonzero(self._schedule.posted_on[games] < date)
        ratings = self.opening[month - play.first].copy()
        np.add.at(ratings, play.players[:, posted], self.traced_figure("effect")[:, posted])
        # A player who enters later in the month holds nothing yet.
        known = play.entered < month
        known[play.players[:, play.date < date]] = True
        known[play.given.player[play.given.span(play.first)[0] <= month]] = True
        return whole(np.where(known, ratings, np.nan))

    def derive(self, player: PlayerId, month: Month) -> Derivation:
        play = self.play
        side, position, left_out = games_in_sum(self, player, month)
        figures = self.figures(side, position, "effect")
        change = figures["change"] = figures.pop("effect")
        months = months_of(play.date[position])
        leads = figures["rating"] - figures["opponent_rating"]
        halves = play.side_halves[side, position]
        games = zip(months.tolist(), leads.tolist(), halves.tolist(), strict=True)
        terms = [self.terms(play.rulebook.of(when), lead, result) for when, lead, result in games]
        steps = np.reshape(terms, (-1, len(self.columns))).T
        figures |= {column.key: step for column, step in zip(self.columns, steps, strict=True)}
        working, parts, places = account(
            self, self.closing[:, player], player, month, months, change
        )
        columns = (
            Figure("rating", "Own", self.places),
            Figure("opponent_rating", "Opp.", self.places),
            *self.columns,
            Figure("change", "Change", self.places and places, "+"),
        )
        legend = [self.legend(np.unique(months).tolist())] if len(side) else []
        return Derivation(
            side, position, columns, figures, {}, legend + working, parts, left_out, total(change)
        )


class BonusRules(PeriodRules):
    win_bonus: int


class BonusAndModifier(Exchange[BonusRules]):
    """The winner takes a bonus, and the lower-rated player a modifier whatever the result."""

    columns = (
        Figure("gap", "Gap"),
        Figure("modifier", "Modifier", 0, "+"),
        Figure("bonus", "Win\nbonus", 0, "+"),
    )

    @abstractmethod
    def modifier(self, rules: BonusRules, gap: int) -> int:
        """For a gap of 0 or more."""

    def terms(self, rules: BonusRules, lead: Any, halves: int) -> tuple[float, ...]:
        gap = int(abs(lead))
        modifier = self.modifier(rules, gap)
        return gap, -modifier if lead > 0 else modifier, rules.win_bonus * (halves - 1)

    def change(self, rules: BonusRules, halves: int) -> Gain:
        return cache(lambda lead: sum(self.terms(rules, lead, halves)[1:]))

    def legend(self, months: list[int]) -> str:
        return (
            "Own and Opp. are the ratings as read for the game. The favourite pays the modifier, "
            "the loser pays the win bonus, and the change is their sum."
        )
