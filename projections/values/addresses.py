"""Telling a server's address, however misspelt, from a path or other text. One may hold a password,
so it is never shown, stored, or made the name of a file."""

import re

_POSTGRES = r"^\W*postgres\S*?:|postgres(ql)?:/"
_PASSWORD = r"(pas+w\w*|pwd|\bpass)\s*="
_KEYWORDS = rf"{_PASSWORD}|\b(host|hostaddr|dbname|user|server)\s*=.*[\s;&]\w+\s*="
_DRIVE = r"^(\\\\[?.]\\)?[A-Za-z]:(?=[/\\])"


def may_hold_password(text: str) -> bool:
    """Of a path or a name."""
    text = re.sub(_DRIVE, "", text)
    # A password may have a slash, but so may a full path, between a colon and an e-mail address.
    is_full_path = re.match(r"~?/(?!/)|\\", text)
    credentials = r":[^/\\]*@" if is_full_path else r":.*@\S"
    return _found(f"{credentials}|{_POSTGRES}|{_KEYWORDS}", text)


def quotes_an_address(prose: str) -> bool:
    """Of free text, which may well have times of day, links and e-mail addresses."""
    return _found(rf"//[^\s/]*:\S*@|:[^\s/]+@[^\s/]+/|postgres(ql)?:/|{_PASSWORD}", prose)


def is_of_server(address: str) -> bool:
    """Of what was given as a ledger."""
    return "://" in address or may_hold_password(address)


def _found(pattern: str, text: str) -> bool:
    # Most texts have none of these, and so cost no compiling.
    has_marks = any(mark in text for mark in ":=")
    return has_marks and re.search(pattern, text, re.IGNORECASE | re.DOTALL) is not None
