"""Leftovers that mostly match one earlier import, once one kind of fact is ignored."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ledger.intake.reconcile.facts import (
    EVERYTHING,
    LABELS,
    OUTCOME,
    PAIR,
    SCORES,
    SIDES,
    WRITTEN_OUTCOME,
    Facts,
    Fields,
    Pairs,
    alike,
    keys,
    pair,
)
from ledger.intake.reconcile.known import Known
from ledger.intake.reconcile.matching import Matching
from projections.state.sources import Source
from projections.values.arrays import Ints
from projections.values.verdicts import Rule

ENOUGH = 3  # games
ENOUGH_WITHOUT_NAMES = 8
MOSTLY = 2 / 3
NEARLY_ALL = 4 / 5
CHANCE = 0.01  # Rematches may look like moved dates no more often than this.
SAMPLE = 200  # rows, from which to guess by how many days the dates were moved
SIMILAR_NAME = 80  # out of 100
MOST_NAMES_COMPARED = 1000

_AS_WRITTEN = (*SIDES, *WRITTEN_OUTCOME)


class Likeness(NamedTuple):
    rule: Rule
    pairs: Pairs
    days_later: int = 0  # if all its dates were moved alike


def suspects(known: Known, matching: Matching) -> list[Source]:
    """The sources, latest first, of which enough games may be leftovers. It is a quick look at all
    of them together: there may be one for every week."""
    sources, rows = known.sources, known.sources.rows
    rows = rows.take(rows.is_live & ~matching.is_taken[rows.game] & known.is_matchable[rows.game])
    left = matching.leftovers()
    if not len(rows.game):
        return []
    count = len(sources.id_of_import)
    size = np.bincount(rows.source, minlength=count)
    on_its_days = np.isin(sources.versions.date[rows.version], left["date"])
    is_suspect = np.bincount(rows.source[on_its_days], minlength=count) > 0

    # On other days, games must share a player, at least, to be alike.
    plays = np.zeros(len(known.person), bool)
    plays[left.players] = True
    versions, person = sources.versions, known.person
    sides = (plays[person[side[rows.version]]] for side in (versions.player1, versions.player2))
    has_scores = len(left.with_scrabble_scores()) > 0
    rows = rows if has_scores else rows.take(np.logical_or(*sides))
    theirs = known.facts(sources.games_of(rows), rows.source)
    needed = np.maximum(MOSTLY * np.minimum(size, len(left)), 1)
    if has_scores:
        same_scores = alike(left, theirs.with_scrabble_scores(), SCORES)[1]
        is_suspect |= np.bincount(same_scores.at, minlength=count) >= needed
    is_new = ~known.is_member
    if is_new[left.players].any():  # A new name may be a respelling of anyone who isn't there.
        left = _anonymous(left, is_new)
        theirs = _anonymous(theirs, ~np.isin(np.arange(len(plays)), known.rows.players))
    is_suspect |= np.bincount(alike(left, theirs, _AS_WRITTEN)[1].at, minlength=count) >= needed
    return [source for source in reversed(sources.by_id.values()) if is_suspect[source.id]]


def _anonymous(facts: Facts, who: np.ndarray) -> Facts:
    """With these players all as one, who is nobody else."""
    return facts.replace(
        **{side: np.where(who[facts[side]], len(who), facts[side]) for side in SIDES}
    )


def likeness(known: Known, matching: Matching, source: Source, all_its: Facts) -> Likeness | None:
    left = matching.leftovers()
    lost = matching.unaccounted(all_its)
    lost = known.best_first(lost.take(known.is_matchable[lost.at]))
    if not (len(left) and len(lost)):
        return None
    comparison = _Comparison(known, source, len(lost) == len(all_its))
    for rows, games, is_respelt in _spellings(known, left, lost, all_its):
        found = comparison.same_days(rows, games, is_respelt) or comparison.other_days(rows, games)
        if found:
            return found
    return comparison.without_names(left, lost)


def _spellings(
    known: Known, left: Facts, lost: Facts, all_its: Facts
) -> Iterator[tuple[Facts, Facts, bool]]:
    """As written, and then supposing that new names stand for those that have gone."""
    yield left, lost, False
    new = left.players[~known.is_member[left.players]]
    gone = np.setdiff1d(lost.players, known.rows.players)
    if not (len(new) and len(gone)):
        return
    person = np.arange(len(known.person))
    similar = _similar_names(known.file.names, new, gone)
    person[list(similar)] = list(similar.values())
    left = left.replace(**{side: person[left[side]] for side in SIDES})
    if similar:
        yield left, lost, True
    is_nobody = np.zeros(len(person), bool)
    is_nobody[np.setdiff1d(new, list(similar))] = True
    others = np.setdiff1d(gone, list(similar.values()))
    if is_nobody.any() and 0 < 2 * len(others) <= len(all_its.players):
        is_nobody[others] = True
        yield _anonymous(left, is_nobody), _anonymous(lost, is_nobody), False


def _similar_names(names: list[str], new: Ints, gone: Ints) -> dict[int, int]:
    """From a new player to one who has gone, where each is the other's best likeness."""
    from rapidfuzz import fuzz, process, utils

    if len(new) * len(gone) > MOST_NAMES_COMPARED**2:
        return {}
    texts = ([names[player] for player in each.tolist()] for each in (new, gone))
    score = process.cdist(*texts, scorer=fuzz.WRatio, processor=utils.default_process)
    best = score.argmax(axis=1)
    is_mutual = score.argmax(axis=0)[best] == np.arange(len(new))
    found = is_mutual & (score.max(axis=1) >= SIMILAR_NAME)
    return dict(zip(new[found].tolist(), gone[best[found]].tolist(), strict=True))


