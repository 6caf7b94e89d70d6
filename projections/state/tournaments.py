"""The fold of the events that are run here, and which game is on which board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from events import kinds
from projections.state.games import Games
from projections.values.arrays import Ints, Mask
from projections.values.calendar import Day
from projections.values.names import label_key
from projections.values.tournaments import Method

if TYPE_CHECKING:
    from projections.state.club import Happening

MONTHS_APART = 6  # at most, between a round's date and a game of it


def are_near(one: Day, other: Day) -> bool:
    return abs(one.month - other.month) <= MONTHS_APART


class Forfeit(NamedTuple):
    entry: int
    halves1: int
    halves2: int


class Board:
    __slots__ = ("forfeit", "game", "is_threesome", "number", "player1", "player2")

    def __init__(self, number: int, player1: int, player2: int, is_threesome: bool) -> None:
        self.number, self.player1, self.player2 = number, player1, player2
        self.is_threesome = is_threesome
        self.game: int | None = None  # its index
        self.forfeit: Forfeit | None = None

    @property
    def is_out(self) -> bool:
        return self.game is None and self.forfeit is None

    @property
    def couple(self) -> frozenset[int]:
        return frozenset((self.player1, self.player2))


class Round(NamedTuple):
    number: int
    entry: int
    date: Day
    is_backdated: bool
    boards: list[Board]
    byes: list[int]  # who win
    resting: list[int]
    games_before: int

    def admits(self, game: int, date: int) -> bool:
        """Nothing that is paired later can change which games are a round's."""
        return game >= self.games_before and (date == self.date or are_near(Day(date), self.date))


class Run:
    """A tournament that is run here. Its players are people, whatever ids they entered under."""

    def __init__(self, entry: int, opened: kinds.TournamentOpened) -> None:
        self.entry, self.opened, self.name = entry, opened, opened.title
        self.method = cast(Method, opened.pairing)
        self.planned = opened.rounds  # 0 if that is left open
        self.entrants: dict[int, bool] = {}  # whether each is still in it
        self.excused: dict[int, dict[int, int]] = defaultdict(dict)  # round -> player -> halves
        self.seeds: list[int] = []
        self.rounds: list[Round] = []

    @property
    def boards(self) -> Iterator[tuple[Round, Board]]:
        return ((round, board) for round in self.rounds for board in round.boards)

    @property
    def dates(self) -> list[Day]:
        return [round.date for round in self.rounds] or [Day(self.opened.date)]

    @property
    def out(self) -> int:
        return sum(board.is_out for _, board in self.boards)

    @property
    def has_more_rounds(self) -> bool:
        """That are planned. One that is open-ended may go on all the same."""
        if self.planned or self.method != "round-robin" or not self.rounds:
            return len(self.rounds) < max(self.planned, 1)
        met = {board.couple for _, board in self.boards}
        players = [player for player, is_in in self.entrants.items() if is_in]
        return not all(frozenset(two) in met for two in combinations(players, 2))

    def take(self, happening: "Happening", person: Sequence[int]) -> None:
        entry, event, games_before = happening
        match event:
            case kinds.PlayersEntered(_, players):
                for player in map(person.__getitem__, players):
                    self.entrants[player] = True
                    self.excused[len(self.rounds) + 1].pop(player, None)
            case kinds.PlayersExcused(_, players, 0):
                self.entrants |= {person[player]: False for player in players}
            case kinds.PlayersExcused(_, players, round, halves):
                self.excused[round] |= {person[player]: halves for player in players}
            case kinds.BoardForfeited(_, round, board, halves1, halves2):
                self.rounds[round - 1].boards[board - 1].forfeit = Forfeit(entry, halves1, halves2)
            case kinds.RoundPaired():
                columns = (event.player1, event.player2, event.byes, event.resting, event.seeds)
                first, second, byes, resting, seeds = ([person[p] for p in c] for c in columns)
                times = Counter(first + second)
                boards = [
                    Board(number, one, other, times[one] > 1 or times[other] > 1)
                    for number, (one, other) in enumerate(zip(first, second, strict=True), 1)
                ]
                number, date = len(self.rounds) + 1, Day(event.date)
                self.rounds.append(
                    Round(number, entry, date, event.backdated, boards, byes, resting, games_before)
                )
                self.seeds = list(dict.fromkeys(seeds or self.seeds))
                self.planned = event.rounds or self.planned


