"""Opening a ledger under some rules, and changing them."""

from collections.abc import Sequence

from events import kinds
from events.kinds import Event
from ledger.decisions.months import default_month
from ledger.parsing import texts
from projections import systems
from projections.ratings import Ratings
from projections.values.calendar import DAWN, Month
from projections.values.problems import about


def open_ledger(
    name: str, system_name: str, pairs: Sequence[str], order: str | None
) -> kinds.LedgerOpened:
    with about("system"):
        system = systems.named(system_name.lower())
    with about("rules"):
        rules = system.rules.new(pairs)
    with about("club"):
        club = texts.label(name, "club") or "Our club"
    return kinds.LedgerOpened(kinds.FORMAT, club, system.name, rules.settings, order)


def change_rules(ratings: Ratings, pairs: Sequence[str], month: Month | None) -> list[Event]:
    with about("rules"):
        settings = ratings.system.rules.parse(pairs)
    if month is None:
        month = default_month(ratings.club, of_ratings=False)
    book = ratings.rulebook
    from_then = [book.of(max(start, month or DAWN)).settings for start in book.months]
    if all(old | settings == old for old in from_then):
        return []
    with about("rules"):
        for old in from_then:
            ratings.system.rules(**old | settings).check()
    return [kinds.RulesChanged(settings, None if month is None else str(month))]
