"""The state of the ledger, and its lists."""

from typing import Annotated, Any

from cli import records, remarks
from cli.options import (
    Call,
    KnownAt,
    Month,
    Published,
    at_most_one,
    month_or_current,
    month_or_none,
    option,
    reads,
)
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import Column, Heading, Table, signed, words
from ledger.parsing import dates
from projections.queries import lists, published
from projections.queries.lists import Choice, RatingList
from projections.state.club import Club
from projections.state.games import COUNTED, UNDONE
from projections.values.calendar import date_text, first_day, month_of, month_spans, month_text
from projections.values.phrases import counted, listed


@reads
def status(call: Call) -> Report:
    """Show where the ledger stands, and what to do next.

    Example:
      ratings status
    """
    club = call.club()
    games = club.games
    open_months = [month for month in club.game_months if not club.is_closed(month)]
    waiting = int(
        ((games.status == COUNTED) & (games.date >= first_day(club.first_open_month or 0))).sum()
    )
    data: dict[str, Any] = {
        "club": club.opened.club,
        "system": club.system.name,
        "players": int(club.present.sum()),
        "games": int((games.status != UNDONE).sum()),
        "closed_through": month_text(club.closed) if club.closed else None,
        "open_months": list(map(month_text, open_months)),
        "games_waiting": waiting,
        "entry": club.entry,
        "head": club.head,
        "next": _next_step(club, open_months),
    }
    uncounted = data["games"] - int((games.status == COUNTED).sum())
    span = month_spans(range(open_months[0], open_months[-1] + 1)) if open_months else []
    lines = {
        "System": club.system.name,
        "Players": f"{data['players']:,}",
        "Games": f"{data['games']:,}"
        + f", of which {uncounted:,} excluded or void" * bool(uncounted),
        "Closed": f"through {data['closed_through']}" if club.closed else "no month yet",
        "Open": f"{listed(span)}, with {counted(waiting, 'game')} waiting"
        if span
        else "no games waiting",
        "Entries": f"{club.entry:,}",
        "Head": club.head,
    }
    blocks = [f"{title:9}{text}" for title, text in lines.items()]
    return Report(data, [Heading(club.opened.club), *blocks, "", f"Next: {data['next']}"])


def _next_step(club: Club, open_months: list[int]) -> str:
    ended = [month for month in open_months if month < month_of(dates.today())]
    if ended:
        return f"`ratings close` publishes the list of {month_text(ended[-1])}."
    if open_months:
        month = month_text(open_months[-1])
        return f"keep recording. `ratings list --month {month}` shows where this month is heading."
    if not club.present.any():
        return "`ratings add`, `enter` or `import` games. `ratings set --file` takes an old list."
    return "`ratings add`, `enter` or `import` the next games."


@reads
def list_(
    call: Call,
    month: Month = None,
    on: Annotated[
        str | None, option("--on", metavar="DATE", help="Ratings as on the morning of DATE.")
    ] = None,
    top: Annotated[
        int | None, option("--top", metavar="N", help="Only the first N.", min=1)
    ] = None,
    min_games: Annotated[
        int, option("--min-games", metavar="N", help="Only those with N games.", min=0)
    ] = 0,
    active: Annotated[
        int | None,
        option(
            "--active",
            metavar="MONTHS",
            help="Only those who played within; 24 by default.",
            min=1,
            max=9999,
        ),
    ] = None,
    everyone: Annotated[
        bool, option("--all", help="With the retired, the idle and the unrated.")
    ] = False,
    as_published: Published = False,
    known_at: KnownAt = None,
) -> Report:
    """Show the rating list.

    By default it is the last closed month's, with every correction. If none is closed, or ratings
    move by the game or tournament, it is that of the latest game. An open month is a preview.

    Example:
      ratings list --top 10
    """
    at_most_one(month=month, on=on)
    at_most_one(on=on, published=as_published)
    club = source = call.club(known_at)
    choice = Choice(top, min_games, active, everyone)
    day = None
    if on is not None:
        day = dates.parse(on, club.opened.date_order)
        dates.within_reach(month_of(day))
        shown, title = (
            lists.in_force_on(club, day, choice),
            f"the ratings in force on {date_text(day)}",
        )
    elif as_published:
        which, entry, close = published.close_of(club, month_or_none(month))
        source = club.at(entry.number)
        shown = lists.of_month(
            source, which, choice, published.ratings_of(close, len(source.players))
        )
        title = f"the list of {month_text(which)}, as published"
    else:
        shown = lists.of_month(club, month_or_current(club, month), choice)
        title = f"the list of {month_text(shown.month)}"
        title += "" if club.is_closed(shown.month) else " (a preview: the month is open)"

    keys = records.LIST_KEYS + (("retired", "progress") if everyone else ())
    players = records.list_rows(shown.rows, keys)
    data = {"month": month_text(shown.month), "closed": club.is_closed(shown.month)}
    data |= {"entry": source.entry, "head": source.head, "players": players}
    blocks: list[Block] = [Heading(f"{club.opened.club}: {title}")]
    blocks.append(list_table(shown) if players else "Nobody is on this list.")
    if shown.unrated and not everyone:
        blocks.append(
            f"{counted(shown.unrated, 'other is', 'others are')} not rated yet: see --all."
        )
    notes = []
    if day is not None:
        data["on"] = date_text(day)
    elif shown.month in club.closes:
        found, close_entry = remarks.differing(club, shown.month), club.closes[shown.month][0]
        data["differs_from_published"] = found is not None
        if found:
            view = (
                "Leave out --published to see them."
                if as_published
                else "--published shows it as it was."
            )
            notes.append(remarks.on_difference(found, view))
        if not (as_published or everyone) and (gone := published.retired_since(club, shown.month)):
            notes.append(f"Retired since it was published, and left out: {listed(gone)}.")
        blocks += [
            *notes,
            f"Published by entry {close_entry.number}, with the head",
            close_entry.hash,
        ]
    return Report(data, blocks, Rows(players, keys), notes if call.format != "table" else ())


def list_table(shown: RatingList) -> Table:
    def note(row: Any) -> str:
        if row.rating is None:
            waiting = shown.needed > row.progress
            state = f"unrated, {row.progress} of {shown.needed} games" if waiting else "unrated"
        else:
            state = "provisional" * row.provisional
        return ", ".join(filter(None, (state, "retired"))) if row.retired else state

    def change(row: Any) -> str:
        return signed(row.change) if row.change is not None else "new" * (row.rating is not None)

    columns = [Column("rank", "Rank"), words("name", "Player"), Column("rating", "Rating")]
    columns += [Column("", "Change", change), Column("games", "Games")]
    return Table(shown.rows, [*columns, Column("", "", note, words=True, optional=True)])
