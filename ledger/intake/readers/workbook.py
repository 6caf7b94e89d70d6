"""XLSX and ODS, through calamine."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

from ledger.intake.readers import workbook_size
from ledger.intake.rows import Options, Rows
from ledger.intake.tables import header as table
from ledger.intake.tables.headings import Layout
from projections.values.names import label_key
from projections.values.phrases import quoted
from projections.values.problems import files as problems


def read(data: bytes, options: Options, layout: Layout) -> list[Rows]:
    with _explained():
        if data.startswith(b"PK"):
            workbook_size.check(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        by_key = {label_key(name): name for name in book.sheet_names}
        if unknown := [name for name in options.sheets if label_key(name) not in by_key]:
            raise problems.UnknownSheet(name=unknown[0], known=book.sheet_names, field="sheets")
        names = [by_key[label_key(name)] for name in options.sheets] or book.sheet_names
        sheets = [_Sheet(book, name) for name in names]
    headers = [table.best_header([sheet], layout, options) for sheet in sheets]
    if not options.sheets:
        found = sorted(filter(None, headers), key=lambda header: header.merit, reverse=True)
        usable = [header.grid.sheet for header in found if not header.missing]
        if len(usable) > 1:
            raise problems.WhichSheet(names=usable, field="sheets")
        headers = [found[0] if found else None]
    return [table.rows_under(header, layout) for header in headers]


class _Sheet(table.Grid):
    def __init__(self, book: CalamineWorkbook, name: str) -> None:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
        self.sheet, self.description, self._rows = name, f"the sheet {quoted(name)}", rows
        filled = (row for row in enumerate(rows, 1) if any(cell != "" for cell in row[1]))
        first = islice(filled, table.HEADER_WITHIN)
        self.head = [(line, list(map(table.cell_text, row))) for line, row in first]

    def body(self, after_line: int, places: set[int], width: int) -> table.Body:
        lines = np.arange(after_line, len(self._rows)) + 1
        return table.body_of(lines, self._rows[after_line:], places, width)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        unreadable = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError)
        unsupported = (RuntimeError, ValueError, OverflowError)
        # A panic in calamine's Rust is a BaseException, of a class that can't be imported.
        if isinstance(error, unreadable + unsupported) or type(error).__name__ == "PanicException":
            raise problems.UnreadableWorkbook from None
        raise
