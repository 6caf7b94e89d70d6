"""An entry: all that one change appended."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from events.kinds import FORMAT, Event


class Stamp(TypedDict):
    time: str  # UTC, as 2024-03-01T19:30:00.000000Z
    by: str
    command: str  # the kind of change, whichever front end made it
    reason: NotRequired[str]
    request_id: NotRequired[str]
    request_digest: NotRequired[str]  # of what was asked under that id


STAMP_KEYS = frozenset(Stamp.__annotations__)
PERSONAL_IN_STAMP = STAMP_KEYS - {"time", "command"}


class Entry(NamedTuple):
    number: int
    stamp: Stamp
    events: Sequence[Event]
    hash: str = ""  # empty until the entry is stored
    format: int = FORMAT  # of its lines
