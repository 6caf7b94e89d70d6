"""What a change did, and what it is worth pointing out."""

from collections.abc import Container

from ledger.wording.lists import a_list
from projections.queries.effects.impact import Impact, Move
from projections.queries.effects.stakes import Effect
from projections.queries.people.roster import Newcomers
from projections.replay.history import Idle
from projections.values.calendar import month_spans
from projections.values.phrases import counted, listed, signed


def effect(of: Effect) -> str:
    if not of.counts:
        return f"{of.name}: not ratable, since the opponent is unrated"
    if of.after is None:
        return f"{of.name}: unrated, with {of.progress} of {of.needed} games"
    on = f" on the list of {of.on_list_of}" if of.on_list_of else ""
    if of.change is None:
        return f"{of.name}: now rated, {of.after}{on}"
    return f"{of.name}: {of.before} -> {of.after} ({signed(of.change)}){on}"


def new_players(new: Newcomers) -> str:
    return f"{counted(len(new.names), 'new player')}: {listed(new.names, 5)}."


def alike(new: Newcomers) -> str:
    return f"These look alike: {listed([f'{one} / {other}' for one, other in new.alike], 5)}."


def counted_for_nobody(idle: Idle) -> str:
    said = f"{counted(idle.games, 'game')} counted for nobody, since neither player was rated."
    return f"{said} That is a large share." if idle.is_large_share else said


def how_many_moved(impact: Impact, list_name: str = "") -> str:
    """Without its last stop, since a table may follow."""
    movers = sum(bool(move.change) for move in impact.moves)
    which = a_list(list_name) if impact.is_closed else f"open {a_list(list_name)}"
    return f"On the {which} of {impact.month}, {counted(movers, 'rating')} moved"


def none_moved(impact: Impact) -> str:
    return f"No rating moved on any list through {impact.month}."


def other_moves(impact: Impact, most: int) -> list[str]:
    """Those that are no change of one rating into another on the latest list."""
    moves = impact.moves
    groups = {
        "Became rated": [
            f"{m.name} ({m.after})" for m in moves if m.before is None and m.after is not None
        ],
        "No longer rated": [
            f"{m.name} (was {m.before})" for m in moves if m.after is None and m.before is not None
        ],
        "Moved only on earlier lists": [m.name for m in moves if m.before == m.after],
    }
    return [f"{title}: {listed(names, most)}." for title, names in groups.items() if names]


def apart(impact: Impact, merged: Container[int]) -> tuple[list[Move], list[Move]]:
    """Those who differ on the latest list, and those who did only on earlier ones. A name that was
    merged away hasn't lost a rating."""
    moves = [m for m in impact.moves if not (m.player in merged and None in (m.before, m.after))]
    return [m for m in moves if m.before != m.after], [m for m in moves if m.before == m.after]


def published_differ(impact: Impact, most: int) -> str:
    if not impact.published:
        return "Each published list that this reached is now as it was published."
    count = len(impact.published)
    differ = counted(count, "published list now differs", "published lists now differ")
    return f"{differ}: {listed(month_spans(impact.published), most)}."
