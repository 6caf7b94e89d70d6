"""What each page says. All are drawn from one replay."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from cli import records
from projections.queries import explanation, lists, profile, published
from projections.replay.history import or_none
from projections.state.club import Club
from projections.values.arrays import stable_order
from projections.values.calendar import MONTH_NAMES, month_of, month_text, month_words
from projections.values.phrases import RESULT_WORDS, counted, figure, fixed, listed
from projections.values.refusal import Refusal
from web.pages import charts
from web.site.corrections import corrections
from web.site.names import page_name, shortened

TREND_MONTHS = 12
RECENT_GAMES = 10


class Site:
    def __init__(self, club: Club, short_names: bool) -> None:
        if club.current_month is None:
            raise Refusal("There is nothing to publish yet. `ratings add` or `import` some games.")
        self._players: list[int] = np.flatnonzero(club.present).tolist()
        if short_names:
            club = Club(club.entries)
            club.players.names = shortened(club.players.names, self._players)
        self._club, self._month = club, club.current_month or 0
        last = max(self._month, club.closed or 0)
        self._history = history = club.history(last, traced=True)
        self._months = range(min([history.play.first, *club.closes]), last + 1)
        self._lists = np.stack([history.list_of(month) for month in self._months])
        self._published = self._lists.copy()
        for found in published.differences(club, club.closes):
            self._published[found.month - self._months.start, found.players] = found.published
        self._current = lists.of_month(club, self._month)
        self._ranks = {row.player: row.rank for row in self._current.rows}

        games = club.games
        index = np.flatnonzero(games.happened)
        index = index[stable_order(games.date[index])]
        months, starts = np.unique(month_of(games.date[index]), return_index=True)
        self._results = dict(zip(months.tolist(), np.split(index, starts[1:]), strict=False))

        self._page_of = {player: page_name(player, club.names[player]) for player in self._players}
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters |= {
            "ym": month_text,
            "month": month_words,
            "figure": figure,
            "fixed": fixed,
        }
        self._templates.filters |= {
            "counted": counted,
            "listed": listed,
            "score": records.result_text,
        }
        self._templates.globals |= {
            "club": club.opened.club,
            "names": club.players.names,
            "page_of": self._page_of,
            "page_by_name": {club.names[player]: page for player, page in self._page_of.items()},
            "MONTH_NAMES": MONTH_NAMES,
            "RESULT_WORDS": RESULT_WORDS,
        }

    def files(self) -> dict[str, Callable[[], str]]:
        """Each file's path, and how to make it."""
        pages: dict[str, tuple[str, Callable[[], dict[str, Any]]]] = {
            "index.html": ("current", self._front),
            "rules.html": ("rules", self._rules),
            "corrections.html": ("corrections", self._corrections),
            "lists/index.html": ("months", lambda: {"section": "lists", "months": self._months}),
            "results/index.html": (
                "months",
                lambda: {"section": "results", "months": self._results},
            ),
            "players/index.html": ("players", self._everyone),
        }
        for month in self._months:
            pages[f"lists/{month_text(month)}.html"] = "earlier", partial(self._list, month)
        played = [None, *self._results, None]
        for around in zip(played, played[1:], played[2:], strict=False):
            pages[f"results/{month_text(around[1] or 0)}.html"] = (
                "results",
                partial(self._games, *around),
            )
        for player, page in self._page_of.items():
            pages[f"players/{page}"] = "player", partial(self._player, player)
        assets = files(__package__) / "templates"
        return {
            **{
                name: partial((assets / name).read_text, "utf-8")
                for name in ("site.css", "site.js")
            },
            **{path: partial(self._render, path, *page) for path, page in pages.items()},
        }

    def _render(self, path: str, template: str, facts: Callable[[], dict[str, Any]]) -> str:
        root = "../" * path.count("/")
        return self._templates.get_template(f"{template}.html").render(facts(), root=root)

    def _series(self, table: Any, player: int) -> list[int | None]:
        return list(map(or_none, table[: self._month - self._months.start + 1, player].tolist()))

    def _list(self, month: int) -> dict[str, Any]:
        row = month - self._months.start
        differing = np.flatnonzero(self._published[row] != self._lists[row]).tolist()
        was = {player: or_none(self._published[row, player]) for player in differing}
        rows = (self._current if month == self._month else lists.of_month(self._club, month)).rows
        return {
            "month": month,
            "rows": rows,
            "was": was,
            "dropped": [player for player in was if or_none(self._lists[row, player]) is None],
            "closed": self._club.is_closed(month),
            "close": self._club.closes[month][0] if month in self._club.closes else None,
            "previous": month - 1 if month - 1 in self._months else None,
            "next": month + 1 if month + 1 in self._months else None,
        }

    def _front(self) -> dict[str, Any]:
        rows = self._current.rows
        risers, fallers, new = lists.movers(rows, most=3)
        active = lists.of_month(self._club, self._month, lists.Choice(active=6, everyone=True))
        waiting = [
            r
            for r in active.rows
            if r.rating is None and r.progress < active.needed and not r.retired
        ]
        return self._list(self._month) | {
            "trends": {
                r.player: charts.trend(self._series(self._lists, r.player)[-TREND_MONTHS:])
                for r in rows
            },
            "risers": risers,
            "fallers": fallers,
            "new": new,
            "waiting": sorted(waiting, key=lambda row: -row.progress),
            "needed": active.needed,
        }

    def _everyone(self) -> dict[str, Any]:
        ratings = self._history.list_of(self._month)
        players = sorted(self._players, key=self._club.alphabetical.item)
        return {"players": [(player, or_none(ratings[player])) for player in players]}

    def _player(self, player: int) -> dict[str, Any]:
        club, standing = self._club, self._history.standing(self._month)
        corrected, was = (self._series(table, player) for table in (self._lists, self._published))
        index = profile.games_of(club, player)[0]
        return {
            "name": club.names[player],
            "month": self._month,
            "closed": club.is_closed(self._month),
            "found": explanation.explain(club, player, self._month),
            "published": was[-1],
            "rank": self._ranks.get(player),
            "ranked": len(self._ranks),
            "provisional": standing.provisional[player],
            "tally": profile.tally(club, player),
            "chart": charts.history(self._months.start, corrected, was),
            "records": profile.records(club, player),
            "games": records.games(club, index[: -RECENT_GAMES - 1 : -1]),
        }

    def _games(self, previous: int | None, month: Any, following: int | None) -> dict[str, Any]:
        games = records.games(self._club, self._results[month])
        return {"month": month, "games": games, "previous": previous, "next": following}

    def _corrections(self) -> dict[str, Any]:
        differing = (self._published != self._lists).sum(axis=1).tolist()
        return {
            "corrections": corrections(self._club),
            "differing": [pair for pair in zip(self._months, differing, strict=True) if pair[1]],
        }

    def _rules(self) -> dict[str, Any]:
        club = self._club
        rules = club.rulebook.of(self._month)
        return {
            "system": club.system,
            "sentences": club.system.describe(rules),
            "values": vars(rules),
            "changes": club.rulebook.changes(),
        }
