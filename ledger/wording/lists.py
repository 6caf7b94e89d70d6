"""What is said beside a list or a rating."""

from projections.queries.lists import Placing
from projections.queries.published import Changed, Difference
from projections.values.phrases import counted, or_unrated


def state_of(row: Placing, needed: int) -> str:
    """Empty for an established player."""
    if row.rating is None:
        state = f"unrated, {row.progress} of {needed} games" if needed > row.progress else "unrated"
    else:
        state = "provisional" if row.provisional else ""
    return ", ".join(filter(None, (state, "retired"))) if row.retired else state


def corrected_since(found: Difference) -> str:
    ratings = counted(len(found.players), "rating")
    return f"Corrections since {found.month} was published have changed {ratings} on it."


def against_published(changed: Changed) -> str:
    was, now = or_unrated(changed.published), or_unrated(changed.replayed)
    return f"Published as {was}; now {now}, as corrected."
