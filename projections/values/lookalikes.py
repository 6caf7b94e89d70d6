"""Names that may be one person's."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Indel

from projections.values.arrays import Ints, Mask
from projections.values.names import name_key, unaccented

# Each name is compared with its neighbours in four sort orders, not with every other name. This
# many comparisons an order are allowed, which covers every pair of up to 300 names.
COMPARISONS = 90_000
FEWEST_NEIGHBOURS = 3
_NOT_A_WORD = re.compile(r"[\W_]+")
_NOT_A_DIGIT = re.compile(r"\D+")


def _plain(name: str) -> str:
    key = unaccented(name_key(name))
    return _NOT_A_WORD.sub(" ", key).strip() or key


def suggestions(name: str, known: Sequence[str]) -> list[str]:
    """The known names that someone who typed this one most likely meant."""
    found = process.extract(_plain(name), list(map(_plain, known)), scorer=fuzz.WRatio, limit=3)
    return [known[index] for _, score, index in found if score >= max(65, found[0][1] - 10)]


def lookalikes(names: Sequence[str], first_new: int = 0) -> list[tuple[int, int]]:
    """Pairs of indexes, lower first, of which the higher is `first_new` or more.

    Two names look alike if they are the same but for accents, punctuation or word order; a typo or
    two apart; or word for word an abbreviation. Digits must agree: "Sam Lee (2)" is deliberate.
    """
    plain = np.array([_plain(name) for name in names], object)
    words = [text.split() for text in plain]
    one, other = _neighbours(words, first_new)
    numbered: dict[str, int] = {}
    digits = np.array([numbered.setdefault(_NOT_A_DIGIT.sub("", t), len(numbered)) for t in plain])
    same_digits = digits[one] == digits[other]
    one, other = one[same_digits], other[same_digits]
    if not len(one):
        return []

    length = np.array([len(text) for text in plain])
    unshared = process.cpdist(plain[one], plain[other], scorer=Indel.distance)
    alike: Mask = unshared * 5 <= length[one] + length[other]
    if alike.any():
        alike[alike] = (
            process.cpdist(plain[one[alike]], plain[other[alike]], scorer=OSA.distance) <= 2
        )
    shortened = ~alike & (unshared == np.abs(length[one] - length[other]))
    for at in np.flatnonzero(shortened).tolist():
        alike[at] = _abbreviates(words[one[at]], words[other[at]])

    pairs = set(zip(one[alike].tolist(), other[alike].tolist(), strict=True))
    first_with_words: dict[str, int] = {}
    for index, parts in enumerate(words):
        first = first_with_words.setdefault(" ".join(sorted(parts)), index)
        if first != index and index >= first_new:
            pairs.add((first, index))
    return sorted(pairs)


def _neighbours(words: list[list[str]], first_new: int) -> tuple[Ints, Ints]:
    """A typo spares one end of one word, and all of the other: some order puts the pair close."""
    count = len(words)
    if (count - first_new) * count <= COMPARISONS:
        one, other = np.nonzero(np.arange(count)[:, None] < np.arange(first_new, count))
        return one, other + first_new
    split = [(" ".join(parts[:-1]), "".join(parts[-1:])) for parts in words]
    orders = [[f"{first} {last[::step]}" for first, last in split] for step in (1, -1)]
    orders += [[f"{last} {first[::step]}" for first, last in split] for step in (1, -1)]
    found = []
    for keys in orders:
        order = np.array(sorted(range(count), key=keys.__getitem__))
        for distance in range(1, max(FEWEST_NEIGHBOURS, COMPARISONS // count) + 1):
            a, b = order[:-distance], order[distance:]
            found.append(np.minimum(a, b) * count + np.maximum(a, b))
    pairs = np.sort(np.concatenate(found))
    one, other = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], count)
    return one[other >= first_new], other[other >= first_new]


def _abbreviates(one: list[str], other: list[str]) -> bool:
    if len(one) != len(other) or not set(one) & set(other):
        return False
    return all(a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=True))
