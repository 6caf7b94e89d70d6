"""Events to and from the JSON data of a stored line."""

from array import array
from typing import Any

import attrs
import numpy as np
import orjson

from events import kinds
from events.kinds import NO_SCORE, Event, GamesRecorded, Numbers

# These names are the format. A class may be renamed; its topic may not.
TOPICS: dict[str, type[Event]] = {
    "LedgerOpened": kinds.LedgerOpened,
    "RulesChanged": kinds.RulesChanged,
    "PlayersRegistered": kinds.PlayersRegistered,
    "PlayerRenamed": kinds.PlayerRenamed,
    "PlayersMerged": kinds.PlayersMerged,
    "PlayerRetired": kinds.PlayerRetired,
    "PlayerRejoined": kinds.PlayerRejoined,
    "RatingsGiven": kinds.RatingsGiven,
    "GamesRecorded": kinds.GamesRecorded,
    "GameCorrected": kinds.GameCorrected,
    "GamesVoided": kinds.GamesVoided,
    "GamesExcluded": kinds.GamesExcluded,
    "GamesReinstated": kinds.GamesReinstated,
    "SheetImported": kinds.SheetImported,
    "MonthClosed": kinds.MonthClosed,
    "EntryUndone": kinds.EntryUndone,
}
TOPIC_OF = {kind: topic for topic, kind in TOPICS.items()}


class TooNew(Exception):
    """A later release wrote this."""


def encode(event: Event) -> orjson.Fragment:
    """The event's fields as a JSON object, without those that are at their default."""
    values = ((field, getattr(event, field.name)) for field in attrs.fields(type(event)))
    data = {field.name: value for field, value in values if value != field.default}
    return orjson.Fragment(orjson.dumps(data, _as_list, orjson.OPT_SERIALIZE_NUMPY))


def decode(topic: str, data: dict[str, Any]) -> Event:
    kind = TOPICS.get(topic)
    if kind is GamesRecorded:
        for name, column in data.items():
            if type(column) is list and name != "labels":
                data[name] = _as_numbers(column)
    elif kind is None:
        raise TooNew(f"an event of the kind {topic!r}")
    elif kind is kinds.LedgerOpened and data["format"] > kinds.FORMAT:
        raise TooNew(f"format {data['format']}")
    return kind(**data)


def _as_list(column: Numbers) -> Any:
    numbers = np.frombuffer(column, np.int32)
    return [None if n == NO_SCORE else n for n in column] if NO_SCORE in numbers else numbers


def _as_numbers(column: list[Any]) -> Numbers:
    try:
        return array("i", column)
    except TypeError:  # Cheaper than looking for a null first.
        return array("i", [NO_SCORE if n is None else n for n in column])
