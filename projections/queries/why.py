"""The chain of games by which an entry reached a player's rating."""

from typing import NamedTuple

import numpy as np

from events import kinds
from projections.queries import impact
from projections.ratings import Ratings
from projections.replay.history import AnyHistory
from projections.state import reach
from projections.state.club import Club
from projections.values.arrays import Array, Ints, Mask
from projections.values.calendar import DAWN, Day, Month
from projections.values.games import GameId, PlayerId

NEVER = np.iinfo(np.int64).max
NOBODY = np.empty(0, int)
# A moment is a date, and below it a turn in the day: by round, time and id, as in the replay. That
# is the same before and after an entry, which a game's position is not.
ID_BITS, TIME_BITS, ROUND_BITS = 27, 18, 10
DAY_BITS = ROUND_BITS + ID_BITS + 1


class Link(NamedTuple):
    game: GameId
    date: Day
    player: PlayerId  # the one reached
    opponent: PlayerId
    changed: bool  # by the entry itself
    moved_in: Month | None  # the first list from then on on which the player differs


class Trail(NamedTuple):
    move: impact.Move | None  # None if the entry left the player's ratings alone
    month: Month | None  # the latest list compared
    chain: list[Link]
    origin: tuple[PlayerId, str] | None  # who was reached other than through a game, and how


class _Step(NamedTuple):
    """Who is reached by chains of up to some length: when at the earliest, and by what."""

    moment: Ints
    side: Ints  # index into [side, position], flattened, or -1 if no sooner than by a shorter one


def why(before: Ratings, after: Ratings, player: PlayerId) -> Trail:
    """`after` is `before` and one entry."""
    furthest = impact.furthest_month(before, after)
    if not furthest or player >= len(after.club.players):
        return Trail(None, None, [], None)
    old, new = before.history(furthest, traced=True), after.history(furthest, traced=True)
    through = impact.month_to_compare(before, after) or furthest
    moves, _ = impact.moves_between(before, after, through)
    move = next((move for move in moves if move.player == player), None)
    if move is None:
        return Trail(None, through, [], None)

    search = _Search(after.club, old, new, through)
    deadline = _dawn((move.last_month + 1).first_day)
    steps = [_Step(search.origins, np.empty(0, int))]
    while steps[-1].moment[player] >= deadline:
        step = search.extend(steps[-1].moment, with_changed_games=len(steps) == 1)
        if len(steps) > 1 and (step.moment == steps[-1].moment).all():
            return Trail(move, through, [], (player, search.cause_of(player)))
        steps.append(step)

    chain: list[Link] = []
    for length, step in reversed(list(enumerate(steps))[1:]):
        if step.side[player] >= 0:
            chain.insert(0, search.link_through(int(step.side[player])))
            player = chain[0].opponent
        elif length == 1 and step.moment[player] < search.origins[player]:
            return Trail(move, through, [search.first_link(player), *chain], None)
    return Trail(move, through, chain, (player, search.cause_of(player)))


