"""From a reader's rows to games. This happens once, here, for every format."""

from functools import cache
from typing import NamedTuple

import numpy as np
from attrs import evolve

from events.kinds import NO_SCORE
from ledger import dates, results, texts
from ledger.decisions.naming import Registrar
from ledger.intake.headers import words
from ledger.intake.rows import Column, Options, Rows, distinct
from ledger.intake.verdicts import Verdicts
from ledger.results import DRAW, HALF_POINT, LOSS, WIN, NotAGame
from projections.arrays import Ints, Mask
from projections.club import Club
from projections.games import HANDICAP, Games
from projections.names import name_key
from projections.refusal import Refusal
from projections.wording import quoted

UNSAID = -1  # in a column of results
_NO_WINNER = ("draw", "drawn", "tie", "tied", "=", "½", "1/2", "1/2-1/2", "½-½", "none", "nobody")
_SIDE_WORDS = {"white", "black", "home", "away"}


class Checked(NamedTuple):
    games: Games  # the good rows
    line: Ints
    verdicts: Verdicts
    notes: list[str]


def check(club: Club, rows: Rows, options: Options, registrar: Registrar) -> Checked:
    checker = _Checker(club, rows, options)
    if not len(rows.line):
        return Checked(Games.of([], []), rows.line, checker.verdicts, rows.notes)
    names, name_codes = checker.players()
    status = checker.verdicts.parsed(
        checker.filled("exclude", options.exclude), results.parse_exclusion, 0
    )
    halves, score1, score2 = checker.outcomes(status == HANDICAP)
    date = checker.dates()
    labels = {"": 0}
    tournament = checker.labels("tournament", options.tournament, labels)
    round = checker.labels("round", "", labels)
    games = Games(
        date, *name_codes, halves, score1, score2, tournament, round, status, list(labels)
    )
    good = checker.verdicts.good
    games, line = (games, rows.line) if good.all() else (games.take(good), rows.line[good])

    # Names get their ids in order of appearance, and only from good rows.
    first_seen = np.full(len(names), 2 * len(games))
    for side, codes in enumerate((games.player1, games.player2)):
        np.minimum.at(first_seen, codes, 2 * np.arange(len(games)) + side)
    seen = np.argsort(first_seen)[: (first_seen < 2 * len(games)).sum()]
    ids = np.zeros(len(names), np.int32)
    ids[seen] = [registrar.id_of(names[code]) for code in seen.tolist()]
    games = evolve(games, player1=ids[games.player1], player2=ids[games.player2])
    return Checked(games, line, checker.verdicts, rows.notes + checker.notes)


