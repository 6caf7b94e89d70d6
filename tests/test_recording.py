from datetime import date, timedelta

import pytest

from tests.officer import WHY


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *((text, (1, None, None)) for text in ("win", "W", "1-0", "1", "1 – 0", "1:0", "1.0")),
        *((text, (0, None, None)) for text in ("Loss", "0-1", "0")),
        *(
            (text, (0.5, None, None))
            for text in ("draw", "1/2-1/2", "½-½", "0,5", ".5", "=", "0.5-0.5")
        ),
        ("412-388", (1, 412, 388)),
        ("300-300", (0.5, 300, 300)),
        ("250--10", (1, 250, -10)),
    ],
)
def test_result_is_player_ones(club, typed, stored):
    club("add", "Ann", "Bob", typed)
    [game] = club("games")["games"]
    assert (game["result"], game["score1"], game["score2"]) == stored
    assert game["date"] == date.today().isoformat()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("add", "Ann", "ANN ", "win"), "themself"),
        (("add", "Ann", "Bob", "maybe"), "not a result"),
        (("add", "Ann", "Bob", "0-0"), "played game"),
        (("add", "Ann", "Bye", "win"), "no player"),
        (("add", "Ann", "1-0", "win"), "not a name"),
        (("add", "Ann", " ", "win"), "empty"),
        (("add", "Ann", "x" * 201, "win"), "200 characters"),
        (("add", "Ann", "B\x1b[2Job", "win"), "control character"),
        (("add", "Ann", "Bob", "win", "--reason", "x" * 2001), "2,000"),
        (("add", "Ann", "Bob", "win", "--date", "2024-02-30"), "not a date"),
        (("add", "Ann", "Bob", "win", "--date", "1799-12-31"), "before 1800"),
        (("add", "Ann", "Bob", "win", "--date", date.today() + timedelta(2)), "future"),
        (("add", "Ann", "Bob", "win", "--date", "05/06/2024"), "day first or month first"),
        (("add", "Ann", "Bob", "win", "--date", "2017-01-04"), "2017-01, which is closed"),
        (("add", "Anne", "Bob", "win"), "Did you mean Ann?"),
        (("add", "Ann", "Bob", "win", "--new"), '"Ann (2)"'),
        (("set", "Ann", "12.5"), "whole number"),
        (("set", "Ann", "120", "--deviation", "50"), "no deviation"),
        (("set", "Ann", "120", "--as-of", "2024-06"), "closed"),
        (("set", "Ann", "120", "--from", "2024-13"), "YYYY-MM"),
        (("close", "2024-04"), "closed already"),
        (("close",), "`ratings close 2024-05`"),
        (("close", f"{date.today().year + 1}-01"), "hasn't begun"),
        (("explain", "Evie"), "Did you mean Eve?"),
        (("void", 99), "no game 99"),
        (("show", 0), "no game 0"),
        (("games", "--tournament", "Cup"), "No tournament"),
        (("init",), "exists already"),
    ],
)
def test_bad_input_is_refused_with_its_cause(closed, arguments, cause):
    message = closed.refused(*arguments)
    assert cause in message
    assert "\x1b" not in message


@pytest.mark.parametrize(
    "arguments",
    [
        ("add", "Ann"),
        ("correct", 1),
        ("correct", 1, "--swap", "--result", "win"),
        ("exclude", 1),
        ("exclude", "--kind", "other"),
        ("set", "Ann"),
        ("list", "--month", "2024-01", "--on", "2024-01-01"),
        ("import", "x.csv", "--sync", "--skip-bad"),
        ("lsit",),
    ],
)
def test_bad_usage_exits_2(closed, arguments):
    assert "Usage" in closed.refused(*arguments, code=2)


def test_case_spacing_unicode_form_and_comma_order_make_no_other_person(club):
    for name in ("José  Díaz", "JOSÉ DÍAZ", "Díaz,José", "Jose\u0301\u00a0Di\u0301az\u200b"):
        club("add", name, "Bob", "win")
    assert [player["name"] for player in club("players")["players"]] == ["Bob", "José Díaz"]


def test_lookalike_is_someone_else_with_new(closed):
    closed("add", "Anne", "Bob", "win", "--new")
    closed("add", "Ann (2)", "Bob", "win")
    assert [(p["name1"], p["name2"]) for p in closed("players", "--similar")["similar"]] == [
        ("Ann", "Anne")
    ]


def test_add_records_an_identical_game_and_mentions_it(club):
    club("add", "Ann", "Bob", "412-388")
    assert "identical to game 1" in club.says("add", "Bob", "Ann", "388-412")
    assert "identical" not in club.says("add", "Bob", "Ann", "388-413")
    assert len(club.games()) == 3


def test_close_defaults_to_the_latest_month_with_games_that_has_ended(club):
    club.play("2024-01-04,Ann,Bob,win", "2024-03-07,Ann,Bob,loss")
    club("add", "Ann", "Bob", "win")
    report = club("close")
    assert (report["month"], report["head"]) == ("2024-03", club.head)
    assert club("list", "--month", "2024-02", "--published")["players"][0]["rating"] == 150
    assert club("status")["games_waiting"] == 1


def test_excluded_game_is_kept_but_not_rated(club):
    club("add", "Ann", "Bob", "win", "--exclude", "threesome")
    assert club.rated() == {}
    assert club("explain", "Ann")["left_out"] == [{"id": 1, "why": "excluded (threesome)"}]


def test_entry_is_stamped_with_who_and_why(club):
    club("add", "Ann", "Bob", "win", "--by", "Edith", *WHY)
    entry = club("log")["entries"][0]
    assert (entry["entry"], entry["by"], entry["reason"]) == (2, "Edith", "a test")


def test_list_of_ratings_is_read_as_people_save_it(club):
    sheet = club.file(
        "Old list\n\nName;Rating;From\nLee, Ann;120;2024-01\nBob;;\nCat;95;2024-02-01\n"
    )
    club("set", "--file", sheet)
    assert club.rated("--month", "2024-01") == {"Lee, Ann": 120}
    assert club.rated("--month", "2024-02") == {"Lee, Ann": 120, "Cat": 95}


def test_list_of_ratings_with_bad_rows_gives_none(club):
    sheet = club.sheet("Ann,120", "Bob,lots", "ANN,130", "Cat,1.500", header="player,rating")
    message = club.refused("set", "--file", sheet)
    assert [
        line[:22].split("line ")[1][0] for line in message.removeprefix("Error: ").splitlines()[:3]
    ] == ["3", "4", "5"]


def test_list_of_ratings_joins_split_names_and_takes_no_change_for_a_rating(club):
    sheet = club.sheet("Ann,Lee,120,4", header="First Name,Surname,Current,Rating change")
    assert "--column rating" in club.refused("set", "--file", sheet)
    club("set", "--file", sheet, "--column", "rating=Current")
    assert club.rated() == {"Ann Lee": 120}
    assert club("set", "Ann Lee", 120)["entry"] is None


def test_list_of_ratings_knows_two_names_for_one_person(closed):
    closed("rename", "Ann", "Annie")
    sheet = closed.sheet("Ann,120", "Annie,130", header="player,rating")
    assert "another rating on line 2" in closed.refused("set", "--file", sheet)
