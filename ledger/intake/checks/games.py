"""From a reader's rows to games. This happens once, here, for every format."""

from functools import cache
from typing import NamedTuple

import numpy as np
from attrs import evolve

from ledger.decisions.naming import Registrar
from ledger.intake.checks.days import days
from ledger.intake.checks.faults import Faults
from ledger.intake.checks.scorelines import People, scorelines
from ledger.intake.rows import Cells, Options, Rows, distinct
from ledger.parsing import dates, texts
from ledger.parsing.results import parse_exclusion
from projections.state.club import Club
from projections.state.games import COUNTED, HANDICAP, Games
from projections.values.arrays import Ints
from projections.values.problems import files as problems
from projections.values.problems.spelling import NotAGame, Text


class Checked(NamedTuple):
    games: Games  # the good rows
    line: Ints
    faults: Faults
    notes: list[str]
    oldest: int = 0  # the earliest date in the file, whether or not that row is a game


def check(club: Club, rows: Rows, options: Options, registrar: Registrar) -> Checked:
    faults = Faults(rows)
    if not len(rows.line):
        return Checked(Games.of([]), rows.line, faults, rows.notes)
    names, sides, people = _players(club, rows, faults)
    status = faults.parsed(rows.filled("exclude", options.exclude), parse_exclusion, COUNTED)
    outcome = scorelines(rows, faults, people, status == HANDICAP)
    date, notes = days(rows, faults, options)
    labels = {"": 0}

    def labelled(role: Text, default: str) -> Ints:
        def code(text: str) -> int:
            return labels.setdefault(texts.label(text, role), len(labels))

        return faults.parsed(rows.filled(role, default), code, 0)

    tournament, round = labelled("tournament", options.tournament), labelled("round", "")
    games = Games(date, *sides, *outcome, tournament, round, status, list(labels))
    good = faults.good
    games, line = (games, rows.line) if good.all() else (games.take(good), rows.line[good])
    oldest = int(date.min(where=date > 0, initial=dates.after(options.today, 1)))
    return Checked(_registered(games, names, registrar), line, faults, rows.notes + notes, oldest)


def _players(club: Club, rows: Rows, faults: Faults) -> tuple[list[str], tuple[Ints, Ints], People]:
    """The distinct names, each side's index among them, and who they are."""
    first, second = rows.columns["player1"], rows.columns["player2"]
    spellings, codes = distinct(first.texts + second.texts)
    sides = codes[: len(first.texts)][first.codes], codes[len(first.texts) :][second.codes]
    if "" in map(str.strip, spellings):
        roles = ("player1", "player2", "result", "score1", "score2")
        blank = [
            np.array([not cell for cell in cells])[at] for cells, at in map(rows.filled, roles)
        ]
        faults.skip(np.all(blank, axis=0), "row without players")

    @cache
    def checked_name(text: str) -> str:
        if kind := texts.stands_for_nobody(text):
            raise NotAGame(kind=kind)
        return texts.player_name(text)

    for side in sides:
        names = faults.each_text(Cells(spellings, side), checked_name, "")
    numbers: dict[str | int, int] = {}

    def number(name: str) -> int:
        return numbers.setdefault(club.players.identity(name), len(numbers))

    person = np.array([number(name) for name in names], np.int32)
    people = People(person[sides[0]], person[sides[1]], number)
    faults.fault(
        people.player1 == people.player2, lambda row: problems.SamePlayerTwice(name=first.text(row))
    )
    return names, sides, people


def _registered(games: Games, names: list[str], registrar: Registrar) -> Games:
    """With ids in place of indexes into `names`. New ones are given in order of appearance."""
    never = 2 * len(games)
    first_seen = np.full(len(names), never)
    for side, codes in enumerate((games.player1, games.player2)):
        np.minimum.at(first_seen, codes, np.arange(side, never, 2))
    seen = np.argsort(first_seen)[: (first_seen < never).sum()]
    ids = np.zeros(len(names), np.int32)
    ids[seen] = [registrar.id_of(names[code]) for code in seen.tolist()]
    return evolve(games, player1=ids[games.player1], player2=ids[games.player2])
