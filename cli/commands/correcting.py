"""Correcting games, and undoing entries."""

from typing import Annotated

import typer

from cli import appended
from cli.options import (
    Call,
    Date,
    GameId,
    GameIds,
    Kind,
    New,
    Round,
    Tournament,
    appends,
    argument,
    at_most_one,
    month_or_none,
    option,
)
from cli.terminal.output import Report
from ledger.decisions import games
from ledger.decisions import undo as undoing
from ledger.decisions.games import Amendment, Occasion
from ledger.journal import Decide
from projections.queries.summaries import summary
from projections.state import reach

MOST_SHOWN = 3


@appends
def correct(
    call: Call,
    game: GameId,
    result: Annotated[
        str | None,
        option("--result", metavar="RESULT", help="Player 1's. Without scores, it clears them."),
    ] = None,
    swap: Annotated[bool, option("--swap", help="Turn the result and scores round.")] = False,
    date: Date = None,
    player1: Annotated[
        str | None, option("--player1", metavar="PLAYER", help="Who really played.")
    ] = None,
    player2: Annotated[
        str | None, option("--player2", metavar="PLAYER", help="Who really played.")
    ] = None,
    tournament: Tournament = None,
    round: Round = None,
    new: New = False,
) -> Report:
    """Amend a game, and see whose ratings move.

    Example:
      ratings correct 17 --swap --reason "Scores were copied the wrong way round"
    """
    at_most_one(result=result, swap=swap)
    change, occasion = (
        Amendment(result, swap, player1, player2, new),
        Occasion(date, tournament, round),
    )
    if change._replace(new=False) == Amendment() and occasion == Occasion():
        raise typer.BadParameter("Say what to change, such as --result or --date.")
    outcome = call.append(lambda club: games.correct(club, game, change, occasion))
    was, now = (
        club.games[game - 1].describe(club.names) for club in (outcome.before, outcome.after)
    )
    said = [f"Corrected game {game}.", f"  was {was}", f"  now {now}"]
    unchanged = [f"Game {game} is that already: {was}."]
    return appended.report(call, outcome, said if outcome.events else unchanged, with_preview=True)


def _restated(call: Call, decide: Decide) -> Report:
    outcome = call.append(decide)
    club, said = outcome.after, None
    for event in outcome.events:
        ids = reach.amended(event)[:MOST_SHOWN]
        shown = (f"  {game}: {club.games[game - 1].describe(club.names)}" for game in ids)
        said = [summary(club, outcome.events), *shown]
    return appended.report(call, outcome, said, with_preview=True)


@appends
def void(call: Call, ids: GameIds) -> Report:
    """Strike out games that never happened.

    Example:
      ratings void 17 --reason "Entered twice"
    """
    return _restated(call, lambda club: games.void(club, ids))


@appends
def exclude(
    call: Call,
    kind: Annotated[Kind, option("--kind", help="Why it isn't rated.", case_sensitive=False)],
    ids: Annotated[
        list[int] | None, argument("[GAME...]", "Games' ids, as `games` shows them.")
    ] = None,
    tournament: Annotated[
        str | None, option("--tournament", metavar="NAME", help="All its games, in place of GAME.")
    ] = None,
    month: Annotated[
        str | None,
        option("--month", metavar="YYYY-MM", help="With --tournament: only that month's."),
    ] = None,
) -> Report:
    """Keep games on record, but out of the ratings.

    Example:
      ratings exclude 17 18 --kind threesome --reason "Three at one board"
    """
    if bool(ids) == (tournament is not None) or (ids and month):
        raise typer.BadParameter("Give GAME ids, or else --tournament.")
    only = month_or_none(month)
    return _restated(
        call,
        lambda club: games.exclude(
            club, ids or games.games_of_tournament(club, tournament or "", only), kind
        ),
    )


@appends
def reinstate(call: Call, ids: GameIds) -> Report:
    """Count excluded or void games again.

    Example:
      ratings reinstate 17 --reason "It was an ordinary game"
    """
    return _restated(call, lambda club: games.reinstate(club, ids))


@appends
def undo(
    call: Call, entry: Annotated[int, argument("ENTRY", "Its number, as `log` shows it.")]
) -> Report:
    """Take an entry out of force. It stays in the log.

    Example:
      ratings undo 2 --reason "That was the wrong list"
    """
    outcome = call.append(lambda club: undoing.undo(club, entry))
    before, after = outcome.before, outcome.after
    said = [f"Undid entry {entry}: {summary(before, before.entries[entry - 1].events)}"]
    if after.closed != before.closed:
        said.append("Its months are open again, and their next close will be the published one.")
    return appended.report(call, outcome, said, with_preview=True)
