"""What must hold after every entry, whichever change made it."""

import numpy as np

from events import kinds
from projections.ratings import Ratings
from projections.state import reach
from projections.values.games import GameId
from projections.values.problems.club import WouldPlayThemself, WouldShareName

_NAMING = (kinds.PlayerRenamed, kinds.PlayersMerged)


def check_invariants(after: Ratings) -> None:
    club = after.club
    first, second = club.pairs
    alone = np.flatnonzero((first == second) & club.games.happened)
    if len(alone):
        raise WouldPlayThemself(
            name=club.players.shown[first[alone[0]]],
            games=[GameId(at + 1) for at in alone.tolist()],
        )
    events = reach.effective(club.entries, club.entries[-1])
    if any(isinstance(e, _NAMING) for e in events) and (name := club.players.shared_name()):
        raise WouldShareName(name=name)
    for rules in after.rulebook.versions:
        rules.check()
