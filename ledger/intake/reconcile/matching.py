"""A file against the ledger: which rows are there already, which are new, and what was edited."""

from typing import NamedTuple

import numpy as np
from attrs import evolve

from events.kinds import SheetImported
from ledger.intake.checks.games import Checked
from ledger.intake.reconcile.pairing import (
    ALL_BUT_DATE,
    ALL_BUT_LABELS,
    EVERYTHING,
    PAIR,
    Facts,
    Pairing,
)
from ledger.parsing import dates
from projections.state.club import Club
from projections.state.games import COUNTED, STATUSES, UNDONE, VOID, Games
from projections.values.arrays import Ints, Mask, from_runs, run_bounds
from projections.values.calendar import Day

NEAR_DAYS = 7
TELLING_SCORE, TELLING_GAMES = 100, 3  # Scores so high don't recur so often by chance.
# What a row may still share with its game after an edit, the surest first.
_EDITS = (
    ("date", *PAIR, "round"),
    ("date", *PAIR),
    ALL_BUT_DATE,
    ("date", "player1", "round"),
    ("date", "player2", "round"),
)


class Match(NamedTuple):
    """Games are given by index, and -1 is none."""

    present: Ints  # for each row, the game that it is
    game: Ints  # that, or else the game that it seems to be a new version of
    gone: Ints  # the games of the continued sheet that no row is, or is a version of
    remarked: Mask  # the rows whose `exclude` cell has changed
    marks: Ints  # each row's `exclude` cell, with those as they were before
    sheet: str | None  # the name of the one that the file continues

    @property
    def edited(self) -> Mask:
        edited: Mask = self.game != self.present
        return edited

    @property
    def conflicts(self) -> int:
        return int((self.edited | self.remarked).sum()) + len(self.gone)


def match(club: Club, file: Checked, has_exclude: bool, same_name: str | None) -> Match:
    """`club` has the rows' names registered. A sheet called `same_name` is continued even by a
    file that holds under half of it."""
    rows = file.games
    ledger = _Ledger(club, rows)
    pairing = ledger.already_present(has_exclude)
    present = pairing.game_of_row.copy()
    sheets = _continued(club, pairing.taken, ledger.matchable, same_name)

    on_sheets = np.zeros(len(club.games), bool)
    on_sheets[from_runs(",".join(sheet.games for sheet in sheets)) - 1] = True
    missing = np.flatnonzero(on_sheets & ~pairing.taken & club.games.happened)
    oldest = int(np.append(rows.date, file.skipped_days).min())
    trimmed = _trimmed(club.games.date, missing, oldest, present[rows.date == oldest])
    gone = ledger.facts(missing[~trimmed])
    for fields in _EDITS:
        pairing.on(gone, fields)
    pairing.on(ledger.facts(missing[trimmed]), ALL_BUT_DATE)
    unaccounted = ledger.facts(np.flatnonzero(ledger.near & ~pairing.taken & club.games.happened))
    pairing.on(unaccounted, _EDITS[0])
    pairing.on_scores_within(unaccounted, NEAR_DAYS)
    # Filling in a column of rounds, or removing it, changes every row at once.
    without_round = unaccounted.columns["round"] == 0
    pairing.on(unaccounted.take(without_round), ALL_BUT_LABELS)
    pairing.on(unaccounted, ALL_BUT_LABELS, among=rows.round == 0)
    pairing = ledger.with_redated(pairing, rows)

    game = pairing.game_of_row
    marks = rows.status
    if has_exclude and len(club.games):
        was, status = _marks(club, sheets)[game], club.games.status[game]
        remarked = (game >= 0) & (rows.status != was) & (rows.status != status) & (status != VOID)
        marks = np.where(remarked, was, rows.status)
    name = sheets[-1].file if sheets else None
    return Match(present, game, gone.at[~pairing.taken[gone.at]], marks != rows.status, marks, name)


