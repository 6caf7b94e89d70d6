"""Rows that are games already, though a name or a date differs; and rows that only seem to be."""

import pytest

from ledger.usecases.changes.correcting import Void
from ledger.usecases.changes.recording import Add
from ledger.usecases.questions.finding import ShowMembers
from projections.values.problems.sources import Doubts
from tests.ledger.intake.test_import_again import EVENING, asks, of, on, take

DAY, NEXT_WEEK = "2024-03-07", "2024-03-14"
UNDATED = "player1,player2,result"
SCRABBLE = ["Cat Day,Dan Fox,412-388", "Ann Lee,Bob Ray,455-301", "Ann Lee,Cat Day,399-377"]
CHESS = ["Cat Day,Dan Fox,loss", "Ann Lee,Bob Ray,win", "Ann Lee,Cat Day,win"]


def type_in(desk, day, rows):
    for row in rows:
        desk.commit(Add(*row.split(","), date=day, anyway=True))


def respelt(rows, **names):
    for old, new in names.items():
        rows = [row.replace(old.replace("_", " "), new) for row in rows]
    return rows


FIRST_NAMES = {"Cat_Day": "Cat", "Dan_Fox": "Dan", "Ann_Lee": "Ann", "Bob_Ray": "Bob"}


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        (CHESS, respelt(CHESS, Fox="Foxx")),
        (CHESS, respelt(CHESS, Dan_Fox="The Treasurer")),
        (CHESS, respelt(CHESS, Cat_Day="C. Day", Dan_Fox="D. Fox")),
        (CHESS, respelt(CHESS, **FIRST_NAMES)),
        (respelt(CHESS, **FIRST_NAMES), CHESS),
        (SCRABBLE, respelt(SCRABBLE, **FIRST_NAMES)),
        (SCRABBLE, respelt(SCRABBLE, Cat_Day="Kitty", Dan_Fox="The Treasurer")),
    ],
)
def test_typed_games_that_a_sheet_has_under_other_names_are_asked_about(started, typed, listed):
    type_in(started, DAY, typed)
    asks(started, on(DAY, listed))
    assert take(started, on(DAY, listed), sync=True)[0] == 0
    assert len(started.games()) == 3
    assert len(started.ask(ShowMembers()).members) == 4


def test_newcomers_game_is_no_typed_game_that_the_sheet_has_too(started):
    type_in(started, DAY, CHESS)
    assert take(started, on(DAY, [*CHESS, "Ann Lee,Eve Orr,win"])) == (1, 3)


def test_evening_typed_under_the_day_of_typing_is_asked_about(started):
    type_in(started, "2024-03-11", EVENING)
    rows = on(DAY) + on("2024-02-29", ["Ann,Bob,loss", "Cat,Dan,win"])
    assert asks(started, rows) == {"typed game": 4}
    assert take(started, rows, sync=True)[0] == 2
    assert [game[0] for game in started.games()].count(DAY) == 4


def test_evening_with_some_results_of_a_typed_one_goes_in(started):
    type_in(started, DAY, EVENING)
    assert take(started, on(NEXT_WEEK, [*EVENING[:2], "Bob,Cat,win", "Dan,Ann,draw"])) == (4, 0)


@pytest.mark.parametrize("old", [2, 3])
@pytest.mark.parametrize("is_newest_first", [False, True])
def test_grown_sheet_whose_old_rows_were_all_redated_is_asked_about(started, old, is_newest_first):
    take(started, on(DAY, EVENING[:old]))
    parts = [on("2024-03-08", EVENING[:old]), on(NEXT_WEEK, ["Ann,Cat,win", "Bob,Dan,win"] * 2)]
    rows = [row for part in parts[:: -1 if is_newest_first else 1] for row in part]
    assert asks(started, rows) == {"dates": old}
    assert take(started, rows, sync=True)[0] == 4


