"""The account of a rating that is a starting figure plus each game's change."""

from typing import Any

import numpy as np

from projections.replay.history import History, whole
from projections.values.arrays import Array, Ints
from projections.values.calendar import Month
from projections.values.games import PlayerId
from projections.values.phrases import counted, figure


def account(
    history: History[Any],
    closing: Array,
    player: PlayerId,
    month: Month,
    months: Ints,
    change: Array,
) -> tuple[list[str], dict[str, float]]:
    """The sum in words, and the parts of this month's change. `closing` is the player's unrounded
    rating by month, and `months` and `change` are by game."""
    play = history.play
    entered, row = int(play.entered[player]), month - play.first
    if entered > month:
        return ["Not rated yet: no counted game or given rating by the end of that month."], {}
    given_from, given_until = (
        end[play.given.player == player] for end in play.given.span(play.first)
    )
    given_in = np.minimum(given_until, month)[given_from <= month]
    since = Month(given_in.max(initial=entered))
    opening, final = history.opening[since - play.first, player], closing[row]
    gained = change[months >= since]
    origin = (
        f"Given {figure(opening, 4)} from"
        if len(given_in)
        else f"Started on {figure(opening, 4)} in"
    )
    sum_ = f"{figure(opening, 4)} {'+-'[int(gained.sum() < 0)]} {figure(abs(gained.sum()), 4)}"
    working = (
        f"{origin} {since}. With the changes from {counted(len(gained), 'game')} "
        f"since: {sum_} = {figure(final, 4)}"
        + ("." if final.is_integer() else f", shown as {whole(final)}.")
    )
    parts = {"new games": change[months == month].sum()}
    if since == month > entered and (step := opening - history.list_of(month - 1)[player]):
        parts["a given rating"] = step
    return [working], parts
