"""The fixtures: each is a ledger that a release wrote, its export, and the answers that it gave.

Never remake one.
"""

import pytest

from tests.officer import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def fixture(name, suffix):
    return (FIXTURES / f"{name}{suffix}").read_bytes().decode()


def assert_holds(now, then, where):
    """A later release may add keys to an answer, but not change or drop any."""
    if isinstance(then, dict):
        if now.get("removed_since_published"):  # That release counted only changed ratings.
            then = then | {"differs_from_published": True}
        for key in then.keys() - {"working", "part"}:  # Some of its sentences were untrue.
            assert_holds(now[key], then[key], f"{where} .{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for at, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where} [{at}]")
    else:
        assert now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then), where
