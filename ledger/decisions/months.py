"""Opening a ledger, changing its rules, giving ratings and closing months."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from events import kinds
from events.kinds import Event
from ledger import dates, texts
from ledger.decisions.naming import Registrar, check_some_new
from projections import published, systems
from projections.calendar import DAWN, month_of, month_text
from projections.club import Club
from projections.history import System
from projections.refusal import Refusal
from projections.rules import Rulebook, parse_settings
from projections.wording import quoted

HIGHEST_RATING = 9999
HIGHEST_DEVIATION = 1000


def open_ledger(
    name: str, system_name: str, rules: Sequence[str], order: str | None
) -> list[Event]:
    system = systems.named(system_name.lower())
    settings = system.defaults | parse_settings(system.parameters, rules)
    system.check(Rulebook(settings).of(DAWN))
    club = texts.label(name, "The club's name") or "Our club"
    return [kinds.LedgerOpened(kinds.FORMAT, club, system.name, settings, order)]


def _default_month(club: Club, other_way: str) -> int | None:
    """The first open month, if that is plainly what is meant."""
    first = club.first_open_month
    if first is None:
        return None
    # An old list is in force in the month after its own, whatever was given before.
    first = max(first, int(club.given.month[club.given.as_of].max(initial=-1)) + 1)
    waiting = [month for month in club.game_months if month >= first]
    if len(waiting) > 1:
        start, end = month_text(first), month_text(waiting[-1])
        raise Refusal(
            f"Several open months have games ({start} to {end}), so say when this applies.\n"
            f"  --from {start}: in force from the start of that month, or any other.\n"
            f"  {other_way.format(end=end, next=month_text(waiting[-1] + 1))}"
        )
    return first


def change_rules(club: Club, pairs: Sequence[str], month: int | None) -> list[Event]:
    settings = parse_settings(club.system.parameters, pairs)
    if month is None:
        month = _default_month(club, "--from {next}: only for games yet to come.")
    change = kinds.RulesChanged(settings, None if month is None else month_text(month))
    book = club.rulebook
    from_then = [book.of(max(start, month or DAWN)) for start in book.months]
    return [change] if any(vars(rules) | settings != vars(rules) for rules in from_then) else []


class Rating(NamedTuple):
    """A rating to give. `month` overrides that of the request."""

    name: str
    rating: float
    deviation: float | None = None
    month: int | None = None


def parse_rating(system: System, text: str) -> float:
    rating = _number(text)
    if not system.lowest_rating <= rating <= HIGHEST_RATING or (
        system.whole_numbers and not rating.is_integer()
    ):
        raise Refusal(
            f"{quoted(text)} is not a rating. Under {system.name} it is a "
            f"{'whole ' * system.whole_numbers}number from {system.lowest_rating} to "
            f"{HIGHEST_RATING}, with no separator of thousands."
        )
    return int(rating) if rating.is_integer() else rating


def parse_deviation(system: System, text: str) -> float:
    if not system.has_deviation:
        raise Refusal(f"Ratings under {system.name} have no deviation. Leave it out.")
    if not 1 <= (deviation := _number(text)) <= HIGHEST_DEVIATION:
        raise Refusal(f"{quoted(text)} is not a deviation. Give one from 1 to {HIGHEST_DEVIATION}.")
    return deviation


def _number(text: str) -> float:
    """NaN if it is none, or if it is one such as 1.500, which reads two ways."""
    text = text.strip()
    if re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", text) and not re.fullmatch(r"-?\d[.,]\d{3}", text):
        return float(text.replace(",", "."))
    return math.nan


def give_one(club: Club, rating: Rating, month: int | None, as_of: bool, new: bool) -> list[Event]:
    if new:
        check_some_new(club, [rating.name])
    Registrar(club).typed(rating.name, new)
    return give(club, [rating], month, as_of)


def give(club: Club, ratings: Sequence[Rating], month: int | None, as_of: bool) -> list[Event]:
    if as_of and any(rating.month is not None for rating in ratings):
        raise Refusal("The list has months in a `from` column. Leave out that or --as-of.")
    if month is None and any(rating.month is None for rating in ratings):
        month = _default_month(
            club, "--as-of {end}: it is your old list of that month, games included."
        )
    registrar = Registrar(club)
    by_month = defaultdict(list)
    for name, rating, deviation, own_month in ratings:
        player = registrar.id_of(texts.player_name(name))
        by_month[month if own_month is None else own_month].append((player, rating, deviation))
    given = []
    for start, rows in by_month.items():
        players, values, deviations = zip(*rows, strict=True)
        text = None if start is None else month_text(start)
        stated = deviations if any(deviations) else None
        given.append(kinds.RatingsGiven(players, values, text, as_of, stated))
    return [*registrar.events(), *given]


def close(club: Club, month: int | None) -> list[Event]:
    this_month, first = month_of(dates.today()), club.first_open_month
    if first is None:
        raise Refusal("There is nothing to close yet. `ratings add` or `import` some games first.")
    if month is None:
        month = max((m for m in club.game_months if first <= m < this_month), default=None)
    if month is None:
        closed = f"{month_text(club.closed)} is closed, and no" if club.closed else "No"
        raise Refusal(
            f"{closed} open month with games has ended. To close one anyway, name it: "
            f"`ratings close {month_text(first)}`."
        )
    if month > this_month:
        raise Refusal(
            f"{month_text(month)} hasn't begun. Name {month_text(this_month)} or earlier."
        )
    if club.is_closed(month):
        raise Refusal(
            f"{month_text(month)} is closed already. A game in it can still be corrected, with "
            "--reason; `ratings undo` reopens the latest close."
        )
    if month < first:
        raise Refusal(f"The ledger begins in {month_text(first)}. Name that or a later month.")
    history = club.history(month)
    return [published.closing(m, history.list_of(m)) for m in range(first, month + 1)]
