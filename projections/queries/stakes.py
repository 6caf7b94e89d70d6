"""What one game does to its two players' ratings."""

from typing import NamedTuple

import numpy as np

from projections.queries.impact import padded
from projections.replay.history import UNRATED, change_between, or_none
from projections.state.club import Club
from projections.state.games import COUNTED, Game, Games
from projections.values.calendar import month_of


class Effect(NamedTuple):
    """On the list of the game's month: a player's rating without the game, and with it."""

    player: int
    before: int | None
    after: int | None
    counts: bool  # for this player

    @property
    def change(self) -> int | None:
        return change_between(self.before, self.after)


def effects(before: Club, after: Club, index: int) -> list[Effect]:
    """`after` is `before` and the counted game at this index."""
    month = month_of(int(after.games.date[index]))
    old, new = before.history(month), after.history(month)
    without = padded(old.list_of(month), len(after.players))
    games_without, games_with = (history.standing(month).progress for history in (old, new))
    games_without = np.pad(games_without, (0, len(games_with) - len(games_without)))
    # A newcomer had no rating, but may come into the game with one.
    start = after.system.start(after.rulebook.of(month))
    return [
        Effect(
            player,
            before=start if without[player] == UNRATED else int(without[player]),
            after=or_none(new.list_of(month)[player]),
            counts=bool(games_with[player] > games_without[player]),
        )
        for player in after.pairs[:, index].tolist()
    ]


def stakes(club: Club, game: Game) -> list[list[Effect]]:
    """The effects of a game not yet played, by player 1's result in half points."""
    outcomes = (Games.of([game._replace(halves=halves)], [COUNTED]) for halves in range(3))
    index = len(club.games)
    return [effects(club, club.then(games.as_events(index + 1)), index) for games in outcomes]


def tournament_opened(club: Club, index: int) -> int | None:
    """The first day of the tournament that a game continues, if the system reads ratings then."""
    games = club.games
    month = month_of(int(games.date[index]))
    history = club.history(month)
    if not games.tournament[index] or club.system.is_monthly(club.rulebook.of(month)):
        return None
    opened = int(history.timing()[0][:, history.play.index == index].min())
    return opened if opened < games.date[index] else None