class _Search:
    def __init__(self, after: Club, old: AnyHistory, new: AnyHistory, through: Month) -> None:
        self._after, self._old, self._new, self._through = after, old, new, through
        events = reach.effective(after.entries, after.entries[-1])
        events = reach.for_list(events, after.of_list.key)
        changed = np.zeros(len(after.games), bool)
        changed[old.play.index] = True
        changed[new.play.index] ^= True  # A new list may have taken it.
        changed[reach.games_of(events) - 1] = True
        new_turns, old_turns = _turns(new, old)
        self._read, self._posted = _moments(new, new_turns)

        # Each counted version of a changed game reaches its two players.
        self._changed = []
        self._directly = np.full(len(after.players), NEVER)
        for history, turns in ((new, new_turns), (old, old_turns)):
            position = np.flatnonzero(changed[history.play.index])
            posted = _moments(history, turns)[1][position]
            self._changed.append((history, position, posted))
            for side in history.play.players:
                np.minimum.at(self._directly, side[position], posted)

        # Any other game passes a difference on if it read the opponent differently, to some effect.
        was_at = np.zeros(len(after.games), int)
        was_at[old.play.index] = np.arange(len(old.play))
        kept = np.flatnonzero(~changed[new.play.index])
        was = was_at[new.play.index[kept]]

        def differs(key: str) -> Mask:
            return _differ(old.traced_figure(key)[:, was], new.traced_figure(key)[:, kept])

        self._passes_on = np.zeros((2, len(new.play)), bool)
        opponent_differs = np.any([differs(key) for key in new.passed_on], axis=0)[::-1]
        self._passes_on[:, kept] = opponent_differs & differs("effect")

        self.origins = np.full(len(after.players), NEVER)
        self._causes: list[tuple[str, Ints]] = []
        for event in events:
            self._start_from(event)
        for month in old.founded.keys() | new.founded.keys():
            founders = np.setxor1d(old.founded.get(month, NOBODY), new.founded.get(month, NOBODY))
            self._by_the_way(
                "whether they were given the founding rating", founders, month.first_day
            )

        # A tournament's extent decides its games' reading and posting days.
        (old_read, old_posted, _), (read, posted, _) = old.timing(), new.timing()
        old_read, old_posted = old_read[:, was], old_posted[was]
        read, posted = read[:, kept], posted[kept]
        retimed = (old_read != read) | (old_posted != posted)
        since = np.where(
            old_read != read, np.minimum(old_read, read), np.minimum(old_posted, posted)
        )
        players = new.play.players[:, kept][retimed]
        self._by_the_way("when a tournament of theirs began or ended", players, since[retimed])
        self._read[:, kept] = np.maximum(self._read[:, kept], _dawn(old_read))

    def _start_from(self, event: kinds.Event) -> None:
        person = self._after.players.person
        match event:
            case kinds.RatingsGiven():
                start = Month.parse(event.month) if event.month and not event.as_of else DAWN
                self._start("their given rating", person[list(event.players)], start.first_day)
            case kinds.PlayersMerged(duplicate, into):
                both = np.array([duplicate, into])
                people = np.concatenate([both, person[both], self._old.play.person[both]])
                self._start("which games are theirs", people, 0)
            case kinds.RulesChanged():
                self._start("the rules", person, 0)
            case _ if self._old.play.first != self._new.play.first:
                undated = self._after.given.take(self._after.given.span(-1)[0] < 0)
                self._by_the_way("the month from which their given rating holds", undated.player, 0)

    def _start(self, cause: str, players: Ints, date: Ints | int) -> None:
        np.minimum.at(self.origins, players, _dawn(date) - 1)
        self._causes.append((cause, players))

    def _by_the_way(self, cause: str, players: Ints, date: Ints | int) -> None:
        """A side effect of a changed game. For that game's own players, it is the better story."""
        played, date = self._directly[players] != NEVER, np.broadcast_to(date, players.shape)
        np.minimum.at(self._directly, players[played], _dawn(date[played]) - 1)
        self._start(cause, players[~played], date[~played])

    def cause_of(self, player: PlayerId) -> str:
        causes = (cause for cause, players in self._causes if player in players)
        return next(causes, "the games behind their rating")

    def extend(self, reached: Ints, with_changed_games: bool) -> _Step:
        players = self._new.play.players
        sides = np.flatnonzero(self._passes_on & (reached[players] < self._read)[::-1])
        player, posted = players.ravel()[sides], self._posted[sides % players.shape[1]]
        sooner = np.minimum(reached, self._directly) if with_changed_games else reached
        moment = sooner.copy()
        np.minimum.at(moment, player, posted)
        best = (posted == moment[player]) & (posted < sooner[player])
        side = np.full(len(moment), -1)
        side[player[best]] = sides[best]
        return _Step(moment, side)

    def link_through(self, flat_side: int) -> Link:
        side, position = divmod(flat_side, len(self._new.play))
        return self._link(self._new, side, position, changed=False)

    def first_link(self, player: PlayerId) -> Link:
        """The earliest changed game of theirs."""
        theirs = [
            (posted[at], version, side, position[at])
            for version, (history, position, posted) in enumerate(self._changed)
            for side, at in np.argwhere(history.play.players[:, position] == player).tolist()
        ]
        _, version, side, position = min(theirs)
        return self._link(self._changed[version][0], side, position, changed=True)

    def _link(self, history: AnyHistory, side: int, position: int, changed: bool) -> Link:
        play = history.play
        player, opponent = (PlayerId(play.players.item(s, position)) for s in (side, 1 - side))
        date, count = Day(play.date[position]), len(self._after.players)
        moved_in = (
            month
            for month in date.month.through(self._through)
            if impact.padded(self._old.list_of(month), count)[player]
            != self._new.list_of(month)[player]
        )
        game = GameId(play.index.item(position) + 1)
        return Link(game, date, player, opponent, changed, next(moved_in, None))


def _dawn(date: Ints | int) -> Ints:
    moment: Ints = np.asarray(date, np.int64) << DAY_BITS
    return moment


def _turns(*histories: AnyHistory) -> list[Ints]:
    """For each replay, its games' turns in their days."""
    plays = [history.play for history in histories]
    timed = any(play.all_games.time.any() for play in plays)
    turns = []
    for play in plays:
        games, index = play.all_games, play.index
        turn = np.minimum(games.round_numbers()[games.round[index]], 2**ROUND_BITS - 1)
        turns.append((turn << TIME_BITS | games.time[index] if timed else turn) << ID_BITS | index)
    if not timed:
        return turns
    ranks = np.unique(np.concatenate(turns), return_inverse=True)[1]  # These fit in DAY_BITS.
    return np.split(ranks, np.cumsum([len(play) for play in plays[:-1]]))


def _moments(history: AnyHistory, turns: Ints) -> tuple[Ints, Ints]:
    """When each side is read, and when each game is posted."""
    read_on, posted_on, at_once = history.timing()
    turn = 2 * turns
    read = _dawn(read_on) + np.where(at_once, turn, 0)
    return read, _dawn(posted_on) + np.where(at_once, turn + 1, 2**DAY_BITS - 1)


def _differ(one: Array, other: Array) -> Mask:
    differ: Mask = (one != other) & ~(np.isnan(one) & np.isnan(other))
    return differ
