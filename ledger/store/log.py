"""The checked log, on any backend."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from copy import copy
from typing import Any

from eventsourcing.persistence import AggregateRecorder, EventStore, IntegrityError, StoredEvent

from events.entry import Entry, Stamp
from events.kinds import Event
from ledger.store.chain import STREAM, Chain


class Backend(ABC):
    """Where a log is kept. Its failures surface as problems."""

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

    def append(self, events: Sequence[Event], stamp: Stamp) -> Entry | None:
        """Adds an entry after those read, or gives None if another writer got there first."""
        chain = copy(self._chain)
        lines: Any = chain.lines_of(events, stamp)
        entry_number = chain.entries + 1
        try:
            EventStore(chain, self._recorder).put(lines)
        except IntegrityError:
            # If the reply to a commit is lost, the retry collides with our own entry.
            winner = self.read()[entry_number - 1 :][:1]
            return winner[0] if winner and winner[0].hash == chain.head.decode() else None
        return Entry(entry_number, stamp, events, chain.head.decode())


def _drained(stored: list[StoredEvent]) -> Iterator[StoredEvent]:
    """Lets go of each line's bytes once it is decoded."""
    stored.reverse()
    while stored:
        yield stored.pop()
