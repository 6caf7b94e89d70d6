"""A game as a row of a spreadsheet, or of JSON."""

from typing import Any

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
