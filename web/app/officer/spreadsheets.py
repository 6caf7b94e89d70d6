"""Tables as workbooks. Unlike a CSV, one keeps its accents in any Excel, and text stays text."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from flask import abort, send_file
from werkzeug import Response
from xlsxwriter import Workbook

from ledger.usecases.questions.finding import ShowMembers
from ledger.usecases.questions.lists import ShowList
from ledger.usecases.questions.season import ShowHistory, ShowSeason
from ledger.usecases.questions.standings import ShowStandings
from ledger.usecases.questions.tournaments import ListTournaments, Which
from ledger.usecases.questions.tracing import ShowLog
from ledger.wording.games import game_fields
from ledger.wording.lists import LIST_KEYS
from projections.values.calendar import Day, Month
from web.app import forms
from web.app.desk import ask, chosen_list
from web.app.officer.places import games

SheetRows = Iterable[Mapping[str, Any]]
ROWS_IN_A_SHEET = 1_048_575  # under its headings
_OUR_OWN = ("player", "key", "turns", "tie_breaks", "record", "is_erased")


def download(name: str, data: bytes) -> Response:
    return send_file(
        io.BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name
    )


def chosen_rating_list() -> ShowList:
    return ShowList(forms.month(), group=forms.given("group"), under=forms.number("under"))


def _fields(row: Any) -> dict[str, Any]:
    return {key: value for key, value in row._asdict().items() if key not in _OUR_OWN}


def _history() -> SheetRows:
    for month, names, ratings in ask(ShowHistory(), chosen_list()).lists:
        for name, rating in zip(names, ratings, strict=True):
            yield {"month": month, "name": name, "rating": rating}


def _standings() -> SheetRows:
    for row in ask(ShowStandings(Which.keyed(forms.text("tournament")))).rows:
        yield _fields(row) | {key: value.total for key, value in row.tie_breaks.items()}


def _list() -> SheetRows:
    for row in ask(chosen_rating_list(), chosen_list()).rows:
        yield {key: getattr(row, key) for key in LIST_KEYS}


TABLES: dict[str, Callable[[], SheetRows]] = {
    "list": _list,
    "history": _history,
    "standings": _standings,
    "games": lambda: map(game_fields, ask(games.search()).games),
    "members": lambda: (_fields(m) | m.record._asdict() for m in ask(ShowMembers()).members),
    "season": lambda: map(_fields, ask(ShowSeason(), chosen_list()).players),
    "tournaments": lambda: map(_fields, ask(ListTournaments()).tournaments),
    "log": lambda: (_fields(e.stamp) | {"what": e.summary} for e in ask(ShowLog()).entries),
}


def workbook(table: str) -> bytes:
    rows, file = iter((TABLES.get(table) or abort(404))()), io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, {"constant_memory": True, **as_text}) as book:
        first = next(rows, {})
        for number, row in enumerate(chain([first], rows)):
            if not number % ROWS_IN_A_SHEET:
                sheet = book.add_worksheet()
                sheet.freeze_panes(1, 0)
                sheet.set_column(0, len(first), 16)
                sheet.write_row(0, 0, list(first), book.add_format({"bold": True}))
            for column, value in enumerate(map(_cell, row.values())):
                # Even so, `write` would take "{=…}" for a formula.
                write = sheet.write_string if isinstance(value, str) else sheet.write
                write(number % ROWS_IN_A_SHEET + 1, column, value)
    return file.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, Day | Month | str):
        return str(value)
    return "; ".join(value) if isinstance(value, Sequence) else value
