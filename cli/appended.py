"""The report of a command that appends: what it did, and whose ratings moved."""

from collections.abc import Sequence
from typing import Any

from cli.options import Call
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import Column, Table, signed, words
from events.kinds import Event
from ledger.journal import Outcome
from projections.queries import impact
from projections.queries.impact import Impact
from projections.queries.summaries import summary
from projections.state import reach
from projections.state.club import Club
from projections.values.calendar import month_spans, month_text
from projections.values.phrases import counted, listed

MOST_MOVERS = 8  # so that the report fits a screen
MOVE_KEYS = ("name", "first_month", "before", "after")


def report(
    call: Call,
    outcome: Outcome,
    said: Sequence[Block] | None = None,
    data: dict[str, Any] | None = None,
    notes: Sequence[str] = (),
    with_preview: bool = False,
) -> Report:
    """`said` replaces the entry's summary. `with_preview` adds the movers of an open list."""
    if said is None:
        said = [summary(outcome.after, outcome.events) if outcome.events else "That is so already."]
    effective = (
        reach.effective(outcome.after.entries, outcome.after.entries[-1]) if outcome.events else ()
    )
    shown = outcome.impact
    if outcome.touched is not None or (with_preview and outcome.events):
        shown = on_current_list(outcome.before, outcome.after, shown, effective)
    moved = moves_data(outcome.impact)
    for_the_rest = f"`ratings diff {outcome.after.entry} --all` lists them."
    entry = outcome.entry.number if outcome.entry else None
    return Report(
        {
            "entry": entry,
            **(data or {}),
            "moved": moved,
            "published_differ": _months(outcome.impact.published),
        },
        [*said, *impact_blocks(outcome.after, shown, MOST_MOVERS, for_the_rest)],
        Rows([{"entry": entry, **move} for move in moved], ("entry", *MOVE_KEYS)),
        [*notes, receipt(call, entry)],
        appended=entry is not None,
    )


def on_current_list(before: Club, after: Club, closed: Impact, events: Sequence[Event]) -> Impact:
    """The impact through the list that `list` shows, if that is an open one."""
    month = impact.month_to_compare(before, after)
    bears = reach.merges(events) or reach.earliest_month(events, after.games.date) is not None
    if month is None or after.is_closed(month) or not bears:
        return closed
    return impact.between(before, after, month)


def receipt(call: Call, entry: int | None) -> str:
    if call.dry_run:
        return "Dry run: nothing was appended."
    return f"Appended as entry {entry}." if entry else "Nothing was appended."


def _months(months: Sequence[int]) -> list[str]:
    return list(map(month_text, months))


def moves_data(found: Impact) -> list[dict[str, Any]]:
    return [
        dict(zip(MOVE_KEYS, (m.name, month_text(m.first_month), m.before, m.after), strict=True))
        for m in found.moves
    ]


def impact_blocks(club: Club, found: Impact, most: int | None, for_the_rest: str) -> list[Block]:
    if found.month is None:
        return []
    if not found.moves:
        return [f"No rating moved on any list through {month_text(found.month)}."]
    moves = found.moves
    which = (
        f"the {'list' if club.is_closed(found.month) else 'open list'} of {month_text(found.month)}"
    )
    movers = [move for move in moves if move.change]
    blocks: list[Block] = [
        "",
        f"On {which}, {counted(len(movers), 'rating')} moved{':' if movers else '.'}",
    ]
    if movers:
        columns = [words("name", "Player"), Column("before", "Before"), Column("after", "After")]
        columns += [
            Column("change", "Change", signed),
            Column("first_month", "First moved", month_text),
        ]
        blocks.append(Table(movers[:most], columns))
    if most and len(movers) > most:
        rest = f"{len(movers) - most:,} more, by up to {abs(movers[most].change or 0)}"
        blocks.append(f"... and {rest}. {for_the_rest}")
    few = 4 if most else len(moves)
    groups = {
        "Became rated": [
            f"{m.name} ({m.after})" for m in moves if m.before is None and m.after is not None
        ],
        "No longer rated": [
            f"{m.name} (was {m.before})" for m in moves if m.after is None and m.before is not None
        ],
        "Moved only on earlier lists": [m.name for m in moves if m.before == m.after],
    }
    blocks += [f"{title}: {listed(names, few)}." for title, names in groups.items() if names]
    if found.published:
        spans = listed(month_spans(found.published), 3 if most else len(found.published))
        differ = counted(
            len(found.published), "published list now differs", "published lists now differ"
        )
        blocks.append(
            f"{differ}: {spans}. What was published stays on record (`list --published`)."
        )
    elif club.closes.keys() & found.months:
        blocks.append("Each published list that this reached is now as it was published.")
    return blocks
