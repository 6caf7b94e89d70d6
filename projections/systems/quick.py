"""The quick system of a junior chess club: 25 for a win, and a tenth of the gap."""

from projections.replay.history import System
from projections.replay.periods import PERIOD_WORDS, is_monthly, period
from projections.state.rules import Parameter, Rules
from projections.systems.exchange import BonusAndModifier

PARAMETERS = (
    Parameter("start", 500, "everyone's first rating"),
    Parameter("win_bonus", 25, "what the winner takes from the loser", 1, 1000),
    period("tournament"),
)


class Quick(BonusAndModifier):
    def modifier(self, rules: Rules, gap: int) -> int:
        tenth_to_nearest = (gap + 5) // 10
        # Uncapped, a far weaker player would gain more by drawing than the most that a win gives.
        return min(tenth_to_nearest, int(rules.win_bonus))


def describe(rules: Rules) -> list[str]:
    return [
        f"Everyone starts on {rules.start}, the winner takes {rules.win_bonus} points from the "
        "loser, and the lower-rated player takes a tenth of the gap from the higher-rated one.",
        "That tenth is the modifier. It is paid whatever the result, is rounded to the nearest "
        f"point, halves up, and is at most {rules.win_bonus}.",
        PERIOD_WORDS[rules.period],
    ]


SYSTEM = System("quick", PARAMETERS, Quick, describe, is_monthly=is_monthly)