class _Checker:
    def __init__(self, club: Club, rows: Rows, options: Options) -> None:
        self._club, self._rows, self._options = club, rows, options
        self.verdicts = Verdicts(rows)
        self.notes: list[str] = []
        self._people: dict[str | int, int] = {}

    def filled(self, role: str, default: str = "") -> Column:
        """The column, with the default in each empty cell, or in all if the file lacks it."""
        column = self._rows.columns.get(role) or Column(
            [""], np.zeros(len(self._rows.line), np.int8)
        )
        return Column([text.strip() or default for text in column.texts], column.codes)

    def labels(self, role: str, default: str, labels: dict[str, int]) -> Ints:
        def code(text: str) -> int:
            return labels.setdefault(texts.label(text, f"The {role}"), len(labels))

        return self.verdicts.parsed(self.filled(role, default), code, 0)

    def players(self) -> tuple[list[str], tuple[Ints, Ints]]:
        """The distinct names, and each side's index among them."""
        first, second = self._rows.columns["player1"], self._rows.columns["player2"]
        spellings, codes = distinct(first.texts + second.texts)
        sides = codes[: len(first.texts)][first.codes], codes[len(first.texts) :][second.codes]
        blank = np.array([not text.strip() for text in spellings])
        if blank.any():
            self.verdicts.skip(
                blank[sides[0]] & blank[sides[1]] & self._says_no_result(), "row without players"
            )

        @cache
        def name(text: str) -> str:
            if kind := texts.stands_for_nobody(text):
                raise NotAGame(kind)
            return texts.player_name(text)

        for side in sides:
            names = self.verdicts.each_text(Column(spellings, side), name, "")
        person = np.array([self._person(name) for name in names], np.int32)
        self._pair = person[sides[0]], person[sides[1]]
        self.verdicts.fault(
            self._pair[0] == self._pair[1],
            lambda row: f"{quoted(first.text(row))} can't play themself. Check the two names.",
        )
        return names, sides

    def _says_no_result(self) -> Mask:
        silent = np.ones(len(self._rows.line), bool)
        for role in ("result", "score1", "score2"):
            cells, codes = self.filled(role)
            silent &= np.array([not cell for cell in cells])[codes]
        return silent

    def _person(self, name: str) -> int:
        """A number that all of one person's names share."""
        known = self._club.players.id_of(name)
        who = name_key(name) if known is None else int(self._club.players.person[known])
        return self._people.setdefault(who, len(self._people))

    def outcomes(self, handicap: Mask) -> tuple[Ints, Ints, Ints]:
        """The result and scores, from whichever of result, scores and winner a row has."""
        verdicts = self.verdicts
        column = self._result_column()
        stated = verdicts.each_text(column, self._stated, (UNSAID, NO_SCORE, NO_SCORE))
        halves, score1, score2 = (part[column.codes] for part in np.array(stated, np.int32).T)

        if "score1" in self._rows.columns:
            one, two = (
                verdicts.parsed(self.filled(role), results.parse_score, NO_SCORE)
                for role in ("score1", "score2")
            )
            verdicts.fault(
                (one == NO_SCORE) != (two == NO_SCORE), "One score is missing. Fill it in."
            )
            shared = one == HALF_POINT
            verdicts.fault(
                shared != (two == HALF_POINT), "Only one player has a half. Mend the scores."
            )
            scored = (one != NO_SCORE) & ~shared
            twice = scored & (score1 != NO_SCORE) & ((one != score1) | (two != score2))
            verdicts.fault(twice, "The result has other scores than the score columns. Mend one.")
            score1, score2 = np.where(scored, one, score1), np.where(scored, two, score2)
            halves = np.where(shared & (halves == UNSAID), DRAW, halves)
            verdicts.fault(
                shared & (halves != DRAW), "The result contradicts the scores. Mend one."
            )
        by_score = np.where(
            score1 == NO_SCORE, UNSAID, DRAW + (score1 > score2) - (score1 < score2)
        )

        if "winner" in self._rows.columns:
            by_winner = self._by_winner(np.where(halves == UNSAID, by_score, halves))
            clash = (halves != UNSAID) & (by_winner != UNSAID) & (halves != by_winner)
            verdicts.fault(clash, "The result contradicts the winner. Mend one.")
            halves = np.where(halves == UNSAID, by_winner, halves)
        verdicts.fault(
            (halves != UNSAID) & (by_score != UNSAID) & (halves != by_score) & ~handicap,
            lambda row: (
                f"The result contradicts the scores, {score1[row]}-{score2[row]}. Mend one, "
                "or mark the game as a handicap in an `exclude` column."
            ),
        )
        halves = np.where(halves == UNSAID, by_score, halves)
        verdicts.skip((halves == UNSAID) & verdicts.good, "unfinished")
        return halves, score1, score2

    def _result_column(self) -> Column:
        """Beside a winner and a loser, a column headed Score counts only if it holds two scores."""
        if "score" not in self._rows.columns:
            return self.filled("result")
        cells, codes = self.filled("score")
        return Column([cell if results.has_two_scores(cell) else "" for cell in cells], codes)

    @staticmethod
    def _stated(text: str) -> tuple[int, int, int]:
        return results.parse_result(text) if text else (UNSAID, NO_SCORE, NO_SCORE)

    def _by_winner(self, otherwise: Ints) -> Ints:
        """`otherwise` is what the row's result or scores say."""
        if self._rows.winner_first:
            return np.where(otherwise == DRAW, DRAW, WIN)
        winners, codes = self.filled("winner")
        person = np.array([self._person(name) for name in winners])[codes]
        meaning = {"": UNSAID} | dict.fromkeys(_NO_WINNER, DRAW)
        for role, halves in (("player1", WIN), ("player2", LOSS)):
            heading = self._rows.headings[role]
            meaning |= dict.fromkeys(
                {heading.lower()} - {""} | (words(heading) & _SIDE_WORDS), halves
            )
        by_word = np.array([meaning.get(name.lower(), UNSAID - 1) for name in winners])[codes]
        found = np.select([person == self._pair[0], person == self._pair[1]], [WIN, LOSS], by_word)
        self.verdicts.fault(
            found < UNSAID,
            lambda row: f"The winner, {quoted(winners[codes[row]])}, is neither player. Mend it.",
        )
        self.verdicts.fault(
            (found == UNSAID) & (otherwise == UNSAID),
            "No winner is named. Name one, or write draw.",
        )
        return np.where((otherwise == DRAW) | (found < UNSAID), otherwise, found)

    def dates(self) -> Ints:
        fallback = self._options.date
        if "date" not in self._rows.columns and not fallback:
            raise Refusal(
                f"No column was found for date. {self._rows.header} Add --column date=HEADER, or "
                "--date YYYY-MM-DD for the whole file."
            )
        cells, codes = self.filled("date")
        days, day_codes = distinct(list(map(dates.without_time, cells)))
        column = Column(days, day_codes[codes])
        readings = dict(zip(days, map(dates.readings, days), strict=True))
        order = self._date_order(column, np.array(list(readings.values())))
        playable = cache(dates.playable)

        def parse(text: str) -> int:
            if not text and not fallback:
                raise Refusal(
                    "It has no full date. Fill that in, or add --date for all such games."
                )
            if text and not any(readings[text]):
                raise dates.not_a_date(text)
            return playable(readings[text][order] or max(readings[text]) if text else fallback)

        return self.verdicts.parsed(column, parse, 0)

    def _date_order(self, column: Column, readings: Ints) -> int:
        """The index of the order that this file's dates have."""
        dmy, mdy = readings.T
        good = self.verdicts.good

        def example(which: Mask) -> str:
            if not (which.any() and (rows := which[column.codes] & good).any()):
                return ""
            row = int(rows.argmax())
            return f"{quoted(column.text(row))} on line {self._rows.line[row]}"

        proofs = [example((dmy > 0) & (mdy == 0)), example((mdy > 0) & (dmy == 0))]
        open_ = example((dmy > 0) & (mdy > 0) & (dmy != mdy))
        if all(proofs):
            raise Refusal(
                f"The dates mix two orders: {proofs[0]} has the day first, and {proofs[1]} the "
                "month. Write them all one way."
            )
        order = dates.ORDERS[not proofs[0]] if any(proofs) else self._options.date_order
        if open_ and order is None:
            raise Refusal(
                f"The date {open_} could have the day or the month first. Add --date-order dmy or "
                "--date-order mdy."
            )
        if open_ or any(proofs):
            why = f"as {max(proofs)} shows" if any(proofs) else "as was set"
            self.notes.append(
                f"Dates have the {'day' if order == 'dmy' else 'month'} first, {why}."
            )
        return int(order == "mdy")
