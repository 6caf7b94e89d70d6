"""The members' pages: which there are, and the reports that each renders."""

import re
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from operator import attrgetter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger.usecases.questions.lists import RatingList, ShowList
from ledger.usecases.questions.members import Explain, ShowPlayer
from ledger.usecases.questions.rules import ShowRules
from ledger.usecases.questions.season import ShowSeason
from ledger.usecases.questions.site import (
    Held,
    Outline,
    ShowCorrections,
    ShowGames,
    ShowHeld,
    ShowOutline,
)
from ledger.usecases.questions.standings import Row
from ledger.usecases.view import View
from ledger.wording import boards, games, tournaments
from ledger.wording import lists as wording
from projections.values.calendar import MONTH_NAMES, Month
from projections.values.games import PlayerId, Result
from projections.values.names import unaccented
from projections.values.phrases import counted, figure, fixed, listed, signed
from web.pages import charts

RECENT_GAMES = 10
MOST_MOVERS = 3
MOST_CELLS = 20_000  # of a crosstable
WAITING_MONTHS = 6  # since a newcomer last played

_OF_TOURNAMENTS = ("span", "tie_break", "tie_break_key", "TIE_BREAKS", "RECORDS", "crosstable_key")

Facts = dict[str, Any]


def page_name(player: int, name: str) -> str:
    """The id keeps it unique, and off the names that Windows reserves."""
    return f"{_slug(name) or 'player'}-{player + 1}.html"


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", unaccented(name).lower()))[:40].strip("-")


def files_of(view: View, is_private: bool) -> dict[str, Callable[[], str]]:
    """Each file's path, and how to make it. Every list but the first has a folder of its own."""
    views = view.on_each_list()
    outlines = [each.ask(ShowOutline()) for each in views]
    folders = {each.name: f"{_slug(each.name) or 'list'}-{each.number}/" for each in outlines}
    folders[outlines[0].name] = ""
    assets = files(__package__) / "templates"
    made = {name: partial((assets / name).read_text, "utf-8") for name in ("site.css", "site.js")}
    for each, outline in zip(views, outlines, strict=True):
        made |= Pages(each, outline, folders, is_private).files()
    return dict(made)


