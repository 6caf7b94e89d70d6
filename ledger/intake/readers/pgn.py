"""Portable Game Notation. Only the tags are read, and the result that ends the moves."""

import re
from collections.abc import Iterator
from functools import cache

from attrs import evolve

from ledger.intake.rows import Options, RowList, Rows
from projections.values.names import name_key
from projections.values.problems import files as problems

_TAG_LINES = re.compile(r'(?:\n[ \t\ufeff]*+\[\w++ ++"[^\n]*+)++')
_TAG = re.compile(
    r"\[(White|Black|Result|Date|UTCDate|EventDate|Event|Round|Termination|WhiteFideId|BlackFideId)"
    r' +"([^\n]*?)" *\]'
)
_ENDING = re.compile(r"(?:^|[\s}).])(1-0|0-1|1/2-1/2|1/2|½-½|\*)$")
_DRAWS = ("1/2", "½-½")
_UNKNOWN = ("", "?", "-")


def read(text: str, options: Options) -> Rows:
    rows = RowList("Read as PGN.")
    fide_ids: dict[str, str] = {}
    for line, tags, moves in _games(text):
        white, black = tags.get("White", ""), tags.get("Black", "")
        ending = _ending(moves)
        result = tags.get("Result", ending).strip()
        result = "1/2-1/2" if result in _DRAWS else result
        namesakes = [
            name
            for name, fide_id in (
                (white, tags.get("WhiteFideId")),
                (black, tags.get("BlackFideId")),
            )
            if fide_id and fide_id.strip("0?- ")
            if fide_ids.setdefault(name_key(name), fide_id) != fide_id
        ]
        if tags.get("Termination", "").lower() in ("unplayed", "forfeit", "walkover"):
            rows.skipped["forfeit"].append(line)
        elif ending and result in ("1-0", "0-1", "1/2-1/2", "*") and result != ending:
            rows.bad.append((line, problems.TagAgainstMoves(tag=result, ending=ending)))
        elif namesakes:
            rows.bad.append((line, problems.Namesakes(name=namesakes[0], by_ids=True)))
        else:
            days = (_date(tags.get(tag, "")) for tag in ("Date", "UTCDate", "EventDate"))
            event, round = (tags.get(tag, "") for tag in ("Event", "Round"))
            rows.add(
                line,
                date=next(filter(None, days), ""),
                player1=white,
                player2=black,
                result=result,
                tournament="" if event in _UNKNOWN else event,
                round="" if round in _UNKNOWN else round,
            )
    return evolve(rows.rows(), has_colours=True)


def _games(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    """Each game's first line, tags and moves. Moves, or a tag said twice, end a game's tags."""
    text = "\n" + text
    tags: dict[str, str] = {}
    line = start = counted_to = moves_from = 0
    for block in _TAG_LINES.finditer(text):
        line += text.count("\n", counted_to, block.start() + 1)
        counted_to = block.start() + 1
        moves, moves_from = text[moves_from : block.start()].strip(), block.end()
        found = _TAG.findall(block[0])
        if tags and (moves or any(tag in tags for tag, _ in found)):
            yield start, tags, moves
            tags = {}
        for tag, value in found:
            if tag in tags:
                yield start, tags, ""
                tags = {}
            start = start if tags else line
            tags[tag] = re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value
    if tags:
        yield start, tags, text[moves_from:].strip()


def _ending(moves: str) -> str:
    if ";" in moves[-200:]:
        moves = re.sub(r"(\s*;[^\n}]*)+$", "", moves[-200:])
    while moves.endswith("}") and "{" in moves[-2000:]:
        moves = moves[-2000:].rpartition("{")[0].rstrip()
    found = _ENDING.search(moves[-9:])
    return "" if not found else "1/2-1/2" if found[1] in _DRAWS else found[1]


@cache
def _date(text: str) -> str:
    """An unknown day is the 1st. With an unknown month or year there is no date."""
    text = re.sub(r"(?<=^\d{4}\.\d\d\.)(\?\??|00)$", "01", text.strip())
    return "" if "?" in text or ".00." in text else text
