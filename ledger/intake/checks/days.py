"""Each row's date. One order of day and month holds for all of a file."""

from functools import cache

import numpy as np

from ledger.intake.checks.faults import Faults
from ledger.intake.rows import Cells, Options, Rows, distinct
from ledger.parsing import dates
from projections.values.arrays import Ints, Mask
from projections.values.phrases import quoted
from projections.values.problems import files as problems
from projections.values.problems.files import Cell
from projections.values.problems.spelling import NotADate


def days(rows: Rows, faults: Faults, options: Options) -> tuple[Ints, str | None, list[str]]:
    """With the order, and a note on it, if that mattered."""
    if "date" not in rows.columns and not options.date:
        raise problems.NoDates(header=rows.header, field="date")
    cells, codes = rows.filled("date")
    texts, text_codes = distinct(list(map(dates.without_time, cells)))
    column = Cells(texts, text_codes[codes])
    readings = dict(zip(texts, map(dates.readings, texts), strict=True))

    def first_row(which: Mask) -> Cell | None:
        """The first good row that has one of these texts, for a message."""
        if not (which.any() and (found := which[column.codes] & faults.good).any()):
            return None
        row = int(found.argmax())
        return Cell(int(rows.line[row]), column.text(row))

    dmy, mdy = np.array(list(readings.values())).T
    only_dmy, only_mdy = first_row((dmy > 0) & (mdy == 0)), first_row((mdy > 0) & (dmy == 0))
    either = first_row((dmy > 0) & (mdy > 0) & (dmy != mdy))
    order, notes = _order(only_dmy, only_mdy, either, options.date_order or options.club_order)
    playable = cache(dates.playable)

    def parse(text: str) -> int:
        if not text and options.date:
            return options.date
        if not text:
            raise problems.FaultyRow(fault="no date")
        if not any(readings[text]):
            raise NotADate(text=text)
        return playable(getattr(readings[text], order) or max(readings[text]), options.today)

    return faults.parsed(column, parse, 0), order if notes else None, notes


def _order(
    only_dmy: Cell | None, only_mdy: Cell | None, either: Cell | None, given: str | None
) -> tuple[str, list[str]]:
    """The first three are examples from the file."""
    if only_dmy and only_mdy:
        raise problems.MixedDateOrders(day_first=only_dmy, month_first=only_mdy)
    if proof := only_dmy or only_mdy:
        order, why = (
            "dmy" if only_dmy else "mdy",
            f"as {quoted(proof.text)} on line {proof.line} shows",
        )
    elif not either:
        return "dmy", []
    elif given:
        order, why = given, "as was set"
    else:
        raise problems.WhichDateOrder(example=either, field="date_order")
    return order, [f"Dates have the {'day' if order == 'dmy' else 'month'} first, {why}."]
