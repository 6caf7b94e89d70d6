"""What must hold after every entry, whichever command made it."""

from collections.abc import Sequence

import numpy as np

from events import kinds
from projections.state.club import Club
from projections.values.phrases import listed, quoted
from projections.values.refusal import Refusal

_NAMING = (kinds.PlayerRenamed, kinds.PlayersMerged)


def check_invariants(after: Club, events: Sequence[kinds.Event]) -> None:
    first, second = after.pairs
    alone = np.flatnonzero((first == second) & after.games.happened)
    if len(alone):
        raise Refusal(
            f"That would leave {after.names[first[alone[0]]]} playing themself, in "
            f"game{'s' * (len(alone) > 1)} {listed((alone + 1).tolist())}. A game needs two "
            "different players: `ratings correct` or `ratings void` it first."
        )
    if any(isinstance(e, _NAMING) for e in events) and (name := after.players.shared_name()):
        raise Refusal(
            f"That would leave two players called {quoted(name)}. If they are one person, "
            "`ratings merge` them; if not, undo the later rename, or choose another name."
        )
    for rules in after.rulebook.versions:
        after.system.check(rules)
