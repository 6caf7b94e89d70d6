"""Finding the header of a table, and taking the columns that it names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ledger.intake.rows import Cells, Options, Rows, distinct
from ledger.intake.tables.headings import FORENAME, Layout, is_surname
from projections.values.arrays import Ints, Mask
from projections.values.names import label_key
from projections.values.phrases import quoted
from projections.values.problems import files as problems

HEADER_WITHIN = 100  # rows
MOST_COLUMNS = 500  # whose headings are looked at


class Body(NamedTuple):
    line: Ints
    columns: dict[int, Cells]  # by place
    overlong: Mask  # rows with a cell beyond the header's last


class Grid(ABC):
    """Rows of cells: a sheet, or a text split at one separator."""

    description: str
    sheet = ""
    head: list[tuple[int, list[str]]]  # the first rows that aren't empty, with their lines

    @abstractmethod
    def body(self, after_line: int, places: set[int], width: int) -> Body: ...


def body_of(lines: Ints, rows: Sequence[Sequence[Any]], places: set[int], width: int) -> Body:
    def column(place: int) -> Cells:
        values, codes = distinct([row[place] if place < len(row) else "" for row in rows])
        return Cells(list(map(cell_text, values)), codes)

    overlong = [len(row) > width and bool("".join(row[width:]).strip()) for row in rows]
    return Body(lines, {place: column(place) for place in places}, np.array(overlong, bool))


def cell_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


class Header(NamedTuple):
    grid: Grid
    line: int  # 0 if there is none
    cells: list[str]
    places: dict[str, list[int]]  # the best columns for each role
    missing: list[str]
    by_words: bool  # player 1 was found by its heading, and not named by the officer

    @property
    def merit(self) -> tuple[bool, int, int]:
        return not self.missing, len(self.places), len(self.cells)


def best_header(grids: Iterable[Grid], layout: Layout, options: Options) -> Header | None:
    """The first row that names all that is needed, else the one that comes nearest."""
    chosen = _chosen(layout, options)
    candidates = []
    for grid in grids:
        for line, cells in grid.head:
            if options.no_header:
                line, cells = 0, [""] * max(len(row) for _, row in grid.head)
            candidates.append(_as_header(grid, line, cells, layout, chosen))
            if options.no_header or not candidates[-1].missing:
                break
    return max(candidates, key=lambda header: header.merit, default=None)


def _chosen(layout: Layout, options: Options) -> dict[str, str]:
    chosen = {}
    for text in options.columns:
        role, _, column = (part.strip() for part in text.partition("="))
        if role.lower() not in layout.roles or not column:
            raise problems.UnknownRole(roles=layout.roles, field="columns")
        chosen[role.lower()] = column
    if options.no_header and not chosen:
        return {role: str(number) for number, role in enumerate(layout.without_header, 1)}
    return chosen


def _as_header(
    grid: Grid, line: int, cells: list[str], layout: Layout, chosen: dict[str, str]
) -> Header:
    places: dict[str, list[int]] = {}
    for role, column in chosen.items():
        found = [at for at, cell in enumerate(cells) if label_key(cell) == label_key(column)]
        if found := found or [at for at in range(len(cells)) if str(at + 1) == column]:
            places[role] = found
    absent = [role for role in chosen if role not in places]
    taken = {at for found in places.values() for at in found}
    best: dict[str, int] = {}
    for at, cell in enumerate(cells[:MOST_COLUMNS]):
        for role, merit in layout.claims(cell).items() if cell and at not in taken else ():
            if role not in chosen and merit >= best.get(role, 0):
                places[role] = [*places[role], at] if merit == best.get(role) else [at]
                best[role] = merit
    forenames = {role: places.pop(role) for role in list(places) if role.endswith(FORENAME)}
    for role, found in forenames.items():
        places.setdefault(role.removesuffix(FORENAME), found)
    missing = layout.settle(places)
    if places.get("winner") == places.get("player1") and "winner" + FORENAME in forenames:
        forenames["player1" + FORENAME] = forenames["winner" + FORENAME]
    for role, found in forenames.items():
        if any(is_surname(cells[at]) for at in places.get(role.removesuffix(FORENAME), ())):
            places[role] = found
    return Header(
        grid, line, cells, places, list(dict.fromkeys(absent + missing)), "player1" not in chosen
    )


def rows_under(header: Header | None, layout: Layout) -> Rows:
    if header is None:
        raise problems.EmptyFile
    _check_settled(header, layout)
    places = {role: found[0] for role, found in header.places.items()}
    body = header.grid.body(header.line, set(places.values()), len(header.cells))
    headings = {role: header.cells[at].strip() for role, at in places.items()}

    # Empty rows, and the header again where two files were joined, are no rows at all.
    empty = np.ones(len(body.line), bool)
    for at, (texts, codes) in body.columns.items():
        if empty.any():
            filler = ("", header.cells[at].strip().lower())
            empty &= np.array([text.strip().lower() in filler for text in texts], bool)[codes]
    if empty.any() or body.overlong.any():
        kept: Mask | slice = ~empty & ~body.overlong
    else:
        kept = slice(None)
    columns = {
        role: Cells(list(map(_unguarded, body.columns[at].texts)), body.columns[at].codes[kept])
        for role, at in places.items()
    }
    for role in [role for role in columns if role + FORENAME in columns]:
        columns[role] = _joined(columns.pop(role + FORENAME), columns[role])
    fault = problems.FaultyRow(fault="too many cells")
    roles = ", ".join(f"{role} = {_column(header, at)}" for role, at in places.items())
    where = f"the header on line {header.line}" if header.line else "no header"
    return Rows(
        body.line[kept],
        columns,
        notes=[f"Read as {header.grid.description}, with {where}.", f"Columns: {roles}."],
        bad=[(line, fault) for line in body.line[body.overlong].tolist()],
        header=_first_row(header),
        headings=headings,
        winner_first="winner" in places and places["winner"] == places["player1"],
        sheet=header.grid.sheet,
        second_side_first=header.by_words and places.get("player2", 0) < places.get("player1", 0),
    )


def _joined(forename: Cells, surname: Cells) -> Cells:
    count = len(surname.texts)
    pairs, codes = np.unique(
        forename.codes.astype(int) * count + surname.codes, return_inverse=True
    )
    texts = [f"{forename.texts[n // count]} {surname.texts[n % count]}" for n in pairs.tolist()]
    return Cells(texts, codes)


def _unguarded(text: str) -> str:
    """Without the apostrophe that keeps text from being a formula, in our own CSV too."""
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _column(header: Header, at: int) -> str:
    return quoted(header.cells[at].strip(), 30) if header.cells[at].strip() else f"column {at + 1}"


def _first_row(header: Header) -> problems.FirstRow:
    return problems.FirstRow(*((header.line, header.cells) if header.line else header.grid.head[0]))


def _check_settled(header: Header, layout: Layout) -> None:
    first = _first_row(header)
    if header.missing:
        may_have_none = header.line and len(header.places) < 2
        order = layout.without_header if may_have_none else ()
        raise problems.ColumnsMissing(
            roles=header.missing, header=first, order_without_header=order, field="columns"
        )
    for role, places in header.places.items():
        if len(places) > 1:
            whole = role.removesuffix(FORENAME)
            raise problems.WhichColumn(role=whole, header=first, places=places, field="columns")
