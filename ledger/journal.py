"""Reading a ledger, and appending to it: decide, check, and decide again after a lost race."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from events import kinds
from events.entry import Entry, Stamp
from ledger.decisions.invariants import check_invariants
from ledger.parsing import texts
from ledger.store import backend_at
from ledger.store.chain import Chain
from ledger.store.log import Log, as_lines
from projections.queries import impact
from projections.queries.impact import Impact
from projections.state import reach
from projections.state.club import Club
from projections.values.calendar import month_text
from projections.values.refusal import Refusal

PATIENCE_SECONDS = 120

Decide = Callable[[Club], Sequence[kinds.Event]]


class Author(NamedTuple):
    command: str
    by: str
    reason: str | None = None
    dry_run: bool = False

    def stamp(self) -> Stamp:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        stamp = Stamp(time=now, by=texts.label(self.by, "--by"), command=self.command)
        if reason := texts.reason(self.reason or ""):
            stamp["reason"] = reason
        return stamp


class Outcome(NamedTuple):
    before: Club
    after: Club
    events: Sequence[kinds.Event]
    impact: Impact  # on the closed lists
    touched: int | None  # the first closed month that it changed
    entry: Entry | None  # None after a dry run, or if there was nothing to append


@contextmanager
def opened(address: str) -> Iterator[Log]:
    with backend_at(address).opened() as recorder:
        yield Log(recorder)


def read(address: str) -> Club:
    with opened(address) as log:
        return Club(log.read())


def create(address: str, entries: Sequence[tuple[Sequence[kinds.Event], Author]]) -> Club:
    """Makes a new ledger of these entries; after a dry run, only the club that it would hold."""
    backend, chain = backend_at(address), Chain()
    backend.check_vacant()
    lines, made = [], []
    for events, author in entries:
        stamp = author.stamp()
        lines += [chain.to_stored_event(line) for line in as_lines(events, stamp)]
        made.append(Entry(chain.entries, stamp, events, chain.head.decode()))
    if not any(author.dry_run for _, author in entries):
        backend.create(lines)
    return Club(made)


def append(address: str, author: Author, decide: Decide) -> Outcome:
    """Appends what `decide` makes of the club. It is asked again if the club has changed."""
    has_reason = "reason" in author.stamp()
    deadline = time.monotonic() + PATIENCE_SECONDS
    with opened(address) as log:
        while time.monotonic() < deadline:
            before = Club(log.read())
            outcome = _judge(before, decide(before), has_reason)
            if author.dry_run or not outcome.events:
                return outcome
            if entry := log.append(outcome.events, author.stamp()):
                return outcome._replace(entry=entry)
            time.sleep(random.uniform(0, 0.02))
    raise Refusal("Others kept appending first, and nothing was appended. Try again.")


def _judge(before: Club, events: Sequence[kinds.Event], has_reason: bool) -> Outcome:
    if not events:
        return Outcome(before, before, (), Impact(), None, None)
    after = before.then(events)
    effective = reach.effective(after.entries, after.entries[-1])
    check_invariants(after, effective)

    if before.closed is None:
        return Outcome(before, after, events, Impact(), None, None)

    touched = reach.earliest_month(effective, before.games.date, after.games.date)
    if touched is not None and not before.is_closed(touched):
        touched = None
    if (after.closed or 0) < before.closed:
        touched = before.closed
    moved = Impact()
    if (touched is not None and has_reason) or reach.merges(effective):
        moved = impact.between(before, after, after.closed)
        touched = min(moved.months, default=None) if touched is None else touched
    if touched is not None and not has_reason:
        raise needs_reason(before, touched or min(before.closes))
    return Outcome(before, after, events, moved, touched, None)


def needs_reason(club: Club, month: int) -> Refusal:
    return Refusal(
        f"This would change {month_text(month)}, which is closed (the ledger is closed through "
        f"{month_text(max(club.closes))}). If you mean that, say why with --reason. Add --dry-run "
        "as well to see first whose ratings would move."
    )
