"""Checking the log, and the published lists against it."""

from typing import Annotated, Any

from cli.options import Call, option, reads
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import Column, Table
from projections.queries import audit, published
from projections.queries.published import Difference
from projections.replay.history import or_none
from projections.state.club import Club
from projections.values.calendar import month_spans, month_text
from projections.values.phrases import counted, listed, or_unrated
from projections.values.refusal import Damaged, Refusal

MOST_LISTS = 12
SHORTEST_HEAD = 12


@reads
def replay(
    call: Call,
    everything: Annotated[bool, option("--all", help="Show every list that differs.")] = False,
) -> Report:
    """Rebuild all history, and show which published lists now differ.

    Example:
      ratings replay
    """
    club = call.club()
    last = club.last_month
    play = club.history(last).play
    found = list(published.differences(club, club.closes))
    blocks: list[Block] = [
        f"Replayed {counted(len(play), 'counted game')} over {counted(play.shape[0], 'month')}.",
        *club.history(last).remarks(play.first, last),
    ]
    if found:
        spans = listed(month_spans(difference.month for difference in found), 4)
        blocks.append(
            f"{len(found):,} of {counted(len(club.closes), 'published list')} now differ: {spans}."
        )
        shown = found if everything else found[-MOST_LISTS:]
        blocks.append(_differences_table(club, shown))
        blocks += [f"Those are the latest {MOST_LISTS}; --all shows the rest."] * (
            len(shown) < len(found)
        )
    else:
        blocks.append(
            f"Each of the {len(club.closes):,} published lists is as the replay gives it."
            if club.closes
            else "No list has been published yet."
        )
    report = _differences_report(call, club, found, blocks)
    return report._replace(data={"games": len(play), "published": len(club.closes), **report.data})


def _players(club: Club, found: Difference, most: int | None = None) -> list[dict[str, Any]]:
    columns = (column[:most].tolist() for column in found[1:])
    return [
        {"name": club.players.names[player], "published": or_none(was), "replayed": or_none(now)}
        for player, was, now in zip(*columns, strict=True)
    ]


def _differences_table(club: Club, found: list[Difference]) -> Table:
    def who(difference: Difference) -> str:
        some = [
            f"{p['name']} {or_unrated(p['published'])} -> {or_unrated(p['replayed'])}"
            for p in _players(club, difference, 2)
        ]
        return ", ".join(some + ["..."] * (len(difference.players) > len(some)))

    columns = [
        Column("month", "List", month_text),
        Column("players", "Players", lambda p: str(len(p))),
    ]
    return Table(found, [*columns, Column("", "Published -> now", who, words=True)])


def _differences_report(
    call: Call, club: Club, found: list[Difference], blocks: list[Block]
) -> Report:
    # There can be millions, and the table shows only a few.
    wanted = found if call.format != "table" else []
    players = {month_text(each.month): _players(club, each) for each in wanted}
    differ = [{"month": month, "players": some} for month, some in players.items()]
    flat = players.items() if call.format == "csv" else ()
    rows = [{"month": month, **player} for month, some in flat for player in some]
    return Report(
        {"differ": differ}, blocks, Rows(rows, ("month", "name", "published", "replayed"))
    )


@reads
def verify(
    call: Call,
    head: Annotated[
        str | None,
        option("--head", metavar="HASH", help="A head kept elsewhere, which must be in the chain."),
    ] = None,
) -> Report:
    """Check the hash chain, and that the log gives each published list.

    Exits 3 if the chain is broken or lacks the head, and 1 if a list isn't reproduced.

    Example:
      ratings verify
    """
    club = call.club()
    blocks: list[Block] = [
        f"The chain of {counted(club.entry, 'entry', 'entries')} is whole. Its head is",
        club.head,
    ]
    if head is not None:
        blocks.append(
            f"Your head is entry {_entry_with(club, head)}'s: nothing up to there has changed."
        )
    found = list(audit.unreproduced(club))
    notes = []
    if found:
        notes.append(
            f"Error: the log up to its close doesn't give {counted(len(found), 'published list')}. "
            "What was published stands. If `ratings` was upgraded since, see its changelog."
        )
        blocks.append(_differences_table(club, found[-MOST_LISTS:]))
    else:
        blocks.append(f"The log reproduces every published list ({len(club.closes):,}).")
    report = _differences_report(call, club, found, blocks)
    data = {
        "ok": not found,
        "entries": club.entry,
        "head": club.head,
        "published": len(club.closes),
    }
    return Report(data | report.data, blocks, None, notes, exit_code=int(bool(found)))


def _entry_with(club: Club, head: str) -> int:
    head = head.strip().lower()
    if not SHORTEST_HEAD <= len(head) <= len(club.head) or head.strip("0123456789abcdef"):
        raise Refusal(
            f"--head takes a head as `close` printed it, or its first {SHORTEST_HEAD} characters."
        )
    for entry in club.entries:
        if entry.hash.startswith(head):
            return entry.number
    raise Damaged(
        f"That head is not in the chain, which ends at entry {club.entry}: its end was cut off, it "
        "was rewritten, or it is an older copy. Check the head, and then look for a later backup."
    )
