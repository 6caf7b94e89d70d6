"""The rows of the long tables. A site has one for each game several times over, which is too many
for a template to make quickly. Every text of a user's is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import starmap
from typing import NamedTuple

from markupsafe import Markup, escape

from ledger.usecases.questions.lists import Placing
from ledger.usecases.questions.members import Explanation, WorkedGame
from ledger.usecases.questions.site.outline import Outline
from ledger.usecases.questions.site.record import PublishedRow
from ledger.usecases.questions.tournaments import Summary
from ledger.wording import games, players
from projections.values.calendar import Day, Month
from projections.values.games import GameRow, Result
from projections.values.phrases import counted, or_unrated
from web.pages import addresses
from web.pages.charts import Chart

_COUNTS = (False, False)
_TREND = (
    '<td class="trend"><svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">'
    '<path d="{}"/></svg>'
)
_HEADING = '<tbody><tr class="heading"><th class="text" colspan="4" scope="rowgroup">{}</th></tr>\n'
_WON = {Result.WIN: (" won", ""), Result.DRAW: ("", ""), Result.LOSS: ("", " won")}
_WORDS = {result: result.word for result in Result}


@cache
def escaped(text: str) -> str:
    return str(escape(text))


@lru_cache(4096)
def _change(points: int | None) -> str:
    if points is None:
        return '<span class="tag">new</span>'
    if not points:
        return '<span class="quiet">0</span>'
    kind, mark = ("up", "▲ +") if points > 0 else ("down", "▼ −")
    return f'<span class="{kind}">{mark}{abs(points)}</span>'


def change(points: int | None) -> Markup:
    """In a rating. None is that of a newcomer to a list."""
    return Markup(_change(points))


class Section(NamedTuple):
    """A tournament's games of one month, or a day's other games."""

    tournament: Summary | None
    day: Day  # the first
    games: int
    parts: list[tuple[str, list[GameRow]]]  # each with its heading


class _Links(dict[str, str]):
    def __missing__(self, name: str) -> str:
        """Someone with only void games has no page."""
        return escaped(name)


class Rows:
    """For pages one folder down, as players' and months' are."""

    def __init__(self, outline: Outline) -> None:
        self._not_for, self._waiting_from = outline.not_for, (outline.month + 1).first_day
        self._merged = outline.merged
        self._by_id = list(map(escaped, outline.names))
        for who, *_ in outline.players:
            self._by_id[who] = f'<a href="../{addresses.of_player(who)}">{self._by_id[who]}</a>'
        self._links = _Links((outline.names[who], self._by_id[who]) for who, *_ in outline.players)

    def placings(
        self,
        rows: Iterable[Placing],
        was: Mapping[int, int | None],
        trends: Mapping[int, str] | None = None,
        heading_for: Mapping[int, int | None] | None = None,
    ) -> Markup:
        """`was` is what was published, where that differs. With `trends`, it is the front page."""

        def row(each: Placing) -> str:
            who = each.player
            name, rating, ahead = self._by_id[who], f"<b>{each.rating}</b>", ""
            if each.provisional:
                name += '<abbr title="Provisional"> *</abbr>'
            if trends is not None:
                name = name.replace('href="../', 'href="', 1) + _TREND.format(trends[who])
            if who in was:
                rating += f' <span class="was">published as {or_unrated(was[who])}</span>'
            if heading_for:
                ahead = f'<td class="screen extra quiet">{or_unrated(heading_for[who])}'
            return (
                f'<tr><td class="quiet">{each.rank}<td class="text">{name}<td>{rating}'
                f'<td>{_change(each.change)}{ahead}<td class="quiet extra">{each.games}\n'
            )

        return Markup("".join(map(row, rows)))

    def as_published(self, rows: Iterable[PublishedRow], with_now: bool) -> Markup:
        def row(rank: int, who: int, rating: int, now: int | None) -> str:
            cells = (
                f'<td class="quiet">{rank}<td class="text">{self._by_id[who]}<td><b>{rating}</b>'
            )
            if with_now and who in self._merged:
                cells += f'<td class="quiet wraps">joined with {self._by_id[self._merged[who]]}'
            elif with_now:
                cells += f'<td class="quiet wraps">{or_unrated(now) if now != rating else ""}'
            return f"<tr>{cells}\n"

        return Markup("".join(starmap(row, rows)))

    def opponents(self, met: Iterable[tuple[int, int, int, int]]) -> Markup:
        rows = (
            f'<tr><td class="text">{self._by_id[who]}<td>{won}<td>{drawn}<td>{lost}\n'
            for who, won, drawn, lost in met
        )
        return Markup("".join(rows))

    def games(self, rows: Iterable[GameRow]) -> Markup:
        return Markup("".join(self._game(game, in_full=True) for game in rows))

    def sections(self, sections: Iterable[Section], is_open: bool) -> Markup:
        """Of a month's results."""
        parts = []
        for number, (held, day, count, rounds) in enumerate(sections, 1):
            about, link = counted(count, "game"), ""
            if held:
                about += f" from {day.words}"
                address = f"../tournaments/{held.key}.html"
                link = f'<p><a href="{address}">Standings and crosstable</a></p>'
            parts.append(
                f'<details class="section" id="part-{number}"{" open" if is_open else ""}>\n'
                f"<summary><h2>{escaped(held.name) if held else day.words}</h2> "
                f'<span class="small">{about}</span></summary>{link}\n'
                '<table class="games" data-search>\n'
            )
            for heading, theirs in rounds:
                parts.append(_HEADING.format(escaped(heading)) if heading else "<tbody>\n")
                parts += [self._game(game, in_full=False) for game in theirs]
            parts.append("</table></details>\n")
        return Markup("".join(parts))

    def _game(self, game: GameRow, in_full: bool) -> str:
        """`in_full` is with the date and occasion, which a page of results has as headings."""
        not_for = self._not_for.get(game.id, _COUNTS)
        about = f"game&nbsp;{game.id}"
        if in_full:
            occasion = games.occasion(game)
            about = f"{game.date.words} · {occasion and escaped(occasion) + ' · '}{about}"
        if note := players.not_counted(game, not_for, game.date >= self._waiting_from):
            about += f' <span class="tag">{escaped(note)}</span>'
        first, second = _WON[game.result]
        anchor = "" if in_full else f' id="game-{game.id}"'
        return (
            f'<tr{anchor}><td class="side{first}">{self._links[game.player1]}'
            f'<td class="score">{games.scoreline(game)}'
            f'<td class="text side{second}">{self._links[game.player2]}'
            f'<td class="text small about">{about}\n'
        )


