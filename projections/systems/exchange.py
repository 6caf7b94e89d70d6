"""The replay shared by the systems in which one player gains what the other loses.

Each game can depend on the one before, so this is a loop over plain lists and not array code.
"""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from projections.arrays import Array, Ints, Mask, run_starts, stable_order
from projections.calendar import first_day, month_of, month_start, month_text
from projections.history import Column, Derivation, History, whole
from projections.play import Play
from projections.rules import Rules
from projections.systems.periods import schedule
from projections.wording import counted, figure

# (player 1's rating less player 2's, player 1's result in half points) -> what player 1 gains
Change: TypeAlias = Callable[[Any, int], Any]


class Exchange(History):
    places = 0  # to which a derivation shows ratings
    columns: Sequence[Column]

    @abstractmethod
    def change(self, rules: Rules) -> Change:
        """The system's rule for one game."""

    @abstractmethod
    def terms(self, rules: Rules, lead: Any, halves: int) -> tuple[float, ...]:
        """The steps of that rule, one for each of `columns`."""

    @abstractmethod
    def legend(self, rules: Rules) -> str:
        """How those steps make the change."""

    def __init__(self, play: Play, traced: bool) -> None:
        super().__init__(play, traced)
        self._schedule = schedule(play)
        self.closing = np.empty_like(self.opening)
        self._held: list[Any] = [0] * play.player_count
        self._read: list[Any] = []  # each rating as read for a game, in the order of reading
        self._noted: list[Any] = []
        changes = {id(rules): self.change(rules) for rules in play.rulebook.versions}
        queue = _Queue(play, *self._schedule)
        entered, held = play.entered, self._held
        for row, month, rules, _ in play.months():
            for player in np.flatnonzero(entered == month).tolist():
                held[player] = rules.start
            if given := play.calendar.at_start_of(month):
                for player, rating in zip(
                    given.player.tolist(), given.rating.tolist(), strict=True
                ):
                    held[player] = int(rating) if rating.is_integer() else rating
            if traced:
                self.opening[row] = self._ratings(entered <= month)
            for readers, games in queue.days(month):
                self._read += map(held.__getitem__, readers)
                read = held if rules.period == "game" else self._read
                self._post(games, read, changes[id(rules)])
            ratings = self._ratings(entered <= month)
            self._publish(row, whole(ratings))
            if traced:
                self.closing[row] = ratings
        if traced:
            noted = np.empty((len(play), 3))
            noted[queue.order] = np.reshape(self._noted, (-1, 3))
            self._note(slice(None), rating=noted.T[:2], effect=[noted[:, 2], 0 - noted[:, 2]])
        del self._read, self._noted

    def _post(self, games: Iterable[tuple[int, ...]], read: list[Any], change: Change) -> None:
        held, noted, traced = self._held, self._noted, self.traced
        for player1, player2, reading1, reading2, halves in games:
            gain = change(read[reading1] - read[reading2], halves)
            if traced:
                noted += read[reading1], read[reading2], gain
            held[player1] += gain
            held[player2] -= gain

    def _ratings(self, entered: Mask) -> Array:
        return np.where(entered, np.fromiter(self._held, float, len(entered)), np.nan)

    def timing(self) -> tuple[Ints, Ints, Mask]:
        return self._schedule

    def in_force(self, date: int) -> Ints:
        play, month = self.play, month_of(date)
        games = play.between(month, month)
        posted = games.start + np.flatnonzero(self._schedule.posted_on[games] < date)
        ratings = self.opening[month - play.first].copy()
        np.add.at(ratings, play.players[:, posted], self.traced_figure("effect")[:, posted])
        # A player who enters later in the month holds nothing yet.
        known = play.entered < month
        known[play.players[:, play.date < date]] = True
        known[play.given.player[play.given.span(play.first)[0] <= month]] = True
        return whole(np.where(known, ratings, np.nan))

    def derive(self, player: int, month: int) -> Derivation:
        play = self.play
        side, position = play.sides_of(player, month)
        figures = self._figures(side, position, "effect")
        change = figures["change"] = figures.pop("effect")
        months = month_of(play.date[position])
        leads = figures["rating"] - figures["opponent_rating"]
        halves = play.side_halves[side, position]
        games = zip(months.tolist(), leads.tolist(), halves.tolist(), strict=True)
        terms = [self.terms(play.rulebook.of(when), lead, result) for when, lead, result in games]
        steps = np.reshape(terms, (-1, len(self.columns))).T
        figures |= {column.key: step for column, step in zip(self.columns, steps, strict=True)}
        columns = (
            Column("rating", "Own", self.places),
            Column("opponent_rating", "Opp.", self.places),
            *self.columns,
            Column("change", "Change", self.places, "+"),
        )
        working, parts = account(self, self.closing[:, player], player, month, months, change)
        legend = [self.legend(play.rulebook.of(month))] if len(side) else []
        return Derivation(side, position, columns, figures, {}, legend + working, parts)


