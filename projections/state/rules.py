"""A system's parameters, and their values month by month."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import NamedTuple

from events.kinds import RulesChanged, Setting
from projections.values.calendar import DAWN, month_number
from projections.values.phrases import listed, quoted
from projections.values.refusal import Refusal

Rules = SimpleNamespace  # one attribute for each parameter


class Parameter(NamedTuple):
    """Its type is that of its default."""

    key: str
    default: Setting
    meaning: str
    low: float = 0
    high: float = 9999
    choices: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        if self.choices:
            return listed(self.choices, last="or")
        if self.low == self.high:
            return f"only {self.low:g}"
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.low:g} to {self.high:g}"

    def parse(self, text: str) -> Setting:
        if text.lower() in self.choices:
            return text.lower()
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not self.choices and self.low <= number <= self.high:
            if number.is_integer():
                return int(number)
            if isinstance(self.default, float):
                return number
        raise Refusal(f"{self.key} can't be {quoted(text)}. It takes {self.allowed}.")


def parse_settings(parameters: Sequence[Parameter], texts: Iterable[str]) -> dict[str, Setting]:
    """Reads KEY=VALUE pairs."""
    by_key = {parameter.key: parameter for parameter in parameters}
    settings = {}
    for text in texts:
        key, equals, value = text.partition("=")
        key = key.strip().lower().replace("-", "_")
        if not equals or key not in by_key:
            keys = listed(list(by_key), most=len(by_key), last="or")
            raise Refusal(f"{quoted(text)} is not a rule. Write KEY=VALUE, where KEY is {keys}.")
        settings[key] = by_key[key].parse(value.strip())
    return settings


class Rulebook:
    """A change holds from its month on, over whatever earlier entries said of later months."""

    def __init__(
        self, opening: Mapping[str, Setting], changes: Iterable[RulesChanged] = ()
    ) -> None:
        dated = [(month_number(c.month) if c.month else DAWN, c.rules) for c in changes]
        self.months: list[int] = []
        self.versions: list[Rules] = []
        for start in sorted({DAWN, *(month for month, _ in dated)}):
            settings = dict(opening)
            for month, changed in dated:
                if month <= start:
                    settings |= changed
            if self.versions[-1:] != [Rules(**settings)]:
                self.months.append(start)
                self.versions.append(Rules(**settings))

    def of(self, month: int) -> Rules:
        return self.versions[bisect_right(self.months, month) - 1]

    def changes(self) -> list[tuple[int, dict[str, Setting]]]:
        """Each month in which the rules change, with the values that do."""
        steps = zip(self.months[1:], self.versions, self.versions[1:], strict=False)
        return [
            (month, {key: value for key, value in vars(new).items() if value != vars(old)[key]})
            for month, old, new in steps
        ]
