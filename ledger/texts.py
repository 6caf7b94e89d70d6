"""Checks on text that goes into the log for good."""

import re

from projections.names import name_key, tidy
from projections.refusal import Refusal
from projections.wording import quoted

LONGEST_NAME = 200
LONGEST_REASON = 2000

# Controls, line separators, overrides of text direction, and bytes that weren't text.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_A_PLAYER = re.compile(
    r"[-*(\[\s]*(?:(?P<bye>(z+,? *)?bye(,? *(\d+|z+))?|spielfrei|freilos)"
    r"|n\.? ?n\.?|\?+)[-*)\]\s]*",
    re.IGNORECASE,
)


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
    """ "bye" or "unknown opponent" if this is what a file puts in place of a player."""
    found = _NOT_A_PLAYER.fullmatch(name)
    return "" if not found else "bye" if found["bye"] else "unknown opponent"


def player_name(text: str) -> str:
    name = label(text, "A player's name")
    if not name_key(name):
        raise Refusal("A player's name is empty. Fill it in.")
    if stands_for_nobody(name):
        raise Refusal(f"{quoted(name)} stands for no player. Leave out byes, or give a real name.")
    return name
