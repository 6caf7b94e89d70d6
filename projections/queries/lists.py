"""A rating list: who is on it, and in what order."""

from typing import NamedTuple

import numpy as np

from projections.replay.history import UNRATED, History, Standing
from projections.state.club import Club
from projections.values.arrays import Ints, Mask, latest_true, run_starts
from projections.values.calendar import first_day, month_of

ACTIVE_MONTHS = 24


class Choice(NamedTuple):
    """Whom a list shows."""

    top: int | None = None
    min_games: int = 0
    active: int | None = None  # months; by default ACTIVE_MONTHS, or with `everyone` no limit
    everyone: bool = False


class Row(NamedTuple):
    player: int
    rank: int | None
    name: str
    rating: int | None
    change: int | None
    games: int
    provisional: bool
    progress: int
    retired: bool


class RatingList(NamedTuple):
    month: int
    rows: list[Row]
    needed: int  # games for a first rating, or 0
    unrated: int  # active players who have no rating


USUAL = Choice()


def of_month(
    club: Club, month: int, choice: Choice = USUAL, ratings: Ints | None = None
) -> RatingList:
    """The list of a month. `ratings` puts published ones in place of the replay's."""
    history = club.history(month)
    ratings = history.list_of(month) if ratings is None else ratings
    return _draw_up(club, history, month, ratings, history.standing(month), choice)


def in_force_on(club: Club, date: int, choice: Choice = USUAL) -> RatingList:
    month = month_of(date)
    history = club.history(month, traced=True)
    if month < history.play.first:
        return of_month(club, month, choice)
    standing = history.standing(month - 1)
    if not club.system.is_monthly(club.rulebook.of(month)):
        so_far = history.play.players[:, history.play.date < date]
        standing = standing._replace(games=np.bincount(so_far.ravel(), minlength=len(club.players)))
    if choice.active is None and not choice.everyone:
        choice = choice._replace(active=ACTIVE_MONTHS + 1)  # The list in force is last month's.
    return _draw_up(club, history, month, history.in_force(date), standing, choice)


def _draw_up(
    club: Club, history: History, month: int, ratings: Ints, standing: Standing, choice: Choice
) -> RatingList:
    rated = ratings != UNRATED
    retired = np.zeros(len(rated), bool)
    retired[[player for player, since in club.players.retired.items() if since <= month]] = True
    active = _active(history, month, choice.active or ACTIVE_MONTHS)
    if not choice.everyone:
        shown = rated & active & ~retired
    else:
        shown = active if choice.active else rated | _has_played(club, month)
    players = np.flatnonzero(shown & (standing.games >= choice.min_games))
    players = players[np.lexsort((club.alphabetical[players], -ratings[players]))][: choice.top]

    now, before = ratings[players], history.list_of(month - 1)[players]
    columns = (
        players.tolist(),
        _where(rated[players], latest_true(run_starts(now)) + 1),
        [club.players.names[player] for player in players.tolist()],
        _where(rated[players], now),
        _where(rated[players] & (before != UNRATED), now - before),
        standing.games[players].tolist(),
        (standing.provisional & rated)[players].tolist(),
        standing.progress[players].tolist(),
        retired[players].tolist(),
    )
    rows = list(map(Row._make, zip(*columns, strict=True)))
    return RatingList(month, rows, standing.needed, int((active & ~rated & ~retired).sum()))


def _where(known: Mask, values: Ints) -> list[int | None]:
    return [
        value if ok else None for ok, value in zip(known.tolist(), values.tolist(), strict=True)
    ]


def _active(history: History, month: int, months: int) -> Mask:
    """Who has a counted game or a given rating in so many months, ending with this one."""
    play = history.play
    active = np.zeros(play.player_count, bool)
    active[play.players[:, play.between(month - months + 1, month)]] = True
    given_from, given_until = play.given.span(play.first)
    active[play.given.player[(given_from <= month) & (given_until > month - months)]] = True
    return active


def _has_played(club: Club, month: int) -> Mask:
    played = np.zeros(len(club.players), bool)
    games = club.games
    played[club.pairs[:, games.happened & (games.date < first_day(month + 1))]] = True
    return played


def movers(rows: list[Row], most: int = 5) -> tuple[list[Row], list[Row], list[Row]]:
    """The biggest risers, the biggest fallers, and all who are new to the list."""
    moved = sorted((row for row in rows if row.change), key=lambda row: -abs(row.change or 0))
    risers = [row for row in moved if (row.change or 0) > 0]
    fallers = [row for row in moved if (row.change or 0) < 0]
    new = [row for row in rows if row.rating is not None and row.change is None]
    return risers[:most], fallers[:most], new
