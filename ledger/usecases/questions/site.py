"""What the members' pages need beyond the officer's own questions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from attrs import frozen

from events import kinds
from ledger.usecases.questions.finding import FoundGames
from ledger.usecases.view import Question, View
from ledger.wording.entries import summary
from projections.queries import impact, old_lists, published, roster
from projections.queries.impact import Impact
from projections.queries.profile import Series
from projections.ratings import Ratings
from projections.replay.history import or_none
from projections.state import reach
from projections.values.arrays import stable_order
from projections.values.calendar import Month, months_of
from projections.values.games import GameId, GameRow, PlayerId
from projections.values.problems.club import NothingToPublish
from projections.values.short_names import shortened

TREND_MONTHS = 12
DETAILED = 10  # Whom a correction moved takes two replays, so only the latest few say.
MOST_GAMES = 5
# These would show a full name, or that of a file on the officer's computer.
_PRIVATE = (kinds.PlayerRenamed, kinds.SheetImported, kinds.SourceImported)


def under_short_names(view: View) -> View:
    """A view whose answers call everyone by a short name."""
    club = view.club
    return View(Ratings(club.under(shortened(club.players.names, club.members))), view.today)


class Listed(NamedTuple):
    player: PlayerId
    rating: int | None  # on the current list
    trend: list[int | None]  # on the last few


@frozen
class Outline:
    club: str
    month: Month  # of the current list
    list_months: list[Month]
    results: dict[Month, Sequence[GameId]]  # the games that happened, by date
    names: list[str]  # by id
    players: list[Listed]  # by name


@frozen
class ShowOutline(Question[Outline]):
    """Ask this first: it makes the one replay that serves every page."""

    def answer(self, view: View) -> Outline:
        club, month = view.club, view.ratings.current_month
        if month is None:
            raise NothingToPublish
        furthest = max(month, club.last_month, Month(club.given.month.max(initial=0)))
        view.ratings.history(furthest, traced=True)
        index = np.flatnonzero(club.games.happened)
        index = index[stable_order(club.games.date[index])]
        months, starts = np.unique(months_of(club.games.date[index]), return_index=True)
        ids = (each.tolist() for each in np.split(index + 1, starts[1:]))
        recent = list(max(month - (TREND_MONTHS - 1), view.published.months[0]).through(month))
        table = np.stack([old_lists.listed(view.ratings, each) for each in recent])
        return Outline(
            club=club.opened.club,
            month=month,
            list_months=view.published.months,
            results=dict(zip(map(Month, months.tolist()), ids, strict=False)),
            names=club.players.names,
            players=[
                Listed(
                    who, or_none(table[-1, who]), Series.of(table, recent[0], month, who).ratings
                )
                for who, *_ in roster.members(club)
            ],
        )


@frozen
class ShowGames(Question[FoundGames]):
    games: Sequence[GameId]

    def answer(self, view: View) -> FoundGames:
        return FoundGames(view.club.rows([game - 1 for game in self.games]))


class Correction(NamedTuple):
    entry: int
    time: str
    summary: str
    games: list[tuple[GameRow | None, GameRow | None]]  # the first few, before and after
    impact: Impact | None


@frozen
class Corrections:
    corrections: list[Correction]  # newest first
    differing: dict[Month, int]  # how many ratings on each list are not as published


@frozen
class ShowCorrections(Question[Corrections]):
    """Those that reached a closed month, without who made them or why."""

    def answer(self, view: View) -> Corrections:
        numbers = reversed(list(published.corrections(view.club)))
        return Corrections(
            [_correction(view, number, at < DETAILED) for at, number in enumerate(numbers)],
            {found.month: len(found.players) for found in view.published.differences()},
        )


def _correction(view: View, number: int, in_detail: bool) -> Correction:
    club, people = view.club, view.club.players
    entry = club.entry_numbered(number)
    events = reach.effective(club.entries, entry)
    said = summary(people.names, [event for event in events if not isinstance(event, _PRIVATE)])
    if events is not entry.events:
        said = f"Took back an earlier entry: {said[0].lower()}{said[1:]}"
    if not in_detail:
        return Correction(number, entry.stamp["time"], said, [], None)
    before, after = view.ratings.at(number - 1), view.ratings.at(number)
    games = [
        (before.club.games.row(game, people.shown), after.club.games.row(game, people.shown))
        for game in reach.games_of(events)[:MOST_GAMES].tolist()
    ]
    moved = impact.on_closed_lists(before, after)
    # An earlier state has the names of its day, which this view may be hiding.
    moves = tuple(move._replace(name=people.names[move.player]) for move in moved.moves)
    return Correction(number, entry.stamp["time"], said, games, moved._replace(moves=moves))
