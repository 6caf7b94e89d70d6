"""A list of ratings from a table."""

import re
from operator import itemgetter
from typing import Literal

from ledger.decisions.giving import GivenRating, parse_deviation, parse_games, parse_rating
from ledger.intake import readers
from ledger.intake.files import File, placed
from ledger.intake.rows import MOST_SHOWN, Options
from ledger.intake.tables.headings import RATINGS
from ledger.parsing import dates, texts
from projections.ratings import Ratings
from projections.values.calendar import Day, Month
from projections.values.problems import Problem
from projections.values.problems import files as problems

_UNSAID = re.compile(r"[-–—?]*|n/?a", re.IGNORECASE)
# Pairing programs write 0 for a player who has no rating.
_UNRATED = re.compile(rf"{_UNSAID.pattern}|0+([.,]0+)?|unr(ated|\.)?|none", re.IGNORECASE)


def read(ratings: Ratings, file: File, options: Options, games: int | None) -> list[GivenRating]:
    """A row with a name and no rating, or 0, is an unrated player's, and is passed over. `games`
    stands for every row's."""
    with placed(file.name):
        rows = readers.read(file, options, RATINGS)[0]
    found, bad = [], list(rows.bad)
    seen: dict[tuple[int | str, Month | None], tuple[int, float]] = {}
    for line, cells in rows.one_by_one():
        if games is not None:
            cells["games"] = str(games)
        try:
            rating = of_row(ratings, cells, options.today)
        except Problem as problem:
            bad.append((line, problem))
            continue
        if rating is None:
            continue
        whose = ratings.club.players.identity(rating.name), rating.month
        first, value = seen.setdefault(whose, (line, rating.rating))
        if value != rating.rating:
            bad.append((line, problems.TwoRatings(name=rating.name, other_line=first)))
        found.append(rating)
    refuse_bad_rows(file, bad, of="ratings")
    if not found:
        raise problems.InFile(file=file.name, problem=problems.NoRatings(), field="file")
    return found


def refuse_bad_rows(
    file: File, bad: list[tuple[int, Problem]], of: Literal["ratings", "members"]
) -> None:
    if bad:
        shown = sorted(bad, key=itemgetter(0))[:MOST_SHOWN]
        first = [problems.BadRow(file.name, *each) for each in shown]
        raise problems.BadRows(count=len(bad), first=first, of=of, field="file")


def is_unsaid(cell: str) -> bool:
    return _UNSAID.fullmatch(cell) is not None


def of_row(ratings: Ratings, cells: dict[str, str], today: Day) -> GivenRating | None:
    if _UNRATED.fullmatch(cells.get("rating", "")):
        return None
    system = ratings.system
    games = cells.get("games", "") if ratings.rulebook.versions[0].stand_in_games else ""
    deviation = cells.get("deviation") if system.has_deviation else None
    return GivenRating(
        texts.player_name(cells["player"]),
        parse_rating(system, cells["rating"]),
        parse_deviation(system, deviation) if deviation else None,
        dates.within_reach(_month(cells["from"]), today) if cells.get("from") else None,
        None if is_unsaid(games) else parse_games(games),
    )


def _month(text: str) -> Month:
    """A spreadsheet turns 2024-03 into the first of that month."""
    firsts = {day for day in dates.readings(text) if day % 100 == 1}
    return firsts.pop().month if len(firsts) == 1 else dates.parse_month(text)
