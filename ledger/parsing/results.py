"""Results and scores as people write them."""

import re
from typing import NamedTuple

from events.kinds import EXCLUSIONS, NO_SCORE
from projections.state.games import COUNTED, STATUSES
from projections.values.games import Result, halves_by_scores
from projections.values.problems.spelling import NotAGame, NotAnExclusion, NotAResult, NotAScore

LOSS, DRAW, WIN = Result

_WORDS = {
    **dict.fromkeys(("1-0", "1", "w", "win", "won", "wins"), WIN),
    **dict.fromkeys(("0-1", "0", "l", "loss", "lost", "lose", "loses"), LOSS),
    **dict.fromkeys(
        ("½-½", "½", "=", "=-=", "d", "draw", "drawn", "drew", "t", "tie", "tied"), DRAW
    ),
}
_UNPLAYED = {
    **dict.fromkeys(("+/-", "-/+", "+--", "--+", "-/-", "---", "+-", "-+", "+", "0-0"), "forfeit"),
    **dict.fromkeys(("1f-0f", "0f-1f", "0f-0f"), "forfeit"),
    **dict.fromkeys(("forfeit", "ff", "walkover", "w/o", "wo", "default"), "forfeit"),
    **dict.fromkeys(("*", "?", "-", "", "unfinished", "adjourned", "postponed"), "unfinished"),
    **dict.fromkeys(("0-½", "½-0"), "penalty"),
    "bye": "bye",
}
_FORFEITED = re.compile(r"[01] ?- ?[01] ?\(?(ff?|forfeit|default|w/?o|walkover)\)?", re.IGNORECASE)
_DASHES = str.maketrans("‐‑‒–—−:⁄", "-------/")
_HALF = re.compile(r"(?<![\d.,])(1/2|0?[.,]50*)(?!\d)")
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]00?(?!\d)")
_SCORE = r"[-+]?[0-9]{1,6}"
_SCORES = re.compile(f"({_SCORE})-({_SCORE})")


class Scoreline(NamedTuple):
    """For player 1."""

    halves: Result
    score1: int = NO_SCORE
    score2: int = NO_SCORE


def _plain(text: str) -> str:
    text = re.sub(r" ?([-/]) ?", r"\1", " ".join(text.lower().translate(_DASHES).split()))
    return _HALF.sub("½", _ZERO_DECIMALS.sub("", text))


def parse_result(text: str) -> Scoreline:
    plain = _plain(text)
    if plain in _WORDS:
        return Scoreline(_WORDS[plain])
    if kind := unplayed(text):
        raise NotAGame(kind=kind)
    if found := _SCORES.fullmatch(plain):
        return _from_scores(int(found[1]), int(found[2]))
    raise NotAResult(text=text)


def without_scores(text: str) -> Result | None:
    """The result, if that is all that the text is."""
    return _WORDS.get(_plain(text))


def unplayed(text: str) -> str:
    """The kind, such as "forfeit", if this says that no game was played."""
    return "forfeit" if _FORFEITED.fullmatch(text) else _UNPLAYED.get(_plain(text), "")


def forfeit(text: str) -> tuple[int, int] | None:
    """Each player's half points, if it is a forfeit or a penalty that says who had them."""
    if unplayed(text) not in ("forfeit", "penalty"):
        return None
    found = re.match(r"([-+])[-/]?([-+])$|([01½])f?-([01½])", _plain(text))
    halves = {"+": 2, "1": 2, "½": 1, "-": 0, "0": 0}
    return found and (halves[found[1] or found[3]], halves[found[2] or found[4]])


def is_pair(text: str) -> bool:
    """Whether it is two unequal figures, one for each player."""
    found = _SCORES.fullmatch(_plain(text))
    return found is not None and found[1] != found[2]


def _from_scores(score1: int, score2: int) -> Scoreline:
    return Scoreline(Result(halves_by_scores(score1, score2)), score1, score2)


HALF_POINT = NO_SCORE + 1  # in a column of scores, half of a chess draw


def parse_score(text: str) -> int:
    """NO_SCORE for an empty cell."""
    plain = _plain(text)
    if plain in ("", "-", "na", "n/a"):
        return NO_SCORE
    if plain == "½":
        return HALF_POINT
    if re.fullmatch(_SCORE, plain):
        return int(plain)
    if kind := unplayed(text):
        raise NotAGame(kind=kind)
    raise NotAScore(text=text)


def parse_exclusion(text: str) -> int:
    """The status that a game so marked has."""
    word = text.strip().lower()
    if word in ("", "no", "n", "false", "0", "-", "none"):
        return COUNTED
    if word in ("yes", "y", "true", "1", "x"):
        word = "other"
    if word == "void":
        raise NotAGame(kind="void")
    if word not in EXCLUSIONS:
        raise NotAnExclusion(text=text, kinds=EXCLUSIONS)
    return STATUSES.index(word)
