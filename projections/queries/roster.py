"""Everyone in the club, and those who may be one person."""

from typing import NamedTuple

import numpy as np

from projections.state.club import Club


class Member(NamedTuple):
    player: int
    name: str
    games: int  # counted or excluded
    last_played: int  # 0 if never


def members(club: Club) -> list[Member]:
    """In order of name."""
    happened = club.games.happened
    pairs, dates = club.pairs[:, happened], club.games.date[happened]
    games = np.bincount(pairs.ravel(), minlength=len(club.players))
    last_played = np.zeros(len(club.players), dates.dtype)
    for side in pairs:
        np.maximum.at(last_played, side, dates)
    players = np.flatnonzero(club.present)
    players = players[np.argsort(club.alphabetical[players])]
    rows = np.column_stack([players, games[players], last_played[players]]).tolist()
    return [Member(player, club.names[player], *figures) for player, *figures in rows]


def similar(club: Club) -> list[tuple[Member, Member, bool]]:
    """Pairs of look-alikes, and whether they have played each other."""
    from projections.values.lookalikes import lookalikes

    everyone = members(club)
    pairs = [(everyone[a], everyone[b]) for a, b in lookalikes([m.name for m in everyone])]
    count = len(club.players)  # A pair of players is one number: first * count + second.
    first, second = club.pairs[:, club.games.happened].astype(np.int64)
    played = np.sort(np.concatenate([first * count + second, second * count + first]))
    asked = [one.player * count + other.player for one, other in pairs]
    have_met = np.searchsorted(played, asked, "right") > np.searchsorted(played, asked)
    return [(*pair, met) for pair, met in zip(pairs, have_met.tolist(), strict=True)]
