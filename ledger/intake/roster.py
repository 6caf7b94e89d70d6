"""Members' records from a table."""

import string
from collections.abc import Iterator
from typing import NamedTuple

from ledger.decisions.giving import GivenRating
from ledger.decisions.people.identities import Identities, may_be_one
from ledger.decisions.people.records import Amendment, Clerk
from ledger.intake import rating_list, readers
from ledger.intake.files import File, placed
from ledger.intake.rows import Options, Rows
from ledger.intake.tables.roster_headings import ROSTER
from ledger.parsing import records, texts
from projections.queries import lookup
from projections.ratings import Ratings
from projections.state.club import Club
from projections.values.calendar import Day
from projections.values.problems import Problem
from projections.values.problems import files as problems
from projections.values.problems.members import IdOfAnother, RowsDisagree


class Roster(NamedTuple):
    clerk: Clerk
    rows: int
    ratings: list[GivenRating]
    remarks: list[str]
    passed_over: list[str]  # headings


class _Row(NamedTuple):
    line: int
    name: str
    amendment: Amendment
    rating: GivenRating | None


def read(ratings: Ratings, file: File, options: Options, only_known: bool) -> Roster:
    """An empty cell changes nothing. With `only_known`, a row of anyone else is passed over."""
    club = ratings.club
    with placed(file.name):
        table = readers.read(file, options, ROSTER)[0]
    bad = list(table.bad)
    rows = list(_rows(ratings, table, options.today, bad))
    leading = [_leading_id(club, row) for row in rows]
    claims = [(row.name, id) for row, id in zip(rows, leading, strict=True) if id]
    identities = Identities(club, claims, (row.name for row in rows))
    clerk, given = Clerk(club), []
    seen: dict[int | str, _Row] = {}
    for row, id in zip(rows, leading, strict=True):
        try:
            name = identities.meant[row.name, id] if id else row.name
            if isinstance(name, Problem):
                raise name
            _check_same_person(club, row, name, id)
            if only_known and not lookup.knows(club, name):
                continue
            _check_agreement(seen.setdefault(club.players.identity(name), row), row)
            clerk.amend(clerk.registrar.id_of(name), name, row.amendment)
            if row.rating:
                given.append(row.rating._replace(name=name))
        except Problem as problem:
            bad.append((row.line, problem))
    rating_list.refuse_bad_rows(file, bad, of="members")
    if not rows:
        raise problems.InFile(file=file.name, problem=problems.NoMembers(), field="file")
    return Roster(clerk, len(rows), given, identities.remarks, table.passed_over)


def _leading_id(club: Club, row: _Row) -> str:
    """The one that says who a row is: a known one if it has any."""
    known = club.players.records.holders
    return max(row.amendment.ids, key=known.__contains__, default="")


def _check_same_person(club: Club, row: _Row, name: str, id: str) -> None:
    """A brother's number by mistake shares the surname, but not the year of birth."""
    if name != row.name and id in (holders := club.players.records.holders):
        years = {row.amendment.born, club.players.records.of(holders[id]).born} - {None}
        if len(years) > 1 and not may_be_one(row.name, name):
            raise IdOfAnother(id=id, name=row.name, holder=name, is_member=False)


def _check_agreement(first: _Row, row: _Row) -> None:
    """A member may have a row for each group, but two years of birth are two people."""
    facts = [
        (r.amendment.born, r.amendment.guest, r.rating and r.rating.rating) for r in (first, row)
    ]
    if any(None not in both and both[0] != both[1] for both in zip(*facts, strict=True)):
        raise RowsDisagree(name=row.name, other_line=first.line)


def _rows(
    ratings: Ratings, table: Rows, today: Day, bad: list[tuple[int, Problem]]
) -> Iterator[_Row]:
    for line, written in table.one_by_one():
        cells = {role: cell for role, cell in written.items() if not rating_list.is_unsaid(cell)}
        if cells and not "".join(cells.values()).strip(string.punctuation):  # A ruled line.
            continue
        cells.setdefault("player", "")
        try:
            name, amendment = texts.player_name(cells["player"]), _amendment(cells, today)
            yield _Row(line, name, amendment, rating_list.of_row(ratings, cells, today))
        except Problem as problem:
            bad.append((line, problem))


def _amendment(cells: dict[str, str], today: Day) -> Amendment:
    ids = records.parts(cells.get("id", ""))
    for role, cell in cells.items():
        if role.startswith("id ") and (number := records.id_number(cell)):
            ids.append(cell if ":" in cell else f"{role.removeprefix('id ')}:{number}")
    return Amendment(
        ids=[records.parse_id(id) for id in ids if records.id_number(id)],
        born=records.parse_born(cells["born"], today) if "born" in cells else None,
        groups=[texts.label(group, "group") for group in records.parts(cells.get("group", ""))],
        guest=records.parse_yes(cells["guest"]) if "guest" in cells else None,
        shown_as=texts.label(cells.get("shown_as", ""), "short name") or None,
    )
