"""Each row's result and scores, from whichever of result, scores and winner it has."""

import shlex
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from events.kinds import NO_SCORE
from ledger.intake.checks.faults import Verdicts
from ledger.intake.rows import Column, Rows
from ledger.intake.tables.headings import words
from ledger.parsing import results
from ledger.parsing.results import DRAW, HALF_POINT, LOSS, WIN, NotAGame
from projections.values.arrays import Ints, Mask
from projections.values.phrases import quoted
from projections.values.refusal import Refusal

UNSAID, STRANGER = -1, -2  # in a column of results
_NO_WINNER = ("draw", "drawn", "tie", "tied", "=", "½", "1/2", "1/2-1/2", "½-½", "none", "nobody")
_SIDE_WORDS = {"white", "black", "home", "away"}


class Outcomes(NamedTuple):
    halves: Ints
    score1: Ints
    score2: Ints


class People(NamedTuple):
    """Numbers that all of one person's names share."""

    player1: Ints
    player2: Ints
    named: Callable[[str], int]


def outcomes(rows: Rows, verdicts: Verdicts, people: People, handicap: Mask) -> Outcomes:
    stated = _stated(rows, verdicts)
    halves, score1, score2 = (
        _with_scores(rows, verdicts, stated) if "score1" in rows.columns else stated
    )
    by_score = np.where(score1 == NO_SCORE, UNSAID, DRAW + (score1 > score2) - (score1 < score2))
    if "winner" in rows.columns:
        by_winner = _by_winner(rows, verdicts, people, _either(halves, by_score))
        verdicts.fault(_clash(halves, by_winner), "The result contradicts the winner. Mend one.")
        halves = _either(halves, by_winner)

    def against_scores(row: int) -> str:
        return (
            f"The result contradicts the scores, {score1[row]}-{score2[row]}. Mend one, or mark "
            "the game as a handicap in an `exclude` column."
        )

    verdicts.fault(_clash(halves, by_score) & ~handicap, against_scores)
    halves = _either(halves, by_score)
    verdicts.skip((halves == UNSAID) & verdicts.good, "unfinished")
    return Outcomes(halves, score1, score2)


def _either(halves: Ints, otherwise: Ints) -> Ints:
    return np.where(halves == UNSAID, otherwise, halves)


def _clash(one: Ints, other: Ints) -> Mask:
    clash: Mask = (one != UNSAID) & (other != UNSAID) & (one != other)
    return clash


def _stated(rows: Rows, verdicts: Verdicts) -> Outcomes:
    column = rows.filled("result")
    if "score" in rows.columns:
        cells, codes = rows.filled("score")
        column = Column([cell if _adds_to_a_winner(cell) else "" for cell in cells], codes)
    elif rows.second_side_first:
        # In chess 1-0 is White's win, wherever White's column is.
        chess = "white" in words(rows.headings["player1"])
        paired = np.array([results.is_pair(cell) and not chess for cell in column.texts])
        one, other = (shlex.quote(rows.headings[role]) for role in ("player2", "player1"))
        verdicts.fault(
            paired[column.codes],
            f"It isn't clear whose figure comes first. If it is the left-hand player's, add "
            f"--column player1={one} --column player2={other}; if not, swap the two.",
        )
    unsaid = results.Result(UNSAID)
    parsed = verdicts.each_text(
        column, lambda text: results.parse_result(text) if text else unsaid, unsaid
    )
    return Outcomes(*(part[column.codes] for part in np.array(parsed, np.int32).T))


def _adds_to_a_winner(cell: str) -> bool:
    """Beside a winner and a loser, a column headed Score may hold anything, such as sets."""
    try:
        result = results.parse_result(cell)
    except Refusal as refusal:
        return isinstance(refusal, NotAGame) and cell not in ("", "-", "?")
    return result.halves == DRAW or result.score1 != NO_SCORE


def _with_scores(rows: Rows, verdicts: Verdicts, stated: Outcomes) -> Outcomes:
    one, two = (
        verdicts.parsed(rows.filled(role), results.parse_score, NO_SCORE)
        for role in ("score1", "score2")
    )
    verdicts.fault((one == NO_SCORE) != (two == NO_SCORE), "One score is missing. Fill it in.")
    shared = one == HALF_POINT
    verdicts.fault(shared != (two == HALF_POINT), "Only one player has a half. Mend the scores.")
    by_halves = np.where(shared, DRAW, UNSAID)
    verdicts.fault(_clash(stated.halves, by_halves), "The result contradicts the scores. Mend one.")
    scored = (one != NO_SCORE) & ~shared
    others = (stated.score1 != NO_SCORE) & ((one != stated.score1) | (two != stated.score2))
    verdicts.fault(scored & others, "The result has other scores than the score columns. Mend one.")
    scores = np.where(scored, one, stated.score1), np.where(scored, two, stated.score2)
    return Outcomes(_either(stated.halves, by_halves), *scores)


def _by_winner(rows: Rows, verdicts: Verdicts, people: People, otherwise: Ints) -> Ints:
    """`otherwise` is what the row's result or scores say. If that is a draw, it stands."""
    cells, codes = rows.filled("winner")
    if rows.winner_first:
        verdicts.fault(
            np.array([cell.lower() in _NO_WINNER for cell in cells])[codes],
            "For a draw, name both players, and give equal scores or a result of draw.",
        )
        return np.where(otherwise == DRAW, DRAW, WIN)
    kinds = np.array([cell and results.unplayed(cell) for cell in cells])
    for kind in set(kinds.tolist()) - {""}:
        verdicts.skip((kinds == kind)[codes], kind)
    meaning = {"": UNSAID} | dict.fromkeys(_NO_WINNER, DRAW)
    for role, halves in (("player1", WIN), ("player2", LOSS)):
        if heading := rows.headings[role]:  # The winner may be given as "White", or "Player 2".
            meaning |= dict.fromkeys({heading.lower(), *(words(heading) & _SIDE_WORDS)}, halves)
    by_word = np.array([meaning.get(cell.lower(), STRANGER) for cell in cells])[codes]
    winner = np.array([people.named(cell) for cell in cells])[codes]
    found = np.select([winner == people.player1, winner == people.player2], [WIN, LOSS], by_word)
    verdicts.fault(
        found == STRANGER,
        lambda row: f"The winner, {quoted(cells[codes[row]])}, is neither player. Mend it.",
    )
    unsaid = (found == UNSAID) & (otherwise == UNSAID)
    verdicts.fault(unsaid, "No winner is named. Name one, or write draw.")
    return np.where((otherwise == DRAW) | (found == STRANGER), otherwise, found)
