"""The array code against the plain model, on random clubs with newcomers, leavers and gaps."""

import math
import random
import tempfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from projections import systems
from projections.values.calendar import month_text
from tests import model
from tests.officer import WHY, Officer

START, MONTHS = 2020 * 12, 14
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]
PERIODS = ["game", "month", "tournament", "tournament"]
CHOICES = {
    "rolling": {
        "result_points": [50, 7],
        "max_gap": [0, 15, 40],
        "floor": [0, 50, 95],
        "qualifying_games": [1, 3, 8],
        "window_months": [1, 2, 5, 24],
        "top_weight": [250, 300],
        "max_games": [2, 5, 210],
        "weighting": ["month-average", "month-average", "per-game"],
        "founding_rating": [0, 100, 100],
        "newcomer_rating": [0, 0, 80],
    },
    "quick": {"start": [500, 40], "win_bonus": [25, 20, 90], "period": PERIODS},
    "banded": {"start": [500, 40], "period": PERIODS},
    "elo": {"start": [1500, 100], "k": [32, 10.5], "period": PERIODS},
}


def random_club(system, chance, folder):
    """The same club in a ledger and for the model."""
    opening = {key: chance.choice(values) for key, values in CHOICES[system].items()}
    officer = Officer(folder).init(system, **opening)
    stays = {name: sorted(chance.sample(range(-6, MONTHS + 6), 2)) for name in NAMES}
    games = [model.Game(START + 2, 1, "Ann", "Bob", 1)]
    for age in range(MONTHS):
        here = [name for name, (joins, leaves) in stays.items() if joins <= age <= leaves]
        for _ in range(chance.choice([0, 2, 5, 9]) if len(here) > 1 else 0):
            what = (chance.choice(["", "Open", "OPEN", "Cup"]), chance.randint(0, 2) + age // 2)
            when = (START + age, chance.randint(1, 5))
            games.append(
                model.Game(*when, *chance.sample(here, 2), chance.choice([0, 0.5, 1]), *what)
            )
    chance.shuffle(games)

    givens = [model.Given("Cat", 130, None, False)] * chance.randint(0, 1)
    for name, rating, *_ in givens:
        officer("set", name, rating)
    officer.play(*(f"{month_text(m)}-0{d},{a},{b},{s},{t},{r}" for m, d, a, b, s, t, r in games))
    for _ in range(chance.randint(0, 5)):
        rated = chance.choice(NAMES), chance.randint(40, 400)
        givens.append(model.Given(*rated, START + chance.randrange(MONTHS), chance.random() < 0.3))
        officer(
            "set", *rated, "--as-of" if givens[-1].as_of else "--from", month_text(givens[-1].month)
        )
    changes = []
    for _ in range(chance.randint(0, 2)):
        key = chance.choice(list(opening))
        changes.append((START + chance.randrange(MONTHS), key, chance.choice(CHOICES[system][key])))
        officer(
            "rules", "--set", "{1}={2}".format(*changes[-1]), "--from", month_text(changes[-1][0])
        )

    def rules(month):
        changed = {key: value for since, key, value in changes if since <= month}
        return systems.named(system).defaults | opening | changed

    return officer, model.Club(games, givens, rules)


@pytest.mark.parametrize("system", CHOICES)
@given(seed=st.integers(0, 2**32))
def test_every_list_is_the_plain_models(system, seed):
    with tempfile.TemporaryDirectory() as folder:
        officer, club = random_club(system, random.Random(seed), folder)
        last = START + MONTHS + 6
        plain = (
            model.rolling(club, last) if system == "rolling" else model.exchange(system, club, last)
        )
        found = officer.lists(month_text(club.first), month_text(last))
        assert found == {month_text(month): ratings for month, ratings in plain.items()}


@given(seed=st.integers(0, 2**32))
def test_a_calculator_gets_the_rolling_rating_from_explain(seed):
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        officer, club = random_club("rolling", chance, folder)
        month = chance.randrange(club.first, START + MONTHS)
        for name in officer.rated("--month", month_text(month)):
            found = officer("explain", name, "--month", month_text(month))
            games = found["games"]
            points = sum(game["basic_points"] * game["month_weight"] for game in games)
            assert found["total_weighted_points"] == pytest.approx(points)
            assert found["total_weight"] == sum(game["game_weight"] for game in games)
            if "÷" in " ".join(found["working"]):
                average = math.floor(points / found["total_weight"] + 1e-9)
                assert found["rating"] == max(average, club.rules(month)["floor"])
            if found["previous_rating"] is not None:
                parts = {part["part"]: part["points"] for part in found["change_parts"]}
                assert sum(parts.values()) == pytest.approx(
                    found["rating"] - found["previous_rating"]
                )
                assert abs(parts.get("rounding", 0)) < 2


@pytest.mark.parametrize("system", CHOICES)
@example(seed=589)  # These have games on one day, newcomers, and tournaments cut short.
@example(seed=2371477)
@example(seed=334791940)
@example(seed=4076450038)
@given(seed=st.integers(0, 2**32))
def test_why_links_an_entry_to_everyone_it_moved(system, seed):
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        officer, club = random_club(system, chance, folder)
        officer("close", month_text(START + MONTHS))
        game = chance.randint(1, len(club.games))
        change = chance.choice(
            [("void", game), ("correct", game, "--swap"), ("correct", game, "--date", "2020-06-03")]
        )
        report = officer(*change, *WHY)
        games = {found["id"]: found for found in officer("games")["games"]}
        for move in report["moved"]:
            why = officer("why", move["name"], "--entry", report["entry"])
            chain = why["chain"]
            assert why["origin"] != "the games behind their rating"
            assert why["origin"] or chain[0]["game"] == game
            reached = [link["player"] for link in chain]
            assert reached[-1:] in ([], [move["name"]])
            assert [link["opponent"] for link in chain[1:]] == reached[:-1]
            assert [link["month"] for link in chain] == sorted(link["month"] for link in chain)
            for link in chain:
                players = {games[link["game"]][side] for side in ("player1", "player2")}
                assert players == {link["player"], link["opponent"]}
