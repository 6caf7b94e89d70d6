"""FIDE's Tournament Report File, TRF16. Its fields are at fixed columns."""

import re

from ledger.intake.readers.crosstable import Entrant, Turn, add_games, namesakes
from ledger.intake.rows import Options, RowList, Rows
from ledger.parsing import dates
from projections.values.calendar import Day
from projections.values.problems import files as problems

NUMBER, NAME, FIRST_ROUND, ROUND_WIDTH = slice(4, 8), slice(14, 47), 91, 10
LONGEST_DAYS = 366
_RESULTS = {"1": "win", "=": "draw", "½": "draw", "0": "loss"}
_UNPLAYED = {"": "unfinished", "*": "unfinished"} | dict.fromkeys("WDL", "unrated game")


def read(text: str, options: Options) -> Rows:
    rows = RowList("Read as a FIDE tournament report (TRF).")
    lines = text.split("\n")
    fields = {line[:3]: line for line in lines}
    day_of_round = _round_dates(fields, options)
    entrants: dict[int, Entrant] = {}
    for line_number, line in enumerate(lines, 1):
        if not line.startswith("001"):
            continue
        cells = _rounds(line)
        numbers = [line[NUMBER], *(cell[:4].strip(" -") or "0" for cell in cells)]
        aligned = all(cell[4] + cell[6] == "  " for cell in cells)
        if not aligned or not all(re.fullmatch(r" *[0-9]+ *", number) for number in numbers):
            rows.bad.append((line_number, problems.FaultyRow(fault="out of columns")))
        elif int(numbers[0]) in entrants:
            rows.bad.append((line_number, problems.NumberTaken(number=int(numbers[0]))))
        else:
            days = (day_of_round[min(round, len(day_of_round) - 1)] for round in range(len(cells)))
            rounds = list(map(_turn, map(int, numbers[1:]), cells, days))
            entrants[int(numbers[0])] = Entrant(line_number, line[NAME].strip(), rounds)
    add_games(rows, entrants, fields.get("012", "")[3:].strip(), namesakes([*entrants.values()]))
    return rows.rows()


def _rounds(line: str) -> list[str]:
    starts = range(FIRST_ROUND, len(line.rstrip()), ROUND_WIDTH)
    return [line[at : at + ROUND_WIDTH].ljust(ROUND_WIDTH) for at in starts]


def _turn(opponent: int, cell: str, date: str) -> Turn:
    colour, result = cell[5].lower(), cell[7].strip().upper()
    unplayed = "" if result in _RESULTS else _UNPLAYED.get(result, "forfeit")
    return Turn(opponent, _RESULTS.get(result, ""), "", colour == "w", unplayed, date)


def _round_dates(fields: dict[str, str], options: Options) -> list[str]:
    """By round. The last serves for any later round, and is empty if the file has no date."""
    start, end = (fields.get(code, "")[3:].strip() for code in ("042", "052"))
    stated = [cell.strip() for cell in _rounds(fields.get("132", ""))]
    rounds = [_year_first(cell) for cell in stated]
    spans = {
        order: (first, last or first)
        for order, first, last in zip((*dates.ORDERS, "ymd"), _ways(start), _ways(end), strict=True)
        if first and first <= dates.after(options.today, 1) and (last or not any(_ways(end)))
    }
    spans = spans or {
        o: (day, day) for o, day in zip(dates.ORDERS, _ways(start), strict=False) if day
    }

    def holds_rounds(span: tuple[Day, Day]) -> bool:
        given = [day for day, cell in zip(rounds, stated, strict=True) if cell]
        return bool(given) and all(span[0] <= day <= span[1] for day in given)

    def is_plausible(span: tuple[Day, Day]) -> bool:
        return 0 <= (dates.as_date(span[1]) - dates.as_date(span[0])).days <= LONGEST_DAYS

    for test in (is_plausible, holds_rounds):
        spans = {order: span for order, span in spans.items() if test(span)} or spans
    if (preferred := options.date_order or options.club_order) in spans:
        # With slashes, the year may come first all the same.
        orders = (preferred, "ymd" if "/" in start else "")
        spans = {order: span for order, span in spans.items() if order in orders}
    if len({first for first, _ in spans.values()}) > 1 and not options.date:
        raise problems.WhichStartDate(text=start, order_settles_it="ymd" not in spans, field="date")
    if len({first for first, _ in spans.values()}) != 1:
        return ["" if options.date else start]
    span = min(spans.values())
    days = [span[0]]
    for day in rounds if holds_rounds(span) else ():
        days.append(day or days[-1])
    return list(map(str, days[1:] or days))


def _ways(text: str) -> tuple[Day, Day, Day]:
    return *dates.readings(text), _year_first(text)


def _year_first(text: str) -> Day:
    """YY/MM/DD, or a form that reads only one way."""
    if found := re.fullmatch(r"(\d\d)\D(\d\d)\D(\d\d)", text):
        return dates.readings(".".join(found.groups()[::-1])).dmy
    either = dates.readings(text)
    return either.dmy if either.dmy == either.mdy else dates.NO_DAY
