"""A file against the source that it continues: which that is, and what was edited or cut."""

from typing import NamedTuple

import numpy as np

from ledger.intake.reconcile.facts import (
    EVERYTHING,
    LABELS,
    OUTCOME,
    PAIR,
    SCORES,
    Facts,
    Fields,
    alike,
    keys,
)
from ledger.intake.reconcile.known import Known
from ledger.intake.reconcile.matching import Matching
from projections.state.sources import Source
from projections.values.arrays import Ints, Mask
from projections.values.verdicts import Rule

MOST = 4 / 5  # of a source, which a file of any name must hold in order to continue it
MOST_TRIED = 8
SLIP_DAYS = 3
FEW = 2

_ONE_NAME = (
    ("date", "player1", "halves", "score1", "score2", "round"),
    ("date", "player2", "halves", "score1", "score2", "round"),
)
# What a row still shares with its game after one edit within its day, the surest first.
SAME_DAY_EDITS: tuple[Fields, ...] = (
    EVERYTHING,
    ("date", *PAIR, *OUTCOME),
    ("date", *PAIR, *LABELS),
    *_ONE_NAME,
)
ALL_BUT_DATE = (*PAIR, *OUTCOME, *LABELS)


class Own(NamedTuple):
    source: Source
    rows: Facts  # its live ones
    is_certain: bool  # The officer named it, or the file's bytes are the same.


def find(known: Known, named: list[Source]) -> tuple[Own | None, Matching]:
    """The source that the file continues, with the unchanged rows paired.

    A name alone doesn't make it one, but a name and one row do, and so do most of the rows.
    """
    file, best = known.file, None
    for source in _candidates(known, named):
        own = Own(source, known.live_rows(source), bool(named) or source.digest == file.digest)
        matching = unchanged(known, own)
        held = int(matching.is_taken.sum())
        by_name = held > 0 and file.name in (source.name, source.file)
        rank = (own.is_certain, by_name, held, source.entry)
        if (best is None or rank > best[0]) and (
            own.is_certain or by_name or (held and _holds_most(known, own, matching))
        ):
            best = rank, own, matching
    return best[1:] if best else (None, Matching(known.rows, len(known.club.games)))


def _candidates(known: Known, named: list[Source]) -> list[Source]:
    """The few with the best claim, by a count that is quick to make."""
    file, sources = known.file, known.sources
    candidates = named or list(sources.by_id.values())
    if len(candidates) == 1:
        return candidates
    rows = sources.rows
    near = rows.take(np.isin(sources.versions.date[rows.version], known.rows["date"]))
    if len(np.unique(near.source)) > MOST_TRIED:
        remembered = known.facts(sources.games_of(near), near.source)
        shared = alike(known.rows, remembered, ("date", *PAIR, *OUTCOME))[1].at
    else:
        shared = near.source
    count = np.bincount(shared, minlength=len(sources.id_of_import))

    def claim(source: Source) -> tuple[bool, bool, int, int]:
        held = int(count[source.id])
        by_name = held > 0 and file.name in (source.name, source.file)
        return source.digest == file.digest, by_name, held, source.entry

    ranked = sorted(candidates, key=claim, reverse=True)[:MOST_TRIED]
    return [source for source in ranked if named or any(claim(source)[:3])]


def unchanged(known: Known, own: Own) -> Matching:
    matching = Matching(known.rows, len(known.club.games))
    rows = known.best_first(own.rows)
    if known.file.has_marks and (rows["mark"].any() or known.rows["mark"].any()):
        matching.on("unchanged", rows, (*EVERYTHING, "mark"))
    matching.on("unchanged", rows, EVERYTHING)
    if own.source.is_format_1 and known.rows["category"].any():
        matching.on("unchanged", rows, [field for field in EVERYTHING if field != "category"])
    return matching


def _holds_most(known: Known, own: Own, matching: Matching) -> bool:
    """Edited rows count as held, and trimmed ones don't count."""
    trial = matching.copy()
    pair_edits(known, own, trial, only_sure=True)
    kept = len(own.rows) - len(missing(known, own, trial).trimmed)
    return bool(trial.is_taken.sum() >= MOST * kept)


