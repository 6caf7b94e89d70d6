"""What the members' pages need beyond the officer's own questions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from attrs import frozen

from events import kinds
from ledger.usecases.questions.finding import FoundGames
from ledger.usecases.questions.standings import ShowStandings, Standings, standings_of
from ledger.usecases.questions.tournaments import Which
from ledger.usecases.view import Question, View
from ledger.wording.entries import summary
from projections.queries import impact, old_lists, published
from projections.queries.impact import Impact
from projections.queries.profile import Series
from projections.queries.short_names import short_names, under_short_names
from projections.queries.tournaments.boards import Boards, Summary, boards_of
from projections.queries.tournaments.boards import summary as summary_of
from projections.queries.tournaments.finding import Tournament, tournaments
from projections.ratings import Ratings
from projections.replay.history import or_none
from projections.state import reach
from projections.state.club import Club
from projections.values.arrays import stable_order
from projections.values.calendar import Month, months_of
from projections.values.games import GameId, GameRow, PlayerId

TREND_MONTHS = 12
DETAILED = 10  # Whom a correction moved takes two replays, so only the latest few say.
MOST_GAMES = 5
# These would show a full name, or that of a file on the officer's computer.
_PRIVATE = (
    kinds.PlayerRenamed,
    kinds.FactsNoted,
    kinds.UnplayedRead,
    kinds.SheetImported,
    kinds.SourceImported,
)


@frozen
class Names:
    are_short: bool  # by the club's choice
    spellings: list[tuple[str, int]]  # all that there have been, with their ids


@frozen
class ShowNames(Question[Names]):
    def answer(self, view: View) -> Names:
        return Names(view.club.names_shown == "short", view.club.spellings_ever())


class Label(NamedTuple):
    player: PlayerId
    short: str
    name: str


@frozen
class Shortened:
    view: View  # whose answers call everyone by a short name
    labels: list[Label]  # of those who are on the site, by name


@frozen
class ShortNames(Question[Shortened]):
    def answer(self, view: View) -> Shortened:
        club, labels = view.club, short_names(view.club)
        shown = {who for each in club.on_each_list() for who in _with_a_page(each)}
        for each in tournaments(club) if club.happenings else ():  # They may have played no game.
            shown.update(map(PlayerId, each.others))
        players = sorted(shown, key=club.players.alphabetical.__getitem__)
        return Shortened(
            View(Ratings(under_short_names(club, labels)), view.today),
            [Label(who, labels[who], club.players.names[who]) for who in players],
        )


def _with_a_page(club: Club) -> list[PlayerId]:
    """By name. A member who has neither played nor been rated is nobody else's business."""
    has_one = np.zeros(len(club.players), bool)
    has_one[club.pairs[:, club.list_games.happened]] = has_one[club.given.player] = True
    players = np.flatnonzero(has_one)
    return list(players[np.argsort(club.players.alphabetical[players])].tolist())


class Listed(NamedTuple):
    player: PlayerId
    rating: int | None  # on the current list
    trend: list[int | None]  # on the last few


@frozen
class Outline:
    club: str
    number: int  # of the entry that added the list
    name: str  # of the list, if the club has several
    month: Month  # of the current list
    list_months: list[Month]
    results: dict[Month, Sequence[GameId]]  # the games that happened, by date
    names: list[str]  # by id
    players: list[Listed]  # by name


@frozen
class ShowOutline(Question[Outline]):
    """Ask this first: it makes the one replay that serves every page."""

    def answer(self, view: View) -> Outline:
        club, month = view.club, view.current_month
        furthest = max(month, club.last_month, Month(club.given.month.max(initial=0)))
        view.ratings.history(furthest, traced=True)
        index = np.flatnonzero(club.list_games.happened)
        index = index[stable_order(club.games.date[index])]
        months, starts = np.unique(months_of(club.games.date[index]), return_index=True)
        ids = (each.tolist() for each in np.split(index + 1, starts[1:]))
        list_months = view.published.months
        recent = list(max(month - (TREND_MONTHS - 1), min([month, *list_months])).through(month))
        table = np.stack([old_lists.listed(view.ratings, each) for each in recent])
        return Outline(
            club=club.opened.club,
            number=club.of_list.entry,
            name=view.list_name,
            month=month,
            list_months=list_months,
            results=dict(zip(map(Month, months.tolist()), ids, strict=False)),
            names=club.players.names,
            players=[
                Listed(
                    who, or_none(table[-1, who]), Series.of(table, recent[0], month, who).ratings
                )
                for who in _with_a_page(club)
            ],
        )


@frozen
class ShowGames(Question[FoundGames]):
    games: Sequence[GameId]

    def answer(self, view: View) -> FoundGames:
        return FoundGames(view.club.rows([game - 1 for game in self.games]))


class Held(NamedTuple):
    summary: Summary
    standings: Callable[[], Standings]
    boards: Callable[[], Boards | None]  # of its latest round, if it is run here


@frozen
class AllHeld:
    tournaments: list[Held]  # the latest first


@frozen
class ShowHeld(Question[AllHeld]):
    """Those that are for this list. Each one's reports are made when they are asked for."""

    def answer(self, view: View) -> AllHeld:
        club = view.club
        is_its = club.list_games.happened

        def is_for_list(each: Tournament) -> bool:
            is_run_for_it = each.run and club.of_list.takes(each.run.opened.category, club.lists)
            return bool(is_run_for_it or is_its[each.games].any())

        def boards(each: Tournament) -> Boards | None:
            return boards_of(club, each, each.run, len(each.run.rounds)) if each.run else None

        return AllHeld(
            [
                Held(
                    summary_of(club, each),
                    partial(standings_of, view, each, ShowStandings(Which(each.name))),
                    partial(boards, each),
                )
                for each in filter(is_for_list, reversed(tournaments(club)))
            ]
        )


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
        numbers = [n for n in published.corrections(view.club) if _is_for_list(view.club, n)][::-1]
        return Corrections(
            [_correction(view, number, at < DETAILED) for at, number in enumerate(numbers)],
            {found.month: len(found.players) for found in view.published.differences()},
        )


def _is_for_list(club: Club, number: int) -> bool:
    """Not if it is from before the list, or only of games that were never the list's."""
    games = reach.games_of(reach.effective(club.entries, club.entries[number - 1])) - 1
    is_its = not len(games) or club.list_games is club.games or club.ever_of_list[games].any()
    return number > club.of_list.entry and bool(is_its)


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
