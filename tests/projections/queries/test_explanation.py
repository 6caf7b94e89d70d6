import math

import pytest

from projections.values.calendar import Month
from tests.desk import invented_rows
from tests.officer import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS[1:])
def test_explained_changes_add_up_to_the_rating(desk, system):
    desk.start(system).play(*invented_rows(2))
    desk.give(june := Month.parse("2021-06"), P3=900)
    found = desk.explain("P3")
    since = sum(game.figures["change"] for game in found.games if game.date.month >= june)
    assert math.floor(900 + since + 0.5) == found.rating
    assert sum(found.parts.values()) == pytest.approx(found.rating - found.previous)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("system", ["elo", "glicko2"])
def test_straight_upsets_and_idle_years_give_finite_numbers(desk, system):
    desk.start(system).give(Low=0, High=9999)
    swings = [f"{1990 + n}-01-04,Low,High,{1 - n % 2}" for n in range(12)]
    desk.play(*swings * 100)
    found = desk.explain("Low", Month.parse("2026-01"))
    assert all(math.isfinite(game.figures["change"]) for game in found.games)
    assert abs(found.rating) <= 10**6
    assert found.totals.get("deviation", 0) <= 350
