"""The banded system of a junior chess club: 20 for a win, and a modifier that tapers."""

from projections.replay.history import System
from projections.replay.periods import PERIOD_WORDS, is_monthly, period
from projections.state.rules import Parameter, Rules
from projections.systems.exchange import BonusAndModifier

PARAMETERS = (
    Parameter("start", 500, "everyone's first rating"),
    Parameter("win_bonus", 20, "what the winner takes from the loser; the bands need 20", 20, 20),
    period("tournament"),
)


class Banded(BonusAndModifier):
    def modifier(self, rules: Rules, gap: int) -> int:
        if gap <= 100:
            return _divide_up(gap, 10)
        if gap <= 200:
            return 10 + _divide_up(gap - 100, 20)
        if gap <= 250:
            return 17
        return 18 if gap <= 300 else 19


def _divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def describe(rules: Rules) -> list[str]:
    return [
        f"Everyone starts on {rules.start}, the winner takes {rules.win_bonus} points from the "
        "loser, and the lower-rated player takes up to 19 from the higher-rated one, by the gap.",
        "That modifier is paid whatever the result. It is 1 for every 10 points of a gap up to "
        "100, then 1 more for every 20 up to 200, rounding up. It is 17 for a gap up to 250, 18 "
        "up to 300, and 19 beyond.",
        PERIOD_WORDS[rules.period],
    ]


SYSTEM = System("banded", PARAMETERS, Banded, describe, is_monthly=is_monthly)