class _Ledger:
    def __init__(self, club: Club, rows: Games) -> None:
        self._club = club
        self._kinds = {"": 0}
        self._rows = self._facts(rows, np.arange(len(rows)))
        games = club.games
        self.matchable = games.status != UNDONE
        self.matchable[list(club.game_log.dropped)] = False
        earliest = dates.after(Day(rows.date.min()), -NEAR_DAYS)
        latest = dates.after(Day(rows.date.max()), NEAR_DAYS)
        self.near = (earliest <= games.date) & (games.date <= latest)

    def _facts(self, games: Games, index: Ints) -> Facts:
        return Facts.of(games, index, self._club.players.person, self._kinds)

    def facts(self, index: Ints) -> Facts:
        return self._facts(self._club.games.take(index), index)

    def with_redated(self, pairing: Pairing, rows: Games) -> Pairing:
        """Pairs a tournament that comes again under another date, by its rounds and scores."""
        if not (_is_telling(rows) & (pairing.game_of_row < 0)).any():
            return pairing
        games, attempt = self._club.games, pairing.copy()
        attempt.on(self.facts(np.flatnonzero(_is_telling(games) & games.happened)), ALL_BUT_DATE)
        return attempt if attempt.taken.sum() >= pairing.taken.sum() + TELLING_GAMES else pairing

    def already_present(self, has_exclude: bool) -> Pairing:
        club = self._club
        pairing = Pairing(self._rows, len(club.games))
        imported = _imported(club)
        corrected = np.flatnonzero(club.game_log.corrected_by_hand() & imported & self.matchable)
        unchanged = self.matchable & self.near
        unchanged[corrected] = False

        # Among identical games a row goes first to one that came from a sheet, and isn't void.
        index = np.flatnonzero(unchanged)
        rank = 2 * ~imported[index] + (club.games.status[index] == VOID)
        games = self.facts(index[np.argsort(rank, kind="stable")] if rank.any() else index)
        if has_exclude:
            pairing.on(games, (*EVERYTHING, "marked"))
        pairing.on(games, EVERYTHING)
        if not len(corrected):
            return pairing

        # A corrected game may now equal another's row. Then the other order accounts for more.
        now = self.facts(corrected)
        then = evolve(club.game_log.as_imported, status=club.games.status).take(corrected)
        versions = [now, self._facts(then, corrected)]
        attempts = pairing, pairing.copy()
        for attempt, order in zip(attempts, (versions, versions[::-1]), strict=True):
            for version in order:
                attempt.on(version, EVERYTHING)
        return max(attempts, key=lambda attempt: int(attempt.taken.sum()))


def _is_telling(games: Games) -> Mask:
    telling: Mask = (games.round != 0) & (np.maximum(games.score1, games.score2) >= TELLING_SCORE)
    return telling


def _imported(club: Club) -> Mask:
    """The games that are on some sheet."""
    first, last = run_bounds(",".join(sheet.games for sheet in club.sheets))
    size = len(club.games) + 1
    covering = np.cumsum(np.bincount(first - 1, minlength=size) - np.bincount(last, minlength=size))
    return covering[:-1] > 0


def _continued(club: Club, matched: Mask, matchable: Mask, name: str | None) -> list[SheetImported]:
    """Of the sheets of which the file holds half: the one that it holds most of, and the latest.

    The latest alone could be one evening's games, since pasted into a long sheet.
    """
    if not matched.any():
        return []
    running_totals = [np.concatenate([[0], np.cumsum(mask)]) for mask in (matched, matchable)]
    candidates = []
    for at, sheet in enumerate(club.sheets):
        first, last = run_bounds(sheet.games)
        held, size = ((total[last] - total[first - 1]).sum() for total in running_totals)
        if held and (2 * held >= size or sheet.file == name):
            candidates.append((held, at))
    chosen = {max(candidates)[1], candidates[-1][1]} if candidates else set()
    return [club.sheets[at] for at in sorted(chosen)]


def _trimmed(date: Ints, missing: Ints, oldest: int, kept: Ints) -> Mask:
    """Which missing games were cut off the sheet's old end. `kept` are those of its oldest day.

    A cut through earlier days may end within a day. A row missing from the sheet's first day alone
    was more likely deleted.
    """
    earlier: Mask = date[missing] < oldest
    if not earlier.any() or not len(kept) or (kept < 0).any():
        return earlier
    runs_oldest_first = missing[earlier][0] < kept.min()
    beyond_the_cut = missing < kept.min() if runs_oldest_first else missing > kept.max()
    earlier |= (date[missing] == oldest) & beyond_the_cut
    return earlier


def _marks(club: Club, sheets: list[SheetImported]) -> Ints:
    """Each game's `exclude` cell on the latest of these sheets that has it, as a status."""
    marks = np.zeros(len(club.games), np.int8)
    for sheet in sheets:
        marks[from_runs(sheet.games) - 1] = COUNTED
        for kind, games in sheet.excluded.items():
            marks[from_runs(games) - 1] = STATUSES.index(kind)
    return marks
