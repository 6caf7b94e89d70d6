"""The corrections that the site reports."""

from typing import NamedTuple

from events import kinds
from projections.queries import audit, impact
from projections.queries.impact import Impact
from projections.queries.summaries import before_and_after, summary
from projections.state import reach
from projections.state.club import Club

DETAILED = 10  # Whom a correction moved takes two replays, so only the latest few say.
MOST_GAMES = 5
# These would show a full name, or that of a file on the officer's computer.
_PRIVATE = (kinds.PlayerRenamed, kinds.SheetImported)


class Correction(NamedTuple):
    entry: int
    day: str
    summary: str
    games: list[tuple[int, str, str]]  # id, before and after; empty where there was no game
    impact: Impact | None


def corrections(club: Club) -> list[Correction]:
    """Newest first."""
    found: list[Correction] = []
    for number in reversed(list(audit.corrections(club))):
        entry = club.entries[number - 1]
        events = reach.effective(club.entries, entry)
        said = summary(club, [event for event in events if not isinstance(event, _PRIVATE)])
        if events is not entry.events:
            said = f"Took back an earlier entry: {said[0].lower()}{said[1:]}"
        games, moved = [], None
        if len(found) < DETAILED:
            before, after = club.at(number - 1), club.at(number)
            moved = impact.between(before, after, after.closed)
            for game in reach.games_of(events)[:MOST_GAMES].tolist():
                was, now = before_and_after(before, after, game, club.names)
                games.append((game, was, now))
        found.append(Correction(number, entry.stamp["time"][:10], said, games, moved))
    return found
