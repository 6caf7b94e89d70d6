"""Lists, and the conventions that every command keeps."""

import csv
import io
import json
import subprocess
from datetime import datetime
from unittest import mock

import pytest
from rich.cells import cell_len

from cli.app import COMMANDS
from tests.conftest import season
from tests.officer import ENVIRONMENT, PROGRAM, WHY, ratings

READING = [
    *(
        ("status",),
        ("list",),
        ("list", "--all"),
        ("list", "--on", "2024-02-02"),
        ("games",),
        ("log",),
    ),
    *(("explain", "Ann"), ("player", "Ann"), ("stakes", "Ann", "Bob"), ("show", 1), ("players",)),
    *(("players", "--similar"), ("diff", 2), ("why", "Ann", "--entry", 2), ("replay",)),
    *(("verify",), ("rules",), ("compare",), ("explain", "Bob", "--month", "2001-01")),
]


def test_ties_share_a_rank_and_sort_by_name(club):
    club.give("--from", "2024-01", Zed=120, ann=120, Cat=90, Bob=150)
    ranked = [(p["rank"], p["name"], p["change"]) for p in club("list")["players"]]
    assert ranked == [(1, "Bob", None), (2, "ann", None), (2, "Zed", None), (4, "Cat", None)]


def test_list_leaves_out_the_retired_and_the_long_idle(officer):
    officer.init("elo").play(
        "2021-01-04,Ann,Bob,win", "2024-01-04,Cat,Dan,win", "2024-01-05,Cat,Eve,win"
    )
    officer("retire", "Eve")

    def names(*options):
        return "".join(player["name"][0] for player in officer("list", *options)["players"])

    assert (names(), names("--all"), names("--active", 48)) == ("CD", "CAEBD", "CABD")
    assert names("--top", 1) == names("--min-games", 2) == "C"
    officer("rejoin", "Eve")
    assert names() == "CED"


def test_open_month_is_a_marked_preview(closed):
    closed("add", "Ann", "Bob", "loss", "--date", "2024-05-02")
    assert [closed("list")[key] for key in ("month", "closed", "head")] == [
        "2024-04",
        True,
        closed.head,
    ]
    assert closed("list", "--month", "2024-05")["closed"] is False
    assert "preview" in closed.says("list", "--month", "2024-05")
    assert closed("player", "Ann")["heading_for"] == closed.rated("--month", "2024-05")["Ann"]


def test_known_at_answers_as_the_ledger_stood(closed):
    commands = [("list",), ("explain", "Ann"), ("player", "Ann"), ("games",), ("players",)]
    then = [closed(*command) for command in commands]
    time = closed("log")["entries"][0]["time"]
    closed("correct", 1, "--swap", *WHY)
    for when in (3, time):
        assert [closed(*command, "--known-at", when) for command in commands] == then
    assert closed("list", "--known-at", time[:10]) == closed("list") != then[0]
    assert "only opened" in closed.refused("list", "--known-at", "2001-01-01")
    assert "no entry 9" in closed.refused("list", "--known-at", 9)


@pytest.mark.parametrize(
    ("when", "entry"),
    [("19:30", 3), ("19:30:00", 2), ("19:30:11.5", 2), ("19:30:12", 3), ("20:29+01:00", 1)],
)
def test_known_at_a_time_means_the_end_of_the_unit_typed(officer, when, entry):
    for time, command in (
        ("19:00:00", "init"),
        ("19:30:00", "set Ann 90"),
        ("19:30:12", "set Bob 90"),
    ):
        with mock.patch("ledger.journal.datetime") as clock:
            clock.now.return_value = datetime.fromisoformat(f"2024-03-01T{time}.25")
            officer(*command.split())
    assert officer("list", "--known-at", f"2024-03-01T{when}")["entry"] == entry


def test_every_reading_command_fits_80_columns_and_has_every_format(officer, system):
    season(officer.init(system))
    officer.play(f"2024-04-04,Ann,{'王小明' * 20},123456-0,{'Long name ' * 15},Final")
    for command in READING:
        assert max(map(cell_len, officer.text(*command).splitlines())) <= 80, command
        assert isinstance(officer(*command), dict)
        rows = list(csv.reader(io.StringIO(officer.text(*command, "--format", "csv"))))
        assert len({len(row) for row in rows}) == 1, command
    assert "123456-0" in officer.text("games")


def test_empty_ledger_answers_without_failing(officer, system):
    officer.init(system)
    for command in ("status", "list", "games", "players", "log", "replay", "verify", "rules"):
        assert officer.text(command)
    assert officer("list")["players"] == []


def test_name_is_never_a_formula_or_markup(club):
    club("add", "=1+1", "[bold]Bob", "win")
    assert "'=1+1" in club.text("list", "--format", "csv")
    assert "[bold]Bob" in club.text("list")
    assert club("list")["players"][0]["name"] == "=1+1"


def test_games_as_csv_import_into_another_ledger_as_they_stand(closed):
    closed("void", 2, *WHY)
    closed("rename", "Ann", "@ann")
    closed("exclude", 3, "--kind", "handicap", *WHY)
    sheet, games = closed.file(closed.text("games", "--format", "csv")), closed.games()
    closed.ledger = "other.db"
    closed.init()("import", sheet)
    assert closed.games() == games


def test_ledger_is_the_option_else_the_variable_else_ratings_db(monkeypatch):
    for name in ("ratings", "variable", "option"):
        ratings("init", "--name", name, "-f", f"{name}.db")

    def club(*arguments):
        return json.loads(ratings(*arguments, "--format", "json").out)["club"]

    assert club("status") == "ratings"
    monkeypatch.setenv("RATINGS_LEDGER", "variable.db")
    assert club("status") == "variable"
    assert club("status", "-f", "option.db") == club("-f", "option.db", "status") == "option"


def test_closed_pipe_is_not_an_error(club):
    club.play(*["2024-01-04,Ann,Bob,win"] * 5000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "games", "-f", club.ledger], env=ENVIRONMENT, **pipes) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(command):
    assert f"ratings {command}" in ratings(command, "--help").out.split("Example:")[1]
    assert f"\n  {command} " in ratings("--help").out


def test_demo_has_three_years_exclusions_and_a_correction(demo):
    assert demo("verify")["published"] == 37
    assert {game["exclude"] for game in demo("games")["games"]} == {None, "threesome", "handicap"}
    assert demo("replay")["differ"]
    assert "exists already" in ratings("demo", "demo").err
