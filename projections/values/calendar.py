"""Months as consecutive numbers, and dates as the number YYYYMMDD."""

from collections.abc import Iterable
from typing import TypeVar

from projections.values.arrays import Ints

N = TypeVar("N", int, Ints)

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DAWN = 0  # before any month of any ledger


def month_of(date: N) -> N:
    return date // 10_000 * 12 + date // 100 % 100 - 1


def first_day(month: N) -> N:
    return month // 12 * 10_000 + (month % 12 + 1) * 100 + 1


def month_start(date: N) -> N:
    return date // 100 * 100 + 1


def month_end(date: N) -> N:
    """The 31st, which sorts after every day of the month whether or not it is one."""
    return date // 100 * 100 + 31


def month_number(text: str) -> int:
    return int(text[:4]) * 12 + int(text[5:]) - 1


def month_text(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def date_text(date: int) -> str:
    return f"{date // 10_000:04}-{date // 100 % 100:02}-{date % 100:02}"


def month_words(month: int) -> str:
    return f"{MONTH_NAMES[month % 12]} {month // 12}"


def date_words(date: int) -> str:
    return f"{date % 100} {month_words(month_of(date))}"


def month_spans(months: Iterable[int]) -> list[str]:
    """Ascending months as "2024-01 to 2024-03", "2024-07"."""
    spans: list[list[int]] = []
    for month in months:
        if spans and spans[-1][1] == month - 1:
            spans[-1][1] = month
        else:
            spans.append([month, month])
    return [" to ".join(map(month_text, sorted(set(span)))) for span in spans]
