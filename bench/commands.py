"""Every command, on any ledger of invented results."""

import itertools
import json
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bench import timing
from bench.timing import RATINGS, Cost

REASON = ("--reason", "benchmark")
# The first month's, so that everything is replayed twice.
CORRECT = ("correct", 9, "--result", "400-399", "--date", "2006-02-01", "--anyway", *REASON)


class Command(NamedTuple):
    label: str
    ledger: Path
    words: Sequence[object]
    stdin: str = ""

    def cost(self, runs: int = 1, forms: Sequence[str] = ("table", "json")) -> Cost:
        """In the slower form."""
        return max(
            timing.ratings(self.ledger, *self.words, "--format", form, runs=runs, stdin=self.stdin)
            for form in forms
        )


def answer(ledger: Path, *words: object, stdin: str = "") -> Any:
    command = list(map(str, [RATINGS, *words, "--format", "json", "--ledger", ledger]))
    ran = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    return json.loads(ran.stdout)


def leaders(ledger: Path, count: int = 2) -> list[str]:
    return [player["name"] for player in answer(ledger, "list", "--top", count)["players"]]


def copied(ledger: Path, name: str) -> Path:
    return Path(shutil.copy(ledger, ledger.with_name(f"{name}.db")))


def _roster(ledger: Path) -> Path:
    """Of everyone on the list, each with a year of birth and a rating one higher."""
    rows = (
        f"{player['name']},{1950 + number % 60},{player['rating'] + 1}"
        for number, player in enumerate(answer(ledger, "list")["players"])
    )
    path = ledger.with_name("roster.csv")
    path.write_text("\n".join(["name,born,rating", *rows]), "utf-8")
    return path


def every(ledger: Path) -> Iterator[Command]:
    """Most are on a copy in which a game has been corrected, by entry 4."""
    one, other = leaders(ledger)
    corrected = copied(ledger, "corrected")
    moved = [move["name"] for move in answer(corrected, *CORRECT)["moved"]] or [one]
    game = answer(corrected, "games", "--player", one)["games"][0]["id"]
    tidied = copied(corrected, "tidied")
    for words in (["void", 7, *REASON], ["retire", one], ["add", "A Newcomer", other, "win"]):
        answer(tidied, *words)
    roster = _roster(ledger)
    yield Command("list", ledger, ["list"])
    yield Command("correct", ledger, CORRECT)
    yield Command("enter", corrected, ["enter"], f"{one}, {other}, win")
    for words in [
        *(("status",), ("list", "--published"), ("list", "--on", "2020-05-05"), ("list", "--all")),
        *(("explain", one), ("player", one), ("stakes", one, other), ("games", "--player", one)),
        *(("show", 9), ("players",), ("players", "--similar"), ("log",), ("diff", 4), ("rules",)),
        *(("why", moved[-1], "--entry", 4), ("replay",), ("verify",), ("add", one, other, "win")),
        *(("set", one, 150), ("void", 7, *REASON), ("undo", 4, *REASON), ("retire", one)),
        *(("rename", one, "New Name"), ("member", one, "--born", 1990), ("sources",)),
        *(("season",), ("history", "--player", one), ("club", "--names", "short")),
        *(("member", "--file", roster, "--no-ratings"), ("set", "--file", roster)),
        ("erase", one, "--yes", *REASON),
        ("new-list", "second", "--system", "elo"),
        ("exclude", 7, "--kind", "other", *REASON),
        ("split", one, "A Namesake", game, *REASON),
        ("tournament", "new", "Cup", "--pairing", "mixed"),
    ]:
        flags = [w for w in words[1:2] if str(w).startswith("--") or words[0] == "tournament"]
        yield Command(" ".join(map(str, [words[0], *flags])), corrected, words)
    for words in (["reinstate", 7, *REASON], ["rejoin", one], ["merge", "A Newcomer", one]):
        yield Command(words[0], tidied, words)
    yield from _of_a_swiss(ledger)


def of_the_whole(ledger: Path) -> Iterator[Command]:
    """Those that read or write every game."""
    for words in (["games"], ["history"], ["compare"], ["export", "-"]):
        yield Command(words[0], ledger, words)
    yield Command("publish", ledger, ["publish", ledger.with_name("site")])


def restoring(ledger: Path) -> Cost:
    backup = ledger.with_name("backup.jsonl")
    answer(ledger, "export", backup)
    return timing.run([RATINGS, "restore", backup, "--ledger", ledger.with_name("restored.db")])


def _of_a_swiss(club: Path) -> Iterator[Command]:
    """Of 60 players, four rounds in."""
    ledger = copied(club, "swiss")
    answer(ledger, "tournament", "new", "Swiss", "--pairing", "swiss", "--rounds", 7)
    answer(ledger, "tournament", "join", "Swiss", *leaders(ledger, 60))
    for round in range(4):
        boards = answer(ledger, "tournament", "pair", "Swiss")["boards"]
        results = itertools.cycle(["win", "loss", "win", "draw", "loss"][round % 2 :])
        lines = (f"{each['player1']}, {each['player2']}, {next(results)}" for each in boards)
        answer(ledger, "enter", "--tournament", "Swiss", stdin="\n".join(lines))
    yield Command("tournament pair", ledger, ["tournament", "pair", "Swiss"])
    paired = copied(ledger, "paired")
    answer(paired, "tournament", "pair", "Swiss")
    for words in (["result", "Swiss", 1, "win"], ["show", "Swiss"], ["list"]):
        yield Command(f"tournament {words[0]}", paired, ["tournament", *words])
    for words in (
        ["join", "Swiss", "A Latecomer"],
        ["leave", "Swiss", boards[0]["player1"]],
        ["export", "Swiss", club.with_name("swiss.trf")],
    ):
        yield Command(f"tournament {words[0]}", ledger, ["tournament", *words])
    yield Command("standings", paired, ["standings", "Swiss"])
