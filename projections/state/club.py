"""The club as a run of entries leaves it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from events import kinds
from events.entry import Entry
from projections import systems
from projections.replay.history import History
from projections.replay.play import Play
from projections.state.games import COUNTED, UNDONE, GameLog
from projections.state.given import UNDATED, Given
from projections.state.players import Players
from projections.state.rules import Rulebook
from projections.values.arrays import Appearances, Ints, Mask
from projections.values.calendar import month_number, month_of
from projections.values.names import sort_key
from projections.values.refusal import Refusal, unknown

# Events are folded in groups, each in the order of the log. Other kinds are groups of their own.
_GROUPS: dict[type, Any] = {
    **dict.fromkeys((kinds.PlayersRegistered, kinds.PlayerRenamed, kinds.PlayersMerged), Players),
    **dict.fromkeys((kinds.PlayerRetired, kinds.PlayerRejoined), Players),
    **dict.fromkeys((kinds.GameCorrected, kinds.GamesVoided), GameLog),
    **dict.fromkeys((kinds.GamesExcluded, kinds.GamesReinstated), GameLog),
}


class Club:
    """Any prefix of the log makes a club, and any question can be put to it."""

    def __init__(self, entries: Sequence[Entry], later: "Club | None" = None) -> None:
        self.entries, self._later = entries, later
        self.undone = {  # entry -> the entry that undid it
            event.entry: entry.number
            for entry in entries
            if type(event := entry.events[0]) is kinds.EntryUndone
        }
        self.closes: dict[int, tuple[Entry, kinds.MonthClosed]] = {}
        groups: dict[Any, list[Any]] = defaultdict(list)
        undone_batches = []
        for entry in entries:
            in_force = entry.number not in self.undone
            for event in entry.events:
                kind = type(event)
                # Ids are never reused, so an undone entry keeps those that it took.
                if in_force or kind in (kinds.PlayersRegistered, kinds.GamesRecorded):
                    groups[_GROUPS.get(kind, kind)].append(event)
                if in_force and type(event) is kinds.MonthClosed:
                    self.closes[month_number(event.month)] = entry, event
                elif not in_force and type(event) is kinds.GamesRecorded:
                    undone_batches.append(event)

        self.opened: kinds.LedgerOpened = groups[kinds.LedgerOpened][0]
        self.system = systems.named(self.opened.system)
        self.rulebook = Rulebook(self.opened.rules, groups[kinds.RulesChanged])
        self.players = Players(groups[Players])
        self.game_log = GameLog(groups[kinds.GamesRecorded], undone_batches, groups[GameLog])
        self.games = self.game_log.games
        self.given = Given.of(groups[kinds.RatingsGiven], self.players.person)
        self.sheets: list[kinds.SheetImported] = groups[kinds.SheetImported]
        self.closed = max(self.closes, default=None)
        self._history: History | None = None

    @property
    def entry(self) -> int:
        return len(self.entries)

    @property
    def head(self) -> str:
        return self.entries[-1].hash

    def at(self, entry: int) -> "Club":
        """The club as it stood just after that entry."""
        self.entry_numbered(entry)
        return self if entry == self.entry else Club(self.entries[:entry], self._later or self)

    def then(self, events: Sequence[kinds.Event]) -> "Club":
        """The club as one more entry would leave it."""
        return Club([*self.entries, Entry(self.entry + 1, self.entries[-1].stamp, events)])

    def entry_numbered(self, number: int) -> Entry:
        if not 1 <= number <= self.entry:
            raise Refusal(
                f"There is no entry {number}: the last is {self.entry}. `ratings log` lists them."
            )
        return self.entries[number - 1]

    def is_closed(self, month: int) -> bool:
        return self.closed is not None and month <= self.closed

    @cached_property
    def game_months(self) -> list[int]:
        """The months with counted games."""
        by_yyyymm = np.bincount(self.games.date[self.games.status == COUNTED] // 100)
        months: list[int] = month_of(np.flatnonzero(by_yyyymm) * 100).tolist()
        return months

    @cached_property
    def first_month(self) -> int | None:
        dated = self.given.month[self.given.month != UNDATED]
        return min([*self.game_months[:1], *np.sort(dated)[:1].tolist()], default=None)

    @property
    def first_open_month(self) -> int | None:
        return self.first_month if self.closed is None else self.closed + 1

    @cached_property
    def current_month(self) -> int | None:
        """The month of the list that `list` shows by default."""
        latest = self.game_months[-1] if self.game_months else None
        if latest is not None and (
            self.closed is None or not self.system.is_monthly(self.rulebook.of(latest))
        ):
            return latest
        if self.closed is None and self.first_month is not None:
            return int(self.given.month.max())
        return self.closed

    @property
    def last_month(self) -> int:
        """The latest that is closed or has a counted game, or 0."""
        return max([self.closed or 0, *self.game_months[-1:]])

    def play(self, through: int) -> Play:
        first = self.first_month
        if first is None:  # Undated ratings wait for a first month; a preview lends them one.
            first = through + self.is_closed(through)
        last = max(through, first - 1)
        return Play(self.games, self.players.person, self.given, self.rulebook, first, last)

    def history(self, through: int, traced: bool = False) -> History:
        """A replay through that month or a later one. `traced` keeps each game's figures."""
        kept = self._history
        if kept is None or kept.play.last < through or (traced and not kept.traced):
            through = max(through, self.closed or 0, self.current_month or 0)
            kept = self.system.replay(self.play(through), traced)
            self._history = kept if self.first_month is not None else None
        return kept

    @cached_property
    def pairs(self) -> Ints:
        """The two people of each game, by [side, index]."""
        entered: Ints = np.stack([self.games.player1, self.games.player2])
        return self.players.person[entered] if self.players.merged else entered

    @cached_property
    def appearances(self) -> Appearances:
        return Appearances(self.pairs, len(self.players))

    @cached_property
    def names(self) -> list[str]:
        """The name to show for each id: that of the person it is merged into."""
        names = self.players.names
        return [names[person] for person in self.players.person] if self.players.merged else names

    @cached_property
    def alphabetical(self) -> Ints:
        """Each id's place in the order of names."""
        keys = list(map(sort_key, self.players.names))
        return np.argsort(sorted(range(len(keys)), key=keys.__getitem__))

    @cached_property
    def present(self) -> Mask:
        """Who has a game or a given rating. Any other name is shown nowhere."""
        present = np.zeros(len(self.players), bool)
        standing = self.games.status != UNDONE
        for side in self.pairs:
            present[side[standing]] = True
        present[self.given.player] = True
        return present

    @property
    def present_names(self) -> list[str]:
        return [self.names[player] for player in np.flatnonzero(self.present).tolist()]

    def knows(self, name: str) -> bool:
        found = self.players.id_of(name)
        return found is not None and bool(self.present[self.players.person[found]])

    def player(self, name: str) -> int:
        """The person who goes, or went, by this name."""
        if self.knows(name):
            return int(self.players.person[self.players.id_of(name)])
        if self._later and self._later.knows(name):  # They have been renamed or merged since.
            people = self._later.players.person[: len(self.players)]
            for player in np.flatnonzero((people == self._later.player(name)) & self.present):
                return int(player)
        raise unknown("player", name, self.present_names, "`ratings players` lists them.")

    def game(self, game_id: int) -> int:
        """The index of a game in the columns."""
        if not 1 <= game_id <= len(self.games):
            cause = f"There is no game {game_id}"
        elif self.games.status[game_id - 1] == UNDONE:
            cause = f"The entry that recorded game {game_id} was undone"
        else:
            return game_id - 1
        raise Refusal(f"{cause}. `ratings games --player NAME` finds a game's id.")
