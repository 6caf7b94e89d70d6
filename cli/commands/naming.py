"""Putting players' names right, and keeping leavers off the lists."""

from typing import Annotated

from cli import appended
from cli.call import Call, appends
from cli.options import GameArguments, Player, argument, month_or_none, option
from cli.terminal.output import Output
from ledger.usecases.changes.naming import Merge, Rejoin, Rename, Retire, Split
from projections.values.calendar import month_spans
from projections.values.games import GameId
from projections.values.phrases import counted, listed


@appends
def rename(
    call: Call,
    old: Annotated[str, argument("OLD", "The name now, which stays as an alias.")],
    new: Annotated[str, argument("NEW", "The name to show.")],
) -> Output:
    """Change the name that a player is shown under.

    Example:
      ratings rename "Maud Fenwick" "Maud Ellis"
    """
    outcome = call.make(Rename(old, new))
    said = f"Renamed {outcome.report.was} to {outcome.report.now}. The old name still finds them."
    return appended.output(call, outcome, [said] if outcome.summary else None)


@appends
def merge(
    call: Call,
    duplicate: Annotated[
        str, argument("DUPLICATE", "The name to give up, which stays as an alias.")
    ],
    into: Annotated[str, argument("INTO", "The name to keep.")],
) -> Output:
    """Make two names one player.

    Example:
      ratings merge "Hugh Pemberton" "Oscar Tembo" --reason "One person" --dry-run
    """
    outcome = call.make(Merge(duplicate, into))
    said = [outcome.summary, *map(appended.on_twin, outcome.report.twins)]
    return appended.output(call, outcome, said if outcome.summary else None)


@appends
def split(
    call: Call,
    player: Player,
    new: Annotated[str, argument("NEW", "The namesake's own name.")],
    ids: GameArguments,
) -> Output:
    """Give some of a player's games to a namesake.

    Example:
      ratings split "Hugh Pemberton" "Hugh Pemberton (2)" 3 --reason "His son"
    """
    outcome = call.make(Split(player, new, list(map(GameId, ids))))
    moved = outcome.report
    said = f"Moved {counted(moved.games, 'game')} from {moved.player} to {moved.namesake}."
    return appended.output(call, outcome, [said])


@appends
def retire(
    call: Call,
    player: Player,
    from_: Annotated[
        str | None,
        option("--from", metavar="YYYY-MM", help="The first list; by default the current one."),
    ] = None,
) -> Output:
    """Hide a player from the lists, without moving any rating.

    Example:
      ratings retire "Liam O'Dowd"
    """
    return appended.output(call, call.make(Retire(player, month_or_none(from_))))


@appends
def rejoin(call: Call, player: Player) -> Output:
    """Put a retired player back on the lists.

    Example:
      ratings rejoin "Liam O'Dowd"
    """
    outcome = call.make(Rejoin(player))
    said = [outcome.summary]
    if months := outcome.report.closed_lists:
        said.append(
            f"That goes for closed lists too ({listed(month_spans(months))}), where ranks may "
            "shift. What was published stays on record (`list --published`)."
        )
    return appended.output(call, outcome, said if outcome.summary else None)
