"""Opening a ledger or another list under some rules, and changing them."""

from collections.abc import Sequence

from events import kinds
from events.kinds import Event, Setting
from ledger.decisions.months import default_month
from ledger.parsing import texts
from projections import systems
from projections.ratings import Ratings
from projections.state.club import Club
from projections.values.calendar import DAWN, Month
from projections.values.names import label_key
from projections.values.problems import about
from projections.values.problems.club import ListExists

LONGEST_LIST_NAME = 40


def open_ledger(
    name: str, system_name: str, pairs: Sequence[str], order: str | None
) -> kinds.LedgerOpened:
    system, rules = _chosen(system_name, pairs)
    with about("club"):
        club = texts.label(name, "club") or "Our club"
    return kinds.LedgerOpened(kinds.FORMAT, club, system, rules, order)


def _chosen(system_name: str, pairs: Sequence[str]) -> tuple[str, dict[str, Setting]]:
    with about("system"):
        system = systems.named(system_name.lower())
    with about("rules"):
        return system.name, system.rules.new(pairs).settings


def add_list(
    club: Club, name: str, system_name: str, pairs: Sequence[str], categories: Sequence[str]
) -> kinds.ListAdded:
    with about("name"):
        name = texts.needed(name, "list", LONGEST_LIST_NAME)
        if any(label_key(each.name) == label_key(name) for each in club.lists):
            raise ListExists(name=name)
    with about("categories"):
        named = {label_key(each): texts.needed(each, "category") for each in categories}
    return kinds.ListAdded(name, *_chosen(system_name, pairs), tuple(named.values()))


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
    start = None if month is None else str(month)
    return [kinds.RulesChanged(settings, start, ratings.club.of_list.key)]
