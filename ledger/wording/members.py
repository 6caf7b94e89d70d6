"""A member's record in words."""

from projections.values.phrases import counted, listed
from projections.values.records import Record


def record(of: Record) -> str:
    """Empty if it holds nothing."""
    facts = (
        of.guest and "a guest",
        of.born and f"born {of.born}",
        of.groups and f"in {listed(of.groups, len(of.groups))}",
        ", ".join(of.ids),
        of.shown_as and f'shown as "{of.shown_as}"',
    )
    return "; ".join(fact for fact in facts if fact)


def part_of_the_club(group: str | None, under: int | None) -> str:
    """For a title: such as "Juniors, under 12"."""
    return ", ".join(filter(None, (group, f"under {under}" if under else "")))


def of_unknown_age(count: int) -> str:
    return f"{counted(count, 'player has', 'players have')} no year of birth, and so no place here."
