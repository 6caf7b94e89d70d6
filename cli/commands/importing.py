"""Importing files of results."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from cli import appended, remarks
from cli.options import (
    Call,
    Columns,
    DateOrder,
    Encoding,
    Exclude,
    NoHeader,
    appends,
    argument,
    at_most_one,
    option,
)
from cli.terminal.output import Block, Report, Rows
from events.kinds import Event
from ledger.journal import Outcome
from ledger.parsing import dates
from projections.queries.summaries import summary
from projections.state import reach
from projections.state.club import Club
from projections.values.phrases import counted, listed

if TYPE_CHECKING:
    from ledger.intake.importing import FileReport

SLOW_BYTES = 2**20


@appends
def import_(
    call: Call,
    files: Annotated[
        list[str],
        argument("FILE...", "CSV, TSV, XLSX, ODS, PGN, TRF, TOU or tsh; - is standard input."),
    ],
    date: Annotated[
        str | None, option("--date", metavar="DATE", help="For games that have none.")
    ] = None,
    tournament: Annotated[
        str, option("--tournament", metavar="NAME", help="For games that have none.")
    ] = "",
    exclude: Exclude = None,
    column: Columns = None,
    no_header: NoHeader = False,
    sheet: Annotated[
        list[str] | None, option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
    ] = None,
    date_order: DateOrder = None,
    encoding: Encoding = None,
    skip_bad: Annotated[
        bool, option("--skip-bad", help="Take the good rows, and list the bad.")
    ] = False,
    sync: Annotated[
        bool, option("--sync", help="Make the ledger agree with an edited sheet.")
    ] = False,
    append: Annotated[
        bool, option("--append", help="Add the new rows, and change nothing else.")
    ] = False,
) -> Report:
    """Take in files of results, leaving out the games already there.

    The files go in together or not at all. The roles for --column are date, player1, player2,
    result, score1, score2, winner, tournament, round and exclude.

    Example:
      ratings import results.csv --dry-run
    """
    from ledger.intake import files as source
    from ledger.intake import importing
    from ledger.intake.rows import Options

    at_most_one(sync=sync, append=append)
    at_most_one(sync=sync, skip_bad=skip_bad)
    options = Options(
        None, tournament, exclude or "", date_order, column or (), no_header, encoding, sheet or ()
    )
    policy = importing.Policy(skip_bad, sync, append)
    read: list[importing.File] = []
    reports: list[FileReport] = []

    def decide(club: Club) -> Sequence[Event]:
        day = date and dates.playable(dates.parse(date, date_order or club.opened.date_order))
        dated = options._replace(date=day or None, date_order=date_order or club.opened.date_order)
        for path in () if read else files:
            step(f"Reading {Path(path).name}")
            read.extend(importing.read(source.load(path), dated))
        step("Checking and recording")
        events, reports[:] = importing.decide(club, read, dated, policy)
        return events

    with _progress(files) as step:
        outcome = call.append(decide)
        step("Rating")
        return _report(call, outcome, reports)


@contextmanager
def _progress(files: list[str]) -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty() or sum(map(_size, files)) < SLOW_BYTES:
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Opening the ledger", total=len(files) + 3)
        yield lambda text: progress.update(
            task, description=ascii(text)[1:-1], advance=1, refresh=True
        )


def _size(path: str) -> int:
    try:
        return Path(path).stat().st_size
    except OSError:
        return 0


def _report(call: Call, outcome: Outcome, reports: list["FileReport"]) -> Report:
    after = outcome.after
    files = [_counts(report) for report in reports]
    data: dict[str, Any] = {key: sum(file[key] for file in files) for key in list(files[0])[1:]}
    said: list[Block] = []
    for report in reports:
        present = f"; {report.present:,} already present" * bool(report.present)
        said.append(f"{report.name}: added {counted(report.added, 'game')}{present}.")
        for kind, lines in report.skipped.items():
            where = f"line{'s' * (len(set(lines)) > 1)} {listed(sorted(set(lines)), 3)}"
            said.append(f"  Skipped {len(lines):,}: {kind} ({where}).")
        if report.bad:
            said += [
                f"  Left out {counted(report.bad, 'bad row')}:",
                *(f"  {line}" for line in report.bad_lines),
            ]
    if synced := [event for event in outcome.events if reach.amended(event)]:
        said.append(summary(after, synced))

    names, alike = remarks.new_players(outcome)
    said += remarks.on_new_players(names, alike)
    idle = 0
    if data["added"] and after.game_months and after.system.if_many_count_for_nobody:
        last = after.game_months[-1]
        new = np.flatnonzero(after.history(last).play.index >= len(outcome.before.games))
        idle, on_idle = remarks.counted_for_nobody(after, new, last)
        said += on_idle
    data |= {
        "counted_for_nobody": idle,
        "new_players": len(names),
        "similar": alike,
        "files": files,
    }
    understood = [f"{r.name}: " + "\n".join(r.understood) for r in reports if call.dry_run]
    left_out = [line for r in reports for line in r.bad_lines if call.format != "table"]
    return appended.report(call, outcome, said, data, understood + left_out)._replace(
        rows=Rows(files)
    )


def _counts(report: "FileReport") -> dict[str, Any]:
    """`skipped` is every row that is neither added nor there already, the bad ones too."""
    skipped = sum(map(len, report.skipped.values())) + report.bad
    counts = {"added": report.added, "already_present": report.present, "skipped": skipped}
    return {"file": report.name, **counts, "bad": report.bad}
