"""Finding games."""

import numpy as np

from projections.arrays import Ints, Mask
from projections.calendar import month_of
from projections.club import Club
from projections.games import UNDONE
from projections.names import label_key
from projections.refusal import Refusal
from projections.wording import listed, quoted


def find_games(
    club: Club,
    player: int | None = None,
    opponent: int | None = None,
    month: int | None = None,
    tournament: str | None = None,
) -> Ints:
    """Indexes, in id order."""
    games = club.games
    found = games.status != UNDONE
    if player is not None and player == opponent:
        found &= club.pairs[0] == club.pairs[1]
    for person in {player, opponent} - {None}:
        found &= (club.pairs[0] == person) | (club.pairs[1] == person)
    if month is not None:
        found &= month_of(games.date) == month
    if tournament is not None:
        found &= _in_tournament(club, tournament)
    return np.flatnonzero(found)


def _in_tournament(club: Club, name: str) -> Mask:
    games, key = club.games, label_key(name)
    found: Mask = np.array([label_key(label) == key for label in games.labels])[games.tournament]
    if not found.any():
        from projections.lookalikes import suggestions

        known = [games.labels[code] for code in np.unique(games.tournament) if code]
        guesses = suggestions(name, known)
        remedy = f"Did you mean {listed(guesses, last='or')}? " if guesses else ""
        raise Refusal(
            f"No tournament is called {quoted(name)}. {remedy}`ratings games` shows them."
        )
    return found
