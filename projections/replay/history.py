"""What a replay gives, whatever the system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np

from projections.replay.difference import first_difference
from projections.replay.monthly import Monthly
from projections.replay.play import MonthOfPlay, Play
from projections.state.rules import R, Rules
from projections.values.arrays import Array, Floats, Ints, Mask
from projections.values.calendar import Day, Month, month_ends, month_starts
from projections.values.games import PlayerId

UNRATED = -(2**30)  # in a table of ratings
LARGE_SHARE = 0.2
STATES_BACK = 31  # months: a change before those is replayed from the beginning
T = TypeVar("T")


class Standing(NamedTuple):
    """What a list says of each player beside the rating."""

    games: Ints
    provisional: Mask
    progress: Ints  # games that count towards a first rating...
    needed: int = 0  # ...and how many it takes


class Idle(NamedTuple):
    """Games that counted for nobody."""

    games: int
    out_of: int

    @classmethod
    def among(cls, counts: Mask) -> "Idle":
        return cls(int((~counts).sum()), len(counts))

    @property
    def is_large_share(self) -> bool:
        return self.games >= LARGE_SHARE * self.out_of


class Figure(NamedTuple):
    """A number that a derivation gives for each game. A heading may have two lines."""

    key: str
    heading: str
    places: int = 0
    sign: str = ""


class StandIn(NamedTuple):
    """A given rating, in place of so many games."""

    games: int = 0
    rating: int = 0


class Derivation(NamedTuple):
    """A system's account of one player's rating on one list."""

    side: Ints  # the games that it rests on, oldest first
    position: Ints
    columns: Sequence[Figure]
    figures: dict[str, Array]  # by the key of a column
    totals: dict[str, float | None]
    working: list[str]  # sentences that lead from the table to the rating
    parts: dict[str, float]  # of the change since the list before, apart from rounding
    left_out: Mapping[str, Ints] = {}  # why -> positions
    footer: Mapping[str, float] = {}  # sums, by the key of a column
    stand_ins: Mapping[str, float] = {}  # their "games", and their figures by the key of a column


class State(ABC):
    """All that a system carries from one month to the next."""

    @abstractmethod
    def resized(self, player_count: int) -> Self:
        """A copy for so many players. Any that are added or left out have had no part so far."""


S = TypeVar("S", bound=State)


class History(ABC, Generic[R, S]):
    """Every list from the first month on. A system gives `begin` and `step`.

    A traced replay also keeps `opening`, the ratings in force as each month starts, and `trace`,
    each game's figures by [side, position]. NaN stands for no value in both. The trace always has
    "rating", as read for the game, and "effect", what the game gave that side.

    Once it is made it doesn't change, so a later replay can share its months.
    """

    # The figures of the trace through which a player affects an opponent.
    passed_on: tuple[str, ...] = ("rating",)
    effects_add_up = True  # to the change in a rating

    def __init__(self, play: Play[R], traced: bool) -> None:
        self.play, self.traced = play, traced
        self._tables: list[Monthly] = []
        self.lists = self._table(np.int32(UNRATED))
        self.played = self._table(np.int32(0))  # games in all that counted for the player
        self.opening = self._table(np.float64("nan"))
        self.founded: dict[Month, Ints] = {}  # month -> the players given the founding rating
        self.trace: dict[str, Floats] = {}
        self._states: dict[Month, S] = {}  # as a few months start
        self._stretch = play  # the months that are stepped through
        self._skipped = 0  # games before those

    @classmethod
    def replayed(cls, play: Play[R], traced: bool, earlier: Iterable[Self] = ()) -> Self:
        """`earlier` are replays of the same list, at any entries. They only save work."""
        history = cls(play, traced)
        starts = ((history._start_after(e), e) for e in earlier if e.traced or not traced)
        start, nearest = max(starts, key=itemgetter(0), default=(play.first, None))
        if nearest is None or start <= play.first:
            history._run(history.begin())
        else:
            history._take_over(nearest, start)
            if start <= play.last:
                history._run(nearest._states[start].resized(play.player_count))
        return history

    @abstractmethod
    def begin(self) -> S:
        """Before the first month."""

    @abstractmethod
    def step(self, state: S, now: MonthOfPlay[R]) -> None:
        """Moves the state on through a month, and adds that month to each table."""

    @abstractmethod
    def is_at_rest(self, state: S, rules: R, quiet_months: int) -> bool:
        """After one or more months in which nothing happened: whether another would be the same."""

    def _run(self, state: S) -> None:
        stretch, quiet_months, rules = self._stretch, 0, None
        worth_keeping = _spread_out([*self._states, *self._clean_starts()], stretch.last)
        self._states = {
            month: kept for month, kept in self._states.items() if month in worth_keeping
        }
        for now in stretch.months():
            if now.month in worth_keeping:
                self._states[now.month] = state.resized(stretch.player_count)
            is_quiet = not (now.has_games or now.given) and now.rules is rules
            if is_quiet and quiet_months and self.is_at_rest(state, now.rules, quiet_months):
                for table in self._tables:
                    table.repeat()
            else:
                self.step(state, now)
            quiet_months, rules = quiet_months + 1 if is_quiet else 0, now.rules
        self._states[stretch.last + 1] = state

    def _clean_starts(self) -> Iterable[Month]:
        """The months of the stretch whose games depend on nothing earlier but the state."""
        return self._stretch.start.through(self._stretch.last)

    def _start_after(self, earlier: Self) -> Month:
        """From which month this must be stepped through, given that replay."""
        play = self.play
        differs = first_difference(earlier.play, play)
        if differs > play.first:
            differs, is_usable = self._may_resume(earlier, differs)
            if differs > play.last:
                return differs
            usable = (month for month in earlier._states if month <= differs and is_usable(month))
            return max(usable, default=play.first)
        return play.first

    def _may_resume(self, earlier: Self, differs: Month) -> tuple[Month, Callable[[Month], bool]]:
        """The first month that differs for this system, and which of the other's states serve."""
        return differs, lambda month: True

    def _take_over(self, earlier: Self, start: Month) -> None:
        """All that it has of the months before that one."""
        self._stretch = self.play.rest(start, earlier.play)
        self._skipped = earlier.play.count_before(start)
        for table, theirs in zip(self._tables, earlier._tables, strict=True):
            table.take_over(theirs, start)
        self.founded = before(start, earlier.founded)
        self._states = before(start + 1, earlier._states)
        for key, values in earlier.trace.items() if self.traced else ():
            self._traced_under(key)[:, : self._skipped] = values[:, : self._skipped]

    def _table(self, blank: np.generic) -> Monthly:
        self._tables.append(Monthly(self.play.first, self.play.player_count, blank))
        return self._tables[-1]

    @property
    def counts(self) -> Mask:
        """By position: whether a game counted for anybody."""
        return np.ones(len(self.play), bool)

    @abstractmethod
    def derive(self, player: PlayerId, month: Month) -> Derivation:
        """Needs a traced replay, and a month from the first on."""

    def standing(self, month: Month) -> Standing:
        games = self.played.of(month)
        return Standing(games, np.zeros(len(games), bool), games)

    def calculated_on(self, month: Month) -> Mask:
        """For whom this month's list is worked out afresh from games, and any stand-ins."""
        return np.zeros(self.play.player_count, bool)

    def stand_ins(self, player: PlayerId, month: Month) -> StandIn:
        return StandIn()

    def remarks(self, first: Month, last: Month) -> list[str]:
        """What the system did of its own accord in these months."""
        return []

    def timing(self) -> tuple[Ints, Ints, Mask]:
        """The day at whose start each side's rating is read, and at whose end each game is posted.

        The mask marks the games that are read just before, and posted just after, their play.
        """
        date = self.play.date
        read_on = np.broadcast_to(month_starts(date), (2, len(date)))
        return read_on, month_ends(date), np.zeros(len(date), bool)

    def in_force(self, date: Day) -> Ints:
        """The ratings as this day begins. Needs a traced replay."""
        return whole(self.opening.of(date.month))

    def list_of(self, month: Month) -> Ints:
        return self.lists.of(month)

    def _publish(self, month: Month, ratings: Ints) -> None:
        if old_list := self.play.given_by_month.on_list_of(month):
            ratings = ratings.copy()
            ratings[old_list.player] = whole(old_list.rating)
        self.lists.add(ratings)

    def _note(self, games: slice | Ints, **figures: Any) -> None:
        """Of the games at these positions in the stretch."""
        for key, values in figures.items():
            self._traced_under(key)[:, self._skipped :][:, games] = values

    def _traced_under(self, key: str) -> Floats:
        if key not in self.trace:
            self.trace[key] = np.empty((2, self._skipped + len(self._stretch)))
        return self.trace[key]

    def traced_figure(self, key: str) -> Floats:
        return self.trace[key] if len(self.play) else np.empty((2, 0))

    def figures(self, side: Ints, position: Ints, *keys: str) -> dict[str, Array]:
        """The traced figures of these games, with the two ratings."""
        figures = {key: self.traced_figure(key)[side, position] for key in ("rating", *keys)}
        return figures | {"opponent_rating": self.traced_figure("rating")[1 - side, position]}


