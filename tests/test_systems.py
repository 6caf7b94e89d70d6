"""Quick, banded, Elo and Glicko-2; rule changes, stakes and compare."""

import math
import random
import tempfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import journal
from tests.officer import SYSTEMS, WHY, Officer


@pytest.mark.parametrize(
    ("own", "other", "result", "quick", "banded"),
    [
        (600, 500, "win", 15, 10),
        (685, 500, "win", 6, 5),
        (500, 685, "win", 44, 35),
        (525, 500, "win", 22, 17),
        (500, 730, "win", 48, 37),
        (900, 500, "win", 0, 1),
        (500, 1100, "draw", 25, 19),
    ],
)
def test_junior_systems_give_their_published_changes(tmp_path, own, other, result, quick, banded):
    for system, change in (("quick", quick), ("banded", banded)):
        officer = Officer(tmp_path, tmp_path / system).init(system)
        officer.give(Ann=own, Bob=other)
        assert officer("stakes", "Ann", "Bob")[result] == [change, -change]
        officer("add", "Ann", "Bob", result)
        assert officer.rated() == {"Ann": own + change, "Bob": other - change}
        [game] = officer("explain", "Ann")["games"]
        assert game["change"] == game["modifier"] + game["bonus"] == change


def test_glicko2_gives_glickmans_example(officer):
    rows = ("Pat,1500,200", "Ann,1400,30", "Bob,1550,100", "Cat,1700,300")
    officer.init("glicko2")("set", "--file", officer.sheet(*rows, header="player,rating,RD"))
    officer.play("2024-01-04,Pat,Ann,win", "2024-01-04,Pat,Bob,loss", "2024-01-04,Pat,Cat,loss")
    found = officer("explain", "Pat")
    assert 1500 + sum(game["change"] for game in found["games"]) == pytest.approx(
        1464.0507, abs=1e-4
    )
    assert found["deviation"] == pytest.approx(151.5165, abs=1e-4)
    assert found["volatility"] == pytest.approx(0.059996, abs=1e-6)
    assert (found["rating"], officer("list")["players"][2]["provisional"]) == (1464, True)


def history(seed, months=24, players=8, games=12):
    """Rows in order of date, in which the lower number is the stronger."""
    chance = random.Random(seed)
    for month in range(months):
        for day in sorted(chance.choices(range(1, 29), k=games)):
            one, other = chance.sample(range(players), 2)
            luck = (other - one) / 3 + chance.gauss(0, 1.5)
            score = 0.5 if abs(luck) < 0.3 else int(luck > 0)
            yield date(2020 + month // 12, month % 12 + 1, day), f"P{one}", f"P{other}", score


def played(folder, system, rows, **rules):
    officer = Officer(folder).init(system, **rules)
    officer.play(*(",".join(map(str, row)) for row in rows))
    return officer


def unrounded(officer):
    club = journal.read(officer.ledger)
    return club.names, club.history(club.current_month, traced=True).closing


@pytest.mark.parametrize("system", ["quick", "banded", "elo"])
@settings(max_examples=15)
@given(seed=st.integers(), period=st.sampled_from(["game", "month", "tournament"]))
def test_exchanged_points_sum_to_zero(system, seed, period):
    with tempfile.TemporaryDirectory() as folder:
        rows = [(*row, f"T{row[0].day % 3}", row[0].month) for row in history(seed, 6)]
        names, closing = unrounded(played(folder, system, rows, period=period, start=700))
        assert closing[-1].sum() == pytest.approx(700 * len(names), abs=1e-8)
        assert closing[-1].max() > 700


@settings(max_examples=10)
@given(seed=st.integers())
def test_elo_agrees_with_evalica(seed):
    import evalica

    rows = list(history(seed))
    _, ones, others, scores = zip(*rows, strict=True)
    winner = {1: evalica.Winner.X, 0: evalica.Winner.Y, 0.5: evalica.Winner.Draw}
    theirs = evalica.elo(ones, others, [winner[s] for s in scores], initial=1500, k=32).scores
    with tempfile.TemporaryDirectory() as folder:
        names, closing = unrounded(played(folder, "elo", rows))
    assert dict(zip(names, closing[-1], strict=True)) == pytest.approx(theirs.to_dict(), abs=1e-6)


@settings(max_examples=10)
@given(seed=st.integers(), games=st.sampled_from([2, 12, 150]))
def test_glicko2_agrees_with_glicko2_py(seed, games):
    from glicko2 import MatchResult, RatingEngine, RatingPeriod

    rows, engine = list(history(seed, games=games)), RatingEngine(tau=0.5)
    for month in range(24):
        period = RatingPeriod(id=str(month))
        for _, one, other, score in rows[month * games :][:games]:
            period.add_match(MatchResult(one, other, score))
        engine.process_period(period)
    with tempfile.TemporaryDirectory() as folder:
        names, closing = unrounded(played(folder, "glicko2", rows))
    for name, (rating, deviation, volatility) in zip(names, closing[:, -1].T, strict=True):
        theirs = engine.pool.get(name)
        assert rating == pytest.approx(1500 + 173.7178 * theirs.mu, abs=0.01)
        assert deviation == pytest.approx(173.7178 * theirs.phi, abs=0.01)
        assert volatility == pytest.approx(theirs.sigma, abs=1e-5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("system", ["elo", "glicko2"])
def test_straight_upsets_and_idle_years_give_finite_numbers(officer, system):
    officer.init(system).give(Low=0, High=9999)
    swings = [f"{1990 + n}-01-04,Low,High,{1 - n % 2}" for n in range(12)]
    officer.play(*swings * 100)
    found = officer("explain", "Low", "--month", "2026-01")
    assert all(math.isfinite(game["change"]) for game in found["games"])
    assert abs(found["rating"]) <= 10**6
    assert found.get("deviation", 0) <= 350


def test_tournament_runs_into_the_next_month_only_with_a_higher_round(officer):
    officer.init("quick").play("2024-01-25,Ann,Bob,win,Cup,1")
    said = officer.says(
        "add", "Ann", "Bob", "win", "--date", "2024-02-01", "--tournament", "CUP", "--round", 2
    )
    assert "continues CUP, on the ratings of 2024-01-25" in said
    assert officer.rated() == {"Ann": 550, "Bob": 450}
    officer("correct", 2, "--round", 1)
    assert officer.rated() == {"Ann": 545, "Bob": 455}


@pytest.mark.parametrize(("period", "ann"), [("game", 525), ("tournament", 500), ("month", 500)])
def test_list_on_a_day_holds_only_what_was_posted_before_it(officer, period, ann):
    officer.init("quick", period=period)
    officer.play(
        "2024-01-04,Ann,Bob,win,Cup", "2024-01-11,Ann,Bob,win,Cup", "2024-01-18,Cat,Dan,win"
    )
    assert officer.rated("--on", "2024-01-04") == {}
    assert officer.rated("--on", "2024-01-11") == {"Ann": ann, "Bob": 1000 - ann}
    assert officer.rated("--on", "2024-02-01") == officer.rated("--month", "2024-01")


def test_rule_change_scores_only_the_games_from_its_month(officer):
    officer.init("quick").play("2024-01-04,Ann,Bob,win", "2024-02-01,Cat,Dan,win")
    officer("close", "2024-01")
    assert "closed" in officer.refused("rules", "--set", "win_bonus=20", "--from", "2024-01")
    assert officer("rules", "--set", "win_bonus=20")["moved"] == []
    assert officer.rated() == {"Ann": 525, "Bob": 475, "Cat": 520, "Dan": 480}
    assert officer("rules", "--set", "win_bonus=20")["entry"] is None
    assert officer("rules")["changes"] == [{"from": "2024-02", "rules": {"win_bonus": 20}}]


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        ("bonus=20", "max_gap"),
        ("floor=nan", "from 0 to 9999"),
        ("floor=1.5", "whole number"),
        ("window_months=0", "from 1"),
        ("weighting=flat", "month-average or per-game"),
        ("max_games=251", "top_weight"),
    ],
)
def test_unknown_or_senseless_rule_is_refused_with_the_valid_ones(club, setting, remedy):
    assert remedy in club.refused("rules", "--set", setting)
    assert remedy in club.run("init", "--rule", setting, "--ledger", "other.db").err


