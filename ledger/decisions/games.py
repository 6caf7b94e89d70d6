"""Recording typed games, and correcting games."""

from collections.abc import Sequence
from typing import NamedTuple

from events import kinds
from events.kinds import Event
from ledger.decisions.naming import Registrar, check_some_new
from ledger.parsing import dates, texts
from ledger.parsing.results import parse_exclusion, parse_result
from projections.queries.search import find_games
from projections.state.club import Club
from projections.state.games import COUNTED, STATUSES, VOID, Game, Games
from projections.values.refusal import Refusal


class Occasion(NamedTuple):
    """When and where, as typed. None is not given."""

    date: str | None = None
    tournament: str | None = None
    round: str | None = None

    def applied_to(self, game: Game, club: Club) -> Game:
        if self.date is not None:
            game = game._replace(
                date=dates.playable(dates.parse(self.date, club.opened.date_order))
            )
        if self.tournament is not None:
            game = game._replace(tournament=texts.label(self.tournament, "The tournament"))
        if self.round is not None:
            game = game._replace(round=texts.label(self.round, "The round"))
        return game


class Typed(NamedTuple):
    player1: str
    player2: str
    result: str
    exclude: str = ""
    new: bool = False  # a name that looks like a known one is someone else's


def check_two_people(club: Club, name1: str, name2: str) -> None:
    if club.players.identity(name1) == club.players.identity(name2):
        raise Refusal(
            f"{name1} can't play themself. Check the names; a namesake needs a name of their own, "
            f'such as "{name1} (2)".'
        )


def record(club: Club, typed: Sequence[Typed], occasion: Occasion) -> list[Event]:
    registrar = Registrar(club)
    blank = occasion.applied_to(Game(dates.today(), 0, 0, 0), club)
    games = []
    for line in typed:
        result = parse_result(line.result)
        player1, player2 = (registrar.typed(name, line.new) for name in line[:2])
        check_two_people(club, line.player1, line.player2)
        games.append(blank._replace(player1=player1, player2=player2, **result._asdict()))
    statuses = [parse_exclusion(line.exclude) for line in typed]
    return [*registrar.events(), *Games.of(games, statuses).as_events(len(club.games) + 1)]


def add(club: Club, typed: Typed, occasion: Occasion) -> list[Event]:
    if typed.new:
        check_some_new(club, typed[:2])
    return record(club, [typed], occasion)


class Amendment(NamedTuple):
    result: str | None = None
    swap: bool = False
    player1: str | None = None
    player2: str | None = None
    new: bool = False


def correct(club: Club, game_id: int, change: Amendment, occasion: Occasion) -> list[Event]:
    old = club.games[club.game(game_id)]
    game, registrar = occasion.applied_to(old, club), Registrar(club)
    if change.result is not None:
        game = game._replace(**parse_result(change.result)._asdict())
    if change.swap:
        game = game._replace(halves=2 - game.halves, score1=game.score2, score2=game.score1)

    def player(name: str | None, was: int) -> int:
        if name is None:
            return was
        if not change.new:
            try:
                club.player(name)
            except Refusal as unknown:
                raise Refusal(f"{unknown} If this is a new player, add --new.") from None
        return registrar.typed(name, change.new)

    if change.new:
        check_some_new(club, [name for name in (change.player1, change.player2) if name])
    game = game._replace(
        player1=player(change.player1, old.player1), player2=player(change.player2, old.player2)
    )
    return [] if game == old else [*registrar.events(), game.as_correction(game_id)]


def _not_yet(club: Club, game_ids: Sequence[int], status: int) -> tuple[int, ...]:
    return tuple(id for id in sorted(set(game_ids)) if club.games.status[club.game(id)] != status)


def void(club: Club, game_ids: Sequence[int]) -> list[Event]:
    ids = _not_yet(club, game_ids, VOID)
    return [kinds.GamesVoided(ids)] if ids else []


def exclude(club: Club, game_ids: Sequence[int], kind: str) -> list[Event]:
    ids = _not_yet(club, game_ids, STATUSES.index(kind))
    return [kinds.GamesExcluded(ids, kind)] if ids else []


def reinstate(club: Club, game_ids: Sequence[int]) -> list[Event]:
    ids = _not_yet(club, game_ids, COUNTED)
    return [kinds.GamesReinstated(ids)] if ids else []


def games_of_tournament(club: Club, tournament: str, month: int | None) -> list[int]:
    """Those that are not void."""
    if not tournament.strip():
        raise Refusal("--tournament is empty. Give its name, as `ratings games` shows it.")
    index = find_games(club, tournament=tournament, month=month)
    ids: list[int] = (index[club.games.status[index] != VOID] + 1).tolist()
    return ids
