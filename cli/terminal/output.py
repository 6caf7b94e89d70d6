"""A command's report, written as a table, CSV or JSON."""

import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import orjson

from cli.terminal.tables import Heading, Table, paragraph

Format: TypeAlias = Literal["table", "csv", "json"]
Record: TypeAlias = Mapping[str, Any]
Block: TypeAlias = str | Heading | Table


class Rows(NamedTuple):
    """What the CSV holds. By default that is every key of the first record."""

    records: Sequence[Record]
    keys: Sequence[str] = ()


class Report(NamedTuple):
    data: dict[str, Any]  # the JSON
    blocks: Sequence[Block] = ()  # the table form; "" is an empty line
    rows: Rows | None = None  # if None, the CSV is one row of the plain values in `data`
    notes: Sequence[str] = ()  # for standard error, in every format
    exit_code: int = 0
    appended: bool = False
    raw: Iterable[bytes] | None = None  # in place of any format


def emit(report: Report, format: Format) -> int:
    """Gives the exit code."""
    exit_code = report.exit_code
    try:
        if report.raw is not None:
            sys.stdout.buffer.writelines(report.raw)
        elif format == "json":
            sys.stdout.buffer.write(orjson.dumps(report.data, option=orjson.OPT_APPEND_NEWLINE))
        elif format == "csv":
            plain = {k: v for k, v in report.data.items() if not isinstance(v, list | dict)}
            sys.stdout.buffer.write(_csv(report.rows or Rows([plain])).encode())
        else:
            sys.stdout.write("".join(f"{line}\n" for line in _lines(report.blocks)))
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            tell(f"The output couldn't be written: {error.strerror}.", prefix="Error: ")
            # Exit 1 would tell a script to append it again.
            exit_code = int(not report.appended)
    for note in report.notes:
        tell(note)
    return exit_code


def tell(message: str, prefix: str = "") -> None:
    """Only a terminal gets wrapped lines, so that a script can search them."""
    lines = paragraph(prefix + message, wrap=sys.stderr.isatty())
    try:
        print(*lines, sep="\n", file=sys.stderr, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _lines(blocks: Sequence[Block]) -> Iterable[str]:
    styled = (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
    for block in blocks:
        yield from paragraph(block) if isinstance(block, str) else block.lines(styled)


def _csv(rows: Rows) -> str:
    import csv

    keys = rows.keys or list(rows.records[0] if rows.records else ())
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_cell(record[key]) for key in keys] for record in rows.records)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        # A spreadsheet would run such text as a formula.
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    if isinstance(value, list):
        return _cell("; ".join(value))
    return str(value).lower() if isinstance(value, bool) else value
