"""Games as columns, with every correction applied."""

import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from attrs import frozen

from events.kinds import (
    EXCLUSIONS,
    NO_SCORE,
    RESULTS,
    Event,
    GameCorrected,
    GamesExcluded,
    GamesRecorded,
    GamesReinstated,
    GamesVoided,
    Numbers,
)
from projections.values.arrays import Array, Ints, Mask
from projections.values.calendar import date_text
from projections.values.names import label_key

# A game's status. An undone game keeps its place, so that a game's index is always its id less 1.
STATUSES = ("counted", *EXCLUSIONS, "void", "undone")
COUNTED, HANDICAP, VOID, UNDONE = map(STATUSES.index, ("counted", "handicap", "void", "undone"))

BATCH = 50_000  # games an event: decoding a larger one costs memory and gains nothing
_HALVES = bytes.maketrans(RESULTS.encode(), bytes(range(3)))
_LETTERS = bytes.maketrans(bytes(range(3)), RESULTS.encode())


class Game(NamedTuple):
    """One version of one game. The players are the ids that it was entered under."""

    date: int
    player1: int
    player2: int
    halves: int  # player 1's result in half points
    score1: int = NO_SCORE
    score2: int = NO_SCORE
    tournament: str = ""
    round: str = ""

    @classmethod
    def corrected(cls, event: GameCorrected) -> Self:
        scores = (NO_SCORE if score is None else score for score in (event.score1, event.score2))
        halves = RESULTS.index(event.result)
        fields = (event.date, event.player1, event.player2, halves, *scores)
        return cls._make((*fields, event.tournament, event.round))

    def as_correction(self, game: int, synced: bool = False) -> GameCorrected:
        score1, score2 = (None if n == NO_SCORE else n for n in (self.score1, self.score2))
        return GameCorrected(
            *(game, self.date, self.player1, self.player2, RESULTS[self.halves]),
            *(score1, score2, self.tournament, self.round, synced),
        )

    def outcome(self, names: Sequence[str]) -> str:
        """ "Ann beat Bob 412-388"."""
        verb = ("lost to", "drew with", "beat")[self.halves]
        scores = "" if self.score1 == NO_SCORE else f" {self.score1}-{self.score2}"
        return f"{names[self.player1]} {verb} {names[self.player2]}{scores}"

    def describe(self, names: Sequence[str]) -> str:
        """ "2024-03-07 Ann beat Bob 412-388 (Spring Open, round 2)"."""
        where = ", ".join(filter(None, (self.tournament, self.round and f"round {self.round}")))
        return f"{date_text(self.date)} {self.outcome(names)}" + (where and f" ({where})")


@frozen(eq=False)
class Games:
    """Columns in the order of `Game`'s fields. Tournament and round index `labels`."""

    date: Ints
    player1: Ints
    player2: Ints
    halves: Ints
    score1: Ints
    score2: Ints
    tournament: Ints
    round: Ints
    status: Ints
    labels: list[str]

    @classmethod
    def of(cls, games: Sequence[Game], statuses: Sequence[int]) -> Self:
        labels = {"": 0}
        rows = [
            (*game[:6], *(labels.setdefault(text, len(labels)) for text in game[6:]), status)
            for game, status in zip(games, statuses, strict=True)
        ]
        return cls._from(np.array(rows, np.int32).reshape(-1, 9).T, list(labels))

    @classmethod
    def _from(cls, columns: Iterable[Any], labels: list[str]) -> Self:
        return cls(*columns, labels)  # type: ignore[call-arg]

    def _columns(self) -> tuple[Ints, ...]:
        numbers = (self.date, self.player1, self.player2, self.halves, self.score1, self.score2)
        return (*numbers, self.tournament, self.round, self.status)

    def __len__(self) -> int:
        return len(self.date)

    def __getitem__(self, index: int) -> Game:
        *numbers, tournament, round, _ = (column.item(index) for column in self._columns())
        return Game._make((*numbers, self.labels[tournament], self.labels[round]))

    @property
    def happened(self) -> Mask:
        """Counted or excluded."""
        happened: Mask = (self.status != VOID) & (self.status != UNDONE)
        return happened

    def described(self, index: int, names: Sequence[str]) -> str:
        status = int(self.status[index])
        return self[index].describe(names) + f" [{STATUSES[status]}]" * (status != COUNTED)

    def take(self, which: Array | slice) -> Self:
        return self._from((column[which] for column in self._columns()), self.labels)

    def label_kinds(self, kinds: dict[str, int] | None = None) -> Ints:
        """For each label, a number shared by its other spellings; 0 for the empty one."""
        kinds = {"": 0} if kinds is None else kinds
        return np.array([kinds.setdefault(label_key(text), len(kinds)) for text in self.labels])

    def round_numbers(self) -> Ints:
        """For each label, its leading whole number, else 0."""
        found = (re.match(r"0*([0-9]{1,9})", text) for text in self.labels)
        return np.array([int(match[1]) if match else 0 for match in found])

    def as_events(self, first_id: int) -> list[GamesRecorded]:
        starts = range(0, len(self), BATCH)
        return [self.take(slice(at, at + BATCH))._as_event(first_id + at) for at in starts]

    def _as_event(self, first_id: int) -> GamesRecorded:
        texts = [*self.labels, *EXCLUSIONS]
        label_of_status = np.array([0, *range(len(self.labels), len(texts))])
        exclude = label_of_status[self.status]
        indexes = {"tournament": self.tournament, "round": self.round, "exclude": exclude}
        indexes = {name: column for name, column in indexes.items() if column.any()}
        used = np.zeros(len(texts), bool)
        used[0] = bool(indexes)  # The empty label comes first, if there are any.
        for column in indexes.values():
            used[column] = True
        place = np.cumsum(used) - 1
        columns = {name: place[column] for name, column in indexes.items()}
        columns |= {"date": self.date, "player1": self.player1, "player2": self.player2}
        if (self.score1 != NO_SCORE).any():
            columns |= {"score1": self.score1, "score2": self.score2}
        return GamesRecorded(
            first_id=first_id,
            result=self.halves.astype(np.int8).tobytes().translate(_LETTERS).decode(),
            labels=tuple(texts[index] for index in np.flatnonzero(used)),
            **{name: _numbers(column) for name, column in columns.items()},
        )


