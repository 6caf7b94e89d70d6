"""Leftovers that mostly match one earlier import, once one kind of fact is ignored."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ledger.intake.reconcile import chance
from ledger.intake.reconcile.facts import (
    EVERYTHING,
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
from projections.state.games import LABELLED
from projections.state.sources import Source
from projections.values.arrays import Ints
from projections.values.verdicts import Rule

ENOUGH = 3  # games
ENOUGH_WITHOUT_NAMES = 8
MOSTLY = 2 / 3
NEARLY_ALL = 4 / 5
SIMILAR_NAME = 80  # out of 100
MOST_NAMES_COMPARED = 1000

_AS_WRITTEN = (*SIDES, *WRITTEN_OUTCOME)


class Likeness(NamedTuple):
    rule: Rule
    pairs: Pairs
    days_later: int = 0  # if all its dates were moved alike


class _Gist(NamedTuple):
    """What a redated game still has, and the share of the games that must then match."""

    fields: Fields
    share: float

    def is_telling(self, count: int, rows: int, games: int, kinds: int, trials: int) -> bool:
        is_most = count >= max(ENOUGH, self.share * min(rows, games))
        return is_most and chance.is_unlikely(count, rows, games, kinds, trials)


_GISTS = _Gist((*_AS_WRITTEN, *LABELLED), MOSTLY), _Gist(_AS_WRITTEN, NEARLY_ALL)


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
    needed = np.maximum(np.minimum(size, len(left)) / 2, 1)
    if has_scores:
        same_scores = alike(left, theirs.with_scrabble_scores(), SCORES)[1]
        is_suspect |= np.bincount(same_scores.at, minlength=count) >= needed
        is_suspect[alike(left, same_scores, (*PAIR, *SCORES))[1].at] = True
    is_new = ~known.is_member
    if is_new[left.players].any():  # A new name may be a respelling of anyone who isn't there.
        left = left.anonymous(is_new)
        theirs = theirs.anonymous(~np.isin(np.arange(len(plays)), known.rows.players))
    is_suspect |= np.bincount(alike(left, theirs, _AS_WRITTEN)[1].at, minlength=count) >= needed
    if known.latest_namesake:
        is_suspect[known.latest_namesake.id] = True
    return [source for source in reversed(sources.by_id.values()) if is_suspect[source.id]]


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
    similar = similar_names(known.file.names, new, gone)
    person[list(similar)] = list(similar.values())
    left = left.replace(**{side: person[left[side]] for side in SIDES})
    if similar:
        yield left, lost, True
    is_nobody = np.zeros(len(person), bool)
    is_nobody[np.setdiff1d(new, list(similar))] = True
    others = np.setdiff1d(gone, list(similar.values()))
    if is_nobody.any() and 0 < 2 * len(others) <= len(all_its.players):
        is_nobody[others] = True
        yield left.anonymous(is_nobody), lost.anonymous(is_nobody), False


def similar_names(names: list[str], new: Ints, gone: Ints) -> dict[int, int]:
    """From a new player to one who has gone, where each is the other's best likeness."""
    from rapidfuzz import fuzz, process, utils

    from projections.values.names.lookalikes import lookalikes

    if len(new) * len(gone) > MOST_NAMES_COMPARED**2:
        return {}
    ours, theirs = ([names[player] for player in each.tolist()] for each in (new, gone))
    score = process.cdist(ours, theirs, scorer=fuzz.WRatio, processor=utils.default_process)
    for old, other in lookalikes(theirs + ours, first_new=len(gone)):  # Such as "A. Lee".
        if old < len(gone):
            score[other - len(gone), old] = max(score[other - len(gone), old], SIMILAR_NAME)
    best = score.argmax(axis=1)
    is_mutual = score.argmax(axis=0)[best] == np.arange(len(new))
    found = is_mutual & (score.max(axis=1) >= SIMILAR_NAME)
    return dict(zip(new[found].tolist(), gone[best[found]].tolist(), strict=True))