class Second(NamedTuple):
    """A game for a board that has its result."""

    run: Run
    round: Round
    board: Board
    game: int


class Runs:
    """A game is on a board by its tournament, round and players, however it came in."""

    def __init__(
        self, happenings: Iterable["Happening"], games: Games, person: Ints, corrected: Mask
    ) -> None:
        self.by_entry: dict[int, Run] = {}
        people = person.tolist()
        for happening in happenings:
            if isinstance(event := happening.event, kinds.TournamentOpened):
                self.by_entry[happening.entry] = Run(happening.entry, event)
            elif isinstance(event, kinds.OfTournament):
                self.by_entry[event.tournament].take(happening, people)
        self.of_game = np.zeros(len(games), np.int32)  # the entry that opened its run, or 0
        self.seconds: list[Second] = []
        self._placed: dict[int, int] = {}
        if self.by_entry:
            self._fill(games, person, corrected)

    def named(self, name: str) -> list[Run]:
        return [run for run in self.by_entry.values() if label_key(run.name) == label_key(name)]

    def _fill(self, games: Games, person: Ints, corrected: Mask) -> None:
        titles = {run.entry: label_key(run.name) for run in self.by_entry.values()}
        labelled = _labelled(games, person, set(titles.values()))
        boards = [
            (run, round, board, labelled.get((titles[run.entry], round.number, board.couple), {}))
            for run in reversed(self.by_entry.values())
            for round, board in run.boards
        ]
        # Where a name is used every week, a game is first that of the round of its own day.
        for run, round, board, found in boards:
            self._put(run, round, board, {round.date: found.get(round.date, [])})
        out = [each for each in boards if each[2].is_out]
        for each in out:
            self._put(*each)
        strays = [
            (key, date, game)
            for key, by_date in labelled.items()
            for date, found in by_date.items()
            for game in found
            if game not in self._placed
        ]
        for (title, number, couple), date, game in strays:
            for run, round, board, _ in out if corrected[game] else ():
                # A game whose player was put right is still the board's.
                if (title, number) == (titles[run.entry], round.number) and board.couple & couple:
                    self._put(run, round, board, {date: [game]})
        for run, round, board, found in boards if strays else ():
            days = {round.date, round.date if board.game is None else games.date.item(board.game)}
            left = (game for day in days for game in found.get(day, ()) if game not in self._placed)
            self.seconds += [Second(run, round, board, g) for g in left if g >= round.games_before]
        self.of_game[list(self._placed)] = list(self._placed.values())

    def _put(self, run: Run, round: Round, board: Board, by_date: dict[int, list[int]]) -> None:
        for date, found in by_date.items():
            for game in found:
                if board.is_out and game not in self._placed and round.admits(game, date):
                    board.game, self._placed[game] = game, run.entry


def _labelled(
    games: Games, person: Ints, titles: set[str]
) -> dict[tuple[str, int, frozenset[int]], dict[int, list[int]]]:
    """The games that have these titles: by title, round and couple, and then by date."""
    keys = list(map(label_key, games.labels))
    at = np.flatnonzero(
        np.array([key in titles for key in keys])[games.tournament] & games.happened
    )
    theirs = games.take(at)
    columns = (at, theirs.date, theirs.tournament, games.round_numbers()[theirs.round])
    pairs = person[theirs.player1], person[theirs.player2]
    found: dict[tuple[str, int, frozenset[int]], dict[int, list[int]]] = {}
    for game, date, label, round, *two in zip(*(c.tolist() for c in columns + pairs), strict=True):
        found.setdefault((keys[label], round, frozenset(two)), {}).setdefault(date, []).append(game)
    return found
