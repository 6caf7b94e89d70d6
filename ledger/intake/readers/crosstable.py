"""Formats with a line for each player, in which every game stands twice."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ledger.intake.rows import RowList
from ledger.parsing import texts
from projections.values.names import name_key
from projections.values.phrases import quoted

_MIRRORS = {"win": "loss", "loss": "win", "draw": "draw", "": ""}


class Pairing(NamedTuple):
    opponent: int  # 0 for a bye
    result: str = ""  # win, draw or loss, if the format says
    score: str = ""
    starts: bool = False
    unplayed: str = ""  # the kind, such as "forfeit"
    date: str = ""


class Entrant(NamedTuple):
    line: int
    name: str
    rounds: list[Pairing]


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
        theirs = other.rounds[round] if other and round < len(other.rounds) else Pairing(0)
        mutual = other and theirs.opponent == number
        if mutual and mine.opponent < number:
            continue
        game = f"In round {round + 1}, {quoted(one.name)}"
        if mine.unplayed and (theirs.unplayed or not mutual):
            rows.skipped[mine.unplayed].append(one.line)
        elif not other or not mutual:
            fault = f"{game} meets player {mine.opponent}, whose line doesn't say the same."
            rows.bad.append((one.line, f"{fault} Mend the pairing."))
        elif mine.unplayed or theirs.unplayed or _MIRRORS[mine.result] != theirs.result:
            fault = f"{game} and {quoted(other.name)} have results that don't go together."
            rows.bad.append((one.line, f"{fault} Mend one."))
        elif shared := [e for e in (one, other) if name_key(e.name) in shared_names]:
            fault = f"Two players are called {quoted(shared[0].name)}."
            rows.bad.append((shared[0].line, f"{fault} Add (2) to the name of one."))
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
