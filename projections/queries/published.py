"""The lists that closes stored, and where the replay now differs from them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import orjson

from events.entry import Entry
from events.kinds import MonthClosed, PlayerRetired
from projections.replay.history import UNRATED, History
from projections.state.club import Club
from projections.values.arrays import Ints, from_runs, to_runs
from projections.values.calendar import month_text
from projections.values.refusal import Refusal


class Difference(NamedTuple):
    """The players whose rating on one published list is not what the replay gives."""

    month: int
    players: Ints
    published: Ints
    replayed: Ints


def closing(month: int, ratings: Ints) -> MonthClosed:
    rated = np.flatnonzero(ratings != UNRATED)
    text = orjson.dumps(ratings[rated], option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].decode()
    return MonthClosed(month_text(month), to_runs(rated), text)


def ratings_of(close: MonthClosed, player_count: int) -> Ints:
    ratings = np.full(player_count, UNRATED, np.int32)
    ratings[from_runs(close.players)] = np.fromstring(close.ratings, np.int32, sep=",")
    return ratings


def close_of(club: Club, month: int | None) -> tuple[int, Entry, MonthClosed]:
    """The close that published this month, by default the latest."""
    month = club.closed if month is None else month
    if month is None or month not in club.closes:
        which = "No list" if month is None else f"No list of {month_text(month)}"
        raise Refusal(f"{which} has been published. Leave out --published to see it as it stands.")
    return month, *club.closes[month]


def difference(history: History, month: int, close: MonthClosed) -> Difference:
    replayed = history.list_of(month)
    published = _by_person(ratings_of(close, len(replayed)), history.play.person)
    players = np.flatnonzero(published != replayed)
    return Difference(month, players, published[players], replayed[players])


def _by_person(ratings: Ints, person: Ints) -> Ints:
    """A rating published under a name since merged is its owner's, unless they had their own."""
    for duplicate in np.flatnonzero((person != np.arange(len(person))) & (ratings != UNRATED)):
        if ratings[person[duplicate]] == UNRATED:
            ratings[person[duplicate]], ratings[duplicate] = ratings[duplicate], UNRATED
    return ratings


def retired_since(club: Club, month: int) -> list[str]:
    """Those on a published list whom a later entry has retired from it."""
    entry, close = club.closes[month]
    was_rated = ratings_of(close, len(club.players)) != UNRATED
    later = (later.events[0] for later in club.entries[entry.number :])
    players = {event.player: None for event in later if type(event) is PlayerRetired}
    retired = club.players.retired
    return [club.names[p] for p in players if was_rated[p] and retired.get(p, month + 1) <= month]


def differences(club: Club, months: Iterable[int]) -> Iterator[Difference]:
    """Of those of these months whose published list differs."""
    for month in months:
        if month in club.closes:
            found = difference(club.history(month), month, club.closes[month][1])
            if len(found.players):
                yield found