class _Comparison:
    def __init__(self, known: Known, source: Source, is_all_lost: bool) -> None:
        self._trials = len(known.sources.by_id)
        self._rows, self._is_all_lost = known.rows, is_all_lost
        self._has_its_name = known.file.has_name_of(source)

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
        for kept in (("category",), ()):
            found = _pair_by_round(left, lost, ("date", *PAIR, *OUTCOME, *kept))
            # One round of an event may well repeat a few of the results of another that day.
            is_telling = left["top_score"].max() > 0 or self._is_beyond_chance(found, left, lost)
            is_telling = is_telling or 2 * len(found[0]) > more
            if is_telling and holds(found, fewer, if_few=bool(kept)):
                return Likeness("labels", found)
        # A format without scores gives the same results.
        if (left["top_score"].max() < 0) != (lost["top_score"].max() < 0) and holds(
            found := pair(left, lost, ("date", *PAIR, "low_result")), fewer
        ):
            return Likeness("results", found)
        if holds(found := pair(left, lost, ("date", *SIDES, *LABELLED)), more):
            return Likeness("results", found)
        # With no rounds, games that are mostly written the other way round are return games.
        may_be_turned = left["round"].all() or len(found[0]) >= MOSTLY * more
        if may_be_turned and holds(found := pair(left, lost, ("date", *PAIR, *LABELLED)), more):
            return Likeness("results", found)
        if left["time"].all() and lost["time"].all():
            found = pair(left, lost, ("date", *_AS_WRITTEN, "minutes"), if_known=())
            if holds(found, more, if_few=False):
                return Likeness("times", found)
        return None

    def _is_beyond_chance(self, pairs: Pairs, left: Facts, lost: Facts) -> bool:
        kinds = chance.kinds_of_game(left, lost) * len(np.unique(lost["date"]))
        rows = len(self._rows.on_days_of(lost))  # Any few of these might have been the ones.
        return chance.is_unlikely(len(pairs[0]), rows, len(lost), kinds, trials=1)

    def other_days(self, left: Facts, lost: Facts) -> Likeness | None:
        """Here rematches can look the same, above all in a small club. So chance is allowed for."""
        if found := self._same_scores(left, lost):
            return found
        kinds = chance.kinds_of_game(left, lost)
        for gist in _GISTS:
            for rule in (self._all_moved_alike, self._moved_anyhow):
                if found := rule(left, lost, gist, kinds):
                    return found
        return self._row_for_row(left, lost, kinds)

    def _same_scores(self, left: Facts, lost: Facts) -> Likeness | None:
        scored = pair(
            left.with_scrabble_scores(), lost.with_scrabble_scores(), (*PAIR, *SCORES), ["category"]
        )
        count = len(scored[0])
        is_most = count >= MOSTLY * min(len(left), len(lost))
        # Over the years, a sheet that is plainly another will repeat one of this one's games.
        is_another = not self._has_its_name and len(left) < len(self._rows)
        is_some = self._is_all_lost and count >= (2 if is_another else 1)
        if is_most or (is_some and chance.scores_tell(count, left, lost, self._trials)):
            return Likeness("dates", scored, chance.likeliest_move(left, lost, (*PAIR, *SCORES)))
        return None

    def _all_moved_alike(
        self, left: Facts, lost: Facts, gist: _Gist, kinds: int
    ) -> Likeness | None:
        if not (days := chance.likeliest_move(left, lost, gist.fields)):
            return None
        moved = lost.later_by(days)
        rows, games = left.on_days_of(moved, "day"), moved.on_days_of(left, "day")
        found = pair(rows, games, ("day", *gist.fields))
        count = len(found[0])
        # The next week's file has the same name, but it hardly has earlier dates.
        is_put_back = self._has_its_name and days < 0 and self._is_all_lost
        if is_put_back and count >= max(ENOUGH, gist.share * max(len(rows), len(games))):
            holds = True
        elif count == len(rows) == len(lost):
            holds = self._is_enough_if_all(count, left, gist)
        else:
            occasions = ["day", "round"] if "round" in gist.fields else ["day"]
            kinds *= len(np.unique(keys(occasions, games)[0]))
            trials = self._trials * len(np.unique(lost["day"])) * len(np.unique(left["day"]))
            holds = gist.is_telling(count, len(rows), len(games), kinds, trials)
        return Likeness("dates", found, days) if holds else None

    def _moved_anyhow(self, left: Facts, lost: Facts, gist: _Gist, kinds: int) -> Likeness | None:
        found = pair(left, lost, gist.fields)
        count = len(found[0])
        if count == len(left) == len(lost):
            holds = self._is_enough_if_all(count, left, gist)
        else:
            # A few new games have rematches somewhere in any long sheet.
            is_enough = count >= min(gist.share * len(lost), ENOUGH_WITHOUT_NAMES)
            holds = is_enough and gist.is_telling(count, len(left), len(lost), kinds, self._trials)
        return Likeness("dates", found) if holds else None

    def _is_enough_if_all(self, count: int, left: Facts, gist: _Gist) -> bool:
        """Even one or two games are, if they are a whole event and its labels match too."""
        is_an_event = self._is_all_lost and left["round"].all() and left["tournament"].all()
        return count >= ENOUGH or bool(is_an_event and "round" in gist.fields)

    def _row_for_row(self, left: Facts, lost: Facts, kinds: int) -> Likeness | None:
        """Where all of a sheet's old rows were redated, they are still in order, at one end."""
        size, trials = len(lost), 1 if self._has_its_name else self._trials
        if not (self._is_all_lost and 1 < size <= len(left)):
            return None
        lost = lost.take(np.argsort(lost.at))
        rows, games = keys((*_AS_WRITTEN, *LABELLED), left, lost)
        for start in (0, len(left) - size):
            same = np.flatnonzero(rows[start : start + size] == games)
            is_whole = self._has_its_name and len(same) == size >= ENOUGH
            is_telling = is_whole or chance.is_unlikely_in_order(len(same), size, kinds, 2 * trials)
            if len(same) >= MOSTLY * size and is_telling:
                moved, were = left.take(start + same), lost.take(same)
                gaps = np.unique(moved["day"] - were["day"])
                return Likeness("dates", (moved.at, were.at), int(gaps[0]) if len(gaps) == 1 else 0)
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


