"""A problem is data. Each has a sentence, and only the command line adds its own terms."""

import ast
import pkgutil
import re
from collections.abc import Sequence
from enum import Enum
from importlib import import_module
from types import NoneType, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

import pytest

from cli.remedies import message
from projections.values import problems
from projections.values.calendar import Day, Month
from projections.values.problems import Problem
from projections.values.problems.spelling import EmptyName
from projections.values.suspicions import Suspicion
from tests.officer import ROOT

OPTION_OR_COMMAND = re.compile(r"(?<![\w-])--[a-z]|`ratings ")
PLAIN = {
    str: ["Ann"],
    int: [1],
    float: [1.5],
    bool: [False, True],
    Month: [Month.parse("2024-03")],
    Day: [Day(20240307)],
    Problem: [EmptyName()],
    NoneType: [None],
    Any: [None],
}


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__ != problems.__name__:  # Those are only families of kinds.
            yield kind
        yield from kinds_of(kind)


for module in pkgutil.walk_packages(problems.__path__, f"{problems.__name__}."):
    import_module(module.name)
KINDS = list(kinds_of(Problem))


def examples(kind):
    """Values of a type: one for each of its choices."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in PLAIN:
        return PLAIN[kind]
    if isinstance(kind, NewType):
        return examples(kind.__supertype__)
    if origin is Literal:
        return list(parts)
    if origin in (Union, UnionType):
        return [value for part in parts for value in examples(part)]
    if origin in (Sequence, list) or ... in parts:
        return [[value, value] for value in examples(parts[0])]
    if origin is tuple:
        return [tuple(examples(part)[0] for part in parts)]
    if origin is dict:
        return [{examples(parts[0])[0]: value} for value in examples(parts[1])]
    if issubclass(kind, Enum):
        return list(kind)
    hints = get_type_hints(kind, localns={"Suspicion": Suspicion})
    choices = {name: examples(hint) for name, hint in hints.items()}
    first = {name: values[0] for name, values in choices.items()}
    others = [{name: value} for name, values in choices.items() for value in values[1:]]
    return [kind(**first | other) for other in [{}, *others]]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_kind_of_problem_has_a_sentence(kind):
    for problem in examples(kind):
        said = message(problem)
        assert re.fullmatch(r"\S.* .*[.?]", said, re.DOTALL), said
        assert not re.search(r"\b(Month|Day)\(|[{}]", said), said


@pytest.mark.parametrize("package", ["events", "projections", "ledger", "web"])
def test_nothing_below_the_command_line_names_an_option_or_a_command(package):
    texts = [
        (f"{path.relative_to(ROOT)}:{node.lineno}", node.value)
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert texts
    assert [(place, text) for place, text in texts if OPTION_OR_COMMAND.search(text)] == []
