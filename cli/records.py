"""Games and list rows as the records of JSON and CSV, and as tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cli.terminal.output import Record
from cli.terminal.tables import DATE, Column, Table, words
from ledger.wording.games import occasion, scoreline
from projections.values.games import GameRow, Result

GAME_KEYS = (
    *("id", "date", "player1", "player2", "result", "score1", "score2"),
    *("tournament", "round", "status", "exclude", "time", "category"),
)
LIST_KEYS = ("rank", "name", "rating", "change", "games", "provisional")
_POINTS = {result: result.points for result in Result}


def game(row: GameRow) -> dict[str, Any]:
    """`exclude` is the cell that `import` would need to leave the game as it is."""
    status = row.status
    return {
        "id": row.id,
        "date": str(row.date),
        "player1": row.player1,
        "player2": row.player2,
        "result": _POINTS[row.result],
        "score1": row.score1,
        "score2": row.score2,
        "tournament": row.tournament or None,
        "round": row.round or None,
        "status": status if status in ("counted", "void", "undone") else "excluded",
        "exclude": None if status == "counted" else status,
        "time": row.time and str(row.time),
        "category": row.category or None,
    }


def games_table(rows: Sequence[GameRow]) -> Table:
    def note(row: GameRow) -> str:
        status = "" if row.status == "counted" else row.status
        return ", ".join(filter(None, (status, occasion(row))))

    columns = [Column("id", "Game"), DATE, words("player1", "Player 1")]
    columns += [Column("", "Result", scoreline), words("player2", "Player 2")]
    return Table(rows, [*columns, Column("", "Notes", note, words=True, optional=True)])


def picked(rows: Iterable[Any], keys: Sequence[str]) -> Iterator[Record]:
    """These fields of each row."""
    return ({key: getattr(row, key) for key in keys} for row in rows)


def minute(time: str) -> str:
    return time[:16].replace("T", " ")
