"""Opening a ledger under some rules, and changing them."""

from collections.abc import Sequence

from events import kinds
from events.kinds import Event
from ledger.decisions.months import default_month
from ledger.parsing import texts
from projections import systems
from projections.state.club import Club
from projections.state.rules import Rulebook, parse_settings
from projections.values.calendar import DAWN, month_text


def open_ledger(
    name: str, system_name: str, rules: Sequence[str], order: str | None
) -> list[Event]:
    system = systems.named(system_name.lower())
    settings = system.defaults | parse_settings(system.parameters, rules)
    system.check(Rulebook(settings).of(DAWN))
    club = texts.label(name, "The club's name") or "Our club"
    return [kinds.LedgerOpened(kinds.FORMAT, club, system.name, settings, order)]


def change_rules(club: Club, pairs: Sequence[str], month: int | None) -> list[Event]:
    settings = parse_settings(club.system.parameters, pairs)
    if month is None:
        month = default_month(club, "--from {next}: only for games yet to come.")
    change = kinds.RulesChanged(settings, None if month is None else month_text(month))
    book = club.rulebook
    from_then = [book.of(max(start, month or DAWN)) for start in book.months]
    return [change] if any(vars(rules) | settings != vars(rules) for rules in from_then) else []
