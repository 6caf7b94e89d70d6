"""The same sheet, every week."""

import tempfile

from hypothesis import given
from hypothesis import strategies as st

from tests.officer import WHY, Officer

HEADER = "date,player1,player2,result,exclude"
ROWS = [
    "2024-01-04,Ann,Bob,win",
    "2024-01-11,Cat,Dan,412-388",
    "2024-01-18,Ann,Cat,draw",
    "2024-01-18,Ann,Cat,draw",
    "2024-01-25,Bob,Dan,loss",
]
NEW = "2024-02-01,Dan,Ann,win"


def take(officer, rows, *options, name="sheet.csv"):
    report = officer("import", officer.sheet(*rows, header=HEADER, name=name), *options)
    return report["added"], report["already_present"]


def stop(officer, rows, *options):
    return officer.refused(
        "import", officer.sheet(*rows, header=HEADER, name="renamed.csv"), *options
    )


def test_identical_rows_are_two_games_and_each_is_added_once(club):
    assert take(club, ROWS) == (5, 0)
    assert take(club, ["2024-01-11,DAN,cat,388-412", *ROWS[:1:-1], ROWS[0]]) == (0, 5)
    assert take(club, [*ROWS, ROWS[2], "2023-12-28,Ann,Bob,win"]) == (2, 5)


def test_one_call_is_one_entry_and_two_copies_add_one(club):
    files = [club.sheet(*rows, name=f"{n}.csv") for n, rows in enumerate([ROWS, ROWS, [NEW]])]
    assert "bad.csv" in club.refused(
        "import", *files, club.sheet("2024-01-04,A,B,?!", name="bad.csv")
    )
    report = club("import", *files)
    assert [report[key] for key in ("entry", "added", "already_present")] == [2, 6, 5]


def test_row_since_changed_in_the_ledger_does_not_come_back(club):
    take(club, ROWS)
    club("correct", 1, "--swap", "--date", "2023-06-01")
    club("void", 2)
    club("exclude", 3, "--kind", "other")
    club("rename", "Dan", "Daniel")
    assert take(club, ROWS) == (0, 5)
    assert take(club, ["2023-06-01,Ann,Bob,loss", *ROWS[2:]]) == (0, 4)


def test_games_corrected_into_each_others_rows_still_match(club):
    take(club, ROWS)
    club("correct", 1, "--date", "2024-01-25", "--player1", "Bob", "--player2", "Dan", "--swap")
    club("correct", 5, "--result", "draw")
    assert take(club, ROWS) == (0, 5)


def test_fixed_row_stops_the_import_and_sync_corrects_its_game(club):
    take(club, ROWS)
    club("close")
    edited = [ROWS[0], "2024-01-11,Cat,Dan,388-412", *ROWS[2:], NEW]
    message = stop(club, edited)
    for side in ("game 2: 2024-01-11 Cat beat Dan", "line 3: 2024-01-11 Cat lost to Dan", "--sync"):
        assert side in message
    assert "--reason" in stop(club, edited, "--sync")
    assert take(club, edited, "--sync", *WHY) == (1, 4)
    assert club.games()[1] == ("2024-01-11", "Cat", "Dan", 0)
    assert "game 2" in stop(club, [*ROWS, NEW])


def test_deleted_row_stops_the_import_and_sync_voids_its_game(club):
    take(club, ROWS)
    assert "is gone" in stop(club, ROWS[:-1])
    take(club, ROWS[:-1], "--sync")
    assert len(club.games()) == 4
    assert take(club, ROWS) == (1, 4)


def test_append_adds_the_new_rows_only_and_settles_the_matter(club):
    take(club, ROWS)
    assert take(club, [*ROWS[:-1], NEW], "--append") == (1, 4)
    assert take(club, [*ROWS[:-1], NEW]) == (0, 5)
    assert len(club.games()) == 6


def test_changed_exclude_cell_stops_the_import_and_sync_follows_it(club):
    take(club, ROWS)
    marked = [*ROWS[:3], ROWS[3] + ",threesome", ROWS[4]]
    assert "[threesome]" in stop(club, marked)
    take(club, marked, "--sync")
    assert len(club.games()) == 4
    assert "[threesome]" in stop(club, ROWS)
    take(club, ROWS, "--sync")
    assert len(club.games()) == 5


def test_rows_trimmed_off_the_old_end_are_not_gone(club):
    take(club, ROWS)
    assert take(club, [*ROWS[2:], NEW], "--sync") == (1, 3)
    assert len(club.games()) == 6


