"""A file against the ledger: which rows are there already, which are new, and what was edited."""

from datetime import timedelta
from typing import NamedTuple

import numpy as np

from events.kinds import SheetImported
from ledger import dates
from ledger.intake.pairing import ALL_BUT_DATE, EVERYTHING, PAIR, Facts, Pairing
from projections.arrays import Ints, Mask, from_runs, run_bounds
from projections.club import Club
from projections.games import STATUSES, UNDONE, VOID, Games

NEAR_DAYS = 7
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
    edited: Ints  # for each other row, the game that it seems to be a new version of
    gone: Ints  # the games of the continued sheet that no row is, or is a version of
    remarked: Mask  # the rows whose `exclude` cell has changed
    sheet: SheetImported | None  # that the file continues

    @property
    def conflicts(self) -> int:
        return int(((self.edited >= 0) | self.remarked).sum()) + len(self.gone)


def match(club: Club, rows: Games, has_exclude: bool, same_name: str | None) -> Match:
    """`club` has the rows' names registered. `same_name` is a file that these rows continue even
    if they hold under half of it."""
    ledger = _Ledger(club, rows)
    pairing = ledger.already_present(has_exclude)
    present = pairing.game_of_row.copy()
    sheet = _continued(club, pairing.taken, ledger.matchable)
    sheet = sheet or next((s for s in reversed(club.sheets) if s.file == same_name), None)

    missing = from_runs(sheet.games) - 1 if sheet else np.empty(0, int)
    missing = missing[~pairing.taken[missing] & (club.games.status[missing] < VOID)]
    trimmed = _trimmed(club.games.date, missing, rows.date, present)
    gone = ledger.facts(missing[~trimmed])
    for fields in _EDITS:
        pairing.on(gone, fields)
    pairing.on(ledger.facts(missing[trimmed]), ALL_BUT_DATE)
    unaccounted = ledger.facts(
        np.flatnonzero(ledger.near & ~pairing.taken & (club.games.status < VOID))
    )
    pairing.on(unaccounted, _EDITS[0])
    pairing.on_scores_within(unaccounted, NEAR_DAYS)

    game = pairing.game_of_row
    remarked = np.zeros(len(rows), bool)
    if has_exclude and len(club.games):
        status = club.games.status[game]
        changed = (rows.status != _marks(club, sheet)[game]) & (rows.status != status)
        remarked = (game >= 0) & changed & (status != VOID)
    edited = np.where(present < 0, game, -1)
    return Match(present, edited, gone.at[~pairing.taken[gone.at]], remarked, sheet)


class _Ledger:
    def __init__(self, club: Club, rows: Games) -> None:
        self._club = club
        self._kinds = {"": 0}
        self._rows = self._facts(rows, np.arange(len(rows)))
        games, week = club.games, timedelta(NEAR_DAYS)
        self.matchable = games.status != UNDONE
        self.matchable[list(club.game_log.dropped)] = False
        earliest = dates.number(dates.as_date(int(rows.date.min())) - week)
        latest = dates.number(dates.as_date(int(rows.date.max())) + week)
        self.near = (earliest <= games.date) & (games.date <= latest)

    def _facts(self, games: Games, index: Ints) -> Facts:
        return Facts.of(games, index, self._club.players.person, self._kinds)

    def facts(self, index: Ints) -> Facts:
        return self._facts(self._club.games.take(index), index)

    def already_present(self, has_exclude: bool) -> Pairing:
        club = self._club
        pairing = Pairing(self._rows, len(club.games))
        imported = _imported(club)
        originals = {
            index: game
            for index, game in club.game_log.first_versions.items()
            if imported[index] and self.matchable[index]
        }
        corrected = np.array(list(originals), int)
        unchanged = self.matchable & self.near
        unchanged[corrected] = False

        # Among identical games a row goes first to one that came from a sheet, and isn't void.
        index = np.flatnonzero(unchanged)
        rank = 2 * ~imported[index] + (club.games.status[index] == VOID)
        games = self.facts(index[np.argsort(rank, kind="stable")] if rank.any() else index)
        if has_exclude:
            pairing.on(games, (*EVERYTHING, "marked"))
        pairing.on(games, EVERYTHING)
        if not originals:
            return pairing

        # A corrected game may now equal another's row. Then the other order accounts for more.
        now = self.facts(corrected)
        then = Games.of(list(originals.values()), club.games.status[corrected].tolist())
        versions = [now, self._facts(then, corrected)]
        attempts = pairing, pairing.copy()
        for attempt, order in zip(attempts, (versions, versions[::-1]), strict=True):
            for version in order:
                attempt.on(version, EVERYTHING)
        return max(attempts, key=lambda attempt: int(attempt.taken.sum()))


def _imported(club: Club) -> Mask:
    """The games that are on some sheet."""
    first, last = run_bounds(",".join(sheet.games for sheet in club.sheets))
    size = len(club.games) + 1
    covering = np.cumsum(np.bincount(first - 1, minlength=size) - np.bincount(last, minlength=size))
    return covering[:-1] > 0


def _continued(club: Club, matched: Mask, matchable: Mask) -> SheetImported | None:
    """The latest sheet of whose games the file holds at least half."""
    if not matched.any():
        return None
    running_totals = [np.concatenate([[0], np.cumsum(mask)]) for mask in (matched, matchable)]
    for sheet in reversed(club.sheets):
        first, last = run_bounds(sheet.games)
        held, size = ((total[last] - total[first - 1]).sum() for total in running_totals)
        if held and 2 * held >= size:
            return sheet
    return None


def _trimmed(date: Ints, missing: Ints, row_dates: Ints, present: Ints) -> Mask:
    """Which missing games were cut off the sheet's old end. A cut through earlier days may end
    within a day; a row missing from the sheet's first day alone was more likely deleted."""
    oldest = row_dates.min()
    earlier: Mask = date[missing] < oldest
    kept_that_day = present[(row_dates == oldest)]
    if earlier.any() and (kept_that_day >= 0).all():
        beyond_kept = (missing < kept_that_day.min()) | (missing > kept_that_day.max())
        towards_cut = (missing < kept_that_day.min()) == (missing[earlier][0] < kept_that_day.min())
        earlier |= (date[missing] == oldest) & beyond_kept & towards_cut
    return earlier


def _marks(club: Club, sheet: SheetImported | None) -> Ints:
    """Each game's `exclude` cell on that sheet, as a status."""
    marks = np.zeros(len(club.games), np.int8)
    for kind, games in sheet.excluded.items() if sheet else ():
        marks[from_runs(games) - 1] = STATUSES.index(kind)
    return marks
