"""A file's rows for the boards of an event that is run here."""

from functools import partial

import numpy as np
from attrs import evolve

from events.kinds import NO_SCORE
from ledger.decisions.boards import Seat, turned
from ledger.intake.sheets import Sheet
from projections.state.club import Club
from projections.state.games import COUNTED, LABELLED, Game, round_number
from projections.state.tournaments import are_near


def on_their_boards(club: Club, sheet: Sheet) -> Sheet:
    """Each takes from its board what the file can't say, such as a category, or in a .TOU file the
    round's date. So it fills the board, or else is known for the game that is on it."""
    rows, names = sheet.checked.games, sheet.checked.names
    runs = [club.runs.named(label) if label else [] for label in rows.labels]
    at = np.flatnonzero(np.array(list(map(bool, runs)))[rows.tournament])
    if not len(at):
        return sheet
    seats: dict[tuple[int, frozenset[object]], list[Seat]] = {}
    for label, theirs in enumerate(runs):
        for run in reversed(theirs):
            for round, board in run.boards:
                seats.setdefault((label, board.couple), []).append(Seat(run, round, board))

    columns = {name: getattr(rows, name).copy() for name in Game._fields}
    codes = {text: code for code, text in enumerate(rows.labels)}
    for row in at.tolist():
        game = rows[row]
        people = [club.players.identity(names[player]) for player in (game.player1, game.player2)]
        free = seats.get((rows.tournament.item(row), frozenset(people)), [])
        fitting = [seat for seat in free if _fits(seat, game, sheet.rows.is_crosstable)]
        if not fitting:
            continue
        seat = min(fitting, key=partial(_unlikeness, club, game, people[0]))
        free.remove(seat)
        game = _completed(club, seat, game, people[0], sheet)
        for name, value in game._asdict().items():
            columns[name][row] = codes.setdefault(value, len(codes)) if name in LABELLED else value
    return sheet._replace(
        checked=sheet.checked._replace(games=evolve(rows, **columns, labels=list(codes)))
    )


def _fits(seat: Seat, game: Game, is_crosstable: bool) -> bool:
    # A crosstable has one game a round, so a threesome shifts its rounds.
    is_shifted = is_crosstable and seat.run.method == "mixed"
    is_its_round = is_shifted or round_number(game.round) in (0, seat.round.number)
    first, last = seat.run.dates[0], seat.run.dates[-1]
    is_late = game.date > last and seat.run.out > 0 and are_near(game.date, seat.round.date)
    return is_its_round and (first <= game.date <= last or is_late)


def _on_board(club: Club, seat: Seat, first: int | str) -> Game | None:
    """With that person as player 1."""
    if (at := seat.board.game) is None:
        return None
    return club.games[at] if club.pairs[0, at] == first else turned(club.games[at])


def _unlikeness(club: Club, row: Game, first: int | str, seat: Seat) -> tuple[bool, ...]:
    """Of a couple's boards, a row is first that of the game which it equals."""
    game = _on_board(club, seat, first)
    is_it = game and game.halves == row.halves and row.score1 in (NO_SCORE, game.score1)
    is_marked = game is not None and game.status != row.status and row.score1 == NO_SCORE
    return row.date not in seat.run.dates, not is_it, is_marked, not seat.board.is_out


def _completed(club: Club, seat: Seat, row: Game, first: int | str, sheet: Sheet) -> Game:
    blank = seat.blank(sheet.options.today)
    like = _on_board(club, seat, first) or blank
    if row.score1 == NO_SCORE and row.halves == like.halves:
        row = row._replace(score1=like.score1, score2=like.score2)
    return row._replace(
        date=like.date if sheet.rows.is_crosstable else row.date,
        round=like.round,
        category=row.category or like.category,
        status=blank.status if row.status == COUNTED else row.status,
    )
