"""A player's ratings as a small chart of block characters."""

from projections.values.calendar import Month

HEIGHT, WIDTH = 5, 72
_BLOCKS = " ▁▂▃▄▅▆▇█"


def chart(by_month: dict[Month, int | None]) -> list[str]:
    """From the first rated month. In a long history a column is the last of several months."""
    rated = [month for month, rating in by_month.items() if rating is not None]
    months = [month for month in by_month if rated and month >= rated[0]]
    if len(months) < 2:
        return []
    if len(months) > WIDTH:
        months = [months[column * (len(months) - 1) // (WIDTH - 1)] for column in range(WIDTH)]
    values = [by_month[month] for month in months for _ in range(min(WIDTH // len(months), 8))]
    known = [value for value in values if value is not None]
    low, high = min(known), max(known)
    steps = len(_BLOCKS) - 1
    heights = [
        0 if value is None else 1 + (value - low) * (HEIGHT * steps - 1) // max(high - low, 1)
        for value in values
    ]
    labels = {HEIGHT - 1: high, 0: low}
    lines = [
        f"{labels.get(row, ''):>6} "
        + "".join(_BLOCKS[min(max(height - row * steps, 0), steps)] for height in heights).rstrip()
        for row in reversed(range(HEIGHT if high > low else 1))
    ]
    return [*lines, f"{'':7}{months[0]} {months[-1]!s:>{len(values) - 8}}"]