class GameLog:
    """The games as they stand, and what an import must know of their past."""

    def __init__(
        self, batches: list[GamesRecorded], undone: list[GamesRecorded], changes: Iterable[Event]
    ) -> None:
        self._codes = {"": 0}
        self.games = games = self._join(batches)
        self.first_versions: dict[int, Game] = {}  # of the games since corrected by hand
        self.dropped: set[int] = set()  # voided because their rows left a sheet
        for batch in undone:
            games.status[batch.first_id - 1 :][: len(batch.result)] = UNDONE
        for event in changes:
            match event:
                case GameCorrected():
                    self._correct(event)
                case GamesVoided(ids, synced):
                    self._set_status(ids, VOID)
                    self.dropped.update(game - 1 for game in ids if synced)
                case GamesExcluded(ids, kind):
                    self._set_status(ids, STATUSES.index(kind))
                case GamesReinstated(ids):
                    self._set_status(ids, COUNTED)

    def _join(self, batches: list[GamesRecorded]) -> Games:
        """One array a column, with no NumPy call for each batch: there may be thousands."""
        sizes = [len(batch.result) for batch in batches]

        def column(name: str, absent: int = 0) -> Ints:
            parts = [getattr(batch, name) for batch in batches]
            if not any(parts):
                return np.full(sum(sizes), absent, np.int32) if absent else zeros()
            filler = array("i", [absent])
            filled = [part or filler * size for part, size in zip(parts, sizes, strict=True)]
            return np.frombuffer(bytearray().join(filled), np.int32)

        def zeros() -> Ints:
            return np.zeros(sum(sizes), np.int32)

        tables = [batch.labels or ("",) for batch in batches]
        codes = self._codes
        code = np.array([codes.setdefault(text, len(codes)) for text in chain(*tables)], np.int32)
        table_starts = np.cumsum([0, *map(len, tables)], dtype=np.int32)[:-1]

        def labelled(name: str) -> Ints:
            indexes = column(name)
            return code[indexes + np.repeat(table_starts, sizes)] if indexes.any() else indexes

        results = "".join([batch.result for batch in batches])
        status_of = [STATUSES.index(text) if text in EXCLUSIONS else COUNTED for text in codes]
        return Games(
            date=column("date"),
            player1=column("player1"),
            player2=column("player2"),
            halves=np.frombuffer(bytearray(results, "ascii").translate(_HALVES), np.int8),
            score1=column("score1", NO_SCORE),
            score2=column("score2", NO_SCORE),
            tournament=labelled("tournament"),
            round=labelled("round"),
            status=np.array(status_of, np.int8)[labelled("exclude")],
            labels=list(codes),
        )

    def _correct(self, event: GameCorrected) -> None:
        games, index, version = self.games, event.game - 1, Game.corrected(event)
        if event.synced:
            self.first_versions.pop(index, None)
        else:
            self.first_versions.setdefault(index, games[index])
        for text in version[6:]:
            if text not in self._codes:
                self._codes[text] = len(games.labels)
                games.labels.append(text)
        values = (*version[:6], self._codes[version.tournament], self._codes[version.round])
        for column, value in zip(games._columns(), values, strict=False):
            column[index] = value

    def _set_status(self, ids: Sequence[int], status: int) -> None:
        indexes = [game - 1 for game in ids]
        self.games.status[indexes] = status
        self.dropped.difference_update(indexes)


def _numbers(column: Ints) -> Numbers:
    return array("i", column.astype(np.int32).tobytes())
