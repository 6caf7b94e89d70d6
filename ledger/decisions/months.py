"""Which month a change holds from, and closing months."""

from events.kinds import Event
from ledger.parsing import dates
from projections.queries import published
from projections.state.club import Club
from projections.values.calendar import month_of, month_text
from projections.values.refusal import Refusal


def default_month(club: Club, other_way: str) -> int | None:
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


def close(club: Club, month: int | None) -> list[Event]:
    this_month, first = month_of(dates.today()), club.first_open_month
    if first is None:
        raise Refusal("There is nothing to close yet. `ratings add` or `import` some games first.")
    if month is None:
        month = max((m for m in club.game_months if first <= m < this_month), default=None)
    if month is None and first > this_month:
        raise Refusal("There is nothing to close: every month through this one is closed or empty.")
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
