import re

import pytest

from tests.conftest import season
from tests.officer import WHY

CHANGES = [
    ("add", "Ann", "Eve", "loss", "--date", "2024-01-18"),
    ("correct", 1, "--swap"),
    ("correct", 4, "--date", "2024-06-06"),
    ("void", 1),
    ("exclude", 1, "--kind", "other"),
    ("set", "Ann", 170, "--from", "2024-01"),
    ("rules", "--set", "result_points=30", "--from", "2024-02"),
    ("merge", "Ann", "Eve"),
    ("split", "Bob", "Bob (2)", 4),
    ("undo", 2),
]


@pytest.mark.parametrize("change", CHANGES)
def test_closed_month_needs_a_reason_and_keeps_its_published_list(closed, change):
    published, lists = closed("list", "--published"), closed.lists("2024-01", "2024-04")
    assert re.search(r"2024-0\d, which is closed.*--reason", closed.refused(*change))
    report = closed(*change, *WHY)
    now = closed.lists("2024-01", "2024-04")
    moved = {name for month in now for name, _ in now[month].items() ^ lists[month].items()}
    assert {move["name"] for move in report["moved"]} == moved != set()
    for move in report["moved"]:
        assert [move["before"], move["after"]] == [
            r["2024-04"].get(move["name"]) for r in (lists, now)
        ]
    assert closed("list", "--published")["players"] == published["players"]
    assert closed("diff", 4)["moved"] == closed("diff", 3, 4)["moved"] == report["moved"]
    assert [found["month"] for found in closed("replay")["differ"]] == report["published_differ"]
    assert closed("verify")["ok"]
    assert closed("why", report["moved"][0]["name"], "--entry", 4)["moved"]


@pytest.mark.parametrize("change", CHANGES[:-1])
def test_undo_puts_every_list_back(closed, change):
    lists, games = closed.lists("2024-01", "2024-06"), closed("games")
    closed("undo", closed(*change, *WHY)["entry"], *WHY)
    assert (closed.lists("2024-01", "2024-06"), closed("games")) == (lists, games)
    assert closed("replay")["differ"] == []
    assert closed("log")["entries"][1]["undone_by"] == 5


@pytest.mark.parametrize(
    "change",
    [
        *CHANGES,
        ("rename", "Ann", "Annie"),
        ("retire", "Ann"),
        ("close", "2024-05"),
        ("import", "new.csv"),
        ("enter",),
    ],
)
def test_dry_run_gives_the_real_report_and_appends_nothing(closed, change):
    closed.sheet("2024-03-07,Ann,Fay,loss", name="new.csv")
    head, line = closed.head, "Ann beat Bob"
    dry = closed.text(*change, *WHY, "--dry-run", stdin=line)
    assert closed(*change, *WHY, "--dry-run", stdin=line)["entry"] is None
    assert closed.head == head
    assert dry == closed.text(*change, *WHY, stdin=line).split("Keep the head")[0]


@pytest.mark.parametrize(
    "change",
    [
        ("correct", 1, "--result", "412-388"),
        ("reinstate", 1),
        ("rename", "ann", "Ann"),
        ("rejoin", "Ann"),
    ],
)
def test_correction_that_changes_nothing_appends_nothing(closed, change):
    head = closed.head
    assert (closed(*change)["entry"], closed.head) == (None, head)


def test_new_without_a_player_to_change_is_passed_over(closed):
    closed("correct", 1, "--swap", "--new", *WHY)
    assert closed.games()[0] == ("2024-01-04", "Ann", "Bob", 0)


def test_swap_turns_the_scores_and_a_bare_result_clears_them(closed):
    closed("correct", 1, "--swap", *WHY)
    closed("correct", 1, "--result", "draw", "--by", "Edith", *WHY)
    closed("void", 1, *WHY)
    closed("undo", 6, *WHY)
    versions = closed("show", 1)["versions"]
    assert [(v["entry"], v["result"], v["score1"], v["status"]) for v in versions] == [
        (2, 1, 412, "counted"),
        (4, 0, 388, "counted"),
        (5, 0.5, None, "counted"),
        (6, 0.5, None, "void"),
        (7, 0.5, None, "counted"),
    ]
    assert versions[2]["by"] == "Edith"