def test_growing_sheet_with_no_dates_is_told_to_get_some(club):
    rows = [*EVENING[:3], "Bob,Dan,win", "Bob,Ann,win", "Dan,Ann,win", "Cat,Bob,win"]
    club("import", club.sheet(*rows[:3], header=UNDATED), "--date", DAY)
    message = club.refused("import", club.sheet(*rows, header=UNDATED), "--date", NEXT_WEEK)
    assert "Give the sheet a Date column" in message
    assert club("import", club.sheet(*on(DAY, rows[:3]), *on(NEXT_WEEK, rows[3:])))["added"] == 4


def test_file_of_corrections_is_asked_about_though_a_row_is_turned_round(started):
    take(started, on("2024-02-29") + on(DAY, ["Ann,Cat,win", "Bob,Dan,win", "Ann,Dan,win"]))
    fixes = on(DAY, ["Ann,Cat,loss", "Dan,Bob,win", "Ann,Dan,loss"])
    assert asks(started, fixes, "fix.csv") == {"results": 3}


def test_one_old_game_with_the_same_pair_and_scores_is_chance(started):
    take(started, on("2022-03-03", SCRABBLE), "old.csv")
    take(started, rows := on("2024-02-29", ["Ann Lee,Dan Fox,350-340"]))
    rows += on(DAY, [SCRABBLE[0], "Ann Lee,Bob Ray,300-320", "Ann Lee,Cat Day,410-340"])
    assert take(started, rows) == (3, 1)


def test_game_whose_row_has_lost_its_result_is_shown_with_that_line(started):
    take(started, on(DAY))
    problem = started.refused(of(on(DAY, [EVENING[0], "Cat,Dan,", *EVENING[2:]])), Doubts)
    assert (problem.counts, problem.skipped) == ({"gone": 1}, [(3, "unfinished")])


def test_small_clubs_evening_is_known_by_its_order_though_redated_and_edited(started):
    rows = ["Fay,Ann,draw", "Fay,Eve,win", "Ann,Eve,win", "Fay,Eve,loss", "Fay,Ann,win"]
    take(started, on(DAY, rows))
    rows[1] = "Fay,Ann,win"
    asks(started, on(NEXT_WEEK, rows))
    take(started, on(NEXT_WEEK, rows), sync=True)
    assert [game[0] for game in started.games()] == [NEXT_WEEK] * 5


def test_first_row_that_is_given_the_latest_date_is_no_trim_and_rematch(started):
    rest = on("2024-02-29") + on(DAY)
    take(started, ["2024-02-01,Bob,Dan,win", *rest])
    assert asks(started, ["2024-04-01,Bob,Dan,win", *rest]) == {"edited": 1}
    assert take(started, [*rest, "2024-04-01,Bob,Dan,win"]) == (1, 8)


@pytest.mark.parametrize("typed", [SCRABBLE[1:2], SCRABBLE, CHESS])
def test_typed_games_are_known_with_a_name_respelt_and_a_day_off(started, typed):
    type_in(started, DAY, typed)
    listed = on("2024-03-08", respelt(typed, Bob_Ray="Bob Rey"))
    assert sum(asks(started, listed).values()) == len(typed)
    assert take(started, listed, sync=True)[0] == 0


@pytest.mark.parametrize(("typed", "day"), [(CHESS, "2024-07-03"), (SCRABBLE, "2023-03-07")])
def test_typed_evening_is_known_under_a_date_that_is_far_out(started, typed, day):
    type_in(started, DAY, typed)
    assert asks(started, on(day, typed)) == {"typed game": 3}


def test_edit_of_a_row_whose_game_was_voided_as_a_double_mends_the_one_that_counts(started):
    type_in(started, "2024-03-08", EVENING[:1])
    take(started, on(DAY), append=True)
    started.commit(Void([2]))
    mended = on(DAY, ["Ann,Bob,loss", *EVENING[1:]])
    assert asks(started, mended) == {"typed game": 1}
    take(started, mended, sync=True)
    assert started.games()[0] == (DAY, "Ann", "Bob", 0)
    assert (len(started.games()), take(started, mended)) == (4, (0, 4))
