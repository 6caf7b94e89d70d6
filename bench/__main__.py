"""Times the command line against its yardsticks, in one run, and prints Markdown tables.

python -m bench [club] [million] [shapes] [scale] [RESULTS_FILE]...
"""

import compileall
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench import app, timing
from bench.timing import RATINGS, Cost

SYSTEMS = ("rolling", "quick", "banded", "elo", "glicko2")
PARTS = ("club", "million", "shapes", "scale")
REASON = ("--reason", "benchmark")


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._yardstick = Cost(1, 1)

    def invent(self, name: str, *size: object) -> Path:
        """In another process: a child's peak memory would start from this one's."""
        path = self.folder / name
        if not path.exists():
            timing.run([sys.executable, "-m", "bench.invented", path, *size])
        return path

    def ledger(self, name: str, results: Path | None, system: str = "rolling") -> Path:
        """With the results imported and closed, or empty."""
        path = self.folder / f"{name}.db"
        steps = [["init", "--system", system]] + [["import", results], ["close"]] * bool(results)
        for step in () if path.exists() else steps:
            timing.run([RATINGS, *step, "--ledger", path])
        return path

    def table(self, title: str, yardstick: Cost) -> None:
        self._yardstick = yardstick
        print(f"\n{title}: {yardstick.seconds:.3f} s, {yardstick.mib:.0f} MiB.\n")
        print("| command | seconds | ratio | at most | MiB |\n|---|--:|--:|--:|--:|")

    def row(self, label: str, cost: Cost, target: float | None = None) -> None:
        ratio = cost.seconds / self._yardstick.seconds
        verdict = "" if target is None else f"{target}{' (missed)' * (ratio > target)}"
        print(
            f"| {label} | {cost.seconds:.2f} | {ratio:.2f} | {verdict} | {round(cost.mib) or ''} |"
        )

    def peer(self, title: str, results: Path) -> None:
        self.table(
            f"{title}. The peer",
            timing.python(Path(__file__).with_name("peer.py"), results, runs=3),
        )

    def start_up(self, title: str) -> None:
        cost = timing.python("-c", "import numpy, typer", runs=15)
        self.table(f'{title}. `python -c "import numpy, typer"`', cost)

    def club(self) -> None:
        ledger = self.ledger("club", self.invent("club.csv", 30_000, 300))
        separate = self.invent("separate.db", ledger)
        one, other = leaders(ledger)
        self.start_up("A club of 30,000 games")
        self.row("`--help`", timing.python(RATINGS, "--help", runs=15), 2)
        for name, path, target in (("", ledger, 2), (", 30,000 entries", separate, 10)):
            for command in (["list"], ["explain", one], ["add", one, other, "win"]):
                self.row(f"`{command[0]}`{name}", timing.ratings(path, *command, runs=11), target)
        self.tournament(ledger)
        for row in app.costs(Path(shutil.copy(ledger, self.folder / "app.db")), one, other):
            self.row(*row)
        for command in (["verify"], ["log"], ["correct", 9, "--date", "2006-02-01", *REASON]):
            self.row(f"`{command[0]}`, 30,000 entries", timing.ratings(separate, *command))

    def tournament(self, club: Path) -> None:
        """A Swiss of 60, four rounds in."""
        ledger = Path(shutil.copy(club, self.folder / "swiss.db"))

        def run(*words: object, stdin: str = "") -> Any:
            command = map(str, [RATINGS, *words, "--format", "json", "--ledger", ledger])
            ran = subprocess.run(
                [*command], input=stdin, capture_output=True, text=True, check=True
            )
            return json.loads(ran.stdout)

        names = [player["name"] for player in run("list", "--top", 60)["players"]]
        run("tournament", "new", "Open", "--pairing", "swiss", "--rounds", 7)
        run("tournament", "join", "Open", *names)
        for round in range(4):
            boards = run("tournament", "pair", "Open")["boards"]
            results = itertools.cycle(["win", "loss", "win", "draw", "loss"][round % 2 :])
            lines = (f"{each['player1']}, {each['player2']}, {next(results)}" for each in boards)
            run("enter", "--tournament", "Open", stdin="\n".join(lines))
        self.row(
            "`tournament pair`, 60 players",
            timing.ratings(ledger, "tournament", "pair", "Open", runs=7),
            5,
        )
        run("tournament", "pair", "Open")
        for words in (
            ["tournament", "result", "Open", 1, "win"],
            ["standings", "Open"],
            ["season"],
        ):
            label = " ".join(map(str, words[: 1 + (words[0] == "tournament")]))
            self.row(f"`{label}`", timing.ratings(ledger, *words, runs=11), 2)

    def million(self) -> None:
        results = self.invent("million.csv", 1_000_000, 20_000)
        ledgers = {system: self.ledger(system, results, system) for system in SYSTEMS}
        self.peer("1,000,000 games, 20,000 players, 240 closed months", results)
        for system, ledger in ledgers.items():
            self.row(
                f"`list`, {system}",
                timing.ratings(ledger, "list"),
                0.35 if system == "rolling" else 0.5,
            )
        self.row("`import`", timing.ratings(self.ledger("empty", None), "import", results), 0.5)
        unclosed = (self.folder / "last.db").rename(self.folder / "unclosed.db")
        self.row("`import` again", timing.ratings(ledgers["rolling"], "import", results), 0.8)
        self.row("`close` of 240 months", timing.ratings(unclosed, "close"), 1)
        for label, cost in every_command(ledgers["rolling"]):
            self.row(label, cost, 0.7 if label == "`correct`" else 1)

    def shapes(self) -> None:
        self.peer(
            "Other shapes, against 1,000,000 games", self.invent("million.csv", 1_000_000, 20_000)
        )
        shapes = {
            "50 very busy players": ("rolling", "busy.csv", 1_000_000, 50),
            "5,000 tournaments, quick": ("quick", "events.csv", 1_000_000, 20_000, 5000),
            "rows out of order, elo": ("elo", "shuffled.csv", 1_000_000, 20_000, 0, 1),
            "XLSX of 200,000": ("rolling", "large.xlsx", 200_000, 4000),
            "PGN of 200,000": ("glicko2", "large.pgn", 200_000, 4000),
        }
        for shape, (system, name, *size) in shapes.items():
            results = self.invent(name, *size)
            empty = self.ledger(f"empty-{system}", None, system)
            self.row(f"{shape}: `import`", timing.ratings(empty, "import", results, runs=1))
            ledger = self.ledger(name, results, system)
            self.row(f"{shape}: `list`", timing.ratings(ledger, "list"))
            label, cost = max(every_command(ledger), key=lambda timed: timed[1])
            self.row(f"{shape}: the slowest, {label}", cost)

    def own(self, results: Path) -> None:
        ledgers = {s: self.ledger(f"{results.name}-{s}", results, s) for s in SYSTEMS}
        self.start_up(results.name)
        for system, ledger in ledgers.items():
            self.row(f"`list`, {system}", timing.ratings(ledger, "list", runs=7))
        self.row("`import`", timing.ratings(self.ledger("empty", None), "import", results))
        timed = dict(every_command(ledgers["rolling"]))
        for label in dict.fromkeys(["`correct`", "`verify`", max(timed, key=timed.__getitem__)]):
            self.row(label, timed[label])
        for command in (["compare"], ["export", "-"], ["games"], ["publish", self.folder / "site"]):
            self.row(f"`{command[0]}`", timing.ratings(ledgers["rolling"], *command, runs=1))

    def scale(self) -> None:
        small = self.invent("million.csv", 1_000_000, 20_000)
        large = self.invent("ten-million.csv", 10_000_000, 200_000)
        empty = self.ledger("empty", None)
        ledgers = self.ledger("rolling", small), self.ledger("ten-million", large)
        print("\nTen times the games and the players, as ratios to a million games.\n")
        print("| command | seconds | time | memory | at most |\n|---|--:|--:|--:|--:|")
        timed = {
            "`import`": [timing.ratings(empty, "import", results) for results in (small, large)],
            "`list`": [timing.ratings(ledger, "list") for ledger in ledgers],
            "`correct`": [timing.ratings(ledger, *CORRECT) for ledger in ledgers],
        }
        for label, (one, ten) in timed.items():
            ratios = f"{ten.seconds / one.seconds:.1f} | {ten.mib / one.mib:.1f}"
            print(f"| {label} | {ten.seconds:.1f} | {ratios} | 12 |")