def test_both_views_of_a_corrected_list_say_that_they_differ(closed):
    before = closed("explain", "Ann")
    closed("correct", 1, "--swap", *WHY)
    assert closed("explain", "Ann", "--published") == before
    for view in ((), ("--published",)):
        assert "Corrections since 2024-04 was published" in closed.says("list", *view)
        assert "Published as 150; now 50" in closed.says("explain", "Ann", *view)


def test_why_leads_through_opponents_to_someone_who_met_neither(officer, system):
    officer.init(system).give(Ann=150, Bob=150, Cat=150, Eve=150, Fay=150, Gus=150)
    officer.play(
        *(
            f"2024-0{n}-04,{pair},draw"
            for n, pair in enumerate(["Ann,Bob", "Bob,Cat", "Cat,Eve", "Fay,Gus"], 1)
            for _ in range(10)
        )
    )
    officer("close")
    entry = officer("correct", 10, "--result", "win", *WHY)["entry"]
    chain = officer("why", "Eve", "--entry", entry)["chain"]
    assert [(link["month"], link["opponent"], link["player"]) for link in chain] == [
        ("2024-01", "Ann", "Bob"),
        ("2024-02", "Bob", "Cat"),
        ("2024-03", "Cat", "Eve"),
    ]
    assert "Eve played Cat on 4 March 2024" in officer.says("why", "Eve", "--entry", entry)
    assert officer("why", "Fay", "--entry", entry)["chain"] == []


def test_why_starts_at_a_given_rating(closed):
    closed("set", "Cat", 130, "--from", "2024-01", *WHY)
    assert closed("why", "Cat", "--entry", 4)["chain"] == []
    assert "For Cat, that changed their given rating. Dan played Cat" in closed.says(
        "why", "Dan", "--entry", 4
    )


def test_impact_report_stays_a_screen_long(club):
    club.play(*(f"2024-01-04,A{n},B{n},win" for n in range(150)))
    club("close")
    report = club.text("rules", "--set", "result_points=20", "--from", "2024-01", *WHY)
    assert "300 ratings moved" in report
    assert len(report.splitlines()) <= 24
    assert len(club.text("diff", 4, "--all").splitlines()) > 300


def test_undone_merge_separates_later_games_too(closed):
    closed("merge", "Ann", "Eve", *WHY)
    closed("add", "Ann", "Bob", "win", "--date", "2024-05-02")
    assert closed.games()[-1][1] == "Eve"
    closed("undo", 4, *WHY)
    assert closed.games()[-1][1] == "Ann"


def test_no_entry_leaves_a_player_against_themself(closed):
    assert "game 1" in closed.refused("merge", "Ann", "Bob", *WHY)
    assert "themself" in closed.refused("correct", 1, "--player1", "Bob", *WHY)
    closed("void", 1, *WHY)
    closed("merge", "Ann", "Bob", *WHY)
    for change in (
        ("reinstate", 1),
        ("undo", 4),
        ("exclude", 1, "--kind", "other"),
        ("add", "Ann", "Bob", "win"),
    ):
        assert "themself" in closed.refused(*change, *WHY)


def test_no_entry_leaves_two_players_with_one_name(closed):
    assert "merge" in closed.refused("rename", "Ann", "BOB")
    closed("merge", "Ann", "Eve", *WHY)
    closed("rename", "Eve", "Ann")
    assert "two players called 'Ann'" in closed.refused("undo", 4, *WHY)


def test_old_name_stays_as_an_alias(closed):
    closed("rename", "Ann", "Ann Lee")
    assert closed("explain", "ann")["name"] == "Ann Lee"
    assert closed("explain", "Ann Lee", "--published")["name"] == "Ann"


