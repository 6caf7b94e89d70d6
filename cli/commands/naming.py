"""Putting players' names right, and keeping leavers off the lists."""

from typing import Annotated

from cli import appended
from cli.options import Call, GameIds, Player, appends, argument, month_or_none, option
from cli.terminal.output import Report
from ledger.decisions import naming
from projections.values.phrases import counted


@appends
def rename(
    call: Call,
    old: Annotated[str, argument("OLD", "The name now, which stays as an alias.")],
    new: Annotated[str, argument("NEW", "The name to show.")],
) -> Report:
    """Change the name that a player is shown under.

    Example:
      ratings rename "Maud Fenwick" "Maud Ellis"
    """
    outcome = call.append(lambda club: naming.rename(club, old, new))
    was, now = (club.names[outcome.before.player(old)] for club in (outcome.before, outcome.after))
    said = [f"Renamed {was} to {now}. The old name still finds them."]
    return appended.report(call, outcome, said if outcome.events else None)


@appends
def merge(
    call: Call,
    duplicate: Annotated[
        str, argument("DUPLICATE", "The name to give up, which stays as an alias.")
    ],
    into: Annotated[str, argument("INTO", "The name to keep.")],
) -> Report:
    """Make two names one player.

    Example:
      ratings merge "Hugh Pemberton" "Oscar Tembo" --reason "One person" --dry-run
    """
    outcome = call.append(lambda club: naming.merge(club, duplicate, into))
    return appended.report(call, outcome, with_preview=True)


@appends
def split(
    call: Call,
    player: Player,
    new: Annotated[str, argument("NEW", "The namesake's own name.")],
    ids: GameIds,
) -> Report:
    """Give some of a player's games to a namesake.

    Example:
      ratings split "Hugh Pemberton" "Hugh Pemberton (2)" 3 --reason "His son"
    """
    outcome = call.append(lambda club: naming.split(club, player, new, ids))
    one, other = (
        outcome.after.names[outcome.after.players.id_of(name) or 0] for name in (player, new)
    )
    said = [f"Moved {counted(len(set(ids)), 'game')} from {one} to {other}."]
    return appended.report(call, outcome, said, with_preview=True)


@appends
def retire(
    call: Call,
    player: Player,
    from_: Annotated[
        str | None,
        option("--from", metavar="YYYY-MM", help="The first list; by default the current one."),
    ] = None,
) -> Report:
    """Hide a player from the lists, without moving any rating.

    Example:
      ratings retire "Liam O'Dowd"
    """
    month = month_or_none(from_)
    return appended.report(call, call.append(lambda club: naming.retire(club, player, month)))


@appends
def rejoin(call: Call, player: Player) -> Report:
    """Put a retired player back on the lists.

    Example:
      ratings rejoin "Liam O'Dowd"
    """
    return appended.report(call, call.append(lambda club: naming.rejoin(club, player)))
