"""Scrabble tournaments' .TOU files. Many break the fixed columns, so they are read by word."""

import re

from ledger.intake.readers.crosstable import Entrant, Turn, add_games, namesakes
from ledger.intake.rows import Options, RowList, Rows
from ledger.parsing import dates
from projections.values.problems import files as problems

_TITLE = re.compile(r"\*[A-Za-z]? ?(\d\S*)?(.*)")
_NUMBER = re.compile(r"\+?[0-9]{1,4}|[12]?-[0-9]{1,3}")
_RESULTS = ("loss", "draw", "win")  # by the thousands added to the score


def read(text: str, options: Options) -> Rows:
    rows = RowList("Read as a Scrabble .TOU file.")
    lines = [
        (at, line.strip()) for at, line in enumerate(text.split("\n"), 1) if line.strip("\x1a \t")
    ]
    title = _TITLE.match(lines[0][1]) if lines else None
    if not title:
        raise problems.NotATouFile
    day = dates.readings(title[1] or "").dmy
    date = str(day) if day else "" if options.date else title[1] or ""

    divisions: list[list[Entrant]] = [[]]
    for number, line in lines[1:]:
        if line.startswith("*"):
            divisions.append([])
        # A division may open with a line for its high word, which is no player's.
        elif (entrant := _entrant(number, line, date)).rounds or divisions[-1]:
            divisions[-1].append(entrant)
    shared = namesakes([entrant for division in divisions for entrant in division])
    for division in divisions:
        add_games(rows, dict(enumerate(division, 1)), title[2].strip(), shared)
    return rows.rows()


def _entrant(number: int, line: str, date: str) -> Entrant:
    words = re.sub(r"\+ *(?=\d)", " +", line).split()
    start = len(words)
    while start > 1 and _NUMBER.fullmatch(words[start - 1]):
        start -= 1
    start += (len(words) - start) % 2  # An odd number out is the end of the name.
    pairs = zip(words[start::2], words[start + 1 :: 2], strict=True)
    return Entrant(number, " ".join(words[:start]), [_turn(*pair, date) for pair in pairs])


def _turn(score: str, opponent: str, date: str) -> Turn:
    if "-" in score:
        added, _, lost = score.partition("-")
        thousands, points = int(added or 0), -int(lost)
    else:
        thousands, points = divmod(int(score), 1000)
        if points > 900 and thousands < 2:  # 1990 is 2000 added to -10.
            thousands, points = thousands + 1, points - 1000
    row = -1 if "-" in opponent else int(opponent)
    return Turn(row, _RESULTS[min(thousands, 2)], str(points), "+" in opponent, date=date)
