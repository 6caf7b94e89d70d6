"""The log on disk or on a server."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from events.entry import Entry, Stamp
from events.kinds import Event
from ledger.store.chain import Chain
from ledger.store.log import Backend, Log
from projections.values.problems.storage import PostgresMissing


def backend_at(address: str) -> Backend:
    """`address` is a file's path or a PostgreSQL URL. Nothing is opened yet."""
    # Anything like a URL or libpq's keywords may hold a password, so it is never taken as a path.
    if re.search(r"^\s*postgres(ql)?\S*?:|://|password=", address, re.IGNORECASE):
        try:
            from ledger.store.postgres import PostgresDatabase
        except ImportError:
            raise PostgresMissing from None
        return PostgresDatabase(address)
    from ledger.store.sqlite import SQLiteFile

    return SQLiteFile(address)


@contextmanager
def opened(address: str) -> Iterator[Log]:
    with backend_at(address).opened() as recorder:
        yield Log(recorder)


def create(address: str, entries: Sequence[tuple[Sequence[Event], Stamp]]) -> list[Entry]:
    """Makes a new ledger of these entries, whole or not at all."""
    chain, lines, made = Chain(), [], []
    for events, stamp in entries:
        lines += [chain.to_stored_event(line) for line in chain.lines_of(events, stamp)]
        made.append(Entry(chain.entries, stamp, events, chain.head.decode()))
    backend_at(address).create(lines)
    return made
