"""One player's rolling rating, laid out for someone with a calculator."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from projections.replay.history import Derivation, Figure, History, or_none
from projections.systems.rolling.rules import RollingRules
from projections.systems.rolling.window import weight_of
from projections.values.arrays import Array, Ints
from projections.values.calendar import Month, months_of
from projections.values.games import PlayerId
from projections.values.phrases import counted, figure

COLUMNS = (
    Figure("rating", "Own"),
    Figure("opponent_rating", "Opp."),
    Figure("adjusted_rating", "Adj.\nopp."),
    Figure("basic_points", "Basic\npoints"),
    Figure("game_weight", "Game\nwt"),
    Figure("month_weight", "Month\nwt", 3),
    Figure("weighted_points", "Weighted\npoints", 2),
)


class Weights(NamedTuple):
    """Of each of a player's ratable games, on one list. All are 0 outside its window."""

    inside: Array
    own: Ints
    shared: Ints  # the summed weights of the games that take one average...
    sharers: Ints  # ...and their number

    @property
    def applied(self) -> Array:
        return self.shared / self.sharers


def _weigh(months: Ints, month: Month, rules: RollingRules) -> Weights:
    inside = (month - rules.window_months < months) & (months <= month)
    played = np.searchsorted(months, month, "right")
    place = np.arange(len(months))
    own = weight_of(np.array(1), played - 1 - place, rules) * inside
    if rules.weighting == "per-game":
        return Weights(inside, own, own, np.ones_like(own))
    start, end = (np.searchsorted(months, months, edge) for edge in ("left", "right"))
    return Weights(inside, own, weight_of(end - start, played - end, rules) * inside, end - start)


def derive(history: History[RollingRules], player: PlayerId, month: Month) -> Derivation:
    play, rules = history.play, history.play.rulebook.of(month)
    side, position = play.sides_of(player, month)
    ratable = ~np.isnan(history.traced_figure("effect")[side, position])
    left_out = {"the opponent was unrated": position[~ratable]}
    side, position = side[ratable], position[ratable]
    months = months_of(play.date[position])
    figures = history.figures(side, position, "adjusted_rating", "effect")
    basic = figures["basic_points"] = figures.pop("effect")
    for index in np.flatnonzero(np.isnan(figures["opponent_rating"])):
        figures["opponent_rating"][index] = play.rulebook.of(months[index]).newcomer_rating

    now = _weigh(months, month, rules)
    figures |= {"game_weight": now.own, "month_weight": now.applied}
    figures["weighted_points"] = basic * now.shared / now.sharers
    left_out[f"before the {rules.window_months}-month window"] = position[~now.inside]
    weight = int(now.own.sum())
    products = (basic.astype(np.int64) * now.shared)[now.inside].tolist()
    points = sum(map(Fraction, products, now.sharers[now.inside].tolist()), Fraction())

    calculated = history.calculated_on(month)[player]
    parts = {}
    previous = or_none(history.list_of(month - 1)[player])
    if calculated and previous is not None:
        # Each game pulls the rating towards its own basic points, as hard as its weight.
        before = _weigh(months, month - 1, play.rulebook.of(month - 1))
        pull = (now.applied - before.applied) * (basic - previous) / weight
        new, gone = months == month, before.inside & ~now.inside
        parts = {
            "new games": pull[new].sum(),
            "games that left the window": pull[gone].sum(),
            "older games' weights": pull[~new & ~gone].sum(),
        }
        exact = float(points / weight)
        if abs(unexplained := exact - previous - pull.sum()) >= 1:
            parts["last month's rating was not its average"] = unexplained
        if exact < rules.floor:
            parts["the floor"] = rules.floor - exact
    return Derivation(
        side[now.inside],
        position[now.inside],
        [c for c in COLUMNS if c.key != "month_weight" or rules.weighting != "per-game"],
        {key: values[now.inside] for key, values in figures.items()},
        {"total_weight": weight, "total_weighted_points": float(points)},
        _working(history, player, month, points, weight),
        parts,
        left_out,
        {"game_weight": weight, "weighted_points": float(points)},
    )


def _working(
    history: History[RollingRules], player: PlayerId, month: Month, points: Fraction, weight: int
) -> list[str]:
    rules, standing = history.play.rulebook.of(month), history.standing(month)
    rating, played = or_none(history.list_of(month)[player]), int(standing.progress[player])
    calculated = history.calculated_on(month)[player]
    so_far = f"{played} of the {counted(standing.needed, 'ratable game')} needed"
    lines = [
        f"Given the founding rating, {history.play.rulebook.of(founded).founding_rating}, in "
        f"{founded}: too few players were rated for games to count."
        for founded, founders in history.founded.items()
        if month - rules.window_months < founded <= month and player in founders
    ]
    if weight:
        lines.append(
            f"Adj. opp. is the opponent's rating, held within {rules.max_gap} of one's own. Basic "
            f"points are that, plus {rules.result_points} for a win or minus for a loss. Weighted "
            "points are basic points × "
            + (
                "the game's weight."
                if rules.weighting == "per-game"
                else "the month's average weight."
            )
        )
    if calculated:
        average = points / weight
        cut_short = math.floor(average * 100) / 100  # 120.999 must not read as 121.00
        lines.append(
            f"Total weighted points ÷ total weight = {figure(float(points))} ÷ {weight} = "
            f"{cut_short:.2f}, rounded down to {math.floor(average)}"
            + (f", and raised to the floor, {rules.floor}." if average < rules.floor else ".")
        )
    elif rating is not None and weight:
        lines.append(f"The rating from the old list stands until replaced: {so_far} are played.")
    elif rating is not None:
        lines.append(f"The given rating, {rating}, is carried: no ratable game has replaced it.")
    elif played >= standing.needed or (played and not weight):
        lines.append(f"Unrated: no ratable game in the last {rules.window_months} months.")
    else:
        lines.append(f"Not rated yet: {so_far} are played.")
    if standing.provisional[player] and calculated:
        lines.append(
            f"Provisional: {counted(played, 'ratable game')} in all, of {standing.needed}."
        )
    return lines
