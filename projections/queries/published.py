"""The lists that closes stored, and where the replay now differs from them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import orjson

from events.kinds import MonthClosed, PlayerRetired
from projections.ratings import Ratings
from projections.replay.history import UNRATED, or_none
from projections.state.club import Close, Club
from projections.values.arrays import Ints, from_runs, to_runs
from projections.values.calendar import Month
from projections.values.games import PlayerId
from projections.values.problems.club import NotPublished


class Changed(NamedTuple):
    player: PlayerId
    name: str
    published: int | None
    replayed: int | None


class Difference(NamedTuple):
    """Those whose rating on one published list is not what the replay gives. In all there can be
    millions, so they stay arrays until they are asked for."""

    month: Month
    players: Ints
    published: Ints
    replayed: Ints
    names: Sequence[str]  # by id

    def changed(self, most: int | None = None) -> list[Changed]:
        columns = (each[:most].tolist() for each in (self.players, self.published, self.replayed))
        return [
            Changed(player, self.names[player], or_none(published), or_none(replayed))
            for player, published, replayed in zip(*columns, strict=True)
        ]


def closing(month: Month, ratings: Ints) -> MonthClosed:
    rated = np.flatnonzero(ratings != UNRATED)
    text = orjson.dumps(ratings[rated], option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].decode()
    return MonthClosed(str(month), to_runs(rated), text)


def ratings_of(close: MonthClosed, player_count: int) -> Ints:
    ratings = np.full(player_count, UNRATED, np.int32)
    ratings[from_runs(close.players)] = np.fromstring(close.ratings, np.int32, sep=",")
    return ratings


def close_of(club: Club, month: Month | None) -> tuple[Month, Close]:
    """The close that published this month, by default the latest."""
    month = club.closed if month is None else month
    if month is None or month not in club.closes:
        raise NotPublished(month=month)
    return month, club.closes[month]


def difference(ratings: Ratings, month: Month, close: MonthClosed) -> Difference | None:
    people = ratings.club.players
    replayed = ratings.history(month).list_of(month)
    published = _by_person(ratings_of(close, len(replayed)), people.person)
    players = np.flatnonzero(published != replayed)
    if not len(players):
        return None
    return Difference(month, players, published[players], replayed[players], people.names)


def _by_person(ratings: Ints, person: Ints) -> Ints:
    """A rating published under a name since merged is its owner's, unless they had their own."""
    for duplicate in np.flatnonzero((person != np.arange(len(person))) & (ratings != UNRATED)):
        if ratings[person[duplicate]] == UNRATED:
            ratings[person[duplicate]], ratings[duplicate] = ratings[duplicate], UNRATED
    return ratings


def differences(ratings: Ratings, months: Iterable[Month]) -> Iterator[Difference]:
    """Of those of these months whose published list differs."""
    closes = ratings.club.closes
    return filter(None, (difference(ratings, m, closes[m].event) for m in months if m in closes))


def retired_since(club: Club, month: Month) -> list[str]:
    """Those on a published list whom a later entry has retired from it."""
    entry, close = club.closes[month]
    retired = {player for player, since in club.players.retired.items() if since <= month}
    if not retired:
        return []
    was_rated = ratings_of(close, len(club.players)) != UNRATED
    later = (later.events[0] for later in club.entries[entry.number :])
    players = {event.player: None for event in later if type(event) is PlayerRetired}
    return [club.players.shown[p] for p in players if was_rated[p] and p in retired]


class Published:
    """For many questions about one state of the club: each list is compared only once."""

    def __init__(self, ratings: Ratings) -> None:
        self._ratings = ratings
        self._found: dict[Month, Difference | None] = {}

    def difference(self, month: Month) -> Difference | None:
        if month not in self._found:
            self._found[month] = next(differences(self._ratings, [month]), None)
        return self._found[month]

    def differences(self) -> list[Difference]:
        return list(filter(None, map(self.difference, self._ratings.club.closes)))

    def changed(self, player: PlayerId, month: Month) -> Changed | None:
        found = self.difference(month)
        if found is None or player not in found.players:
            return None
        theirs = found.players == player
        published, replayed = (or_none(r[theirs][0]) for r in (found.published, found.replayed))
        return Changed(player, found.names[player], published, replayed)

    @cached_property
    def months(self) -> list[Month]:
        """Every month that has a list, through the current one and the last close."""
        ratings, club = self._ratings, self._ratings.club
        last = max(filter(None, (ratings.current_month, club.closed)))
        return list(min([ratings.history(last).play.first, *club.closes]).through(last))

    @cached_property
    def table(self) -> Ints:
        """By [month, player]: the rating as published, or in an open month as it stands."""
        history = self._ratings.history(self.months[-1])
        table = np.stack([history.list_of(month) for month in self.months])
        for found in self.differences():
            table[found.month - self.months[0], found.players] = found.published
        return table
