"""The ways in which a request fails, as data. `ledger.wording` has the sentence for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, dataclass_transform


@dataclass_transform(kw_only_default=True)
class _WithFacts(Exception):
    """Subclasses declare their facts as a dataclass does, and mypy checks them.

    Real dataclasses would do, but making over a hundred would slow every command.
    """

    def __init__(self, **facts: Any) -> None:
        vars(self).update(facts)


class Problem(_WithFacts):
    """Nothing was appended. The class is the kind, and its attributes are the facts."""

    field: str = ""  # of the request, if one is at fault

    def __str__(self) -> str:
        return repr(vars(self))


class Damage(Problem):
    """The stored log is not what was written."""


@contextmanager
def about(field: str) -> Iterator[None]:
    """Lays any problem that arises within at this field, unless it has one."""
    try:
        yield
    except Problem as problem:
        problem.field = problem.field or field
        raise
