"""How an entry reached a player, told link by link."""

from collections.abc import Sequence

from ledger.wording.games import with_status
from ledger.wording.lists import a_list
from projections.queries.effects.why import Link, Trail
from projections.values.games import GameRow


def link(of: Link, names: Sequence[str], was: GameRow | None, now: GameRow | None) -> str:
    """`was` and `now` are the link's game before and after the entry."""
    name = names[of.player]
    if not of.changed or now is None:
        how = f"{name} played {names[of.opponent]} on {of.date.words} (game {of.game})."
    elif was:
        how = f"Game {of.game} was {with_status(was)}, and became {with_status(now)}."
    else:
        how = f"Game {of.game} is {with_status(now)}."
    when = f"in {of.moved_in.words}" if of.moved_in else "by less than a point"
    return f"{how} That moved {name} {when}."


def origin(name: str, cause: str) -> str:
    return f"For {name}, that changed {cause}."


def ending(name: str, trail: Trail, list_name: str) -> str:
    move = trail.move
    if move is None:
        return f"It didn't move {name}'s rating on any {a_list(list_name)}."
    if move.before == move.after:
        return f"{name} last differs on the list of {move.last_month}. It then wore off."
    was, now = ("no rating" if rating is None else rating for rating in (move.before, move.after))
    return f"So on the {a_list(list_name)} of {trail.month}, {name} has {now} in place of {was}."
