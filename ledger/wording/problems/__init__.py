"""Each problem's place and cause, with whatever advice holds in every front end."""

from collections.abc import Callable, Sequence
from importlib import import_module

from projections.values.phrases import listed, quoted
from projections.values.problems import Problem

Remedy = Callable[[Problem], str]


def told(problem: Problem, remedy: Remedy) -> str:
    """The whole message. `remedy` words the front end's own way on, or gives "" if it has none.

    The kinds of one module of `projections.values.problems` are worded by its namesake here.
    """
    area = import_module(f"{__name__}.{type(problem).__module__.rpartition('.')[2]}")
    cause: str = area.cause(problem, lambda inner: told(inner, remedy))
    way_on = remedy(problem)
    if way_on.startswith(","):  # It carries the last sentence on.
        return cause.removesuffix(".") + way_on
    return f"{cause} {way_on}" if way_on[:1].strip() else cause + way_on


def first_few(lines: list[str], count: int) -> list[str]:
    """The lines that stand for the first of so many things, and how many more there are."""
    more = count - len(lines)
    return [*lines, f"... and {more:,} more."] if more > 0 else lines


def unknown(kind: str, name: str, guesses: Sequence[str]) -> str:
    said = f"No {kind} is called {quoted(name)}."
    return f"{said} Did you mean {listed(guesses, last='or')}?" if guesses else said


def not_among(kind: str, kinds: str, name: str, known: Sequence[str]) -> str:
    there_are = f"The club's {kinds}: {listed(known, 12)}." if known else "The club has none yet."
    return f"No {kind} is called {quoted(name)}. {there_are}"