AnyHistory: TypeAlias = History[Any, Any]


def before(start: Month, by_month: Mapping[Month, T]) -> dict[Month, T]:
    return {month: value for month, value in by_month.items() if month < start}


def _spread_out(months: Iterable[Month], last: Month) -> set[Month]:
    """The earliest of those 1 month from the end, of those 2 or 3, of those 4 to 7, and so on. Most
    changes are to recent months, and a state may be large."""
    recent = sorted((month for month in months if last - month < STATES_BACK), reverse=True)
    return set({(last + 1 - month).bit_length(): month for month in recent}.values())


class System(NamedTuple):
    """All that the rest of the program knows of a rating system."""

    name: str
    rules: type[Rules]
    history: type[AnyHistory]
    whole_numbers: bool = True
    lowest_rating: int = -9999
    has_deviation: bool = False
    needs_rated_opponents: bool = False  # so a game may count for nobody


def whole(ratings: Floats) -> Ints:
    """To the nearest whole point, halves up; NaN is unrated."""
    return np.fmax(np.floor(ratings + 0.5), UNRATED).astype(np.int32)


def or_none(rating: Any) -> int | None:
    return None if rating == UNRATED else int(rating)


def change_between(before: int | None, after: int | None) -> int | None:
    return None if before is None or after is None else after - before