def _pair_by_round(left: Facts, lost: Facts, fields: Fields) -> Pairs:
    """A pair may meet twice with one result. The other games show what each round is now called."""
    if not (left["round"].any() and lost["round"].any()):
        return pair(left, lost, fields)
    rows, games = pair(_without_rematches(left, fields), _without_rematches(lost, fields), fields)
    votes = np.stack([_of(lost, games)["round"], _of(left, rows)["round"]])
    (old, new), counts = np.unique(votes, axis=1, return_counts=True)
    label = np.arange(lost["round"].max() + 1)
    label[old[np.argsort(counts)]] = new[np.argsort(counts)]  # The commonest is written last.
    first = pair(left, lost.replace(round=label[lost["round"]]), (*fields, "round"))
    left, lost = left.take(~np.isin(left.at, first[0])), lost.take(~np.isin(lost.at, first[1]))
    rows, games = map(np.append, first, pair(left, lost, fields))
    return rows, games


def _without_rematches(facts: Facts, fields: Fields) -> Facts:
    _, first, counts = np.unique(keys(fields, facts)[0], return_index=True, return_counts=True)
    return facts.take(first[counts == 1])


def _of(facts: Facts, at: Ints) -> Facts:
    order = np.argsort(facts.at)
    return facts.take(order[np.searchsorted(facts.at, at, sorter=order)])


def _numbered(facts: Facts) -> Facts:
    """With the players numbered as they first appear."""
    sides = np.column_stack([facts[side] for side in SIDES])
    _, first, which = np.unique(sides.ravel(), return_index=True, return_inverse=True)
    player1, player2 = first[which].reshape(-1, 2).T
    return facts.replace(player1=player1, player2=player2)
