"""Events to stored lines and back, each line sealed by a hash of itself and the line before.

A line is {"entry":N,"event":TOPIC,"data":{...},"hash":"..."}. The last line of an entry has a
"stamp" too, and its hash is the entry's.
"""

from hashlib import sha256
from typing import Any, NamedTuple

import orjson
from eventsourcing.persistence import Mapper, StoredEvent

from events import encoding
from events.entry import Stamp
from events.kinds import Event, LedgerOpened
from projections.values.refusal import Damaged, Refusal

STREAM = "ledger"
_SEAL = b',"hash":"%s"}'
_SEAL_LENGTH = len(_SEAL % bytes(64))


class Line(NamedTuple):
    event: Event
    stamp: Stamp | None
    hash: str = ""


class Chain(Mapper[str]):
    """A mapper that knows its place in the log. Lines must pass through it in order."""

    def __init__(self) -> None:
        self.head, self.lines, self.entries = b"", 0, 0

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        event, stamp, _ = domain_event
        topic = encoding.TOPIC_OF[type(event)]
        fields = {"entry": self.entries + 1, "event": topic, "data": encoding.encode(event)}
        body = orjson.dumps(fields | {"stamp": stamp} if stamp else fields)[:-1]
        self.head = self._hash(body)
        self.lines += 1
        self.entries += bool(stamp)
        return StoredEvent(STREAM, self.lines, topic, body + _SEAL % self.head)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        state = stored_event.state
        try:
            head = self._hash(state[:-_SEAL_LENGTH])
            if (
                not state.endswith(_SEAL % head)
                or stored_event.originator_version != self.lines + 1
            ):
                raise self.damage("was edited, removed or moved")
            fields = orjson.loads(state)
            if fields["event"] != stored_event.topic or fields["entry"] != self.entries + 1:
                raise self.damage("is mislabelled")
            event = encoding.decode(stored_event.topic, fields["data"])
            if (type(event) is LedgerOpened) != (self.lines == 0):
                raise self.damage("is out of place")
        except encoding.TooNew as what:
            raise Refusal(
                f"Entry {self.entries + 1} has {what}, from a later release. Upgrade `ratings`."
            ) from None
        except (TypeError, ValueError, KeyError, AttributeError, OverflowError):
            raise self.damage("can't be read") from None
        self.head = head
        self.lines += 1
        stamp = fields.get("stamp")
        if stamp:
            self.entries += 1
        return Line(event, stamp, fields["hash"])

    def _hash(self, body: bytes) -> bytes:
        return sha256(self.head + body).hexdigest().encode()

    def damage(self, what: str) -> Damaged:
        return Damaged(
            f"The ledger is damaged: entry {self.entries + 1} {what}. Keep this copy as it is, "
            "and go back to a backup, or `ratings restore` an export."
        )
