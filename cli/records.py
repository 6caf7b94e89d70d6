"""Games, list rows and entries as the records of JSON and CSV, with their tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cli.terminal.tables import DATE, Column, Table, words
from events.entry import Entry
from events.kinds import EXCLUSIONS, NO_SCORE
from projections.queries.lists import Row
from projections.state.club import Club
from projections.state.games import STATUSES, Games
from projections.values.arrays import Ints
from projections.values.calendar import date_text

GAME_KEYS = (
    *("id", "date", "player1", "player2", "result", "score1", "score2"),
    *("tournament", "round", "status", "exclude"),
)
LIST_KEYS = ("rank", "name", "rating", "change", "games", "provisional")
POINTS = (0, 0.5, 1)  # by half points
_RESULTS = {0: "0-1", 0.5: "½-½", 1: "1-0"}


def status_word(status: int) -> str:
    return "excluded" if STATUSES[status] in EXCLUSIONS else STATUSES[status]


def games(club: Club, index: Ints) -> list[dict[str, Any]]:
    return of_games(club.games.take(index), index + 1, club.names)


def of_games(found: Games, ids: Ints, names: Sequence[str]) -> list[dict[str, Any]]:
    """`exclude` is the cell that `import` would need to leave the game as it is."""

    def looked_up(values: Sequence[Any], codes: Ints) -> list[Any]:
        looked: list[Any] = np.array(values, object)[codes].tolist()
        return looked

    days, day_codes = np.unique(found.date, return_inverse=True)
    labels = [label or None for label in found.labels]
    columns = (
        ids.tolist(),
        looked_up(list(map(date_text, days.tolist())), day_codes),
        *(looked_up(names, side) for side in (found.player1, found.player2)),
        looked_up(POINTS, found.halves),
        *([None if n == NO_SCORE else n for n in s.tolist()] for s in (found.score1, found.score2)),
        *(looked_up(labels, codes) for codes in (found.tournament, found.round)),
        looked_up([status_word(status) for status in range(len(STATUSES))], found.status),
        looked_up([None, *STATUSES[1:]], found.status),
    )
    return [dict(zip(GAME_KEYS, row, strict=True)) for row in zip(*columns, strict=True)]


def result_text(game: dict[str, Any]) -> str:
    """The scores, unless the result needs saying too, as in a handicap game."""
    one, two, result = game["score1"], game["score2"], game["result"]
    if one is None:
        return _RESULTS[result]
    agrees = result == (0.5 if one == two else one > two)
    return f"{one}-{two}" if agrees else f"{one}-{two} ({_RESULTS[result]})"


def games_table(records: Sequence[dict[str, Any]]) -> Table:
    def note(game: dict[str, Any]) -> str:
        round = game["round"] and f"round {game['round']}"
        return ", ".join(filter(None, (game["exclude"], game["tournament"], round)))

    columns = [Column("id", "Game"), DATE, words("player1", "Player 1")]
    columns += [Column("", "Result", result_text), words("player2", "Player 2")]
    return Table(records, [*columns, Column("", "Notes", note, words=True, optional=True)])


def list_rows(rows: Sequence[Row], keys: Sequence[str] = LIST_KEYS) -> list[dict[str, Any]]:
    places = [(key, Row._fields.index(key)) for key in keys]
    return [{key: row[at] for key, at in places} for row in rows]


def stamp(entry: Entry) -> dict[str, Any]:
    who_and_when = {key: entry.stamp.get(key) for key in ("time", "by", "command", "reason")}
    return {"entry": entry.number, **who_and_when}


def minute(time: str) -> str:
    return time[:16].replace("T", " ")
