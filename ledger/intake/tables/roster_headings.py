"""Which column of a roster holds what."""

from ledger.intake.tables.headings import RATINGS, Claims, Layout
from ledger.intake.tables.players import id_scheme
from ledger.intake.tables.vocabulary import word_set, words

_BORN = word_set("born birth dob yob birthday birthdate birthyear")
_GROUP = word_set("group groups class section squad form team")
_PUPIL = word_set("pupil student child")
_SHOWN_AS = ({"shown", "as"}, {"short", "name"}, {"display", "name"})


def _claims(heading: str) -> Claims:
    said = words(heading)
    if (said & _BORN and said <= _BORN | {"year", "date", "of", "in"}) or said == {"d", "o", "b"}:
        return {"born": 1 + ("year" in said)}
    if said & _GROUP and said <= _GROUP | {"year", "age", "name"}:
        return {"group": 1 + bool(said & {"group", "groups"})}
    if said in ({"guest"}, {"visitor"}):
        return {"guest": 1}
    if said in _SHOWN_AS:
        return {"shown_as": 1}
    if scheme := id_scheme(heading):
        return {f"id {scheme}": 1}
    if said in ({"id"}, {"ids"}):
        return {"id": 1}
    if said & _PUPIL and said <= _PUPIL | {"name", "full"}:
        return {"player": 2 + ("name" in said)}
    claims = RATINGS.whole_claims(heading)
    return {role: merit for role, merit in claims.items() if role != "from"}  # as "Member since"


ROSTER = Layout(
    ("player", "id", "born", "group", "guest", "shown_as", "rating", "deviation", "games"),
    _claims,
    lambda columns: [] if "player" in columns else ["player"],
    ("player",),
)