class _Comparison:
    def __init__(self, known: Known, source: Source, is_all_lost: bool) -> None:
        self._trials = len(known.sources.by_id)
        self._is_all_lost = is_all_lost
        self._has_its_name = known.file.name in (source.name, source.file)

    def same_days(self, left: Facts, all_lost: Facts, is_respelt: bool) -> Likeness | None:
        left, lost = left.on_days_of(all_lost), all_lost.on_days_of(left)
        if not len(left):
            return None

        def holds(pairs: Pairs, of: int, if_few: bool = True) -> bool:
            """One or two games are enough only if they are all that either has."""
            count = len(pairs[0])
            is_whole = self._is_all_lost and count == len(left) == len(all_lost)
            return (count >= ENOUGH and count >= MOSTLY * of) or (is_whole and if_few)

        fewer, more = sorted((len(left), len(lost)))
        if holds(found := pair(left, lost, EVERYTHING), fewer, is_respelt or self._has_its_name):
            return Likeness("names", found)
        if holds(found := pair(left, lost, ("date", *PAIR, *OUTCOME, "category")), fewer):
            return Likeness("labels", found)
        if holds(found := pair(left, lost, ("date", *PAIR, *OUTCOME)), fewer, if_few=False):
            return Likeness("labels", found)
        # A format without scores gives the same results.
        if (left["top_score"].max() < 0) != (lost["top_score"].max() < 0) and holds(
            found := pair(left, lost, ("date", *PAIR, "low_result")), fewer
        ):
            return Likeness("results", found)
        if holds(found := pair(left, lost, ("date", *SIDES, *LABELS)), more):
            return Likeness("results", found)
        if left["round"].all() and holds(found := pair(left, lost, ("date", *PAIR, *LABELS)), more):
            return Likeness("results", found)
        if left["time"].all() and lost["time"].all():
            found = pair(left, lost, ("date", *_AS_WRITTEN, "minutes"), if_known=())
            if holds(found, more, if_few=False):
                return Likeness("times", found)
        return None

    def other_days(self, left: Facts, lost: Facts) -> Likeness | None:
        """Here rematches can look the same, above all in a small club. So chance is allowed for."""
        scored = pair(
            left.with_scrabble_scores(), lost.with_scrabble_scores(), (*PAIR, *SCORES), ["category"]
        )
        if len(scored[0]) >= MOSTLY * min(len(left), len(lost)):
            return Likeness("dates", scored)
        players = len(np.union1d(left.players, lost.players))
        kinds = 2 * players * (players - 1)  # of game, about as likely as each other
        is_an_event = self._is_all_lost and left["round"].all() and left["tournament"].all()

        def holds(count: int, rows: int, games: int, kinds: int, trials: int, share: float) -> bool:
            if count == rows == len(lost):
                return count >= ENOUGH or bool(is_an_event and share == MOSTLY)
            if count < max(ENOUGH, share * min(len(left), len(lost))):
                return False
            ways = _log_ways(rows, count) + _log_ways(games, count) - math.lgamma(count + 1)
            return ways - count * math.log(kinds) < math.log(CHANCE / trials)

        for fields, share in (((*_AS_WRITTEN, *LABELS), MOSTLY), (_AS_WRITTEN, NEARLY_ALL)):
            if days := _likeliest_move(left, lost, fields):
                moved = lost.later_by(days)
                rows, games = left.on_days_of(moved, "day"), moved.on_days_of(left, "day")
                found = pair(rows, games, ("day", *fields))
                spread = kinds * len(np.unique(games["day"]))
                trials = self._trials * len(np.unique(lost["day"])) * len(np.unique(left["day"]))
                if holds(len(found[0]), len(rows), len(games), spread, trials, share):
                    return Likeness("dates", found, days)
            found = pair(left, lost, fields)
            if holds(len(found[0]), len(left), len(lost), kinds, self._trials, share):
                return Likeness("dates", found)
        return None

    def without_names(self, left: Facts, lost: Facts) -> Likeness | None:
        """For a file in which most names are others."""
        most = NEARLY_ALL * max(len(left), len(lost))
        found = pair(left.with_scrabble_scores(), lost.with_scrabble_scores(), SCORES, ())
        if len(found[0]) >= max(most, ENOUGH):
            return Likeness("names", found)
        left = left.on_days_of(lost)
        if min(len(left), len(lost)) < ENOUGH_WITHOUT_NAMES:
            return None
        found = pair(_numbered(left), _numbered(lost.take(np.argsort(lost.at))), EVERYTHING)
        is_most = len(found[0]) >= NEARLY_ALL * max(len(left), len(lost))
        return Likeness("names", found) if is_most else None


