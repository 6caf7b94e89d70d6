"""Portable Game Notation. Only the tags are read, and the result that ends the moves."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import repeat

import numpy as np

from ledger.intake.readers import pgn_times
from ledger.intake.rows import Cells, NotPlayed, Options, RowList, Rows
from ledger.parsing import results, texts
from projections.values.problems import files as problems
from projections.values.tournaments import Kind

_TAG_LINES = re.compile(r"(?:\n[ \t\ufeff]*+\[[ \t]*+[A-Za-z]\w*+[ \t\"][^\n]*+)++")
# A value that can't be read is empty, so that its game is reported and not lost.
_TAG = re.compile(
    r"\[[ \t]*+(White|Black|Result|Date|UTCDate|EventDate|Event|Round|Termination|WhiteFideId"
    r'|BlackFideId|UTCTime|Time|StartTime)\b[ \t]*+(?:"([^\n]*?)"[ \t]*+\])?'
)
_BRACE = re.compile("[{}]")
_ENDING = re.compile(r"(?:^|[\s}).])(1-0|0-1|1/2-1/2|1/2|½-½|\*)$")
_NO_MOVES = re.compile(r"(?:\s++|\{[^}]*+\}|;[^\n]*+)*+\*")
_DRAWS = ("1/2", "½-½")
_UNKNOWN = ("", "?", "-")
_UNKNOWN_DAY = re.compile(r"(\d{4}\.\d\d\.)(?:\?\??|00)")
_ROLES = {"player1": "White", "player2": "Black", "result": "Result", "date": "Date"}
_ID_ROLES = {"id1": "WhiteFideId", "id2": "BlackFideId"}


def read(text: str, options: Options) -> Rows:
    left_out = RowList("Read as PGN.")
    lines, games = [], []
    for line, tags, moves in _games(text):
        ending = _ending(moves)
        result = tags.get("Result", "").strip() or ending
        result = "1/2-1/2" if result in _DRAWS else result
        if tags.get("Termination", "").lower() in ("unplayed", "forfeit", "walkover"):
            left_out.skipped["forfeit"].append(line)
            left_out.unplayed += _forfeit(tags, result)
        elif ending and result != ending and _contradicts(result, moves):
            left_out.bad.append((line, problems.TagAgainstMoves(tag=result, ending=ending)))
        else:
            tags["Result"] = result
            tags["Date"] = _date(
                tags.get("Date", ""), tags.get("UTCDate", ""), tags.get("EventDate", "")
            )
            lines.append(line)
            games.append(tags)

    def column(tag: str) -> Cells:
        return Cells.of(list(map(dict.get, games, repeat(tag), repeat(""))))

    present = set().union(*games)
    columns = {role: column(tag) for role, tag in _ROLES.items()}
    columns |= {role: column(tag) for role, tag in _ID_ROLES.items() if tag in present}
    for role, tag in (("tournament", "Event"), ("round", "Round")):
        labels, codes = column(tag)
        columns[role] = Cells(["" if label in _UNKNOWN else label for label in labels], codes)
    rows = left_out.rows()
    rows.line, rows.columns, rows.has_colours = np.array(lines, int), columns, True
    rows.id_scheme, rows.is_chess_file = "fide", True
    # One clock for the whole file, since two can't be compared.
    if clock := next((tag for tag in ("UTCTime", "Time", "StartTime") if tag in present), None):
        pgn_times.add(rows, column(clock), column("UTCDate") if clock == "UTCTime" else None)
    return rows


def _forfeit(tags: dict[str, str], result: str) -> list[NotPlayed]:
    halves = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1)}.get(result) or results.forfeit(
        result
    )
    white, black, event, round = (tags.get(tag, "") for tag in ("White", "Black", "Event", "Round"))
    ids = tags.get("WhiteFideId", ""), tags.get("BlackFideId", "")
    black = "" if texts.stands_for_nobody(black) else black
    kind: Kind = "forfeit" if black else "bye"
    return [NotPlayed(kind, white, black, halves, 0, event, round, ids=ids)] if halves else []


def _contradicts(result: str, moves: str) -> bool:
    """Pairing programs write a lone * for the moves that they don't have."""
    return result in ("1-0", "0-1", "1/2-1/2", "*") and not _NO_MOVES.match(moves)


def _games(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    """Each game's first line, tags and moves. Moves, or a tag said twice, end a game's tags."""
    text = "\n" + text
    tags: dict[str, str] = {}
    line = start = counted_to = moves_from = 0
    for block in _tag_blocks(text):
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


def _tag_blocks(text: str) -> Iterator[re.Match[str]]:
    """Runs of tag lines that aren't inside a comment."""
    at = 0
    while block := _TAG_LINES.search(text, at):
        opened = text.rfind("{", at, block.start())
        # A comment that is never closed must not swallow the games up to the next one's end.
        brace = _BRACE.search(text, opened + 1) if opened >= 0 else None
        if brace and brace[0] == "}" and brace.start() > block.start():
            at = brace.end()
        else:
            yield block
            at = block.end()


def _ending(moves: str) -> str:
    if ";" in moves[-200:]:
        moves = re.sub(r"(\s*;[^\n}]*)+$", "", moves[-200:])
    while moves.endswith("}") and "{" in moves[-2000:]:
        moves = moves[-2000:].rpartition("{")[0].rstrip()
    found = _ENDING.search(moves[-9:])
    return "" if not found else "1/2-1/2" if found[1] in _DRAWS else found[1]


@cache
def _date(*stated: str) -> str:
    """The first that has a month. Its day, if unknown, is a later one's, or else the 1st."""
    texts = [text.strip() for text in stated]
    full = [text for text in texts if text and "?" not in text and ".00" not in text]
    for text in texts:
        if text in full:
            return text
        if (month := _UNKNOWN_DAY.fullmatch(text)) and ".00." not in text:
            return next((day for day in full if day.startswith(month[1])), month[1] + "01")
    return ""
