"""Finding the header of a table, and the columns that it names."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.intake.rows import Options
from ledger.intake.tables.grid import MOST_COLUMNS, Grid
from ledger.intake.tables.headings import FORENAME, Layout, is_surname
from projections.values.names import label_key
from projections.values.problems import files as problems

_OTHER_SIDES = {"score1": "score2", "score2": "score1"}


class Header(NamedTuple):
    grid: Grid
    layout: Layout
    line: int  # 0 if there is none
    cells: list[str]
    places: dict[str, list[int]]  # the best columns for each role
    missing: list[str]
    by_words: bool  # player 1 was found by its heading, and not named by the officer

    @property
    def merit(self) -> tuple[bool, int, int]:
        return not self.missing, len(self.places), len(self.cells)

    @property
    def first_row(self) -> problems.FirstRow:
        line, cells = (self.line, self.cells) if self.line else self.grid.head[0]
        return problems.FirstRow(line, cells)


def best_header(grids: Iterable[Grid], layout: Layout, options: Options) -> Header | None:
    """The first row that names all that is needed, else the one that comes nearest."""
    chosen = chosen_columns(layout, options)
    candidates = []
    for grid in grids:
        for line, cells in grid.head:
            if options.no_header:
                line, cells = 0, [""] * max(len(row) for _, row in grid.head)
            candidates.append(as_header(grid, line, cells, layout, chosen))
            if options.no_header or not candidates[-1].missing:
                break
    return max(candidates, key=lambda header: header.merit, default=None)


def chosen_columns(layout: Layout, options: Options) -> dict[str, str]:
    """The heading or number that the officer gave for each role."""
    chosen = {}
    for text in options.columns:
        role, _, column = (part.strip() for part in text.partition("="))
        if role.lower() not in layout.roles or not column:
            raise problems.UnknownRole(roles=layout.roles, field="columns")
        chosen[role.lower()] = column
    if options.no_header and not chosen:
        return {role: str(number) for number, role in enumerate(layout.without_header, 1)}
    return chosen


def as_header(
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
    other_sides = _OTHER_SIDES if is_turned_round(layout, cells, places) else {}
    for at, cell in enumerate(cells[:MOST_COLUMNS]):
        if not cell or at in taken:
            continue
        for claim, merit in layout.claims(cell).items():
            role = other_sides.get(claim, claim)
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
    missing = list(dict.fromkeys(absent + missing))
    return Header(grid, layout, line, cells, places, missing, by_words="player1" not in chosen)


def is_turned_round(layout: Layout, cells: list[str], places: dict[str, list[int]]) -> bool:
    """Whether the officer chose such as Away for player 1, whose score is then "Away score"."""
    return all(
        role in places and other in layout.claims(cells[places[role][0]])
        for role, other in (("player1", "player2"), ("player2", "player1"))
    )


def check_settled(header: Header) -> None:
    """Refuses a header that lacks a role, or has two columns for one."""
    first = header.first_row
    if header.missing:
        may_have_none = header.line and len(header.places) < 2
        order = header.layout.without_header if may_have_none else ()
        raise problems.ColumnsMissing(
            roles=header.missing, header=first, order_without_header=order, field="columns"
        )
    for role, places in header.places.items():
        if len(places) > 1:
            whole = role.removesuffix(FORENAME)
            raise problems.WhichColumn(role=whole, header=first, places=places, field="columns")
