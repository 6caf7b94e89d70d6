"""Players of one name, whom the ids in a file tell apart."""

from collections import Counter, defaultdict
from itertools import count

import numpy as np
from attrs import evolve

from ledger.intake.checks.faults import Faults
from ledger.intake.rows import Cells, Rows, distinct
from ledger.parsing import texts
from projections.values.arrays import Ints, Mask
from projections.values.names import name_key, tidy
from projections.values.phrases import listed, quoted
from projections.values.problems import files as problems

_SIDES = ("1", "2")


def id_key(text: str) -> str:
    """Empty for what stands in place of an id."""
    text = text.strip()
    is_none = not text.strip("0?-") or text.lower() in ("n/a", "none", "new")
    return "" if is_none or texts.is_error(text) else text.lstrip("0").upper()


def told_apart(rows: Rows, faults: Faults) -> Rows:
    """With "(2)" after the name of the second by id, which no sorting of the file can change."""
    if not any(f"id{side}" in rows.columns for side in _SIDES):
        return rows
    spellings, spelling = _both_sides(rows, "player")
    names, name_of_spelling = distinct(list(map(name_key, spellings)))
    written_ids, written_id = _both_sides(rows, "id")
    ids, id_of_written = distinct(list(map(id_key, written_ids)))
    name = name_of_spelling[spelling]
    # Each name with each of its ids, and which of those each [side, row] has.
    found, person = np.unique(name * len(ids) + id_of_written[written_id], return_inverse=True)
    people = [(names[code // len(ids)], ids[code % len(ids)]) for code in found.tolist()]
    shared = _shared_names(people, ids_may_be_reused=rows.header is not None)
    if not shared:
        return rows

    # Of a name's spellings, the same one whichever comes first.
    spelt = {name_key(text): tidy(text) for text in sorted(spellings, reverse=True)}
    new_names: dict[tuple[str, str], str] = {}
    notes, taken = [], set(names)
    for key, theirs in shared.items():
        numbered = (f"{spelt[key]} ({number})" for number in count(2))
        free = (text for text in numbered if name_key(text) not in taken)
        new_names |= {(key, id): next(free) for id in theirs[1:]}
        each = [f"{quoted(new_names.get((key, id), spelt[key]))} is {quoted(id)}" for id in theirs]
        notes.append(f"Namesakes were told apart by their ids: {listed(each)}.")

    columns = dict(rows.columns)
    for at, side in enumerate(_SIDES):
        renamed = Cells([new_names.get(each, "") for each in people], person[at])
        columns[f"player{side}"] = columns[f"player{side}"].replaced(renamed.where(bool), renamed)
    unclear = np.array([key in shared and not id for key, id in people])[person]
    if "winner" in columns and not rows.winner_first:
        code = {key: at for at, key in enumerate(names)}
        cells, codes = columns["winner"]
        won = name == np.array([code.get(name_key(cell), -1) for cell in cells])[codes]
        for at, side in enumerate(_SIDES):
            columns["winner"] = columns["winner"].replaced(won[at], columns[f"player{side}"])
        unclear |= won.all(axis=0) & (person[0] != person[1])
    for at in range(len(_SIDES)):
        _fault(faults, unclear[at], Cells(spellings, spelling[at]))
    return evolve(rows, columns=columns, remarks=notes)


def _both_sides(rows: Rows, role: str) -> tuple[list[str], Ints]:
    """The texts, and an index among them by [side, row]."""
    first, second = (rows.filled(role + side) for side in _SIDES)
    later = second.codes.astype(np.intp) + len(first.texts)
    return first.texts + second.texts, np.stack([first.codes, later])


def _shared_names(people: list[tuple[str, str]], ids_may_be_reused: bool) -> dict[str, list[str]]:
    """The ids, in order, of each name that has several."""
    ids_of = defaultdict(list)
    for name, id in people:
        if name and id and not texts.stands_for_nobody(name):
            ids_of[name].append(id)
    holders = Counter(id for ids in ids_of.values() for id in ids)
    return {
        name: sorted(ids, key=lambda id: (len(id), id))
        for name, ids in sorted(ids_of.items())
        # Numbers that others have too are start numbers, given afresh at each event.
        if len(ids) > 1 and not (ids_may_be_reused and any(holders[id] > 1 for id in ids))
    }


def _fault(faults: Faults, rows: Mask, names: Cells) -> None:
    faults.fault(rows, lambda row: problems.Namesakes(name=names.text(row), by_ids=True))
