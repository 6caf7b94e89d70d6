"""The checked log, on any backend."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from copy import copy

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from events.entry import Entry, Stamp
from events.kinds import Event
from ledger.store.chain import STREAM, Chain


class Backend(ABC):
    """Where a log is kept. Its failures surface as problems, and after any but `Unconfirmed`
    nothing was written."""

    name: str  # safe to print

    @abstractmethod
    def opened(self) -> AbstractContextManager[AggregateRecorder]:
        """The recorder of an existing ledger."""

    @abstractmethod
    def create(self, lines: Sequence[StoredEvent]) -> None:
        """Makes a ledger of these lines, whole or not at all, and never over anything."""

    @abstractmethod
    def check_vacant(self) -> None:
        """Refuses if `create` would."""


class Log:
    def __init__(self, recorder: AggregateRecorder) -> None:
        self._recorder = recorder
        self._chain = Chain()
        self._entries: list[Entry] = []

    def read(self) -> list[Entry]:
        """Every entry, checked. A later call fetches only what is new."""
        stored = list(self._recorder.select_events(STREAM, gt=self._chain.lines or None))
        self._entries = self._entries + self._chain.checked(_drained(stored))
        return self._entries

    def verbatim(self) -> tuple[list[bytes], Entry]:
        """Every line's stored bytes, checked, and the last entry."""
        stored = self._recorder.select_events(STREAM)
        return [line.state for line in stored], Chain().checked(stored)[-1]

    def sealed(self, events: Sequence[Event], stamp: Stamp) -> tuple[list[StoredEvent], Entry]:
        """The lines of an entry to follow those read, and that entry."""
        return copy(self._chain).sealed(events, stamp)

    def append(self, lines: Sequence[StoredEvent]) -> bool:
        """False if another writer got there first."""
        try:
            self._recorder.insert_events(lines)
        except IntegrityError:
            return False
        return True

    def holds(self, line: StoredEvent) -> bool:
        return holds(self._recorder, line)


def holds(recorder: AggregateRecorder, line: StoredEvent) -> bool:
    """An entry is written whole, so its last line answers for it."""
    from_there = recorder.select_events(STREAM, gt=line.originator_version - 1)
    return bool(from_there) and from_there[0].state == line.state


def _drained(stored: list[StoredEvent]) -> Iterator[StoredEvent]:
    """Lets go of each line's bytes once it is decoded."""
    stored.reverse()
    while stored:
        yield stored.pop()
