import pexpect
import pytest

from tests.officer import ENVIRONMENT, PROGRAM


@pytest.fixture
def club(club):
    club.give(**{"Ann Lee": 120, "Bob Ray": 110, "Cat": 100})
    return club


def outcomes(club):
    return [game[1:] for game in club.games()]


@pytest.mark.parametrize(
    "line",
    [
        "Ann Lee, Bob Ray, win",
        "ann lee bob ray 1-0",
        '"Lee, Ann" "Bob Ray" 412-388',
        "Ann Lee\tBob Ray\tW",
        "Ann Lee v Bob Ray 1-0",
        "Ann Lee 1-0 Bob Ray",
        "Ann Lee 412 Bob Ray 388",
        "Ann Lee beat Bob Ray",
        "Ann Lee beat Bob Ray 412-388",
        "Ann Lee beat Bob Ray 412 – 388",
        "Ann Lee v Bob Ray 412 - 388",
    ],
)
def test_line_may_be_typed_in_several_ways(club, line):
    club("enter", stdin=line)
    assert outcomes(club) == [("Ann Lee", "Bob Ray", 1)]


def test_members_name_is_never_taken_for_a_keyword(club):
    club.give(**{"Beat Drew": 100, "Bob New": 100})
    club("enter", stdin="Cat, Beat Drew, win\nCat 412 Beat Drew 388\nCat beat Bob New\n")
    assert outcomes(club) == [("Cat", "Beat Drew", 1)] * 2 + [("Cat", "Bob New", 1)]


@pytest.mark.parametrize(
    "lines", ["Cat beat Bob Ray easily", "Cat beat Dan 412", "done\nCat beat Dan"]
)
def test_stray_words_make_no_player_and_no_game(club, lines):
    assert "Line 1" in club.refused("enter", stdin=lines)


def test_piped_evening_is_one_entry(club):
    lines = "Cat beat Dan\n\nCat, Bob Ray, draw, threesome\n"
    lines += "Cat beat Ann Lee\nundo\nAnn Lea beat Cat new\n"
    assert club("enter", "--date", "2024-03-14", "--tournament", "Cup", stdin=lines)["entry"] == 3
    assert outcomes(club) == [("Cat", "Dan", 1), ("Ann Lea", "Cat", 1)]
    assert [game["exclude"] for game in club("games", "--tournament", "Cup")["games"]] == [
        None,
        "threesome",
        None,
    ]


def test_piped_evening_with_bad_lines_reports_all_and_appends_nothing(club):
    lines = "Cat beat Fredrik\nCat beat Fredric\nA B C win\nCat beat Dan 300-400\nhello\n"
    message = club.refused("enter", stdin=lines)
    for fault in ("2: No player", "3: It's not clear", "4: `beat` contradicts", "5: 'hello'"):
        assert f"Line {fault}" in message


def test_closed_month_is_refused_before_anything_is_typed(club):
    club.play("2024-03-14,Cat,Ann Lee,win")
    club("close")
    assert "closed" in club.refused("enter", "--date", "2024-03-21")


def terminal(club, *arguments):
    command = [*PROGRAM, *arguments, "-f", club.ledger]
    environment = ENVIRONMENT | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    return pexpect.spawn(command[0], command[1:], env=environment, encoding="utf-8", timeout=30)


def converse(session, *steps):
    """Waits for each text, and then types what follows it."""
    for seen, typed in steps:
        session.expect_exact(seen)
        session.send(typed)
    session.expect(pexpect.EOF)
    session.close()
    return session.exitstatus


def test_at_a_terminal_names_complete_and_a_bad_line_is_explained_at_once(club):
    code = converse(
        terminal(club, "enter"),
        ("1>", "an"),
        ("Ann Lee", "\t, ra"),
        ("Bob Ray", "\t, wim\r"),
        ("'wim' is not a result", ""),
        ("1>", "\x7fn\r"),
        ("Ann Lee beat Bob Ray.", ""),
        ("2>", "done\r"),
        ("Ann Lee beat Bob Ray", ""),
        ("Save 1 game?", "y\r"),
    )
    assert (code, outcomes(club)) == (0, [("Ann Lee", "Bob Ray", 1)])


@pytest.mark.parametrize(
    ("ending", "code", "games"), [([], 1, 0), ([("2>", "\x04"), ("Save", "y\r")], 0, 1)]
)
def test_ctrl_c_asks_before_it_discards(club, ending, code, games):
    steps = [
        ("1>", "Cat beat Dan\r"),
        ("2>", "\x03"),
        ("Discard 1 game?", "n\r" if ending else "y\r"),
    ]
    assert converse(terminal(club, "enter"), *steps, *ending) == code
    assert len(club.games()) == games


def test_long_import_shows_progress_on_a_terminal_only(club):
    sheet = club.sheet(*["2024-03-14,Ann Lee,Bob Ray,win"] * 40_000)
    assert "Reading" not in club.run("import", sheet, "--dry-run").err
    assert converse(terminal(club, "import", str(sheet)), ("Reading sheet.csv", "")) == 0