class Pages:
    """Of one list."""

    def __init__(
        self, view: View, outline: Outline, folders: dict[str, str], is_private: bool
    ) -> None:
        self._ask, self._outline, self._folder = view.ask, outline, folders[outline.name]
        self._page_of = {who: page_name(who, outline.names[who]) for who, *_ in outline.players}
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters |= {
            "month": Month,
            "figure": figure,
            "fixed": fixed,
            "counted": counted,
            "listed": listed,
            "score": games.scoreline,
            "points": tournaments.points,
            "signed": signed,
            "who_won": games.winner_first,
            "told": games.with_status,
        }
        self._templates.globals |= {
            "club": outline.club,
            "list_name": outline.name,
            "folders": folders,
            "is_private": is_private,
            "names": outline.names,
            "page_of": self._page_of,
            "page_by_name": {outline.names[who]: page for who, page in self._page_of.items()},
            "MONTH_NAMES": MONTH_NAMES,
            "Result": Result,
            **{name: getattr(tournaments, name) for name in _OF_TOURNAMENTS},
            "progress": boards.progress,
            "not_playing": boards.not_playing,
            "board_result": boards.scoreline,
            "games_rated": wording.games_rated,
        }

    def files(self) -> dict[str, partial[str]]:
        outline = self._outline
        months = {"lists": set(outline.list_months), "results": set(outline.results)}
        pages: dict[str, tuple[str, Callable[[], Facts]]] = {
            "index.html": ("current", self._front),
            "rules.html": ("rules", lambda: {"rules": self._ask(ShowRules(outline.month))}),
            "corrections.html": ("corrections", self._corrections),
            "players/index.html": ("players", lambda: {"players": outline.players}),
        }
        for section in months:
            facts: Callable[[], Facts] = partial(dict, section=section, months=months[section])
            pages[f"{section}/index.html"] = "months", facts
        for month in outline.list_months:
            pages[f"lists/{month}.html"] = "earlier", partial(self._earlier, month)
        played = [None, *outline.results, None]
        for at, month in enumerate(outline.results):
            results = partial(self._results, month, played[at], played[at + 2])
            pages[f"results/{month}.html"] = "results", results
        held = self._ask(ShowHeld()).tournaments
        pages["tournaments/index.html"] = (
            "tournaments",
            partial(dict, tournaments=[each.summary for each in held]),
        )
        for each in held:
            pages[f"tournaments/{each.summary.key}.html"] = "tournament", partial(_tournament, each)
        season = ShowSeason(only_of_list=True)
        pages["season.html"] = "season", lambda: {"season": self._ask(season)}
        for player, page in self._page_of.items():
            pages[f"players/{page}"] = "player", partial(self._player, player)
        return {
            self._folder + path: partial(self._render, path, *page) for path, page in pages.items()
        }

    def _render(self, path: str, template: str, facts: Callable[[], Facts]) -> str:
        root, top = ("../" * each.count("/") for each in (path, self._folder + path))
        return self._templates.get_template(f"{template}.html").render(facts(), root=root, top=top)

    def _earlier(self, month: Month) -> Facts:
        months = self._outline.list_months
        return _of_list(self._ask(ShowList(month))) | {
            "previous": month - 1 if month > months[0] else None,
            "next": month + 1 if month < months[-1] else None,
        }

    def _front(self) -> Facts:
        current = self._ask(ShowList())
        active = self._ask(ShowList(active=WAITING_MONTHS, everyone=True))
        waiting = [
            row
            for row in active.rows
            if row.rating is None
            and row.progress < active.needed
            and not (row.retired or row.guest)
        ]
        return _of_list(current) | {
            **current.movers(MOST_MOVERS)._asdict(),
            "trends": {who: charts.trend(trend) for who, _, trend in self._outline.players},
            "waiting": sorted(waiting, key=attrgetter("progress"), reverse=True),
            "needed": active.needed,
        }

    def _player(self, who: PlayerId) -> Facts:
        player = self._ask(ShowPlayer(who, RECENT_GAMES, with_published_series=True))
        published = player.published_series or player.series
        # Lists may have been published of months whose games have all been struck out since.
        corrected = [None] * (len(published.ratings) - len(player.series.ratings))
        return {
            "player": player,
            "found": self._ask(Explain(who)).derivation,
            "chart": charts.history(
                published.first, [*corrected, *player.series.ratings], published.ratings
            ),
        }

    def _results(self, month: Month, previous: Month | None, following: Month | None) -> Facts:
        found = self._ask(ShowGames(self._outline.results[month]))
        return {"month": month, "games": found.games, "previous": previous, "next": following}

    def _corrections(self) -> Facts:
        found = self._ask(ShowCorrections())
        return {"corrections": found.corrections, "differing": found.differing}


def _tournament(held: Held) -> Facts:
    found = held.standings()
    number = {row.player: at for at, row in enumerate(found.rows, 1)}
    columns = range(1, found.columns + 1)

    def cells(row: Row) -> Markup:
        """They hold nobody's text."""
        return Markup("".join(f"<td>{tournaments.cell(row.turns.get(n), number)}" for n in columns))

    fits = 0 < found.columns * len(found.rows) <= MOST_CELLS
    crosstable = [(row, cells(row)) for row in found.rows] if fits else []
    return {"found": found, "boards": held.boards(), "crosstable": crosstable}


def _of_list(shown: RatingList) -> Facts:
    close = shown.publication
    changed = close.difference.changed() if close and close.difference else []
    return {
        "month": shown.month,
        "closed": shown.is_closed,
        "rows": shown.rows,
        "close": close,
        "remarks": wording.people_since(close.people) if close else [],
        "no_list": shown.moved_in and wording.before_moving_in(shown.moved_in),
        "was": {each.player: each.published for each in changed},
        "dropped": [each.player for each in changed if each.replayed is None],
    }
