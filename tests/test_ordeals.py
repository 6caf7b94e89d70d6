from tests import ordeals


def test_kill_leaves_every_entry_whole_or_absent(anywhere):
    assert sum(ordeals.kills(anywhere, count=6, seed=7).values()) == 6


def test_appends_at_once_each_land_exactly_once(anywhere):
    assert ordeals.race(anywhere, processes=4, appends=3)["landed"] == 12
