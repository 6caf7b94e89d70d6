"""A date that is written once, above all of an evening's rows."""

from typing import NamedTuple

import numpy as np

from ledger.intake.rows import Cells, Options
from ledger.intake.tables.grid import Body
from ledger.intake.tables.header import Header
from ledger.parsing import dates
from projections.values.arrays import Mask, latest_true


class Dated(NamedTuple):
    dates: Cells
    only_a_date: Mask  # rows that head an evening, and are no games


def dated(header: Header, body: Body, empty: Mask, options: Options) -> Dated | None:
    """Every row's date, if the table is laid out so."""
    if "date" not in header.places:
        return _from_rows_of_their_own(header, body, options)
    at = header.places["date"][0]
    column = body.columns[at]
    if options.date or all(map(str.strip, column.texts)):
        return None
    filled = column.where(str.strip)
    written, gaps = filled & ~empty, ~filled & ~empty
    if not written.any() or not gaps[written.argmax() :].any():
        return None
    days = [dates.split_time(text)[0] for text in column.texts]
    if len({days[code] for code in column.codes[written].tolist()}) < written.sum():
        return None  # Where dates are repeated, a gap is an oversight.
    # An evening's first game lends the others its day, but not its time.
    above = _carried_down(Cells(days, column.codes), written, "")
    return Dated(column.replaced(gaps, above), _alone(header, body, at) & column.where(_is_date))


def _from_rows_of_their_own(header: Header, body: Body, options: Options) -> Dated | None:
    """With no column for dates, each may stand in the first, or alone above the header."""
    at = min(body.columns)
    alone = _alone(header, body, at)
    column = body.columns[at]
    dated_codes = [c for c in np.unique(column.codes[alone]).tolist() if _is_date(column.texts[c])]
    heads = alone & np.isin(column.codes, dated_codes)
    titles = (" ".join(cells) for line, cells in header.grid.head if line < header.line)
    title = next((text for text in reversed(list(titles)) if _is_date(text)), "")
    # A title alone may be the day of printing, so the officer's date outranks it.
    if heads.any() or (title and not options.date):
        return Dated(_carried_down(column, heads, title), heads)
    return None


def _carried_down(column: Cells, written: Mask, before_any: str) -> Cells:
    source = latest_true(written)
    codes = np.where(written[source], column.codes[source], len(column.texts))
    return Cells([*column.texts, before_any], codes)


def _alone(header: Header, body: Body, at: int) -> Mask:
    """The rows that have nothing under any other role."""
    alone = np.ones(len(body.line), bool)
    for other in {found[0] for found in header.places.values()} - {at}:
        alone &= ~body.columns[other].where(str.strip)
    return alone


def _is_date(text: str) -> bool:
    """A number by itself is likelier a total."""
    return not text.strip().isdigit() and any(dates.readings(text))
