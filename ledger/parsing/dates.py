"""Dates and months as people write them."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from projections.values.calendar import MONTH_NAMES, month_of
from projections.values.phrases import quoted
from projections.values.refusal import Refusal

EARLIEST_YEAR = 1800
YEARS_AHEAD = 10  # for a month in an option
ORDERS = ("dmy", "mdy")

_MONTHS = {
    name[:length].lower(): number
    for number, name in enumerate(MONTH_NAMES, 1)
    for length in (3, 4, len(name))
}
_TIME = re.compile(r"(?:t|,? +(?:at )?)\d\d?:\d\d[\d:.,]*(?: ?[ap]\.?m\.?)?(?: ?[a-z]*[-+\d:]*)$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_NUMBERS = re.compile(r"(\d{1,4}) ?[-./ ] ?(\d\d?) ?[-./ ] ?(\d{1,4})\.?", re.ASCII)
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?", re.ASCII)
_SERIAL_ZERO = date(1899, 12, 30)


class Readings(NamedTuple):
    """A date read day first and month first; 0 where that gives no date."""

    dmy: int
    mdy: int


def number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


def as_date(day: int) -> date:
    return date(day // 10_000, day // 100 % 100, day % 100)


def today() -> int:
    return number(date.today())


def tomorrow() -> int:
    return number(date.today() + timedelta(1))


def without_time(text: str) -> str:
    text = " ".join(text.lower().split())
    return _TIME.sub("", text) if ":" in text and len(text) < 80 else text


def readings(text: str) -> Readings:
    """Both are 0 if the text is no date. They differ only for a form such as 01/02/2024."""
    text = _WEEKDAY.sub("", without_time(text))
    day = 0
    if found := _NUMBERS.fullmatch(text):
        first, second, third = found.groups()
        if len(first) < 4:
            return Readings(_valid(third, second, first), _valid(third, first, second))
        day = _valid(first, second, third)
    elif len(text) == 8 and text.isascii() and text.isdigit():
        day = _valid(text[:4], text[4:6], text[6:])
    elif found := _SERIAL.fullmatch(text):
        day = number(_SERIAL_ZERO + timedelta(int(found[1])))
    elif len(text) < 40:
        parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b( of)?", "", text))
        months = [_MONTHS[part] for part in parts if part in _MONTHS]
        numbers = [part for part in parts if part.isascii() and part.isdigit()]
        if len(parts) == 3 and len(months) == 1 and len(numbers) == 2:
            day_of_month, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            day = _valid(year, months[0], day_of_month)
    return Readings(day, day)


def _valid(year: str, month: str | int, day: str) -> int:
    if len(year) not in (2, 4) or len(day) > 2:
        return 0
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    try:
        return number(date(century + int(year), int(month), int(day)))
    except ValueError:
        return 0


def not_a_date(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a date. Write it as 2024-03-31.")


def parse(text: str, order: str | None) -> int:
    """One date, as typed in an option."""
    if (word := text.strip().lower()) in ("today", "yesterday"):
        return number(date.today() - timedelta(word == "yesterday"))
    found = readings(text)
    if all(found) and found.dmy != found.mdy:
        if order is None:
            raise Refusal(
                f"{quoted(text)} could be day first or month first. Write it as 2024-03-31."
            )
        return found[ORDERS.index(order)]
    if not any(found):
        raise not_a_date(text)
    return max(found)


def playable(day: int) -> int:
    """The date, if a game can have been played on it."""
    if day > tomorrow():
        raise Refusal(f"The date {as_date(day)} is in the future. Check the year and the month.")
    if day // 10_000 < EARLIEST_YEAR:
        raise Refusal(f"The date {as_date(day)} is before {EARLIEST_YEAR}. Check the year.")
    return day


def parse_month(text: str) -> int:
    found = re.fullmatch(r"(\d{4})-(0?[1-9]|1[0-2])", text.strip(), re.ASCII)
    if not found:
        raise Refusal(f"{quoted(text)} is not a month. Write it as YYYY-MM, such as 2024-03.")
    return within_reach(int(found[1]) * 12 + int(found[2]) - 1)


def within_reach(month: int) -> int:
    if not EARLIEST_YEAR * 12 <= month <= month_of(today()) + 12 * YEARS_AHEAD:
        raise Refusal(
            f"The year {month // 12} is before {EARLIEST_YEAR} or over {YEARS_AHEAD} years away. "
            "Check it."
        )
    return month
