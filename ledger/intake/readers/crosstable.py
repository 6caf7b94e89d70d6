"""Formats with a line for each player, in which every game stands twice."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ledger.intake.rows import RowList
from ledger.parsing import texts
from projections.values.names import name_key
from projections.values.problems import Problem
from projections.values.problems import files as problems

_MIRRORS = {"win": "loss", "loss": "win", "draw": "draw", "": ""}


class Turn(NamedTuple):
    opponent: int  # 0 for a bye
    result: str = ""  # win, draw or loss, if the format says
    score: str = ""
    starts: bool = False
    unplayed: str = ""  # the kind, such as "forfeit"
    date: str = ""


class Entrant(NamedTuple):
    line: int
    name: str
    rounds: list[Turn]


def namesakes(entrants: list[Entrant]) -> set[str]:
    counts = Counter(name_key(e.name) for e in entrants if not texts.stands_for_nobody(e.name))
    return {key for key, count in counts.items() if count > 1}


def add_games(
    rows: RowList, entrants: Mapping[int, Entrant], tournament: str, shared_names: set[str]
) -> None:
    """Adds each game once, round by round, if both players' lines agree on it."""
    turns = (
        (round, number) for number, one in entrants.items() for round in range(len(one.rounds))
    )
    for round, number in sorted(turns):
        one = entrants[number]
        mine = one.rounds[round]
        other = entrants.get(mine.opponent)
        if mine.opponent in (0, number) or (other and texts.stands_for_nobody(other.name)):
            rows.skipped["bye"].append(one.line)
            continue
        if texts.stands_for_nobody(one.name):
            continue
        theirs = other.rounds[round] if other and round < len(other.rounds) else Turn(0)
        mutual = other and theirs.opponent == number
        if mutual and mine.opponent < number:
            continue
        if mine.unplayed and (theirs.unplayed or not mutual):
            rows.skipped[mine.unplayed].append(one.line)
        elif not other or not mutual:
            fault: Problem = problems.PairingNotMutual(
                round=round + 1, name=one.name, opponent_number=mine.opponent
            )
            rows.bad.append((one.line, fault))
        elif mine.unplayed or theirs.unplayed or _MIRRORS[mine.result] != theirs.result:
            fault = problems.ResultsDisagree(round=round + 1, name=one.name, opponent=other.name)
            rows.bad.append((one.line, fault))
        elif shared := [e for e in (one, other) if name_key(e.name) in shared_names]:
            rows.bad.append((shared[0].line, problems.Namesakes(name=shared[0].name)))
        else:
            date = mine.date or theirs.date
            if theirs.starts and not mine.starts:
                one, mine, other, theirs = other, theirs, one, mine
            rows.add(
                one.line,
                date=date,
                player1=one.name,
                player2=other.name,
                result=mine.result,
                score1=mine.score,
                score2=theirs.score,
                tournament=tournament,
                round=str(round + 1),
            )
