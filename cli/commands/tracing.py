"""What each entry did, whom it moved, and how it reached them."""

from typing import Annotated, Any

from cli import appended, records
from cli.options import Call, Player, argument, option, reads
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import Column, Heading, Table, words
from projections.queries import impact
from projections.queries import why as tracing
from projections.queries.summaries import before_and_after, summary
from projections.state.club import Club
from projections.values.calendar import date_words, month_of, month_text, month_words
from projections.values.refusal import Refusal


@reads
def log(
    call: Call,
    last: Annotated[
        int | None, option("--last", metavar="N", help="Only the latest N.", min=1)
    ] = None,
) -> Report:
    """Show the entries, newest first.

    Example:
      ratings log --last 10
    """
    club = call.club()
    rows = [
        {
            **records.stamp(entry),
            "summary": summary(club, entry.events),
            "undone_by": club.undone.get(entry.number),
            "hash": entry.hash,
        }
        for entry in club.entries[::-1][:last]
    ]

    def what(row: dict[str, Any]) -> str:
        undone = row["undone_by"] and f"[Undone by entry {row['undone_by']}.]"
        return " ".join(
            filter(None, (row["summary"], row["reason"] and f"Reason: {row['reason']}", undone))
        )

    columns = [
        Column("entry", "Entry"),
        Column("time", "When (UTC)".ljust(16), records.minute),
        words("by", "By"),
    ]
    return Report(
        {"entries": rows},
        [Table(rows, [*columns, Column("", "What", what, words=True)])],
        Rows(rows),
    )


@reads
def diff(
    call: Call,
    first: Annotated[int, argument("ENTRY", "An entry's number.")],
    second: Annotated[
        int | None, argument("[ENTRY]", "Take all after the first, through this one.")
    ] = None,
    everyone: Annotated[bool, option("--all", help="Name everyone who moved.")] = False,
) -> Report:
    """Show whose ratings an entry moved, or a run of entries.

    Example:
      ratings diff 2 5
    """
    club = call.club()
    entry = club.entry_numbered(first)
    if second is not None and second < first:
        raise Refusal(f"Give the earlier entry first: `ratings diff {second} {first}`.")
    before, after = (
        (club.at(max(first - 1, 1)), club.at(first))
        if second is None
        else (club.at(first), club.at(second))
    )
    shown = closed = impact.between(before, after, after.closed)
    month = impact.month_to_compare(before, after)
    if not closed.moves:  # Then the entry can only have borne on open months.
        month = max(month or 0, before.last_month, after.last_month)
    if month and not after.is_closed(month):
        shown = impact.between(before, after, month)
    title = (
        f"Entry {first}: {summary(after, entry.events)}"
        if second is None
        else f"From entry {first} to entry {second}:"
    )
    blocks = appended.impact_blocks(
        after, shown, None if everyone else appended.MOST_MOVERS, "Add --all to list them."
    )
    moved = appended.moves_data(closed)
    data = {"from": before.entry, "to": after.entry, "moved": moved}
    data |= {"published_differ": list(map(month_text, closed.published))}
    if shown is not closed:
        data["preview"] = {
            "month": month_text(shown.month or 0),
            "moved": appended.moves_data(shown),
        }
    return Report(
        data, [Heading(title), *(blocks or ["No rating moved."])], Rows(moved, appended.MOVE_KEYS)
    )


@reads
def why(
    call: Call,
    player: Player,
    entry: Annotated[int, option("--entry", metavar="N", help="The entry, as `log` shows it.")],
) -> Report:
    """Trace the chain of games by which an entry reached a player.

    Example:
      ratings why "Keiko Mori" --entry 2
    """
    club = call.club()
    after, before = club.at(entry), club.at(max(entry - 1, 1))
    who = next((state for state in (before, after) if state.knows(player)), club).player(player)
    reason = tracing.why(before, after, who)
    names, move = after.players.names, reason.move
    chain = [
        {
            "game": link.game,
            "month": month_text(month_of(link.date)),
            "player": names[link.player],
            "opponent": names[link.opponent],
        }
        for link in reason.chain
    ]
    story: list[Block] = [f"Entry {entry}: {summary(after, after.entries[-1].events)}"]
    if reason.origin:
        story.append(f"For {names[reason.origin[0]]}, that changed {reason.origin[1]}.")
    story += [_told(link, before, after) for link in reason.chain]
    story.append(_ending(club.players.names[who], move, reason.month))
    data = {"name": club.players.names[who], "entry": entry, "chain": chain}
    data["origin"] = reason.origin[1] if reason.origin else None
    data |= {
        "moved": move is not None,
        "before": move and move.before,
        "after": move and move.after,
    }
    return Report(data, story, Rows(chain, ("game", "month", "player", "opponent")))


def _told(link: tracing.Link, before: Club, after: Club) -> str:
    name, opponent = (after.players.names[player] for player in (link.player, link.opponent))
    when = f"in {month_words(link.moved_in)}" if link.moved_in else "by less than a point"
    if not link.changed:
        how = f"{name} played {opponent} on {date_words(link.date)} (game {link.game})."
    else:
        was, now = before_and_after(before, after, link.game, after.names)
        how = f"Game {link.game} " + (f"was {was}, and became {now}." if was else f"is {now}.")
    return f"{how} That moved {name} {when}."


def _ending(name: str, move: impact.Move | None, month: int | None) -> str:
    if move is None or month is None:
        return f"It didn't move {name}'s rating on any list."
    if move.before == move.after:
        return (
            f"{name} last differs on the list of {month_text(move.last_month)}. It then wore off."
        )
    was, now = ("no rating" if rating is None else rating for rating in (move.before, move.after))
    return f"So on the list of {month_text(month)}, {name} has {now} in place of {was}."
