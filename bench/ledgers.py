"""The files and ledgers of one run of the benchmark. Each is made when it is first wanted."""

import sys
from pathlib import Path

from bench import timing
from bench.timing import RATINGS

# Games, players, and then perhaps tournaments and whether the rows are out of order.
SIZES = {
    "club.csv": (30_000, 300),
    "ten-clubs.csv": (300_000, 3000),
    "million.csv": (1_000_000, 20_000),
    "ten-million.csv": (10_000_000, 200_000),
    "busy.csv": (1_000_000, 50),
    "events.csv": (1_000_000, 20_000, 5000),
    "shuffled.csv": (1_000_000, 20_000, 0, 1),
    "large.xlsx": (200_000, 4000),
    "large.pgn": (200_000, 4000),
}


class Ledgers:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def invented(self, name: str, how: str, *arguments: object) -> Path:
        """In another process: a child's peak memory would start from this one's."""
        path = self.folder / name
        if not path.exists():
            timing.run([sys.executable, "-m", "bench.invented", how, path, *arguments])
        return path

    def results(self, name: str) -> Path:
        return self.invented(name, "results", *SIZES[name]) if name in SIZES else Path(name)

    def empty(self, system: str = "rolling") -> Path:
        return self._made(f"empty-{system}", ["init", "--system", system])

    def of(self, results: str, system: str = "rolling") -> Path:
        """With the results imported, and closed."""
        steps = ["init", "--system", system], ["import", self.results(results)], ["close"]
        return self._made(f"{Path(results).name}-{system}", *steps)

    def _made(self, name: str, *steps: list[object]) -> Path:
        """In a folder of its own, for its copies."""
        path = self.folder / f"{name}.d" / "ratings.db"
        if not path.exists():
            path.parent.mkdir()
            for step in steps:
                timing.run([RATINGS, *step, "--ledger", path])
        return path
