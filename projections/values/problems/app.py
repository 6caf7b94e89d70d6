"""Problems with running the app, and with what is sent to it."""

from projections.values.problems import Problem


class CannotListen(Problem):
    host: str
    port: int
    errno: int


class NoPlaceForNotes(Problem):
    cause: str


class ShortcutNotMade(Problem):
    where: str
    cause: str


class ShortcutWouldHoldPassword(Problem): ...


class LeftEmpty(Problem): ...


class PairedMeanwhile(Problem): ...


class HasABoard(Problem):
    tournament: str


class NotACouple(Problem):
    line: str
