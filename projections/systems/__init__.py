"""The rating systems. Each is a module or a folder here that defines SYSTEM."""

from importlib import import_module

from projections.replay.history import System
from projections.values.problems.spelling import UnknownSystem

NAMES = ("rolling", "quick", "banded", "elo", "glicko2")


def named(name: str) -> System:
    if name not in NAMES:
        raise UnknownSystem(text=name, known=NAMES)
    system: System = import_module(f"{__name__}.{name}").SYSTEM
    return system