def test_todays_name_finds_a_player_in_an_earlier_state(closed):
    closed("rename", "Ann", "Ann Lee")
    assert closed("player", "Ann Lee", "--known-at", 3)["name"] == "Ann"


def test_published_rating_follows_its_player_through_a_merge(closed):
    closed("correct", 1, "--player1", "Zoe", "--new", *WHY)
    closed("rename", "Zoe", "Ann")
    assert closed("replay")["differ"] == []
    assert closed("log")["entries"][0]["summary"] == "Gave a player the name Ann."
    closed("merge", "Ann", "Eve", *WHY)
    assert "merged into Eve" in closed.says("explain", "Ann", "--published")


def test_closed_list_says_who_has_been_retired_from_it(closed):
    closed("retire", "Ann")
    assert "and left out: Ann." in closed.says("list")
    assert closed("list", "--published")["players"][0]["name"] == "Ann"


def test_rating_of_0_is_not_shown_as_unrated(officer):
    officer.init("quick", start=25).play("2024-01-04,Ann,Bob,loss")
    officer("close")
    officer("correct", 1, "--swap", *WHY)
    assert "Ann 0 -> 50, Bob 50 -> 0" in officer.says("replay")


def test_undo_is_refused_naming_the_entries_in_the_way(closed):
    closed("correct", 1, "--swap", *WHY)
    closed("void", 1, *WHY)
    assert "entries 5 and 4" in closed.refused("undo", 2, *WHY)
    assert "entry 5" in closed.refused("undo", 4, *WHY)
    closed("undo", 5, *WHY)
    for entry, cause in ((1, "opened"), (5, "already"), (6, "is an undo")):
        assert cause in closed.refused("undo", entry, *WHY)


def test_only_the_latest_close_is_undone_and_the_next_is_the_published_one(closed):
    closed("close", "2024-05")
    assert "entry 4" in closed.refused("undo", 3, *WHY)
    assert "closed" in closed.refused("undo", 4)
    closed("undo", 4, *WHY)
    closed("add", "Ann", "Bob", "loss", "--date", "2024-05-02")
    closed("close")
    assert closed.rated("--published") == closed.rated()
    assert closed("verify")["ok"]


def test_undone_import_leaves_no_trace_and_can_be_imported_again(club):
    club.play("2024-01-04,ANN,Typo,win")
    club("undo", 2)
    assert club("players")["players"] == club("games")["games"] == []
    assert "No player" in club.refused("player", "Typo")
    assert club.play("2024-01-04,Ann,Bob,win")["new_players"] == 2
    club("rename", "Bob", "Typo")
    assert [(g["id"], g["player1"], g["player2"]) for g in club("games")["games"]] == [
        (2, "Ann", "Typo")
    ]


def test_whole_tournament_is_excluded_by_name(officer):
    season(officer.init()).play(
        "2024-05-02,Ann,Bob,win,Handicap Cup", "2024-05-02,Cat,Dan,win,handicap  cup"
    )
    officer("exclude", "--tournament", "HANDICAP CUP", "--kind", "handicap")
    assert len(officer.games()) == 5


def test_lookalikes_are_found_among_thousands_of_names(club):
    from numpy.random import default_rng

    from bench.invented import names

    crowd = names(4000, default_rng(1))
    pairs = [("José Díaz", "Jose Diaz"), ("Fredric Berg", "Fredrik Berg"), ("Niger", "Nigeria")]
    pairs += [("Chris Grubb", "Christopher Grubb"), ("Arjun Erigaisi", "Erigaisi Arjun")]
    pairs += [(crowd[0], "Q" + crowd[0][1:]), (crowd[1], crowd[1][:-1] + "q")]
    club.play(
        *(f"2024-01-04,{name},Opponent,win" for name in crowd + [n for pair in pairs for n in pair])
    )
    found = {frozenset((p["name1"], p["name2"])) for p in club("players", "--similar")["similar"]}
    assert set(map(frozenset, pairs)) <= found
    assert len(found) < len(crowd) / 4
