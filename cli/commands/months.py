"""Giving ratings and closing months."""

from collections.abc import Sequence
from typing import Annotated

import typer

from cli import appended, records, remarks
from cli.options import (
    Call,
    Columns,
    Encoding,
    New,
    NoHeader,
    appends,
    argument,
    at_most_one,
    month_or_none,
    option,
)
from cli.terminal.output import Block, Report, Rows
from events.kinds import Event, RatingsGiven
from ledger.decisions import giving, months
from ledger.journal import Outcome
from projections.queries import lists
from projections.queries.summaries import summary
from projections.state.club import Club
from projections.values.calendar import month_number, month_text
from projections.values.phrases import counted, listed

RECENT_MONTHS = 12  # after moving in, a rating given may be meant to amend the old list


@appends
def set_(
    call: Call,
    player: Annotated[
        str | None, argument("[PLAYER]", "A player. A new name is registered.")
    ] = None,
    rating: Annotated[
        str | None, argument("[RATING]", "Their rating. Put -- before a negative one.")
    ] = None,
    deviation: Annotated[
        str | None, option("--deviation", metavar="RD", help="Under glicko2.")
    ] = None,
    file: Annotated[
        str | None,
        option("--file", metavar="LIST", help="A table of player, rating and perhaps from."),
    ] = None,
    from_: Annotated[
        str | None, option("--from", metavar="YYYY-MM", help="In force from this month's start.")
    ] = None,
    as_of: Annotated[
        str | None, option("--as-of", metavar="YYYY-MM", help="It is your old list of this month.")
    ] = None,
    new: New = False,
    column: Columns = None,
    no_header: NoHeader = False,
    sheet: Annotated[
        str | None, option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
    ] = None,
    encoding: Encoding = None,
) -> Report:
    """Give a player a rating, or move in with a whole list.

    By default it is in force from the first open month.

    Example:
      ratings set "Rufus Bell" 105
    """
    at_most_one(from_=from_, as_of=as_of)
    at_most_one(file=file, deviation=deviation)
    if (file is None) == (player is None) or (player is None) != (rating is None):
        raise typer.BadParameter("Give PLAYER and RATING, or else --file LIST.")
    month, moving_in = month_or_none(as_of or from_), as_of is not None
    if file is not None:
        from ledger.intake import files as source
        from ledger.intake import rating_list
        from ledger.intake.rows import Options

        loaded = source.load(file)
        options = Options(
            columns=column or (),
            no_header=no_header,
            encoding=encoding,
            sheets=[sheet] if sheet else (),
        )
        rows = rating_list.read(loaded, options)

    def decide(club: Club) -> Sequence[Event]:
        if player is None or rating is None:
            return giving.give(club, rating_list.ratings(club, loaded.name, rows), month, moving_in)
        spread = None if deviation is None else giving.parse_deviation(club.system, deviation)
        one = giving.Rating(player, giving.parse_rating(club.system, rating), spread)
        return giving.give_one(club, one, month, moving_in, new)

    outcome = call.append(decide)
    given = [event for event in outcome.events if type(event) is RatingsGiven]
    data = {"given": sum(len(event.players) for event in given)}
    if not given:
        return appended.report(call, outcome, None, data)
    said = [summary(outcome.after, given), *remarks.on_new_players(*remarks.new_players(outcome))]
    return appended.report(call, outcome, said + _surprises(outcome, given), data)


def _surprises(outcome: Outcome, given: list[RatingsGiven]) -> list[str]:
    """Where a rating given from a month is not simply what that month's list will say."""
    club = outcome.after
    dated = [
        (month_number(event.month), int(club.players.person[player]))
        for event in given
        if event.month and not event.as_of
        for player in event.players
    ]
    if not dated:
        return []
    history = club.history(max(dated)[0])
    said = []
    if active := [(m, player) for m, player in dated if history.outweighs_given(m)[player]]:
        names = listed(list(dict.fromkeys(club.names[player] for _, player in active)), 4)
        month, player = active[0]
        said.append(
            f"For {names}, this only scores that month's games. Their list rating is worked out "
            f"from all their games: {club.names[player]} has {history.list_of(month)[player]} in "
            f"{month_text(month)}."
        )
    old_list = club.given.take(club.given.as_of)
    moved_in = dict(zip(old_list.player.tolist(), old_list.month.tolist(), strict=True))
    recent = [(m, p) for m, p in dated if p in moved_in and m <= moved_in[p] + RECENT_MONTHS]
    if recent:
        month, player = recent[0]
        as_of = month_text(moved_in[player])
        state = "still stands through then" if month <= moved_in[player] else "no longer holds"
        said.append(
            f"{club.names[player]}'s rating from the old list of {as_of} {state}. To amend that "
            f"list instead, undo this and use --as-of {as_of}."
        )
    return said


@appends
def close(
    call: Call,
    month: Annotated[
        str | None, argument("[MONTH]", "By default the latest that has games and has ended.")
    ] = None,
) -> Report:
    """Publish every open month through MONTH, and lock them.

    Example:
      ratings close
    """
    through = month_or_none(month)
    outcome = call.append(lambda club: months.close(club, through))
    # A close changes no rating, so the replay that it made serves for the report too.
    club, first, last = (
        outcome.before,
        outcome.before.first_open_month or 0,
        outcome.after.closed or 0,
    )
    shown = lists.of_month(club, last)
    said: list[Block] = [
        f"{summary(outcome.after, outcome.events)} The list of {month_text(last)} has "
        f"{counted(len(shown.rows), 'player')}."
    ]
    risers, fallers, new = lists.movers(shown.rows)
    for title, rows in (("Up", risers), ("Down", fallers), ("Newly rated", new)):
        items = [f"{r.name} {r.rating}" + (f" ({r.change:+})" if r.change else "") for r in rows]
        said += [f"  {title}: {listed(items, 5)}."] if rows else []
    idle, on_idle = remarks.counted_for_nobody(
        club, club.history(last).play.between(first, last), last
    )
    said += club.history(last).remarks(first, last) + on_idle
    head = outcome.entry.hash if outcome.entry else None
    if head:
        said += ["Keep the head with the list: it can prove this history later.", f"Head {head}"]
    players = records.list_rows(shown.rows)
    data = {"month": month_text(last), "head": head, "counted_for_nobody": idle, "players": players}
    return appended.report(call, outcome, said, data)._replace(
        rows=Rows(players, records.LIST_KEYS)
    )
