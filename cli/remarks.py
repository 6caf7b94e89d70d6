"""Things that several commands point out."""

import numpy as np

from ledger.journal import Outcome
from projections.queries import published
from projections.state.club import Club
from projections.values.arrays import Ints
from projections.values.calendar import month_text
from projections.values.phrases import counted, listed

LARGE_SHARE = 0.2


def new_players(outcome: Outcome) -> tuple[list[str], list[tuple[str, str]]]:
    """The players whom an entry brought in, and the look-alikes among and beside them."""
    club, known = outcome.after, np.flatnonzero(outcome.before.present)
    new = np.setdiff1d(np.flatnonzero(club.present), known, assume_unique=True)
    if not len(new):
        return [], []
    from projections.values.lookalikes import lookalikes

    names = [club.names[player] for player in (*known.tolist(), *new.tolist())]
    pairs = lookalikes(names, first_new=len(known))
    return names[len(known) :], [(names[one], names[other]) for one, other in pairs]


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
        said += f" That is a large share. {club.system.if_many_count_for_nobody}"
    return idle, [said]


def differing(club: Club, month: int) -> published.Difference | None:
    return next(published.differences(club, [month]), None)


def on_difference(found: published.Difference, other_view: str) -> str:
    return (
        f"Corrections since {month_text(found.month)} was published have changed "
        f"{counted(len(found.players), 'rating')} on it. {other_view}"
    )
