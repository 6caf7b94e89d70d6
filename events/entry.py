"""An entry: all that one command appended."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from attrs import frozen

from events.kinds import Event


class Stamp(TypedDict):
    time: str  # UTC, as 2024-03-01T19:30:00.000000Z
    by: str
    command: str
    reason: NotRequired[str]


@frozen
class Entry:
    number: int
    stamp: Stamp
    events: Sequence[Event]
    hash: str = ""  # empty until the entry is stored
