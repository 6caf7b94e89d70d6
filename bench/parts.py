"""What is timed, and against what."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench import app, commands, tables, timing
from bench.commands import CORRECT, REASON, Command, answer, copied, leaders
from bench.ledgers import Ledgers
from bench.tables import Against
from bench.timing import RATINGS, Cost

SYSTEMS = ("rolling", "quick", "banded", "elo", "glicko2")
START_UP = "import numpy, typer"
EVERYDAY = ("list", "explain", "add", "tournament result", "standings", "season")


def _against_start_up(title: str, *columns: str) -> Against:
    cost = timing.python("-c", START_UP, runs=15)
    return Against(title, f'`python -c "{START_UP}"`', cost, *columns)


def _against_peer(title: str, ledgers: Ledgers, *columns: str) -> Against:
    peer = Path(__file__).with_name("peer.py")
    cost = timing.python(peer, ledgers.results("million.csv"), runs=5)
    return Against(title, "The peer", cost, *columns)


def _side_by_side(each: Iterable[Iterator[Command]]) -> Iterator[tuple[str, list[Cost]]]:
    for same in zip(*each, strict=True):
        yield same[0].label, [command.cost() for command in same]


def _with_a_swiss(ledger: Path) -> Path:
    """Once `commands.every` has run on it."""
    return copied(ledger.with_name("paired.db"), "app")


def club(ledgers: Ledgers) -> None:
    ledger = ledgers.of("club.csv")
    separate = ledgers.invented("separate.db", "game-by-game", ledger)
    one, other = leaders(ledger)
    table = _against_start_up("A club of 30,000 games and 300 players")
    table.row("`--help`", timing.python(RATINGS, "--help", runs=15), 2)
    for command in commands.every(ledger):
        target = 2 if command.label in EVERYDAY else 5 if "pair" in command.label else None
        table.row(f"`{command.label}`", command.cost(runs=9 if target else 3), target)
    for words in (["list"], ["explain", one], ["add", one, other, "win"], ["verify"], CORRECT):
        table.row(f"`{words[0]}`, 30,000 entries", timing.ratings(separate, *words), 10)
    times = app.times(copied(ledger, "app"), one, other)
    table.row("app: the median page", times.median_page, 0.5)
    table.row(f"app: the slowest, `{times.slowest}`", times.pages[times.slowest])
    table.row("app: saving a result, and the page after", times.save, 1)
    for label, cost in app.hall(_with_a_swiss(ledger)).items():
        table.row(label, cost, 1)


def million(ledgers: Ledgers) -> None:
    results = ledgers.results("million.csv")
    each = [ledgers.of("million.csv", system) for system in SYSTEMS]
    table = _against_peer("1,000,000 games, 20,000 players, 240 closed months", ledgers, *SYSTEMS)
    empties = list(map(ledgers.empty, SYSTEMS))
    table.ratios("`import`", [timing.ratings(path, "import", results) for path in empties], 0.5)
    unclosed = [copied(path.with_name("last.db"), "unclosed") for path in empties]
    table.ratios("`close` of 240 months", [timing.ratings(p, "close") for p in unclosed], 0.5)
    table.ratios("`import` again", [timing.ratings(p, "import", results) for p in each], 0.8)
    for label, costs in _side_by_side(map(commands.every, each)):
        table.ratios(f"`{label}`", costs, 0.5)
    listed = [app.save_and_list(copied(path, "app"), *leaders(path)) for path in each]
    table.ratios("app: saving a result, and then the list", listed, 0.1)


def growth(ledgers: Ledgers) -> None:
    """Work that must cost about what its plain neighbour does."""
    tables.heading("What must not grow.", "work, against what", "that", "this", "ratio", "at most")
    elo, small = ledgers.of("million.csv", "elo"), ledgers.of("club.csv")
    costs = timing.ratings(elo, "list"), timing.ratings(elo, "stakes", *leaders(elo))
    tables.pair("`stakes`, against `list`: elo, a million", "s", *(c.seconds for c in costs), 1.25)

    for size in ("club.csv", "million.csv"):
        for system in ("rolling", "quick"):
            path = ledgers.invented(f"{size}-{system}.db", "corrected", ledgers.of(size, system))
            label = f"`verify` of 120 corrected months, against `list`: {system}, {Path(size).stem}"
            tables.pair(
                label, "s", *(timing.ratings(path, c).seconds for c in ("list", "verify")), 2
            )

    listing = timing.ratings(small, "list", runs=7)
    publishing = timing.ratings(small, "publish", ledgers.folder / "site")
    tables.pair("`publish`, against `list`: club", "s", listing.seconds, publishing.seconds, 8)

    before = ledgers.of("ten-clubs.csv")
    after, results = copied(before, "synced"), ledgers.results("ten-clubs.csv")
    filled = ledgers.invented("filled.csv", "with-a-column", results)
    (folder := ledgers.folder / "synced").mkdir()
    answer(after, "import", shutil.copy(filled, folder / results.name), "--sync", *REASON)
    label = "after `--sync` fills a column of 300,000 games, against before"
    times = (timing.ratings(path, "list", runs=7).seconds for path in (before, after))
    tables.pair(f"`list` {label}", "s", *times, 1.5)
    tables.pair("and the file", "MiB", *(p.stat().st_size / 2**20 for p in (before, after)), 2.5)

    before = ledgers.of("million.csv")
    after = copied(before, "1826")
    answer(after, "add", *leaders(before), "win", "--date", "1826-03-01", "--anyway", *REASON)
    for command in ("list", "compare"):
        costs = [timing.ratings(path, command, runs=1) for path in (before, after)]
        label = f"`{command}` after one game of 1826, against before: a million"
        tables.pair(label, "MiB", *(cost.mib for cost in costs), 1.5)


def shapes(ledgers: Ledgers) -> None:
    table = _against_peer("Other shapes, against 1,000,000 games", ledgers)
    for shape, name, system in [
        ("50 very busy players, elo", "busy.csv", "elo"),
        ("5,000 tournaments, quick", "events.csv", "quick"),
        ("rows out of order, elo", "shuffled.csv", "elo"),
    ]:
        importing = timing.ratings(ledgers.empty(system), "import", ledgers.results(name))
        table.row(f"{shape}: `import`", importing)
        ledger = ledgers.of(name, system)
        costs = {each.label: each.cost(forms=["table"]) for each in commands.every(ledger)}
        for label in dict.fromkeys(["list", "stakes", "correct", max(costs, key=costs.get)]):
            table.row(f"{shape}: `{label}`", costs[label])
    for label, name, target in [("XLSX", "large.xlsx", None), ("PGN", "large.pgn", 0.7)]:
        importing = timing.ratings(ledgers.empty(), "import", ledgers.results(name))
        table.row(f"{label} of 200,000: `import`", importing, target)


def scale(ledgers: Ledgers) -> None:
    """Ten times the games and the players."""
    tables.heading("Ten times the club.", "work", "that", "this", "ratio", "at most")
    both = [ledgers.of(name) for name in ("club.csv", "ten-clubs.csv")]
    timed = dict(_side_by_side(map(commands.every, both)))
    timed |= _side_by_side(map(commands.of_the_whole, both))
    timed["restore"] = list(map(commands.restoring, both))
    pages = [
        app.times(_with_a_swiss(path), *leaders(path), app.RARER_PAGES).pages
        | app.hall(_with_a_swiss(path))
        for path in both
    ]
    timed |= {f"app: {page}": [each[page] for each in pages] for page in pages[0]}
    for label, costs in timed.items():
        tables.pair(f"`{label}`", "s", *(cost.seconds for cost in costs), 12)

    tables.heading("Ten times a million.", "work", "that", "this", "ratio", "at most")
    names = "million.csv", "ten-million.csv"
    for label, costs in {
        "import": [timing.ratings(ledgers.empty(), "import", ledgers.results(n)) for n in names],
        "list": [timing.ratings(ledgers.of(name), "list") for name in names],
        "correct": [timing.ratings(ledgers.of(name), *CORRECT) for name in names],
    }.items():
        tables.pair(f"`{label}`", "s", *(cost.seconds for cost in costs), 12)
        tables.pair("its memory", "MiB", *(cost.mib for cost in costs), 12)


def own(ledgers: Ledgers, results: str) -> None:
    each = {system: ledgers.of(results, system) for system in SYSTEMS}
    table = _against_start_up(Path(results).name)
    for system, ledger in each.items():
        table.row(f"`list`, {system}", timing.ratings(ledger, "list", runs=7))
    table.row("`import`", timing.ratings(ledgers.empty(), "import", results))
    site = ledgers.folder / "own-site"
    for words in (CORRECT, ["verify"], ["compare"], ["export", "-"], ["games"], ["publish", site]):
        table.row(f"`{words[0]}`", timing.ratings(each["rolling"], *words, runs=1))
