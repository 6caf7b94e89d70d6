"""The decision to import: every file whole, as one entry, or a refusal with every fault."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from events import kinds
from events.kinds import EXCLUSIONS, Event
from ledger.decisions.naming import Registrar
from ledger.intake import readers
from ledger.intake.checks.games import Checked, check
from ledger.intake.files import STDIN, Source, placed
from ledger.intake.reconcile.matching import Match, match
from ledger.intake.rows import Options, Rows, all_wrong, first_problems
from projections.state.club import Club
from projections.state.games import STATUSES, Games
from projections.values.arrays import Ints, to_runs
from projections.values.phrases import counted, listed
from projections.values.refusal import Refusal

SAMPLE_ROWS = 3


class Policy(NamedTuple):
    skip_bad: bool = False
    sync: bool = False
    append: bool = False


class File(NamedTuple):
    name: str
    rows: Rows


class FileReport(NamedTuple):
    name: str
    added: int
    present: int
    skipped: dict[str, list[int]]  # lines by kind
    bad: int
    bad_lines: list[str]  # the first few
    understood: list[str]


def read(source: Source, options: Options) -> list[File]:
    with placed(source.name):
        found = readers.read(source, options)
    return [
        File(f"{source.name} [{rows.sheet}]" if len(found) > 1 else source.name, rows)
        for rows in found
    ]


def decide(
    club: Club, files: Sequence[File], options: Options, policy: Policy
) -> tuple[list[Event], list[FileReport]]:
    registrar = Registrar(club)
    checked = []
    for name, rows in files:
        with placed(name):
            checked.append((name, check(club, rows, options, registrar)))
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


def _bad_lines(name: str, sheet: Checked) -> Iterator[str]:
    return (f"{name}, line {line}: {fault}" for line, fault in sheet.verdicts.bad())


def _refuse_bad_rows(checked: list[tuple[str, Checked]], policy: Policy) -> None:
    empty = [(name, sheet) for name, sheet in checked if not len(sheet.games)]
    faulty = empty if policy.skip_bad else checked
    if count := sum(sheet.verdicts.bad_count for _, sheet in faulty):
        lines = chain.from_iterable(_bad_lines(*file) for file in faulty)
        way_round = "" if empty or policy.sync else ", or add --skip-bad to take the rest"
        ending = f"Nothing was imported. Mend the {counted(count, 'bad row')}{way_round}."
        raise all_wrong(lines, count, ending)
    for name, sheet in empty:
        skipped = [f"{len(lines):,} {kind}" for kind, lines in sheet.verdicts.skipped.items()]
        what = f" (skipped: {listed(skipped)})" if skipped else ""
        raise Refusal(f"{name}: No row is a played game{what}. Check that it is the right file.")


def _changes(club: Club, name: str, rows: Games, found: Match, sync: bool) -> list[Event]:
    """One file's events, which end with its sheet if there are any."""
    new = found.game < 0
    changes = list(_synced(rows, found)) if sync else []
    changes += (rows if new.all() else rows.take(new)).as_events(len(club.games) + 1)
    if not changes:
        return []
    ids = found.game + 1
    ids[new] = len(club.games) + 1 + np.arange(new.sum())
    # A changed `exclude` cell that --append passes over is still there for --sync.
    marks = rows.status if sync else np.where(new, rows.status, found.marks)
    return [*changes, _sheet(name, ids, marks)]


def _synced(rows: Games, found: Match) -> Iterator[Event]:
    for row in np.flatnonzero(found.edited).tolist():
        yield rows[row].as_correction(int(found.game[row]) + 1, synced=True)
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


def _stop(club: Club, name: str, sheet: Checked, found: Match) -> Refusal:
    def in_ledger(game: int) -> str:
        return f"  game {game + 1}: {club.games.described(game, club.names)}"

    def sides() -> Iterator[str]:
        for row in np.flatnonzero(found.edited | found.remarked).tolist():
            game = int(found.game[row])
            yield (
                f"{in_ledger(game)}\n"
                f"    line {sheet.line[row]}: {sheet.games.described(row, club.names)}"
            )
        for game in found.gone.tolist():
            yield f"{in_ledger(game)}\n    is gone from the file"

    cause = f"continues the sheet {found.sheet}, but differs from" if found.sheet else "overlaps"
    lines = [
        f"{name} {cause} the ledger in {counted(found.conflicts, 'game')}:",
        *first_problems(sides(), found.conflicts),
        "Nothing was imported, since a game might count twice. If the file is right, add --sync "
        "to make the ledger agree with it. If these are different games, add --append.",
    ]
    return Refusal("\n".join(lines))


def _report(club: Club, name: str, sheet: Checked, added: int, present: int) -> FileReport:
    sample = [
        f"  line {sheet.line[row]}: {sheet.games.described(row, club.names)}"
        for row in range(min(SAMPLE_ROWS, len(sheet.games)))
    ]
    bad = sheet.verdicts.bad_count
    bad_lines = first_problems(_bad_lines(name, sheet), bad)
    understood = [*sheet.notes, "The first games:", *sample]
    return FileReport(name, added, present, sheet.verdicts.skipped, bad, bad_lines, understood)
