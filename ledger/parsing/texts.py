"""Checks on text that goes into the log for good."""

import re

from projections.values.names import name_key, tidy
from projections.values.phrases import quoted
from projections.values.refusal import Refusal

LONGEST_NAME = 200
LONGEST_REASON = 2000

# Controls, line separators, overrides of text direction, and bytes that weren't text.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STAND_IN = re.compile(
    r"""[-*(\[\s]* (?:
        (?P<bye> ((z+|(half|full|zero)[-\ ]point) ,?\ *)? bye ([,\ (]*[\d/½.]+ | [,\ (]+(z+|[a-z]))?
            | spielfrei | freilos)
        | (?P<forfeit> forfeit | walkover | w/o)
        | (?P<unknown_opponent> n\.?\ ?n\.? | n/a | \?+ | -)
    ) [-*)\]\s]*""",
    re.IGNORECASE | re.VERBOSE,
)
# A result in the wrong column, or a spreadsheet's error.
_NOT_A_NAME = re.compile(r"[\d/½]+ ?- ?[\d/½]+|#(N/A|[A-Z/0]+[!?])")


def label(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    """The text as it is to be stored. It may be empty."""
    text = text.strip()
    if len(text) > longest:
        raise Refusal(f"{what} is over {longest:,} characters long: {quoted(text)}. Shorten it.")
    if UNPRINTABLE.search(text):
        raise Refusal(f"{what} has a control character: {quoted(text)}. Type it again.")
    return tidy(text)


def reason(text: str) -> str:
    return label(re.sub(r"[\t\r\n]", " ", text), "The reason", LONGEST_REASON)


def stands_for_nobody(name: str) -> str:
    """The kind, such as "bye", if this is what a file puts in place of a player."""
    found = _STAND_IN.fullmatch(name) if len(name) < 40 else None
    return found.lastgroup.replace("_", " ") if found and found.lastgroup else ""


def player_name(text: str) -> str:
    name = label(text, "A player's name")
    if not name_key(name):
        raise Refusal("A player's name is empty. Fill it in.")
    if _NOT_A_NAME.fullmatch(name):
        raise Refusal(f"{quoted(name)} is not a name. Check that none is missing.")
    if stands_for_nobody(name):
        raise Refusal(f"{quoted(name)} stands for no player. Leave out byes, or give a real name.")
    return name
