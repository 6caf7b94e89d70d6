"""The chain, exports and races, on both stores."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from unittest import mock

import pytest
from ledger.journal import Author
from projections.values.refusal import Refusal

from cli.app import COMMANDS
from events import encoding, kinds
from ledger import journal
from ledger.decisions import games
from ledger.decisions.games import Occasion, Typed
from projections.queries import audit
from tests.conftest import season
from tests.officer import ENVIRONMENT, PROGRAM, ROOT, Officer

FIXTURES = ROOT / "tests" / "fixtures"
NEEDED = {
    **dict.fromkeys(("explain", "player", "retire", "rejoin"), ("Ann",)),
    **dict.fromkeys(("stakes", "rename", "merge"), ("Ann", "Eve")),
    **dict.fromkeys(("show", "void", "reinstate", "undo", "diff"), (2,)),
    **dict.fromkeys(("import", "publish", "export"), ("x",)),
    **{"add": ("Ann", "Bob", "win"), "set": ("Ann", 100), "correct": (1, "--swap")},
    **{"exclude": (1, "--kind", "other"), "split": ("Ann", "Al", 1), "why": ("Ann", "--entry", 2)},
}
TAMPERING = {
    "edited": [
        "UPDATE {} SET state = (SELECT state FROM {} WHERE originator_version = 2) "
        "WHERE originator_version = 3"
    ],
    "removed": ["DELETE FROM {} WHERE originator_version BETWEEN 2 AND 4"],
    "partly removed": ["DELETE FROM {} WHERE originator_version > 3"],
    "relabelled": ["UPDATE {} SET topic = 'GamesVoided' WHERE originator_version = 3"],
    "emptied": ["UPDATE {} SET state = NULL WHERE originator_version = 3"],
    "reordered": [
        f"UPDATE {{}} SET originator_version = {new} WHERE originator_version = {old}"
        for old, new in ((2, 99), (5, 2), (99, 5))
    ],
}


def execute(officer, *statements):
    if officer.ledger.startswith("postgres"):
        import psycopg

        connection, table = psycopg.connect(officer.ledger), "rating_ledger"
    else:
        connection, table = sqlite3.connect(officer.ledger), "stored_events"
    with closing(connection):
        for statement in statements:
            connection.execute(statement.replace("{}", table))
        connection.commit()


@pytest.mark.parametrize("how", TAMPERING)
def test_tampered_entry_is_named_with_exit_3(anywhere, how):
    execute(season(anywhere.init()), *TAMPERING[how])
    for command in ("list", "verify"):
        ran = anywhere.run(command)
        assert (ran.code, ran.out) == (3, "")
        assert "entry 2 " in ran.err


def test_one_changed_digit_stops_every_command(closed):
    execute(
        closed, "UPDATE {} SET state = CAST(replace(CAST(state AS TEXT), '[412', '[413') AS BLOB)"
    )
    for command in COMMANDS.keys() - {"init", "demo", "restore"}:
        closed.sheet("2024-05-02,Ann,Bob,win", name="x")
        ran = closed.run(command, *NEEDED.get(command, ()))
        assert (ran.code, "entry 2 " in ran.err) == (3, True), command


def test_cut_off_end_is_caught_by_a_head_kept_elsewhere(anywhere):
    head = season(anywhere.init()).head
    anywhere("retire", "Ann")
    assert anywhere("verify", "--head", head[:12].upper())["ok"]
    execute(anywhere, "DELETE FROM {} WHERE originator_version > 4")
    assert anywhere("verify")["ok"]
    assert "cut off" in anywhere.refused("verify", "--head", head, code=3)


def test_published_list_outlives_our_arithmetic_and_verify_says_so(club):
    club.play("2024-01-04,Ann,Bob,win")
    by_other_arithmetic = kinds.MonthClosed("2024-01", "0-1", "149,50")
    journal.append(club.ledger, Author("close", "a test"), lambda _: [by_other_arithmetic])
    assert (club.rated("--published")["Ann"], club.rated()["Ann"]) == (149, 150)
    ran = club.run("verify")
    assert (ran.code, "Ann 149 -> 150" in ran.out) == (1, True)


def test_verify_replays_once_for_each_run_of_closes(demo):
    assert [len(run) for run in audit.runs_of_closes(journal.read(demo.ledger))] == [36, 1]


def test_later_release_is_told_to_upgrade(club):
    with mock.patch.dict(encoding.TOPIC_OF, {kinds.PlayerRejoined: "os:system"}):
        journal.append(club.ledger, Author("x", "y"), lambda _: [kinds.PlayerRejoined(0)])
    opened = kinds.LedgerOpened(kinds.FORMAT + 1, "Club", "rolling", {})
    with mock.patch("ledger.journal.Club"):
        journal.create("newer.db", [([opened], Author("init", "y"))])
    for ledger in (club.ledger, "newer.db"):
        ran = Officer(".", ledger).run("list")
        assert (ran.code, "Upgrade" in ran.err) == (1, True)


def test_writer_that_loses_a_race_decides_again(anywhere):
    anywhere.init().play("2024-01-04,Ann,Bob,win")

    def add_during(*rival):
        rivals = [rival]

        def decide(club):
            if rivals:
                anywhere(*rivals.pop())
            return games.add(club, Typed("Cat", "Bob", "win"), Occasion("2024-01-11"))

        return journal.append(anywhere.ledger, Author("add", "a test"), decide)

    assert add_during("add", "Dan", "Bob", "win", "--date", "2024-01-04").entry.number == 4
    assert [game[1] for game in anywhere.games()] == ["Ann", "Dan", "Cat"]
    with pytest.raises(Refusal, match="closed"):
        add_during("close")


def test_only_init_and_restore_create_and_never_over_a_ledger(anywhere):
    ran = anywhere.run("list")
    assert (ran.code, "ratings init" in ran.err) == (1, True)
    anywhere("init", "--dry-run")
    assert anywhere.run("list") == ran
    anywhere.init()("export", "log.jsonl")
    assert "already" in anywhere.refused("init")
    assert "already" in anywhere.refused("restore", "log.jsonl")
    assert anywhere("restore", "log.jsonl", "--dry-run")["head"] == anywhere.head


def test_export_and_restore_give_the_same_head_and_answers_either_way(anywhere, demo):
    demo("export", "out.jsonl")
    assert anywhere("restore", "out.jsonl")["head"] == demo.head
    back = Officer(".", "back.db")
    back("restore", "-", stdin=anywhere.text("export", "-").replace("\n", "\r\n"))
    for command in (("list",), ("explain", "Dev Raman"), ("log",), ("replay",)):
        assert demo(*command) == anywhere(*command) == back(*command)


def test_truncated_or_edited_export_is_refused_and_leaves_no_ledger(closed, tmp_path):
    whole = closed.text("export", "-")
    lines = whole.splitlines(keepends=True)
    assert all(json.loads(line) for line in lines)
    broken = ["".join(lines[:n]) for n in range(1, len(lines))]
    broken += [
        whole[:20],
        whole[:-30],
        whole.replace("412", "413"),
        "".join(lines[:4] + lines[-1:]),
    ]
    (folder := tmp_path / "empty").mkdir()
    for text in broken:
        assert Officer(folder).run("restore", "-", stdin=text).code == 3
        assert not list(folder.iterdir())


def test_export_replaces_only_an_earlier_export_of_this_log(closed):
    assert "not an export" in closed.refused("export", closed.ledger, "--overwrite")
    closed("export", "log.jsonl")
    closed("retire", "Ann")
    closed("export", "log.jsonl")
    assert "only copy" in Officer(".", "new.db").init().refused("export", "log.jsonl")


@pytest.mark.parametrize("name", ["format-1.jsonl", "format-1.db"])
def test_ledger_from_an_earlier_release_opens_whole_and_verifies(officer, name):
    if name.endswith(".db"):
        officer.file((FIXTURES / name).read_bytes(), "club.db")
    else:
        officer("restore", FIXTURES / name)
    assert officer.text("export", "-") == (FIXTURES / "format-1.jsonl").read_text("utf-8")
    assert officer("verify")["ok"]
    answers = json.loads((FIXTURES / "format-1.answers.json").read_text("utf-8"))
    assert {
        "corrected": officer.rated(),
        "published": officer.rated("--published"),
        "games": [list(g) for g in officer.games()],
    } == answers
    club = journal.read(officer.ledger)
    assert {type(event) for entry in club.entries for event in entry.events} == set(
        encoding.TOPIC_OF
    )


@pytest.mark.parametrize("name", ["what?mode=ro.db", "#1 100%25.db", "échecs/клуб.db", ":memory:"])
def test_any_path_can_hold_a_ledger(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    assert season(Officer(tmp_path, name).init()).rated()["Ann"] == 150
    assert (tmp_path / name).stat().st_size


def test_ledger_is_one_file_that_reading_never_changes(closed, tmp_path):
    before = (tmp_path / "club.db").read_bytes()
    closed("verify")
    assert (tmp_path / "club.db").read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"club.db", "sheet.csv"}
    with (
        journal.opened(closed.ledger) as log,
        log._recorder.datastore.transaction(commit=False) as c,
    ):
        settings = [
            c.execute(f"PRAGMA {name}") or c.fetchone()[0]
            for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["delete", 3]


def test_file_that_is_not_a_ledger_is_left_untouched(officer, tmp_path):
    execute(officer, "CREATE TABLE stored_events (theirs)")
    for content in ((tmp_path / "club.db").read_bytes(), b"date,player1\n", b""):
        path = officer.file(content, "club.db")
        for command in (("list",), ("add", "Ann", "Bob", "win"), ("init",)):
            assert officer.run(*command).code == 1
        assert (path.read_bytes(), list(tmp_path.iterdir())) == (content, [path])


def test_truncated_ledger_is_damaged_and_left_as_it_is(demo, officer, tmp_path):
    whole = (tmp_path / "demo" / "ratings.db").read_bytes()
    for size in (50, 4096, len(whole) // 2, len(whole) - 100):
        path = officer.file(whole[:size], "club.db")
        assert officer.run("add", "Ann", "Bob", "win").code == 3
        assert path.read_bytes() == whole[:size]


@pytest.mark.parametrize("lock", ["EXCLUSIVE", "IMMEDIATE"])
def test_locked_ledger_gets_a_clear_error(closed, lock):
    head = closed.head
    with (
        closing(sqlite3.connect(closed.ledger)) as other,
        mock.patch("ledger.store.sqlite.LOCK_SECONDS", 0.05),
    ):
        other.execute(f"BEGIN {lock}")
        ran = closed.run("retire", "Ann")
    assert (ran.code, "locked" in ran.err, closed.head) == (1, True, head)


def as_process(officer, *arguments, prefix=(), **options):
    command = [*prefix, *PROGRAM, *map(str, arguments), "-f", officer.ledger]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, **options)


@pytest.mark.parametrize("what", ["club.db", "."])
def test_read_only_file_or_folder_can_be_read_and_not_changed(closed, tmp_path, what):
    bound_by_modes = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    head = closed.head
    (tmp_path / what).chmod(0o555)
    read, write = (
        as_process(closed, *c, prefix=bound_by_modes) for c in (["list"], ["retire", "Ann"])
    )
    (tmp_path / what).chmod(0o755)
    assert (read.returncode, write.returncode, closed.head) == (0, 1, head)
    assert "read-only" in write.stderr


def test_full_disk_leaves_the_ledger_and_an_earlier_export_as_they_were(closed, tmp_path):
    import resource

    def with_little_room(officer, *arguments):
        files = {path: path.read_bytes() for path in tmp_path.iterdir()}
        ran = as_process(
            officer,
            *arguments,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000,) * 2),
        )
        assert (ran.returncode, "Traceback" in ran.stderr) == (1, False)
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files
        return ran.stderr

    sheet = closed.sheet(*["2024-05-02,Ann,Bob,win"] * 9000)
    closed("export", "log.jsonl")
    assert "full" in with_little_room(closed, "import", sheet)
    closed("import", sheet)
    assert "as it was" in with_little_room(closed, "export", "log.jsonl")
    closed("export", "log.jsonl")
    assert "full" in with_little_room(Officer(tmp_path, "new.db"), "restore", "log.jsonl")


def test_shell_variables_do_not_choose_the_store(officer, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    assert season(officer.init()).rated()["Ann"] == 150
