"""The rows of the long tables. A site has one for each game several times over, which is too many
for a template to make quickly. Every text of a user's is escaped here."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import starmap

from markupsafe import Markup, escape

from ledger.usecases.questions.members import Explanation, WorkedGame
from ledger.usecases.questions.site.outline import Outline
from ledger.wording import games, players
from projections.values.calendar import Month
from projections.values.games import GameRow, Result
from projections.values.phrases import or_unrated
from web.pages import addresses
from web.pages.charts import Chart

_COUNTS = (False, False)
_WORDS = {result: result.word for result in Result}


@cache
def _escaped(text: str) -> str:
    return str(escape(text))


class _Links(dict[str, str]):
    def __missing__(self, name: str) -> str:
        """Someone with only void games has no page."""
        return _escaped(name)


class Rows:
    """For pages one folder down, as players' and months' are."""

    def __init__(self, outline: Outline) -> None:
        self._not_for, self._waiting_from = outline.not_for, (outline.month + 1).first_day
        self._names = outline.names
        self._links = _Links(
            (name, f'<a href="../{addresses.of_player(who)}">{escape(name)}</a>')
            for who, *_ in outline.players
            for name in [outline.names[who]]
        )

    def opponents(self, met: Iterable[tuple[int, int, int, int]]) -> Markup:
        cells = ((self._links[self._names[who]], *tally) for who, *tally in met)
        return Markup(
            "".join('<tr><td class="text">{}<td>{}<td>{}<td>{}\n'.format(*c) for c in cells)
        )

    def games(self, rows: Iterable[GameRow], in_full: bool) -> Markup:
        """`in_full` is with the date and occasion, which a page of results has as headings."""
        return Markup("".join(self._game(game, in_full) for game in rows))

    def _game(self, game: GameRow, in_full: bool) -> str:
        not_for = self._not_for.get(game.id, _COUNTS)
        about = f"game&nbsp;{game.id}"
        if in_full:
            occasion = games.occasion(game)
            about = f"{game.date.words} · {occasion and _escaped(occasion) + ' · '}{about}"
        if note := players.not_counted(game, not_for, game.date >= self._waiting_from):
            about += f' <span class="tag">{escape(note)}</span>'
        first, second = (" won" if game.result == won else "" for won in (Result.WIN, Result.LOSS))
        anchor = "" if in_full else f' id="game-{game.id}"'
        return (
            f'<tr{anchor}><td class="side{first}">{self._links[game.player1]}'
            f'<td class="score">{games.scoreline(game)}'
            f'<td class="text side{second}">{self._links[game.player2]}'
            f'<td class="text small about">{about}\n'
        )


def by_month(chart: Chart) -> Markup:
    """Newest first. What was published is given where it differs."""

    def row(month: Month, now: int | None, published: int | None) -> str:
        was = f"<td>{or_unrated(published) if published != now else ''}" if chart.published else ""
        return f'<tr><td class="text">{month.words}<td>{or_unrated(now)}{was}\n'

    return Markup("".join(starmap(row, reversed(chart.values))))


def working(found: Explanation, worked: Sequence[WorkedGame], keys: Sequence[str]) -> Markup:
    """Newest first, with the figures that have these keys."""
    formats = [(c.key, f"{c.sign}z.{c.places}f") for c in found.columns if c.key in keys]

    def row(game: WorkedGame) -> str:
        figures = game.figures
        cells = ("–" if (v := figures[key]) is None else format(v, how) for key, how in formats)
        return (
            f'<tr><th class="text pinned" scope="row">{_escaped(game.opponent)}'
            f'<td class="text">{_WORDS[game.result]}<td>{"<td>".join(cells)}'
            f'<td class="quiet">{game.date}<td class="quiet">{game.id}\n'
        )

    return Markup("".join(map(row, reversed(worked))))
