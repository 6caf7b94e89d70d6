"""The log as JSON Lines: the stored lines as they are, and a last line that marks the end."""

import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import orjson
from eventsourcing.persistence import StoredEvent

from events.entry import Entry
from ledger.store.chain import STREAM, Chain
from ledger.store.files import drafted
from projections.values.problems import Damage, storage

_START = b'{"entry":1,"event":"LedgerOpened"'
_TOPIC = re.compile(rb'\{"entry":\d+,"event":"(\w+)"')


def _end(last: Entry) -> bytes:
    return orjson.dumps({"end": {"entries": last.number, "head": last.hash}})


def text(lines: list[bytes], last: Entry) -> Iterator[bytes]:
    return (line + b"\n" for line in (*lines, _end(last)))


def write(path: Path, lines: list[bytes], last: Entry, overwrite: bool) -> None:
    """Replaces a file only if it is an earlier export of this log, or with `overwrite`."""
    try:
        path = path.resolve()
        if path.exists():
            _check_replaceable(path, lines, overwrite)
        with drafted(path, replace=True) as draft, draft.open("wb") as file:
            file.writelines(text(lines, last))
    except OSError as error:
        raise storage.ExportNotWritten(where=path.name, cause=str(error.strerror)) from None


def _check_replaceable(path: Path, lines: list[bytes], overwrite: bool) -> None:
    if not path.is_file():
        raise storage.NotAFile(where=path.name)
    with path.open("rb") as file:
        if file.read(len(_START)) not in (_START, b""):
            raise storage.WouldReplaceOtherFile(where=path.name)
        file.seek(0)
        ours = iter(lines)
        theirs = (line.rstrip() for line in file if line.startswith(b'{"entry"'))
        if not overwrite and any(line != next(ours, None) for line in theirs):
            raise storage.WouldLoseEntries(where=path.name)


def read(path: Path | None) -> tuple[list[StoredEvent], list[Entry]]:
    """The checked lines of an export, and their entries. None is standard input."""
    name = path.name if path else "Standard input"
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            start = file.read(len(_START))
            if not _START.startswith(start) or not start:
                raise storage.NotAnExport(where=name)
            *lines, end = filter(None, (line.strip() for line in (start + file.readline(), *file)))
    except OSError as error:
        raise storage.FileUnreadable(where=name, cause=str(error.strerror)) from None
    stored = [
        StoredEvent(
            STREAM, number, found[1].decode() if (found := _TOPIC.match(line)) else "", line
        )
        for number, line in enumerate(lines, 1)
    ]
    chain = Chain()
    try:
        entries = chain.checked(stored)
        whole = end == _end(entries[-1])
    except Damage:
        whole = False
    if not whole:
        raise storage.DamagedExport(where=name, entry=chain.entries + 1)
    return stored, entries
