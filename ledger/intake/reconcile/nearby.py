"""Leftover rows against the games of nearby days, whatever their source."""

from itertools import product

import numpy as np

from ledger.intake.reconcile import chance
from ledger.intake.reconcile.facts import IF_KNOWN, PAIR, SCORES, SIDES, Facts, Fields, alike, pair
from ledger.intake.reconcile.known import Known
from ledger.intake.reconcile.matching import Matching
from ledger.intake.reconcile.wholesale import ENOUGH, MOSTLY
from ledger.parsing import dates
from projections.state.games import VOID
from projections.values.arrays import Ints, Mask
from projections.values.calendar import Day

TYPED_DAYS = 3
SCORES_DAYS = 7
EVENING_DAYS = 31

_RESULT = (*PAIR, "low_result")
_APART = (*IF_KNOWN, "category")


def between(date: Ints, days: Ints, margin: int) -> Mask:
    """Which dates are in the span of these days, or so near it."""
    earliest, latest = dates.after(Day(days.min()), -margin), dates.after(Day(days.max()), margin)
    return (int(earliest) <= date) & (date <= int(latest))


def pair_likenesses(known: Known, matching: Matching) -> None:
    games, is_free = known.club.games, known.is_matchable & ~matching.is_taken
    as_recorded = known.sources.versions.date[: len(is_free)]
    days = matching.leftovers()["date"]
    if len(at := np.flatnonzero(is_free & between(games.date, days, SCORES_DAYS))):
        _like_one_of(known, matching, known.best_first(known.as_they_stand(at)))
    was_mistyped = is_free & known.was_corrected & known.sources.was_typed
    if len(at := np.flatnonzero(was_mistyped & between(as_recorded, days, SCORES_DAYS))):
        _like_one_of(known, matching, known.versions(at, at))
    at = np.flatnonzero(known.is_unlisted & games.happened & ~matching.is_taken)
    if len(at) and matching.has_leftovers:
        typed = known.as_they_stand(at)
        near = typed.take(between(typed["date"], days, EVENING_DAYS))
        _under_other_names(known, matching, near)
        matching.on("typed game", _day_for_month(typed), ("date", *_RESULT), (*_APART, "scored"))
        _typed_evenings(matching, near)
        _typed_scores(matching, typed.with_scrabble_scores())


def _like_one_of(known: Known, matching: Matching, near: Facts) -> None:
    scored = near.with_scrabble_scores()
    matching.within(SCORES_DAYS, "same scores", scored, (*PAIR, *SCORES), if_known=["category"])
    for ours, theirs in product(PAIR, repeat=2):
        one_player = scored.replace(**{ours: scored[theirs]})
        matching.on("same scores", one_player, ("date", ours, *SCORES), if_known=["category"])

    standing = near.take(known.club.games.status[near.at] != VOID)
    typed = standing.take(known.sources.was_typed[standing.at])
    unlisted = typed.take(known.is_unlisted[typed.at])
    matching.on("typed game", typed, ("date", *_RESULT), _APART)
    matching.on("typed game", unlisted, ("date", *PAIR), _APART)
    matching.within(TYPED_DAYS, "typed game", unlisted, _RESULT, (*_APART, "scored"))

    in_a_round = standing.take(standing["round"] != 0)
    matching.on("same round", in_a_round, ("date", *PAIR, "round"), (*_APART, "tournament"))
    unless_both_say = (*_APART, "tournament", "round", "scored")
    matching.on("same round", standing, ("date", *_RESULT), unless_both_say)


def _under_other_names(known: Known, matching: Matching, typed: Facts) -> None:
    """A new name may be anyone who isn't in the file: "Kitty" need not look like "Mrs Day"."""
    is_new, is_absent = ~known.is_member, ~np.isin(np.arange(len(known.person)), known.rows.players)
    first, second = (is_new[known.rows[side]] for side in SIDES)

    def match(rows: Facts, fields: Fields) -> None:
        rows, games = rows.anonymous(is_new), matching.unaccounted(typed).anonymous(is_absent)
        matching.record("typed game", pair(rows, games, ("date", *fields), (*_APART, "scored")))

    match(matching.leftovers(first != second), _RESULT)
    match(matching.leftovers(first & second).with_scrabble_scores(), SCORES)


def _typed_evenings(matching: Matching, typed: Facts) -> None:
    """Thursday's games may have been typed on Monday, under Monday's date."""
    rows, games = alike(matching.leftovers(), matching.unaccounted(typed), _RESULT)
    days, counts = np.unique(games["day"], return_counts=True)
    for day in days[counts >= ENOUGH].tolist():
        evening = typed.take(typed["day"] == day)
        near = rows.take(np.abs(rows["day"] - day) <= EVENING_DAYS)
        if not (gap := chance.likeliest_move(near, evening, _RESULT)):
            continue
        left = matching.leftovers(matching.rows["day"] == day + gap)
        found = pair(left, matching.unaccounted(evening), _RESULT, (*_APART, "scored"))
        count, trials = len(found[0]), len(np.unique(near["day"]))
        kinds = chance.kinds_of_game(left, evening) / 2  # Either may have been named first.
        if count >= max(ENOUGH, MOSTLY * len(evening)) and chance.is_unlikely(
            count, len(left), len(evening), kinds, trials
        ):
            matching.record("typed game", found)


def _day_for_month(games: Facts) -> Facts:
    """As a spreadsheet of another country would read their dates."""
    year, month, day = games["date"] // 10_000, games["date"] // 100 % 100, games["date"] % 100
    return games.replace(date=year * 10_000 + day * 100 + month)


def _typed_scores(matching: Matching, typed: Facts) -> None:
    """However far away it is, two games of one evening don't recur to the point."""
    games = alike(matching.leftovers(), matching.unaccounted(typed), (*PAIR, *SCORES))[1]
    days, counts = np.unique(games["date"], return_counts=True)
    games = games.take(np.isin(games["date"], days[counts > 1]))
    matching.on("typed game", games, (*PAIR, *SCORES), if_known=["category"])


def pass_to_twins(known: Known, matching: Matching) -> None:
    """A row's game may have been voided for being there twice. An edit is then the other's."""
    games = known.club.games
    at = np.flatnonzero(matching.by("edited", "results"))
    if not len(at := at[games.status[matching.game[at]] == VOID]):
        return
    void = known.facts(games.take(matching.game[at]), np.arange(len(at)))
    is_near = between(games.date, void["date"], TYPED_DAYS) & games.happened & known.is_unlisted
    twins = Matching(void, len(games))
    standing = known.as_they_stand(np.flatnonzero(is_near & ~matching.is_taken))
    twins.within(TYPED_DAYS, "typed game", standing, _RESULT, (*_APART, "scored"))
    matching.record("typed game", (at[twins.game >= 0], twins.game[twins.game >= 0]))
