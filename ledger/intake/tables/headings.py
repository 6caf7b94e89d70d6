"""Which column holds what, by the words of its heading."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.intake.rows import ROLES
from projections.values.names import unaccented


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WINNER = _set("winner winning victor w")
_FIRST = _set("1 one a first white home host my own")
_SECOND = _set("2 two b second black away visitor visiting guest loser losing l opponent opp")
_SECOND |= _set("oppo against versus vs v their")
_GROUP = _set("team side club")
_PERSON = _set("player name p user username member full") | _GROUP
_ID = _set("id no nr number code")
_SCORE = _set("score point goal total")
_FILLER = _set("the of game match final full time ft s")
_OTHERS = {
    "date": _set("date played day when datum fecha timestamp datetime"),
    "result": _set("result outcome res ergebnis wld wdl ftr"),
    "tournament": _set("tournament event tourney competition league"),
    "round": _set("round rd rnd runde"),
    "exclude": _set("exclude excluded exclusion"),
}
_BESIDE = _set("name on played utc start no nr number kind type for dd mm yy yyyy d m y") | _FILLER
_VOCABULARY = _WINNER.union(_FIRST, _SECOND, _PERSON, _ID, _SCORE, *_OTHERS.values())
_LONG_WORD = re.compile("|".join(sorted((w for w in _VOCABULARY if len(w) > 3), key=len)[::-1]))

_RATING = _set("rating ratings elo grade rtg")
_BESIDE_RATING = _set("current new latest start starting initial fide national") | _PERSON
_FORENAME = re.compile(r"(first|given|christian)[\W_]*names?|forenames?", re.IGNORECASE)
_SURNAME = re.compile(r"(last|family|second)[\W_]*name|surname", re.IGNORECASE)

FORENAME = " forename"  # ends the role of a column that goes before a column of surnames

Claims = dict[str, int]  # the roles that a heading suits, and how well


class Layout(NamedTuple):
    """What a kind of table needs."""

    roles: Sequence[str]
    whole_claims: Callable[[str], Claims]
    # Adjusts the columns by role in the light of each other, and names the roles still missing.
    settle: Callable[[dict[str, list[int]]], list[str]]
    without_header: Sequence[str]

    def claims(self, heading: str) -> Claims:
        """A surname's column is a name's, and a forename's is an addition to it."""
        claims = self.whole_claims(_SURNAME.sub(" name ", _FORENAME.sub(" name ", heading[:100])))
        suffix = FORENAME if _FORENAME.search(heading[:100]) else ""
        return {role + suffix: merit for role, merit in claims.items()}


def is_surname(heading: str) -> bool:
    return bool(_SURNAME.search(heading[:100]))


def words(heading: str) -> set[str]:
    """ "Winner's_Score", "WinnersScore" and "WINNERSCORE (pts)" are all winner and score."""
    text = re.sub(r"\(\D*?\)|['’]s\b", " ", unaccented(heading[:100]), flags=re.IGNORECASE)
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower()
    return {part for word in re.findall(r"[^\W\d_]+|\d+", spaced) for part in _parts(word)}


def _parts(word: str) -> list[str]:
    """A plural as its singular, and a compound as its words."""
    if word in _VOCABULARY:
        return [word]
    if word == "pts":
        return ["point"]
    parts, rest = _LONG_WORD.findall(word), _LONG_WORD.sub("", word).strip("s")
    return (
        [*parts, *filter(None, [rest])]
        if parts and rest in ("", "a", "b", "id", "one", "two")
        else [word]
    )


def _game_claims(heading: str) -> Claims:
    said = words(heading)
    if said == {"w", "l"} or said == {"w", "l", "d"} or said == {"win", "loss"}:
        return {"result": 2}
    for role, names in _OTHERS.items():
        whose = _FIRST | _PERSON if role == "result" else frozenset()
        if said & names and said <= names | whose | _BESIDE:
            return {role: 3 if role in said else 1}
    if said & _OTHERS["date"] and said <= _OTHERS["date"] | _OTHERS["tournament"] | _BESIDE:
        return {"date": 2}
    said -= _FILLER
    if said in ({"first"}, {"w"}, {"l"}):
        return {}
    sides = {"1": said & _FIRST, "2": said & _SECOND, "won": said & _WINNER}
    named = [side for side, found in sides.items() if found]
    kind = said - _FIRST - _SECOND - _WINNER - _PERSON
    if len(named) > 1 or not said:
        return {}
    side = named[0] if named else ""
    if not kind or kind <= _ID:
        if not side and not said & {"player", "name", "team"}:
            return {}
        role = "winner" if side == "won" else f"player{side or 1}"
        return {role: (1 if kind else 4) + bool(side) - bool(said & _GROUP)}
    if kind <= _SCORE | {"for"}:
        if not side and not said & {"player", "for"}:
            return {"score" if "score" in kind else "points": 1}
        return {"score2" if side == "2" else "score1": 1 + ("score" in kind)}
    return {}


def _settle_games(columns: dict[str, list[int]]) -> list[str]:
    # Beside a result, bare points are a tournament's standings.
    points = columns.pop("points", [])
    score = columns.pop("score", [] if "result" in columns else points)
    if "player1" not in columns and "winner" in columns:
        columns["player1"] = columns["winner"]  # Winner and loser.
    if len(columns.get("player1", ())) == 2 and "player2" not in columns:
        columns["player2"] = [columns["player1"].pop()]  # Name, Score, Name, Score.
    lacking = [role for role in ("score1", "score2") if role not in columns]
    if score and len(score) == len(lacking):
        if columns.get("player2", []) < columns.get("player1", []):
            lacking.reverse()  # The scores are in the order of the names.
        columns |= {role: [at] for role, at in zip(lacking, score, strict=True)}
    elif lacking:
        # One score alone says nothing, unless it is the result.
        lone = columns.pop("score1", []) if "score2" in lacking else []
        columns.pop("score2", None)
        if score and "result" not in columns and columns.get("winner") == columns.get("player1"):
            columns["score"] = score
        elif (score or lone) and not columns.keys() & {"result", "winner"}:
            columns["result"] = score or lone
    missing = [role for role in ("player1", "player2") if role not in columns]
    return missing + ["result"] * (not columns.keys() & {"result", "winner", "score1"})


def _rating_claims(heading: str) -> Claims:
    said = words(heading)
    if said & {"deviation", "rd"}:
        return {"deviation": 1}
    if said and said <= {"from", "month", "since"}:
        return {"from": 1}
    if said & _RATING and said <= _RATING | _BESIDE_RATING:
        return {"rating": 1 + (len(said) == 1)}
    return {"player": 1 + ("name" in said)} if said and said <= _PERSON else {}


GAMES = Layout(ROLES, _game_claims, _settle_games, ("date", "player1", "player2", "result"))
RATINGS = Layout(
    ("player", "rating", "from", "deviation"),
    _rating_claims,
    lambda columns: [role for role in ("player", "rating") if role not in columns],
    ("player", "rating"),
)
