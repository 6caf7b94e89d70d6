"""The ledger as it stood at an earlier moment."""

import re
from datetime import UTC, datetime

from projections.state.club import Club
from projections.values.refusal import Refusal

# How much of an ISO time is its day, hour, minute, second and microsecond.
_PRECISIONS = (10, 13, 16, 19, 26)


def known_at(club: Club, when: str) -> Club:
    """The club just after an entry, or at a time. A day or a minute means its end."""
    if when.isascii() and when.isdigit() and len(when) < 8:
        return club.at(int(when))
    try:
        moment = datetime.fromisoformat(when)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise Refusal(
            "--known-at takes an entry's number, or a time in UTC such as 2024-03-01 or "
            "2024-03-01T19:30."
        ) from None
    typed_time = re.match(r"\d\d(:?\d\d)?(:?\d\d)?([.,]\d+)?", when[11:])
    precision = _PRECISIONS[(typed_time.lastindex or 0) + 1 if typed_time else 0]
    limit = moment.isoformat(timespec="microseconds")[:precision]
    later = (entry.number for entry in club.entries if entry.stamp["time"][:precision] > limit)
    last = next(later, club.entry + 1) - 1
    if not last:
        opened_at = club.entries[0].stamp["time"][:19]
        raise Refusal(f"The ledger was only opened at {opened_at} UTC. Give a later time.")
    return club.at(last)
