"""What a club may note of a member."""

from typing import Literal, NamedTuple, TypeAlias

Fact: TypeAlias = Literal["member", "id", "born", "group", "guest", "shown_as"]


class Record(NamedTuple):
    ids: tuple[str, ...] = ()  # such as "fide:1503014"
    born: int | None = None
    groups: tuple[str, ...] = ()
    guest: bool = False
    shown_as: str | None = None  # in place of a short name


def scheme_of(id: str) -> str:
    return id.partition(":")[0]
