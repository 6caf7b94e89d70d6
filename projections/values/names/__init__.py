"""When two spellings are certainly one name."""

import re
import unicodedata
from functools import cache

# Controls, line separators, overrides of text direction, and bytes that weren't text.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# These come along when text is pasted from a page, and no one can see them.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def tidy(text: str) -> str:
    """The spelling to store: single spaces, and composed accents."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def label_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing or Unicode form."""
    if text.isascii():
        return " ".join(text.lower().split())
    return tidy(unicodedata.normalize("NFKC", text).casefold())


@cache  # An import asks several times for each name.
def name_key(name: str) -> str:
    """As `label_key`, and equal for "Last, First" and "First Last"."""
    key = label_key(name)
    if key.count(",") == 1:
        last, first = key.split(",")
        return f"{first.strip()} {last.strip()}".strip()
    return key


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def sort_key(name: str) -> tuple[str, str]:
    return unaccented(name).casefold(), name
