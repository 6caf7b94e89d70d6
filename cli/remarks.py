"""Things that several commands point out."""

import numpy as np

from events.kinds import Event, PlayersRegistered
from projections import published
from projections.arrays import Ints
from projections.calendar import month_spans, month_text
from projections.club import Club
from projections.wording import counted, listed

LARGE_SHARE = 0.2


def new_players(club: Club, events: list[Event]) -> tuple[list[str], list[tuple[str, str]]]:
    """The names that the events registered, and the look-alikes among and beside them."""
    registered = next((event for event in events if type(event) is PlayersRegistered), None)
    if registered is None:
        return [], []
    from projections.lookalikes import lookalikes

    players = np.flatnonzero(club.present)
    names = [club.names[player] for player in players.tolist()]
    pairs = lookalikes(names, int((players < registered.first_id).sum()))
    return list(registered.names), [(names[one], names[other]) for one, other in pairs]


def on_new_players(names: list[str], pairs: list[tuple[str, str]]) -> list[str]:
    said = [f"{counted(len(names), 'new player')}: {listed(names, 5)}."] if names else []
    if pairs:
        alike = listed([f"{one} / {other}" for one, other in pairs], 5)
        said.append(
            f"These look alike: {alike}. If two are one person, `ratings merge` them; "
            "`ratings players --similar` shows all."
        )
    return said


def counted_for_nobody(club: Club, positions: slice | Ints, through: int) -> tuple[int, list[str]]:
    counts = club.history(through).counts[positions]
    idle = int((~counts).sum())
    if not idle:
        return 0, []
    said = f"{counted(idle, 'game')} counted for nobody, since neither player was rated."
    if idle >= LARGE_SHARE * len(counts):
        said += (
            " That is a large share. To count them, give unrated opponents a value with "
            "`ratings rules --set newcomer_rating=100`, or give ratings with `ratings set`."
        )
    return idle, [said]


def founding(club: Club, first: int, last: int) -> list[str]:
    history = club.history(last)
    founded = {month: who for month, who in history.founded.items() if first <= month <= last}
    if not founded:
        return []
    players = counted(
        len(np.unique(np.concatenate([*founded.values()]))), "player was", "players were"
    )
    return [
        f"Too few were rated for games to count, so {players} given the founding rating, "
        f"{club.rulebook.of(min(founded)).founding_rating}, in {listed(month_spans(founded), 4)}."
    ]


def differing(club: Club, month: int) -> published.Difference | None:
    return next(published.differences(club, [month]), None)


def on_difference(found: published.Difference, other_view: str) -> str:
    return (
        f"Corrections since {month_text(found.month)} was published have changed "
        f"{counted(len(found.players), 'rating')} on it. {other_view}"
    )
