"""Random officers, under every system, through the real store."""

import tempfile
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from ledger.usecases.changes.closing import Close
from ledger.usecases.changes.correcting import Correct, Exclude, Reinstate, Undo, Void
from ledger.usecases.changes.giving import Give
from ledger.usecases.changes.naming import Merge
from ledger.usecases.changes.recording import Add
from ledger.usecases.questions.auditing import Verify
from ledger.usecases.questions.lists import ShowStatus
from projections.values.calendar import DAWN, Month
from projections.values.problems import Damage, Problem
from projections.values.problems.club import NotPublished
from tests.desk import JAN, JUN, REASON, Desk, playing

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
MONTHS = list(JAN.through(JUN))
NEVER = JUN + 1
RULES = {"rolling": {"qualifying_games": 2, "window_months": 3, "max_games": 3}}

months, names, picks = st.sampled_from(MONTHS), st.sampled_from(NAMES), st.integers(0, 99)
games = st.fixed_dictionaries(
    {
        "date": st.builds("{}-0{}".format, months, st.integers(1, 3)),
        "pair": st.lists(names, min_size=2, max_size=2, unique=True),
        "result": st.sampled_from(["win", "draw", "loss"]),
        "tournament": st.sampled_from(["", "Cup"]),
        "round": st.sampled_from(["", "1", "2"]),
    }
)
reasons = st.sampled_from([REASON] * 4 + [None])


class Officers(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.folder = system, tempfile.TemporaryDirectory()
        self.desk = Desk.inside(self.folder.name).start(system, **RULES.get(system, {}))
        self.log = {}  # entry -> (kind, its facts, the first month that it may move)
        self.published, self.next_id, self.imports = {}, 1, 0
        self.lists = self.desk.lists(JAN, JUN)

    def teardown(self):
        self.folder.cleanup()

    def facts(self):
        """What the entries in force add up to, worked out without the product."""
        games, given, person = {}, [], {name: name for name in NAMES}
        for kind, facts, _ in self.log.values():
            if kind == "games":
                games |= {id: games.get(id, {"counted": True}) | game for id, game in facts.items()}
            elif kind == "given":
                given.append(facts)
            elif kind == "merge":
                person = {
                    name: facts[1] if was == facts[0] else was for name, was in person.items()
                }
        return games, given, person

    def attempt(self, change, reason, kind, facts, month):
        head = self.desk.head
        try:
            outcome = self.desk.commit(change, reason)
        except Problem as problem:
            assert not isinstance(problem, Damage)
            assert self.desk.head == head
            return None
        assert (self.desk.head != head) == bool(outcome.entry)
        if outcome.entry:
            self.log[outcome.entry] = kind, facts, month
            was, self.lists = self.lists, self.desk.lists(JAN, JUN)
            assert all(was[m] == self.lists[m] for m in MONTHS if m < month)
            closed = max(self.published, default=DAWN)
            moved = {
                n for m in MONTHS if m <= closed for n, _ in was[m].items() ^ self.lists[m].items()
            }
            if kind != "undo":
                assert len(outcome.impact.moves) == len(moved)
                assert reason or not moved
        return outcome.entry

    def record(self, change, reason, new):
        ids = dict(enumerate(new, self.next_id))
        if self.attempt(change, reason, "games", ids, min(map(_month, new))):
            self.next_id += len(new)

    @rule(game=games, reason=reasons)
    def add(self, game, reason):
        self.record(Add(*game["pair"], **_details(game)), reason, [game])

    @rule(new=st.lists(games, min_size=2, max_size=6), reason=reasons)
    def import_(self, new, reason):
        self.imports += 1
        new = [game | {"tournament": f"Open {self.imports}"} for game in new]
        self.record(playing(*map(_row, new)), reason, new)

    @rule(name=names, rating=st.integers(60, 200).map(str), month=months, reason=reasons)
    def give(self, name, rating, month, reason):
        self.attempt(Give(name, rating, month=month), reason, "given", (name, rating, month), month)

    @rule(month=months)
    def close(self, month):
        first = self.desk.ask(ShowStatus()).closed_through or DAWN
        if entry := self.attempt(Close(month), None, "close", None, NEVER):
            for each in (m for m in MONTHS if first < m <= month):
                with suppress(NotPublished):  # It is before the ledger's first month.
                    self.desk.rated(each, as_published=True)
                    self.published[each] = entry, self.lists[each]

    def amend(self, pick, change_of, reason, facts):
        games = self.facts()[0]
        if games:
            id = sorted(games)[pick % len(games)]
            month = min(_month(games[id]), _month(games[id] | facts))
            self.attempt(change_of(id), reason, "games", {id: facts}, month)

    @rule(pick=picks, game=games, reason=reasons)
    def correct(self, pick, game, reason):
        fields = _details(game) | dict(zip(("player1", "player2"), game["pair"], strict=True))
        self.amend(pick, lambda id: Correct(id, **fields), reason, game)

    @rule(pick=picks, how=st.sampled_from([Void, Exclude, Reinstate]), reason=reasons)
    def restate(self, pick, how, reason):
        kind = {"kind": "other"} if how is Exclude else {}
        self.amend(pick, lambda id: how(games=[id], **kind), reason, {"counted": how is Reinstate})

    @rule(duplicate=names, into=names, reason=reasons)
    def merge(self, duplicate, into, reason):
        person = self.facts()[2]
        people = person[duplicate], person[into]
        self.attempt(Merge(duplicate, into), reason, "merge", people, DAWN)

    @rule(pick=picks, reason=reasons)
    def undo(self, pick, reason):
        entries = [entry for entry in reversed(self.log) if self.log[entry][0] != "undo"]
        entry = entries[pick % min(len(entries), 4)] if entries else 1
        month = self.log[entry][2] if entries else NEVER
        if self.attempt(Undo(entry), reason, "undo", None, month):
            del self.log[entry]
            self.published = {m: p for m, p in self.published.items() if p[0] != entry}

    @invariant()
    def ratings_are_those_of_a_fresh_ledger(self):
        games, given, person = self.facts()
        with tempfile.TemporaryDirectory() as folder:
            fresh = Desk.inside(folder).start(self.system, **RULES.get(self.system, {}))
            counted = [games[id] for id in sorted(games) if games[id]["counted"]]
            if counted:
                fresh.play(*(_row(g | {"pair": map(person.get, g["pair"])}) for g in counted))
            for name, rating, month in given:
                fresh.commit(Give(person[name], rating, month=month))
            assert fresh.lists(JAN, JUN) == self.lists

    @invariant()
    def published_lists_stand_and_verify(self):
        assert self.desk.ask(Verify()).unreproduced == {}
        for month, (_, ratings) in self.published.items():
            assert self.desk.rated(month, as_published=True) == ratings


def _month(game):
    return Month.parse(game["date"][:7])


def _details(game):
    return {key: game[key] for key in ("result", "date", "tournament", "round")}


def _row(game):
    cells = [game["date"], *game["pair"], game["result"], game["tournament"], game["round"]]
    return ",".join(cells)


def test_any_run_of_changes_keeps_the_ledgers_promises(system):
    few = settings(max_examples=settings().max_examples // 5, stateful_step_count=30)
    run_state_machine_as_test(lambda: Officers(system), settings=few)