def by_month(chart: Chart) -> Markup:
    """Newest first. What was published is given where it differs."""

    cells = list(map(or_unrated, chart.corrected))
    if chart.published_line:
        cells = [
            f"{cell}<td>{or_unrated(published) if published != now else ''}"
            for cell, now, published in zip(cells, chart.corrected, chart.published, strict=True)
        ]
    months = zip(_months_from(chart.first_month, len(cells)), cells, strict=True)
    rows = [f'<tr><td class="text">{month}<td>{cell}\n' for month, cell in months]
    return Markup("".join(reversed(rows)))


@lru_cache(64)
def _months_from(first: Month, count: int) -> list[str]:
    return [month.words for month in first.through(first + (count - 1))]


def working(found: Explanation, worked: Sequence[WorkedGame], keys: Sequence[str]) -> Markup:
    """Newest first, with the figures that have these keys."""
    formats = [(c.key, f"{c.sign}z.{c.places}f") for c in found.columns if c.key in keys]

    def row(game: WorkedGame) -> str:
        figures = game.figures
        cells = ("–" if (v := figures[key]) is None else format(v, how) for key, how in formats)
        return (
            f'<tr><th class="text pinned" scope="row">{escaped(game.opponent)}'
            f'<td class="text">{_WORDS[game.result]}<td>{"<td>".join(cells)}'
            f'<td class="quiet">{game.date}<td class="quiet">{game.id}\n'
        )

    return Markup("".join(map(row, reversed(worked))))