class _Queue:
    """The readings and postings of a replay, a day at a time, and in order within the day."""

    def __init__(self, play: Play, read_on: Ints, posted_on: Ints, at_once: Mask) -> None:
        # A month of games that are posted at once is one day's work, with no readings.
        posted_on = np.where(at_once, month_start(posted_on), posted_on)
        self.order = stable_order(posted_on)
        waiting = np.flatnonzero(np.tile(~at_once, 2))  # indexes into [side, position], flattened
        waiting = waiting[stable_order(read_on.ravel()[waiting])]
        reading = play.players.copy()  # where in its list each side's rating is to be found
        reading.ravel()[waiting] = np.arange(len(waiting))
        posted_on, read_on = posted_on[self.order], read_on.ravel()[waiting]
        days = np.union1d(posted_on[run_starts(posted_on)], read_on[run_starts(read_on)])

        def each_day(on: Ints) -> list[int]:
            counts: list[int] = np.diff(np.searchsorted(on, days, "right"), prepend=0).tolist()
            return counts

        self._days: list[int] = days.tolist()
        self._counts = list(zip(each_day(read_on), each_day(posted_on), strict=True))
        self._readers = iter(play.players.ravel()[waiting].data)
        columns = (*play.players, *reading, play.halves)
        self._games = zip(*(column[self.order].data for column in columns), strict=True)

    def days(self, month: int) -> Iterable[tuple[Iterable[int], Iterable[tuple[int, ...]]]]:
        """The players to read and then the games to post. Ask for each month in turn."""
        start, end = (bisect_left(self._days, first_day(m)) for m in (month, month + 1))
        for readings, postings in self._counts[start:end]:
            yield islice(self._readers, readings), islice(self._games, postings)


class BonusAndModifier(Exchange):
    """The winner takes a bonus, and the lower-rated player a modifier whatever the result."""

    columns = (
        Column("gap", "Gap"),
        Column("modifier", "Modifier", 0, "+"),
        Column("bonus", "Win\nbonus", 0, "+"),
    )

    @abstractmethod
    def modifier(self, rules: Rules, gap: int) -> int:
        """For a gap of 0 or more."""

    def terms(self, rules: Rules, lead: Any, halves: int) -> tuple[float, ...]:
        gap = int(abs(lead))
        modifier = self.modifier(rules, gap)
        return gap, -modifier if lead > 0 else modifier, rules.win_bonus * (halves - 1)

    def change(self, rules: Rules) -> Change:
        return cache(lambda lead, halves: sum(self.terms(rules, lead, halves)[1:]))

    def legend(self, rules: Rules) -> str:
        return (
            "Own and Opp. are the ratings as read for the game. The modifier goes from the "
            "higher-rated player to the lower, the win bonus from the loser to the winner, and "
            "the change is their sum."
        )


def account(
    history: History, closing: Array, player: int, month: int, months: Ints, change: Array
) -> tuple[list[str], dict[str, float]]:
    """For a rating that is a starting figure plus each game's change: the sum in words, and the
    parts of this month's change. `closing` is the player's unrounded rating by month."""
    play = history.play
    entered, row = int(play.entered[player]), month - play.first
    if entered > month:
        return ["Not rated yet: no counted game and no given rating."], {}
    given_from, given_until = (
        end[play.given.player == player] for end in play.given.span(play.first)
    )
    given_in = np.minimum(given_until, month)[given_from <= month]
    since = int(given_in.max(initial=entered))
    opening, final = history.opening[since - play.first, player], closing[row]
    gained = change[months >= since]
    origin = (
        f"Given {figure(opening)} from" if len(given_in) else f"Started on {figure(opening)} in"
    )
    sum_ = f"{figure(opening)} {'+-'[int(gained.sum() < 0)]} {figure(abs(gained.sum()))}"
    working = (
        f"{origin} {month_text(since)}. With the changes from {counted(len(gained), 'game')} "
        f"since: {sum_} = {figure(final, 4)}"
        + ("." if final.is_integer() else f", shown as {whole(final)}.")
    )
    parts = {"new games": change[months == month].sum()}
    if since == month > entered and (step := opening - history.list_of(month - 1)[player]):
        parts["a given rating"] = step
    return [working], parts
