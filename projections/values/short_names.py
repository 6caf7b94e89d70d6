"""Names cut short, for pages that anyone may see."""

import re
from collections import defaultdict
from collections.abc import Sequence

from projections.values.names import label_key

# What may follow a surname, and holds no name itself.
_SUFFIX = re.compile(r"(,? (\(?\w?\d+\w?\)?|[JS]n?r\.?|II+|IV)\b\)?\.?)+$")


def shortened(names: Sequence[str], shown: Sequence[int]) -> list[str]:
    """ "Ann B." for each, with as much more of the surname as tells the `shown` ones apart."""
    short = [_short(name, 1) for name in names]
    letters = [1] * len(names)
    while True:
        alike = defaultdict(list)
        for player in shown:
            alike[label_key(short[player])].append(player)
        clashing = [
            p for same in alike.values() if len(same) > 1 for p in same if short[p] != names[p]
        ]
        if not clashing:
            return short
        for player in clashing:
            letters[player] += 1
            short[player] = _short(names[player], letters[player])


def _short(name: str, letters: int) -> str:
    suffix = found[0] if (found := _SUFFIX.search(name)) else ""
    bare = re.sub(r" \(.*?\)", "", name.removesuffix(suffix))
    if bare.count(",") == 1:
        last, first = bare.split(",")
        words = [*first.split()[:1], *last.split()[-1:]]
    else:
        words = bare.split()
    if len(words) < 2 or letters > len(words[-1]):
        return name
    return f"{words[0]} {words[-1][:letters]}{'.' * (letters < len(words[-1]))}{suffix}"
