"""Taking texts out of stored lines, and checking that each one missing is on record."""

import re
from collections.abc import Iterator, Sequence

import orjson
from eventsourcing.persistence import StoredEvent

from events import kinds
from ledger.store import seals

TextPlace = tuple[int, int]  # an entry, and a place among its personal texts


_NAME = rb'"%s \d+"' % kinds.FORMER_MEMBER.encode()
_OTHER = b"%s|%s" % (kinds.FORMER_MEMBER.encode(), re.escape(kinds.ERASED.encode()))


class Gaps:
    """Of one chain: the texts that its lines lack, against those that its erasures name."""

    def __init__(self) -> None:
        self._found: dict[TextPlace, bytes] = {}
        self._on_record: dict[TextPlace, bytes] = {}

    def note_line(self, line: bytes, event: kinds.Event, entry: int, first_place: int) -> None:
        """Only a stand-in may fill a gap, and for a name nothing more, so none can swap two."""
        for at, text in seals.gaps_in(line):
            is_a_name = at < len(getattr(event, "names", ())) or (
                type(event) is kinds.PlayerRenamed and not at
            )
            fits = re.fullmatch(_NAME, text) if is_a_name else re.search(_OTHER, text)
            self._found[entry, first_place + at] = text if fits else b""

    def note_event(self, event: kinds.TextsErased | kinds.LogResealed) -> None:
        if isinstance(event, kinds.LogResealed):  # What stood in the gaps is sealed now.
            self._on_record.clear()
        else:
            self._on_record |= _instead(event)

    def first_fault(self) -> int | None:
        """The entry."""
        faulty = {place for place, _ in self._found.items() ^ self._on_record.items()}
        return min(faulty)[0] if faulty else None


def _instead(event: kinds.TextsErased) -> dict[TextPlace, bytes]:
    places = zip(event.entries, event.places, strict=True)
    return dict(zip(places, map(orjson.dumps, event.instead), strict=True))


def erased(lines: Sequence[StoredEvent], event: kinds.TextsErased) -> Iterator[StoredEvent]:
    """Every line, as the erasure leaves it."""
    instead, entries = _instead(event), set(event.entries)
    entry = first_place = 0
    for line in lines:
        state = line.state
        number = int(state[len(b'{"entry":') : state.index(b",")])
        if number != entry:
            entry, first_place = number, 0
        if entry in entries:
            places = range(first_place, first_place + seals.count_texts(state))
            gaps = {n - first_place: instead[entry, n] for n in places if (entry, n) in instead}
            if gaps:
                state = seals.with_gaps(state, gaps)
            first_place = places.stop
        yield StoredEvent(seals.STREAM, line.originator_version, line.topic, state)
