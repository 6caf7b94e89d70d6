"""The decision to import: every file whole, as one entry, or a refusal with every fault."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from attrs import evolve

from events import kinds
from events.kinds import EXCLUSIONS, Event
from ledger.decisions.naming import Registrar
from ledger.intake import readers
from ledger.intake.checks.games import Checked, check
from ledger.intake.files import STDIN, File, placed
from ledger.intake.reconcile.matching import Match, match
from ledger.intake.rows import MOST_SHOWN, Options, Rows
from projections.state.club import Club
from projections.state.games import STATUSES, Games
from projections.values.arrays import Ints, to_runs
from projections.values.games import GameRow
from projections.values.problems import Problem
from projections.values.problems import files as problems

SAMPLE_ROWS = 3


class Policy(NamedTuple):
    skip_bad: bool = False
    sync: bool = False
    append: bool = False


class Sheet(NamedTuple):
    """A file, or one sheet of a workbook."""

    name: str
    rows: Rows


class FileReport(NamedTuple):
    name: str
    added: int
    present: int
    skipped: dict[str, list[int]]  # lines by kind
    bad: int
    first_bad: list[problems.BadRow]
    notes: list[str]  # how it was understood
    first_games: list[tuple[int, GameRow]]  # by line


def read(file: File, options: Options) -> list[Sheet]:
    with placed(file.name):
        found = readers.read(file, options)
    return [
        Sheet(f"{file.name} [{rows.sheet}]" if len(found) > 1 else file.name, rows)
        for rows in found
    ]


def decide(
    club: Club, files: Sequence[Sheet], options: Options, policy: Policy
) -> tuple[list[Event], list[FileReport]]:
    registrar = Registrar(club)
    checked = []
    for name, rows in files:
        with placed(name):
            sheet = check(club, rows, options)
            checked.append(
                (name, sheet._replace(games=_registered(sheet.games, sheet.names, registrar)))
            )
    _refuse_bad_rows(checked, policy)

    events = registrar.events()
    reports = []
    for (name, sheet), (_, rows) in zip(checked, files, strict=True):
        # Each file meets the ledger as the files before it leave it, so two copies add one.
        so_far = club.then(events) if events else club
        same_name = name if policy.sync and name != STDIN else None
        found = match(so_far, sheet, "exclude" in rows.columns, same_name)
        if policy.append:
            found = found._replace(game=found.present)
        elif found.conflicts and not policy.sync:
            raise _stop(so_far, name, sheet, found)
        events += _changes(so_far, name, sheet.games, found, policy.sync)
        added, present = int((found.game < 0).sum()), int((found.present >= 0).sum())
        reports.append(_report(so_far, name, sheet, added, present))
    return events if any(type(e) is kinds.SheetImported for e in events) else [], reports


def _first_bad(checked: list[tuple[str, Checked]]) -> list[problems.BadRow]:
    bad = (problems.BadRow(name, *row) for name, sheet in checked for row in sheet.faults.bad())
    return list(islice(bad, MOST_SHOWN))


def _refuse_bad_rows(checked: list[tuple[str, Checked]], policy: Policy) -> None:
    empty = [(name, sheet) for name, sheet in checked if not len(sheet.games)]
    faulty = empty if policy.skip_bad else checked
    if count := sum(sheet.faults.bad_count for _, sheet in faulty):
        can_skip = not (empty or policy.sync)
        raise problems.BadRows(count=count, first=_first_bad(faulty), can_skip=can_skip)
    for name, sheet in empty:
        skipped = {kind: len(lines) for kind, lines in sheet.faults.skipped.items()}
        raise problems.InFile(file=name, problem=problems.NoGames(skipped=skipped))


def _changes(club: Club, name: str, rows: Games, found: Match, sync: bool) -> list[Event]:
    """One file's events, which end with its sheet if there are any."""
    new = found.game < 0
    changes = list(_synced(rows, found)) if sync else []
    changes += (rows if new.all() else rows.take(new)).as_recorded(len(club.games) + 1)
    if not changes:
        return []
    ids = found.game + 1
    ids[new] = len(club.games) + 1 + np.arange(new.sum())
    # A changed `exclude` cell that --append passes over is still there for --sync.
    marks = rows.status if sync else np.where(new, rows.status, found.marks)
    return [*changes, _sheet(name, ids, marks)]


def _synced(rows: Games, found: Match) -> Iterator[Event]:
    yield from rows.take(found.edited).as_corrections(found.game[found.edited] + 1, synced=True)
    if len(found.gone):
        yield kinds.GamesVoided((found.gone + 1).tolist(), synced=True)
    by_status = defaultdict(list)
    for row in np.flatnonzero(found.remarked).tolist():
        by_status[int(rows.status[row])].append(int(found.game[row]) + 1)
    for status, ids in by_status.items():
        yield kinds.GamesExcluded(ids, STATUSES[status]) if status else kinds.GamesReinstated(ids)


def _sheet(name: str, ids: Ints, status: Ints) -> kinds.SheetImported:
    marked = {kind: ids[status == STATUSES.index(kind)] for kind in EXCLUSIONS}
    excluded = {kind: to_runs(np.sort(games)) for kind, games in marked.items() if len(games)}
    return kinds.SheetImported(name, to_runs(np.sort(ids, kind="stable")), excluded)


def _row(club: Club, sheet: Checked, row: int) -> tuple[int, GameRow]:
    [game] = sheet.games.take(np.array([row])).rows(np.zeros(1, int), club.players.shown)
    return int(sheet.line[row]), game


def _stop(club: Club, name: str, sheet: Checked, found: Match) -> Problem:
    rows = np.flatnonzero(found.edited | found.remarked)[:MOST_SHOWN].tolist()
    first = [
        problems.Conflict(club.rows(found.game[[at]])[0], *_row(club, sheet, at)) for at in rows
    ]
    first += [problems.Conflict(game, None, None) for game in club.rows(found.gone[:MOST_SHOWN])]
    return problems.DiffersFromLedger(
        file=name, sheet=found.sheet, count=found.conflicts, first=first[:MOST_SHOWN]
    )


def _report(club: Club, name: str, sheet: Checked, added: int, present: int) -> FileReport:
    return FileReport(
        name=name,
        added=added,
        present=present,
        skipped=sheet.faults.skipped,
        bad=sheet.faults.bad_count,
        first_bad=_first_bad([(name, sheet)]),
        notes=sheet.notes,
        first_games=[_row(club, sheet, row) for row in range(min(SAMPLE_ROWS, len(sheet.games)))],
    )


def _registered(games: Games, names: list[str], registrar: Registrar) -> Games:
    """With ids in place of indexes into `names`. New ones are given in order of appearance."""
    never = 2 * len(games)
    first_seen = np.full(len(names), never)
    for side, codes in enumerate((games.player1, games.player2)):
        np.minimum.at(first_seen, codes, np.arange(side, never, 2))
    seen = np.argsort(first_seen)[: (first_seen < never).sum()]
    ids = np.zeros(len(names), np.int32)
    ids[seen] = [registrar.id_of(names[code]) for code in seen.tolist()]
    return evolve(games, player1=ids[games.player1], player2=ids[games.player2])