def pair_edits(known: Known, own: Own, matching: Matching, only_sure: bool = False) -> None:
    """Pairs leftovers with the source's missing rows, where one edit or two would explain them."""
    if not matching.has_leftovers or not len(lost := matching.unaccounted(own.rows)):
        return
    rule: Rule = "edited"
    for fields in SAME_DAY_EDITS:
        matching.on(rule, lost, fields)
        matching.on(rule, lost, fields, if_known=())
    for fields in ((*PAIR, *SCORES), ("date", *SCORES)):
        matching.on(rule, lost.with_scrabble_scores(), fields, if_known=())

    # A sheet grows at its new end, so a row there may be a rematch, and one before it hardly is.
    matching.within(SLIP_DAYS, rule, lost, ALL_BUT_DATE)
    matching.on(rule, lost, ALL_BUT_DATE, among=known.rows["date"] < own.rows["date"].max())
    trimmed = missing(known, own, matching).trimmed
    is_trimmed = np.isin(lost.at, trimmed)
    if len(trimmed) <= FEW:  # A mistyped year or month can put a row at the old end.
        matching.on(rule, lost, ("day_of_year", *ALL_BUT_DATE))
        matching.on(rule, lost.take(is_trimmed & _came_late(own, lost.at)), ALL_BUT_DATE)
    matching.on(rule, lost.take(~is_trimmed), ("day_of_year", *ALL_BUT_DATE))
    if only_sure:
        return
    matching.on(rule, lost, ("date", *PAIR), if_known=())

    # These are guesses. Where no officer has ruled on a game, a wrong one does no harm: to correct
    # it comes to the same as to void it and add the row.
    is_plain = (known.club.games.status[lost.at] == lost["mark"]) & ~known.was_corrected[lost.at]
    plain = lost.take(is_plain & ~is_trimmed)
    for fields in (ALL_BUT_DATE, ("date", "player1", "round"), ("date", "player2", "round")):
        matching.on(rule, plain, fields, if_known=())


def _came_late(own: Own, games: Ints) -> Mask:
    """Which were recorded after the first of the other rows, in a sheet that runs oldest first."""
    others = own.rows.take(~np.isin(own.rows.at, games))
    if not len(others) or others["date"][0] > others["date"][-1]:
        return np.zeros(len(games), bool)
    late: Mask = games > others.at[0]
    return late


class Missing(NamedTuple):
    """The games of a source's rows that the file no longer has."""

    trimmed: Ints
    gone: Ints


def missing(known: Known, own: Own | None, matching: Matching) -> Missing:
    if own is None:
        return Missing(np.zeros(0, int), np.zeros(0, int))
    is_lost = ~matching.is_taken[own.rows.at]
    if not is_lost.any() or own.source.digest == known.file.digest:
        return Missing(np.zeros(0, int), own.rows.at[is_lost])
    dates = own.rows["date"]
    remaining = known.rows["date"] if is_lost.all() else dates[~is_lost]
    oldest = remaining.min()
    # A row that has become a forfeit, or can't be read, is still there.
    still_there = np.isin(dates, known.file.skipped_days)
    is_trimmed = is_lost & (dates < min(oldest, dates.min(where=still_there, initial=oldest)))
    if is_trimmed.any() and _is_cut_through(
        own.rows.take(dates == oldest), is_lost[dates == oldest]
    ):
        is_trimmed |= is_lost & (dates == oldest)
    return Missing(own.rows.at[is_trimmed], own.rows.at[is_lost & ~is_trimmed])


def _is_cut_through(day: Facts, is_lost: Mask) -> bool:
    """Whether the rows that a day has lost are those at one end of it, rematches being alike.

    A cut through earlier days may end within a day. Without one, a lost row was likelier deleted.
    """
    if not is_lost.any():
        return False
    [key] = keys(EVERYTHING, day)
    count = int(is_lost.sum())
    ends = (key[:count], key[-count:], key[np.lexsort((day["time"], day["round"]))][:count])
    return any(np.array_equal(np.sort(end), np.sort(key[is_lost])) for end in ends)