CORRECT = ("correct", 9, "--result", "400-399", "--date", "2006-02-01", "--anyway", *REASON)


def leaders(ledger: Path) -> list[str]:
    command = [RATINGS, "list", "--top", "2", "--format", "json", "--ledger", str(ledger)]
    return [player["name"] for player in json.loads(subprocess.check_output(command))["players"]]


def every_command(ledger: Path) -> Iterator[tuple[str, Cost]]:
    """The slower of table and JSON for each, once the ledger has been corrected."""
    one, other = leaders(ledger)
    timing.ratings(ledger, *CORRECT, runs=1)
    corrected = ledger.with_name("last.db").rename(ledger.with_name("corrected.db"))
    commands: list[tuple[object, ...]] = [
        *(("status",), ("list", "--published"), ("list", "--on", "2020-05-05"), ("list", "--all")),
        *(("explain", one), ("player", one), ("stakes", one, other), ("games", "--player", one)),
        *(("show", 9), ("players",), ("players", "--similar"), ("log",), ("diff", 4), ("rules",)),
        *(("why", one, "--entry", 4), ("replay",), ("verify",), ("add", one, other, "win")),
        *(("enter",), ("set", one, 150), ("void", 7, *REASON), ("undo", 4, *REASON)),
        *(("rename", one, "New Name"), ("retire", one)),
    ]
    for path, command in [(ledger, CORRECT), *((corrected, command) for command in commands)]:
        costs = [
            timing.ratings(
                path,
                *command,
                "--format",
                form,
                runs=1,
                stdin=f"{one}, {other}, win" * (command == ("enter",)),
            )
            for form in ("table", "json")
        ]
        flags = [word for word in command[1:2] if str(word).startswith("--")]
        yield f"`{' '.join(map(str, [command[0], *flags]))}`", max(costs)


def main() -> None:
    parts = sys.argv[1:] or PARTS
    if not all(part in PARTS or Path(part).is_file() for part in parts):
        raise SystemExit(__doc__)
    for package in ("events", "projections", "ledger", "web", "cli"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for part in parts:
            if part in PARTS:
                getattr(bench, part)()
            else:
                bench.own(Path(part))


main()
