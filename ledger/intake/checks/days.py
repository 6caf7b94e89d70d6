"""Each row's date. One order of day and month holds for all of a file."""

from functools import cache

import numpy as np

from ledger.intake.checks.faults import Verdicts
from ledger.intake.rows import Column, Options, Rows, distinct
from ledger.parsing import dates
from projections.values.arrays import Ints, Mask
from projections.values.phrases import quoted
from projections.values.refusal import Refusal


def days(rows: Rows, verdicts: Verdicts, options: Options) -> tuple[Ints, list[str]]:
    """With a note on the order, if that mattered."""
    if "date" not in rows.columns and not options.date:
        raise Refusal(
            f"No column was found for date. {rows.header} Add --column date=HEADER, or "
            "--date YYYY-MM-DD for the whole file."
        )
    cells, codes = rows.filled("date")
    texts, text_codes = distinct(list(map(dates.without_time, cells)))
    column = Column(texts, text_codes[codes])
    readings = dict(zip(texts, map(dates.readings, texts), strict=True))

    def first_row(which: Mask) -> str:
        """The first good row that has one of these texts, for a message."""
        if not (which.any() and (found := which[column.codes] & verdicts.good).any()):
            return ""
        row = int(found.argmax())
        return f"{quoted(column.text(row))} on line {rows.line[row]}"

    dmy, mdy = np.array(list(readings.values())).T
    only_dmy, only_mdy = first_row((dmy > 0) & (mdy == 0)), first_row((mdy > 0) & (dmy == 0))
    either = first_row((dmy > 0) & (mdy > 0) & (dmy != mdy))
    order, notes = _order(only_dmy, only_mdy, either, options.date_order)
    playable = cache(dates.playable)

    def parse(text: str) -> int:
        if not text and options.date:
            return options.date
        if not text:
            raise Refusal("It has no full date. Fill that in, or add --date for all such games.")
        if not any(readings[text]):
            raise dates.not_a_date(text)
        return playable(getattr(readings[text], order) or max(readings[text]))

    return verdicts.parsed(column, parse, 0), notes


def _order(only_dmy: str, only_mdy: str, either: str, given: str | None) -> tuple[str, list[str]]:
    """The first three are examples from the file, or empty."""
    if only_dmy and only_mdy:
        raise Refusal(
            f"The dates mix two orders: {only_dmy} has the day first, and {only_mdy} the month. "
            "Write them all one way."
        )
    if proof := only_dmy or only_mdy:
        order, why = "dmy" if only_dmy else "mdy", f"as {proof} shows"
    elif not either:
        return "dmy", []
    elif given:
        order, why = given, "as was set"
    else:
        raise Refusal(
            f"The date {either} could have the day or the month first. Add --date-order dmy or "
            "--date-order mdy."
        )
    return order, [f"Dates have the {'day' if order == 'dmy' else 'month'} first, {why}."]
