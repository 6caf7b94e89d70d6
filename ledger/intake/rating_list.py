"""A list of ratings from a table, for `set --file`."""

from ledger.decisions.giving import Rating, parse_deviation, parse_rating
from ledger.intake import readers
from ledger.intake.files import Source, placed
from ledger.intake.rows import Options, Rows, all_wrong
from ledger.intake.tables.headings import RATINGS
from ledger.parsing import dates, texts
from projections.state.club import Club
from projections.values.calendar import month_of
from projections.values.phrases import counted, quoted
from projections.values.refusal import Refusal


def read(source: Source, options: Options) -> Rows:
    with placed(source.name):
        return readers.read(source, options, RATINGS)[0]


def ratings(club: Club, name: str, rows: Rows) -> list[Rating]:
    """A row with a name and no rating is an unrated player's, and is passed over."""
    found, bad = [], list(rows.bad)
    seen: dict[tuple[int | str, int | None], tuple[int, float]] = {}
    for row, line in enumerate(rows.line.tolist()):
        cells = {role: column.text(row).strip() for role, column in rows.columns.items()}
        if cells["rating"].lower() in ("", "-", "unrated"):
            continue
        try:
            rating = _rating(club, cells)
        except Refusal as refusal:
            bad.append((line, str(refusal)))
            continue
        first, value = seen.setdefault(
            (club.players.identity(rating.name), rating.month), (line, rating.rating)
        )
        if value != rating.rating:
            fault = f"{quoted(rating.name)} has another rating on line {first}."
            bad.append((line, f"{fault} Keep one, or add (2) to a namesake's name."))
        found.append(rating)
    if bad:
        lines = (f"{name}, line {line}: {fault}" for line, fault in sorted(bad))
        ending = f"No rating was given. Mend the {counted(len(bad), 'bad row')}."
        raise all_wrong(lines, len(bad), ending)
    if not found:
        raise Refusal(f"{name}: No row has a rating. Check that it is the right file.")
    return found


def _rating(club: Club, cells: dict[str, str]) -> Rating:
    deviation = cells.get("deviation") if club.system.has_deviation else None
    return Rating(
        texts.player_name(cells["player"]),
        parse_rating(club.system, cells["rating"]),
        parse_deviation(club.system, deviation) if deviation else None,
        _month(cells["from"]) if cells.get("from") else None,
    )


def _month(text: str) -> int:
    """A spreadsheet turns 2024-03 into the first of that month."""
    firsts = {day for day in dates.readings(text) if day % 100 == 1}
    return (
        dates.within_reach(month_of(firsts.pop())) if len(firsts) == 1 else dates.parse_month(text)
    )
