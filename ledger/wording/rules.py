"""A parameter's values over time, in words."""

from collections.abc import Sequence

from projections.state.rules import RuleChange
from projections.values.calendar import Month


def setting(value: object) -> str:
    return value if isinstance(value, str) else f"{value:g}"


def other_values(key: str, changes: Sequence[RuleChange], month: Month) -> list[str]:
    """Each but the one that is in force in that month, with its months."""
    its = [change for change in changes if key in change.now]
    starts: list[Month | None] = [None, *(change.month for change in its)]
    values = [change.was[key] for change in its[:1]] + [change.now[key] for change in its]
    said = []
    for start, end, value in zip(starts, [*starts[1:], None], map(setting, values), strict=False):
        if start and start > month:
            said.append(f"It will be {value} from {start.words}.")
        elif end and end <= month:
            last = (end - 1).words
            span = f"until the end of {last}" if not start else f"from {start.words} to {last}"
            said.append(f"It was {value} {f'in {last}' if start == end - 1 else span}.")
        elif start:
            said.append(f"It has been {value} since {start.words}.")
    return said
