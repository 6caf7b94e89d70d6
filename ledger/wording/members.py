"""A member's record, and its erasure, in words."""

from collections.abc import Sequence

from ledger.wording.problems import first_few
from projections.values.phrases import counted, listed, quoted
from projections.values.records import Record

MOST_SHOWN = 12
OLD_COPIES = (
    "Old backups and copies of the ledger keep the name, and so do your own sheets. Replace each "
    "backup, take the name off any roster, and publish the site again."
)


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


def part_of(whole: str, group: str | None, under: int | None) -> str:
    """For a title: such as "Spring Cup, Juniors, under 12"."""
    return ", ".join(filter(None, (whole, group, f"under {under}" if under else "")))


def of_unknown_age(count: int) -> str:
    return f"{counted(count, 'player has', 'players have')} no year of birth, and so no place here."


def erasure_takes(
    names: Sequence[str], theirs: Record, changed: Sequence[tuple[str, str]], is_done: bool
) -> list[str]:
    lines = [f"the name {name}" for name in names]
    lines += [f"their record: {said}"] if (said := record(theirs)) else []
    texts = [f"{quoted(was, 200)} becomes {quoted(now, 200)}" for was, now in changed[:MOST_SHOWN]]
    opening = "Erased for good:" if is_done else "This would erase, for good:"
    return [opening, *(f"  {line}" for line in lines + first_few(texts, len(changed)))]


def games_stay(games: int, stand_in: str) -> str:
    theirs = counted(games, "game stays", "games stay")
    return f"Their {theirs}, under {stand_in}, who is on no current list. No rating moves."


def erasure_leaves(alike: Sequence[str], left: Sequence[tuple[int, str]]) -> list[str]:
    lines = [f"the player {name}" for name in alike]
    lines += [f"in entry {entry}: {quoted(text, 200)}" for entry, text in left]
    shown = [f"  {line}" for line in first_few(lines[:MOST_SHOWN], len(lines))]
    return ["These stay, and may be about them:", *shown] if lines else []


def resealing(is_done: bool) -> str:
    cause = "Entries from the first release hash the name itself, so the whole log"
    if is_done:
        return f"{cause} was sealed anew. Earlier heads can no longer be checked. Keep the new one:"
    return f"{cause} would be sealed anew. Earlier heads could no longer be checked."
