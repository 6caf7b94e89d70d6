"""Results for boards. A board takes one, however it comes in."""

from typing import NamedTuple

from events import kinds
from events.kinds import NO_SCORE, Event
from ledger.parsing import dates
from projections.state import reach
from projections.state.club import Club
from projections.state.games import COUNTED, STATUSES, Game
from projections.state.tournaments import Board, Round, Run, are_near
from projections.values.calendar import Day
from projections.values.games import PlayerId, Result
from projections.values.problems import tournaments as problems
from projections.values.suspicions import NotOnABoard, Suspicion

LINGERING_DAYS = 31  # after its last round, in which a game of its name may be a slip


class Seat(NamedTuple):
    run: Run
    round: Round
    board: Board

    def blank(self, today: Day) -> Game:
        """Its game, but for the result."""
        run, round, board = self
        kind = run.opened.exclude or ("threesome" if board.is_threesome else "counted")
        return Game(
            date=min(round.date, today),
            player1=PlayerId(board.player1),
            player2=PlayerId(board.player2),
            halves=Result.DRAW,
            tournament=run.name,
            round=str(round.number),
            status=STATUSES.index(kind),
            category=run.opened.category,
        )


def seat_at(run: Run, round: int | None, board: int) -> Seat:
    """Of the latest round, unless another is named."""
    if not 1 <= (number := len(run.rounds) if round is None else round) <= len(run.rounds):
        raise problems.NoSuchRound(round=max(number, 1), last=len(run.rounds), field="round")
    boards = run.rounds[number - 1].boards
    if not 1 <= board <= len(boards):
        raise problems.NoSuchBoard(round=number, board=board, last=len(boards), field="board")
    return Seat(run, run.rounds[number - 1], boards[board - 1])


def forfeit(club: Club, seat: Seat, halves: tuple[int, int]) -> list[Event]:
    run, round, board = seat
    if board.is_out:
        return [kinds.BoardForfeited(run.entry, round.number, board.number, *halves)]
    if board.forfeit and board.forfeit[1:] == halves:
        return []
    raise has_result(club, seat)


def is_there(club: Club, seat: Seat, game: Game) -> bool:
    """Whether the board has this very result. If it has another, that is refused."""
    if seat.board.is_out:
        if not are_near(game.date, seat.round.date):
            raise problems.FarFromRound(date=game.date, round_date=seat.round.date, field="date")
        return False
    if seat.board.game is not None:
        first = club.games[seat.board.game]
        if club.pairs[1, seat.board.game] == club.players.person[game.player1]:
            first = turned(first)
        scores = (game.score1, game.score2) in ((NO_SCORE,) * 2, (first.score1, first.score2))
        if first.halves == game.halves and scores:
            return True
    raise has_result(club, seat)


def has_result(club: Club, seat: Seat) -> problems.BoardHasResult:
    _, round, board = seat
    if board.forfeit:
        entry, game = club.entries[board.forfeit.entry - 1], None
    else:
        [game] = club.rows([board.game or 0])
        entry = next(e for e in club.entries if any(game.id in reach.recorded(v) for v in e.events))
    return problems.BoardHasResult(
        round=round.number,
        board=board.number,
        names=(club.players.names[board.player1], club.players.names[board.player2]),
        game=game,
        forfeit=board.forfeit[1:] if board.forfeit else None,
        entry=entry.number,
        by=entry.stamp["by"],
        field="result",
    )


def turned(game: Game) -> Game:
    return game._replace(
        player1=game.player2,
        player2=game.player1,
        halves=game.halves.opposite,
        score1=game.score2,
        score2=game.score1,
    )


class Placer:
    """Puts typed games on their boards, if their tournament is being run here."""

    def __init__(self, club: Club, blank: Game, is_dated: bool, today: Day) -> None:
        self._club, self._is_dated, self._today = club, is_dated, today
        runs = club.runs.named(blank.tournament) if blank.tournament and club.happenings else []
        if is_dated:
            near = (run for run in runs if any(are_near(day, blank.date) for day in run.dates))
            runs = [run for run in near if blank.date >= min(run.dates[0], today)]
        self._run = runs[-1] if runs else None
        self._taken: list[Board] = []
        self.suspicions: dict[int, Suspicion] = {}  # by the place of the game

    def placed(self, game: Game, at: int) -> Game | None:
        """None if its board has that result already."""
        run = self._run
        seat = self._seat(run, game) if run else None
        if run is None or seat is None:
            days = run and (dates.as_date(game.date) - dates.as_date(run.dates[-1])).days
            if run and (run.out or (days or 0) <= LINGERING_DAYS or not self._is_dated):
                self.suspicions[at] = NotOnABoard(run.name, run.dates[-1])
            return game
        like = seat.blank(self._today)
        game = game if self._club.players.person[game.player1] == like.player1 else turned(game)
        game = game._replace(
            date=game.date if self._is_dated else like.date,
            tournament=like.tournament,
            round=like.round,
            status=like.status if game.status == COUNTED else game.status,
            category=game.category or like.category,
        )
        self._taken.append(seat.board)
        return None if is_there(self._club, seat, game) else game

    def _seat(self, run: Run, game: Game) -> Seat | None:
        """The couple's first board that is out, or else their last."""
        person = self._club.players.person
        if max(game.player1, game.player2) >= len(person):
            return None
        couple = frozenset(person[[game.player1, game.player2]].tolist())
        seats = [
            Seat(run, round, board)
            for round, board in run.boards
            if board.couple == couple and game.round in ("", str(round.number))
        ]
        out = [seat for seat in seats if seat.board.is_out and seat.board not in self._taken]
        # Once it is over, a game of its name on another day may be next week's.
        full = [seat for seat in seats if not seat.board.is_out]
        if out or not (run.out or game.date in run.dates or len(run.rounds) < run.planned):
            return out[0] if out else None
        return full[-1] if full else None
