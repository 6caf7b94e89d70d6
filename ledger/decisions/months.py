"""Which month a change holds from, closing months, and reaching into closed ones."""

from events.kinds import Event
from projections.queries import impact, published
from projections.queries.impact import Impact
from projections.ratings import Ratings
from projections.state import reach
from projections.state.club import Club
from projections.values.calendar import DAWN, Day, Month
from projections.values.problems import club as problems


def default_month(club: Club, of_ratings: bool) -> Month | None:
    """The first open month, if that is plainly what is meant."""
    first = club.first_open_month
    if first is None:
        return None
    # An old list is in force in the month after its own, whatever was given before.
    first = max(first, Month(club.given.month[club.given.as_of].max(initial=-1)) + 1)
    waiting = [month for month in club.game_months if month >= first]
    if len(waiting) > 1:
        raise problems.WhichMonth(
            first=first, last=waiting[-1], of_ratings=of_ratings, field="month"
        )
    return first


def close(ratings: Ratings, month: Month | None, today: Day) -> list[Event]:
    club = ratings.club
    this_month, first = today.month, club.first_open_month
    if first is None:
        raise problems.NothingToClose(is_empty=True)
    if month is None:
        with_news = [*club.game_months, club.moved_in] if club.moved_in else club.game_months
        month = max((m for m in with_news if first <= m < this_month), default=None)
    if month is None and first > this_month:
        raise problems.NothingToClose(is_empty=False)
    if month is None:
        raise problems.NoMonthHasEnded(closed_through=club.closed, first_open=first, field="month")
    if month > this_month:
        raise problems.MonthNotBegun(month=month, this_month=this_month, field="month")
    if club.is_closed(month):
        raise problems.ClosedAlready(month=month, field="month")
    if month < first:
        raise problems.BeforeFirstMonth(first=first, field="month")
    history = ratings.history(month)
    return [published.closing(each, history.list_of(each)) for each in first.through(month)]


def impact_on_closed(before: Ratings, after: Ratings, has_reason: bool) -> tuple[Impact, bool]:
    """What the last entry does to the closed lists, and whether it touches a closed month.

    That takes a reason.
    """
    old, new = before.club, after.club
    if old.closed is None:
        return Impact(), False
    events = reach.effective(new.entries, new.entries[-1])
    touched = reach.earliest_month(events, old.games.date, new.games.date)
    if touched is not None and not old.is_closed(touched):
        touched = None
    if (new.closed or DAWN) < old.closed:
        touched = old.closed
    moved = Impact()
    if (touched is not None and has_reason) or reach.merges(events):
        moved = impact.on_closed_lists(before, after)
        touched = min(moved.months, default=None) if touched is None else touched
    if touched is not None and not has_reason:
        raise needs_reason(old, touched or min(old.closes))
    return moved, touched is not None


def needs_reason(club: Club, month: Month) -> problems.NeedsReason:
    return problems.NeedsReason(month=month, closed_through=max(club.closes), field="reason")