def test_oldest_row_with_its_year_put_right_is_not_taken_for_trimmed(club):
    take(club, ["2014-01-04,Ann,Bob,win", *ROWS[1:]])
    assert "2014-01-04" in stop(club, ROWS)
    take(club, ROWS, "--sync")
    assert club.games()[0][0] == "2024-01-04"


def test_row_that_is_nearly_a_typed_game_stops_the_import(club):
    club("add", "Cat", "Dan", "412-388", "--date", "2024-01-04")
    assert "game 1" in stop(club, ["2024-01-04,Dan,Cat,win"])
    assert "game 1" in stop(club, ["2024-01-11,Dan,Cat,388-412"])
    assert take(club, ["2024-01-12,Dan,Cat,388-412"]) == (1, 0)


def test_long_sheet_is_still_checked_after_one_evening_is_pasted_into_it(club):
    take(club, ROWS)
    take(club, [NEW], name="evening.csv")
    assert "game 5" in stop(club, [*ROWS[:-1], "2024-01-25,Bob,Cat,loss", NEW])


def test_sync_leaves_an_unrelated_sheet_of_the_same_name_alone(club):
    take(club, ROWS)
    take(club, ["2024-01-04,Eve,Fay,win"], "--sync")
    assert len(club.games()) == 6


def test_sync_follows_a_sheet_that_has_lost_most_of_its_rows(club):
    take(club, ROWS[:2])
    take(club, ROWS)
    take(club, ROWS[:1], "--sync", "--source", "sheet.csv")
    assert len(club.games()) == 1


def test_adding_or_removing_a_column_of_rounds_doubles_nothing(club):
    take(club, ROWS)
    numbered = club.sheet(
        *(f"{row},{n}" for n, row in enumerate(ROWS, 1)), header="date,p1,p2,result,round"
    )
    assert "in 5 games" in club.refused("import", numbered)
    assert club("import", numbered, "--sync")["added"] == 0
    assert "in 5 games" in stop(club, ROWS)


def test_tournament_given_another_date_is_not_doubled(club):
    sheet = club.sheet(*(f"Ann,Bob,40{n}-388,{n}" for n in (1, 2, 3)), header="p1,p2,result,round")
    club("import", sheet, "--date", "2024-01-04")
    assert "in 3 games" in club.refused("import", sheet, "--date", "2024-03-07")
    club("import", sheet, "--date", "2024-03-07", "--sync")
    assert [game[0] for game in club.games()] == ["2024-03-07"] * 3


def test_exclude_cell_that_append_passed_over_is_still_there_for_sync(club):
    take(club, ROWS)
    marked = [ROWS[0] + ",other", *ROWS[1:], NEW]
    take(club, marked, "--append")
    take(club, marked, "--sync")
    assert len(club.games()) == 5


def test_oldest_row_changed_to_a_forfeit_is_not_taken_for_trimmed(club):
    take(club, ROWS)
    assert "game 1" in stop(club, ["2024-01-04,Ann,Bob,+/-", *ROWS[1:]])


def test_undo_of_an_import_waits_for_the_imports_that_continued_it(club):
    take(club, ROWS)
    take(club, [*ROWS, NEW])
    assert "entry 3" in club.refused("undo", 2)


rows = st.tuples(
    st.sampled_from(["2024-01-04", "2024-01-05", "2024-02-01"]),
    st.sampled_from(["Ann", "Bob"]),
    st.sampled_from(["Cat", "Dan"]),
    st.sampled_from(["win", "loss", "400-300"]),
    st.sampled_from(["", "", "threesome"]),
)
edits = st.tuples(
    st.sampled_from(["insert", "delete", "replace", *range(5)]), st.integers(0, 99), rows
)


@given(st.lists(rows, max_size=5), st.lists(st.lists(edits, min_size=1, max_size=3), max_size=6))
def test_after_any_edits_sync_leaves_the_counted_games_equal_to_the_sheet(sheet, weeks):
    oldest = ("2023-12-28", "Eve", "Fay", "win", "")  # It stays, so that no edit is a trim.
    with tempfile.TemporaryDirectory() as folder:
        officer = Officer(folder).init()
        for week in [[], *weeks]:
            for how, at, row in week:
                at %= len(sheet) + 1
                if isinstance(how, int):
                    sheet[at : at + 1] = [
                        (*old[:how], row[how], *old[how + 1 :]) for old in sheet[at : at + 1]
                    ]
                else:
                    sheet[at : at + (how != "insert")] = [row] * (how != "delete")
            lines = [",".join(row) for row in [oldest, *sheet]]
            take(officer, lines, "--sync")
            counted = [(*row[:3], int(row[3] != "loss")) for row in [oldest, *sheet] if not row[4]]
            assert sorted(officer.games()) == sorted(counted)
            assert take(officer, lines) == (0, len(lines))
