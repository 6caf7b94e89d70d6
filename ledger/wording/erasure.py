"""What an erasure does, in words."""

from collections.abc import Mapping, Sequence

from ledger.wording import members
from ledger.wording.problems import first_few
from projections.values.phrases import counted, listed, quoted
from projections.values.records import Record

MOST_SHOWN = 12
COPIES = (
    "Old backups and copies of the ledger keep the name, and so do your own sheets. Replace each "
    "backup, take the name off any roster, and publish the site again."
)


def what_goes(
    names: Sequence[str], record: Record, elsewhere: Mapping[str, int], is_done: bool
) -> list[str]:
    texts = listed([counted(count, kind) for kind, count in elsewhere.items()])
    lines = (
        names and f"{'the name' if len(names) == 1 else 'the names'} {listed(names, len(names))}",
        members.record(record) and f"their record: {members.record(record)}",
        texts and f"each mention of them, in {texts}",
    )
    opening = "Erased for good:" if is_done else "This would erase, for good:"
    return [opening, *(f"  {line}" for line in lines if line)]


def games_stay(games: int, stand_in: str) -> str:
    theirs = counted(games, "game stays", "games stay")
    return f"Their {theirs}, under {stand_in}, who is on no current list. No rating moves."


def what_stays(alike: Sequence[str], left: Sequence[tuple[int, str]]) -> list[str]:
    lines = [f"the player {name}" for name in alike]
    lines += [f"in entry {entry}: {quoted(text, 200)}" for entry, text in left]
    shown = [f"  {line}" for line in first_few(lines[:MOST_SHOWN], len(lines))]
    return ["These stay, and may be about them:", *shown] if lines else []


def resealing(is_done: bool) -> str:
    cause = "Entries from the first release hash the name itself, so the whole log"
    if is_done:
        return f"{cause} was sealed anew. Earlier heads can no longer be checked. Keep the new one:"
    return f"{cause} would be sealed anew. Earlier heads could no longer be checked."
