"""The benchmark's output: Markdown tables of ratios."""

from collections.abc import Sequence

from bench.timing import Cost


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")


def line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def verdict(ratios: Sequence[float], target: float | None) -> str:
    if target is None:
        return ""
    return f"{target} (missed)" if round(max(ratios), 2) > target else str(target)


class Against:
    """A table of costs, each against one yardstick."""

    def __init__(self, title: str, name: str, yardstick: Cost, *columns: str) -> None:
        self._seconds = yardstick.seconds
        title = f"{title}. {name}: {yardstick.seconds:.3f} s, {yardstick.mib:.0f} MiB."
        heading(title, "work", *(columns or ("seconds", "ratio")), "at most", "MiB")

    def row(self, label: str, cost: Cost, target: float | None = None) -> None:
        ratio = cost.seconds / self._seconds
        cells = f"{cost.seconds:.2f}", f"{ratio:.2f}", verdict([ratio], target)
        line(label, *cells, round(cost.mib) or "")

    def ratios(self, label: str, costs: Sequence[Cost], target: float | None = None) -> None:
        """With the most memory that any took."""
        ratios = [cost.seconds / self._seconds for cost in costs]
        most = round(max(cost.mib for cost in costs))
        line(label, *(f"{ratio:.2f}" for ratio in ratios), verdict(ratios, target), most or "")


def pair(label: str, unit: str, usual: float, found: float, target: float | None = None) -> None:
    """A row that has its own yardstick."""
    places = 3 if unit == "s" else 0
    cells = (f"{each:.{places}f} {unit}" for each in (usual, found))
    line(label, *cells, f"{found / usual:.2f}", verdict([found / usual], target))
