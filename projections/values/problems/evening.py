"""Problems with an evening that is typed a line at a time."""

from collections.abc import Sequence

from projections.values.problems import Problem


class NotAGameLine(Problem):
    line: str


class NamesRunTogether(Problem):
    line: str


class MoreThanAName(Problem):
    text: str


class NothingToTakeBack(Problem): ...


class LinesAfterDone(Problem): ...


class EveningTooLong(Problem):
    most: int


class EveningAbandoned(Problem):
    terminal_closed: bool = False


class BadLines(Problem):
    count: int
    first: Sequence[tuple[int, Problem]]  # by line