def test_stakes_and_add_say_what_the_list_then_shows(tmp_path, system):
    officer = played(tmp_path, system, history(1, 84, 4, 3))
    month = ("--month", f"{date.today():%Y-%m}")
    officer.give("--from", month[1], P0=180, P1=150)
    before, stakes = officer.rated(*month), officer("stakes", "P0", "P1")
    for result in ("win", "draw", "loss"):
        added = officer("add", "P0", "P1", result)
        after = officer.rated(*month)
        assert stakes[result] == [after[name] - before[name] for name in ("P0", "P1")]
        assert stakes[result] == [effect["change"] for effect in added["effects"]]
        officer("undo", added["entry"])


@pytest.mark.parametrize("system", SYSTEMS[1:])
def test_explained_changes_add_up_to_the_rating(tmp_path, system):
    officer = played(tmp_path, system, history(2))
    officer.give("--from", "2021-06", P3=900)
    found = officer("explain", "P3")
    since = sum(game["change"] for game in found["games"] if game["date"] >= "2021-06")
    assert math.floor(900 + since + 0.5) == found["rating"]
    for game in found["games"]:
        assert type(game["rating"]) is int
        assert abs(game.get("exact_rating", game["rating"]) - game["rating"]) <= 0.5
    parts = sum(part["points"] for part in found["change_parts"])
    assert parts == pytest.approx(found["rating"] - found["previous_rating"])


def test_compare_scores_the_later_half_and_prefers_a_sane_k(tmp_path):
    officer = played(tmp_path, "rolling", history(3, 48, 8, 40))
    found = officer("compare", "--system", "elo,k=400", "--system", "elo,k=16")
    assert (found["fitted"], found["scored"], found["conclusive"]) == (960, 960, True)
    best, worst = found["systems"]
    assert best["system"] == "elo,k=16"
    assert best["log_loss"] < worst["log_loss"] < math.log(2)
    assert 0.5 < worst["right"] < best["right"]
    assert {score["system"] for score in officer("compare")["systems"]} == set(SYSTEMS)


def test_compare_never_sees_a_result_before_predicting_it(officer):
    officer.init().play(*(f"2024-01-04,A{n},B{n},win" for n in range(80)))
    for score in officer("compare")["systems"]:
        assert (score["right"], score["log_loss"]) == (0.5, pytest.approx(math.log(2)))


def test_compare_says_when_there_are_too_few_games(closed):
    assert "too few games" in closed.says("compare")
    closed("void", 1, 2, 3, 4, *WHY)
    assert "too few games" in closed.says("compare")
