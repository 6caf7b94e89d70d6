"""The rows of a rating list. `links` are the players' names, by id."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import starmap

from markupsafe import Markup

from ledger.usecases.questions.lists import Placing
from ledger.usecases.questions.site.record import PublishedRow
from projections.values.phrases import or_unrated
from web.pages.rows.cells import change

_TREND = (
    '<td class="trend"><svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">'
    '<path d="{}"/></svg>'
)


def placings(
    rows: Iterable[Placing],
    links: Sequence[str],
    was: Mapping[int, int | None],
    trends: Mapping[int, str] | None = None,
    heading_for: Mapping[int, int | None] | None = None,
) -> Markup:
    """`was` is what was published, where that differs."""

    def row(each: Placing) -> str:
        who = each.player
        mark = '<abbr title="Provisional"> *</abbr>' if each.provisional else ""
        trend = _TREND.format(trends[who]) if trends else ""
        rating, ahead = f"<b>{each.rating}</b>", ""
        if who in was:
            rating += f' <span class="was">published as {or_unrated(was[who])}</span>'
        if heading_for:
            ahead = f'<td class="screen extra quiet">{or_unrated(heading_for[who])}'
        return (
            f'<tr><td class="quiet">{each.rank}<td class="text">{links[who]}{mark}{trend}'
            f'<td>{rating}<td>{change(each.change)}{ahead}<td class="quiet extra">{each.games}\n'
        )

    return Markup("".join(map(row, rows)))


def as_published(
    rows: Iterable[PublishedRow], links: Sequence[str], merged: Mapping[int, int], with_now: bool
) -> Markup:
    def row(rank: int, who: int, rating: int, now: int | None) -> str:
        cells = f'<td class="quiet">{rank}<td class="text">{links[who]}<td><b>{rating}</b>'
        if with_now and who in merged:
            cells += f'<td class="quiet wraps">joined with {links[merged[who]]}'
        elif with_now:
            cells += f'<td class="quiet wraps">{or_unrated(now) if now != rating else ""}'
        return f"<tr>{cells}\n"

    return Markup("".join(starmap(row, rows)))
