import csv
import re

from tests.officer import shared


def test_newcomers_game_counts_for_them_but_not_for_the_member(club):
    club.give(Ann=120)
    club.play("2024-01-04,Ann,New,loss")
    assert club("explain", "Ann")["left_out"] == [{"id": 1, "why": "the opponent was unrated"}]
    assert [game["basic_points"] for game in club("explain", "New")["games"]] == [170]
    assert club.rated() == {"Ann": 120}


def test_opponent_counts_within_max_gap_and_the_floor_holds(club):
    club.give(Ann=160, Bob=55, Cat=50)
    club.play("2024-01-04,Ann,Bob,win", "2024-01-04,Cat,Bob,win")
    assert club.rated() == {"Ann": 170, "Bob": 50, "Cat": 105}


def test_newcomer_is_rated_at_the_thirtieth_ratable_game(club):
    club.give(Ann=120)
    club.play(*["2024-01-04,Ann,New,draw"] * 29, "2024-02-01,Ann,New,draw")
    assert club("list", "--month", "2024-01", "--all")["players"][1]["progress"] == 29
    assert "New" not in club.rated("--month", "2024-01")
    assert club.rated("--month", "2024-02")["New"] == 120


def test_rating_lapses_with_an_empty_window_and_returns_with_one_game(officer):
    officer.init(qualifying_games=2).play(*["2020-01-02,Ann,Bob,draw"] * 2)
    officer.give("--from", "2023-01", Cat=140)
    officer.play("2023-01-05,Ann,Cat,draw")
    assert officer.rated("--month", "2021-12") == {"Ann": 100, "Bob": 100}
    assert officer.rated("--month", "2022-01") == {}
    assert officer.rated("--month", "2023-01") == {"Ann": 140, "Cat": 140}


def test_new_club_is_founded_and_the_close_and_the_audit_say_so(club):
    club.play("2024-01-04,Ann,Bob,win")
    for command in ("close", "replay"):
        assert "2 players were given the founding rating, 100, in 2024-01" in club.says(command)
    assert [(p["rating"], p["provisional"]) for p in club("list")["players"]] == [
        (150, True),
        (50, True),
    ]


def test_games_that_count_for_nobody_are_pointed_out(officer):
    sheet = officer.init(founding_rating=0).sheet("2024-01-04,Ann,Bob,win")
    for command in (("import", sheet), ("close",)):
        assert re.search("1 game counted for nobody.*newcomer_rating", officer.says(*command))


def test_one_loss_does_not_replace_a_rating_that_was_moved_in(club):
    club.give("--as-of", "2023-12", Ann=150, Bob=110)
    club.play("2024-01-04,Ann,Bob,loss")
    assert club.rated() == {"Ann": 150, "Bob": 110}
    said = club.says("set", "Ann", 150)
    assert "Ann has 60 in 2024-01" in said
    assert "--as-of 2023-12" in said
    assert club.rated() == {"Ann": 60, "Bob": 110}


def test_old_games_continue_the_old_list(club):
    club.play("2023-11-02,Ann,Bob,win", "2023-12-07,Ann,Bob,win", "2024-01-04,Ann,Bob,win")
    assert re.search("--from 2023-11.*\n.*--as-of 2024-01", club.refused("set", "Ann", 150))
    club.give("--as-of", "2023-12", Ann=150, Bob=130)
    assert (
        club.rated("--month", "2023-11")
        == club.rated("--month", "2023-12")
        == {"Ann": 150, "Bob": 130}
    )
    assert club.rated() == {"Ann": 180, "Bob": 100}


def test_rating_given_after_moving_in_is_not_hidden_by_the_old_list(club):
    club.give("--as-of", "2023-12", Ann=150)
    club("set", "Ann", 140)
    assert club.rated("--month", "2024-01") == {"Ann": 140}


def test_set_says_that_an_active_players_list_still_comes_from_games(closed):
    assert "only scores that month's games" in closed.says("set", "Ann", 190)
    assert closed.rated("--month", "2024-05")["Ann"] == 150


def worked_example(officer, own_ratings, **rules):
    with shared("worked-example.csv").open() as file:
        rows = list(csv.DictReader(file))[::-1]
    days = ["-".join(re.split("[-/]", row["date"])[::-1]) for row in rows]
    given = [f"Opp {n},{row['opponent_rating']},{days[n][:7]}" for n, row in enumerate(rows)]
    given += [
        f"Pat,{row['rating']},{day[:7]}" for row, day in zip(rows[:own_ratings], days, strict=False)
    ]
    officer.init(**rules)("set", "--file", officer.sheet(*given, header="player,rating,from"))
    officer.play(*(f"{days[n]},Pat,Opp {n},{row['result']}" for n, row in enumerate(rows)))
    officer("close")
    return rows, officer("explain", "Pat")


def test_worked_example_comes_out_row_for_row(officer):
    rows, found = worked_example(officer, 163)
    assert (found["month"], found["rating"]) == ("2007-12", 121)
    assert (found["total_weight"], found["total_weighted_points"]) == (27547, 3341215.5)
    for key in ("adjusted_rating", "basic_points", "weighted_points"):
        assert [game[key] for game in found["games"]] == [float(row[key]) for row in rows]


def test_worked_example_with_each_games_own_weight(officer):
    _, found = worked_example(officer, 163, weighting="per-game")
    assert (found["total_weighted_points"], found["rating"]) == (3341643, 121)
    assert [game["weighted_points"] for game in found["games"][:2]] == [12056, 13795]


def test_worked_example_from_the_opening_rating_alone(officer):
    worked_example(officer, 1)
    assert " ".join(str(month["rating"]) for month in officer("player", "Pat")["months"]) == (
        "134 124 129 127 129 127 129 129 128 125 128 128 "
        "124 123 122 121 120 121 121 125 121 121 120 121"
    )