def _log_ways(among: int, count: int) -> float:
    """Of picking so many, in order."""
    return math.lgamma(among + 1) - math.lgamma(among - count + 1)


def _likeliest_move(left: Facts, lost: Facts, fields: Fields) -> int:
    """In days: the commonest gap between a row and the games that it is like, or 0."""
    left, lost = alike(left.take(np.arange(0, len(left), len(left) // SAMPLE + 1)), lost, fields)
    if not len(left):
        return 0
    row_keys, game_keys = keys(fields, left, lost)
    order = np.argsort(game_keys, kind="stable")
    starts, ends = (np.searchsorted(game_keys[order], row_keys, side) for side in ("left", "right"))
    days = lost["day"][order]
    spans = zip(left["day"].tolist(), starts.tolist(), ends.tolist(), strict=True)
    gaps = np.concatenate([day - days[start:end] for day, start, end in spans])
    gaps, votes = np.unique(gaps, return_counts=True)
    return int(gaps[np.lexsort((np.abs(gaps), -votes))[0]])


def _numbered(facts: Facts) -> Facts:
    """With the players numbered as they first appear."""
    sides = np.column_stack([facts[side] for side in SIDES])
    _, first, which = np.unique(sides.ravel(), return_index=True, return_inverse=True)
    player1, player2 = first[which].reshape(-1, 2).T
    return facts.replace(player1=player1, player2=player2)
