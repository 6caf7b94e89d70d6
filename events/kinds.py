"""The kinds of event.

A date is the number YYYYMMDD and a month the text YYYY-MM. Players are numbered from 0 and games
from 1, in the order of their entry, and no number is used twice. A set of numbers that may be
large is text in runs: "1-40,42-42".
"""

from array import array
from collections.abc import Sequence
from typing import TypeAlias

from attrs import frozen

FORMAT = 1
NO_SCORE = -(2**31)
RESULTS = "LDW"  # for player 1; the index is the result in half points
EXCLUSIONS = ("threesome", "handicap", "other")

Numbers: TypeAlias = "array[int]"
Setting: TypeAlias = int | float | str


@frozen
class LedgerOpened:
    """Holds every parameter, so that a later change of our defaults can't move a rating."""

    format: int
    club: str
    system: str
    rules: dict[str, Setting]
    date_order: str | None = None


@frozen
class RulesChanged:
    rules: dict[str, Setting]
    month: str | None = None


@frozen
class PlayersRegistered:
    first_id: int
    names: Sequence[str]


@frozen
class PlayerRenamed:
    player: int
    name: str


@frozen
class PlayersMerged:
    duplicate: int
    into: int


@frozen
class PlayerRetired:
    player: int
    month: str


@frozen
class PlayerRejoined:
    player: int


@frozen
class RatingsGiven:
    """Ratings in force from `month`, or, with `as_of`, the old list of that month."""

    players: Sequence[int]
    ratings: Sequence[float]
    month: str | None = None
    as_of: bool = False
    deviations: Sequence[float | None] | None = None


@frozen
class GamesRecorded:
    """A batch of games as columns. A column that no game uses is None.

    `result` has one letter of RESULTS a game. `tournament`, `round` and `exclude` are indexes
    into `labels`, whose first item is the empty text.
    """

    first_id: int
    date: Numbers
    player1: Numbers
    player2: Numbers
    result: str
    score1: "Numbers | None" = None
    score2: "Numbers | None" = None
    tournament: "Numbers | None" = None
    round: "Numbers | None" = None
    exclude: "Numbers | None" = None
    labels: Sequence[str] = ()


@frozen
class GameCorrected:
    """The whole new version of a game. `synced` means that a sheet was the cause."""

    game: int
    date: int
    player1: int
    player2: int
    result: str
    score1: int | None = None
    score2: int | None = None
    tournament: str = ""
    round: str = ""
    synced: bool = False


@frozen
class GamesVoided:
    games: Sequence[int]
    synced: bool = False


@frozen
class GamesExcluded:
    games: Sequence[int]
    kind: str


@frozen
class GamesReinstated:
    games: Sequence[int]


@frozen
class SheetImported:
    """The games that a file's rows added or matched, and those it marked as excluded, in runs."""

    file: str
    games: str
    excluded: dict[str, str]


@frozen
class MonthClosed:
    """The list as published: the rated players in runs, and their ratings between commas."""

    month: str
    players: str
    ratings: str


@frozen
class EntryUndone:
    entry: int


Event: TypeAlias = (
    LedgerOpened
    | RulesChanged
    | PlayersRegistered
    | PlayerRenamed
    | PlayersMerged
    | PlayerRetired
    | PlayerRejoined
    | RatingsGiven
    | GamesRecorded
    | GameCorrected
    | GamesVoided
    | GamesExcluded
    | GamesReinstated
    | SheetImported
    | MonthClosed
    | EntryUndone
)
