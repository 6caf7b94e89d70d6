"""Random officers, under every system, through the real store."""

import json
import tempfile

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.officer import Officer

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
MONTHS = [f"2024-0{n}" for n in range(1, 7)]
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
reasons = st.sampled_from([("--reason", "why not")] * 4 + [()])


class Officers(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.folder = system, tempfile.TemporaryDirectory()
        self.officer = Officer(self.folder.name).init(system, **RULES.get(system, {}))
        self.log = {}  # entry -> (kind, its facts, the first month that it may move)
        self.published, self.next_id, self.imports = {}, 1, 0
        self.lists = self.officer.lists(MONTHS[0], MONTHS[-1])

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

    def attempt(self, arguments, kind, facts, month):
        head = self.officer.head
        ran = self.officer.run(*arguments, "--format", "json")
        entry = json.loads(ran.out)["entry"] if ran.code == 0 else None
        assert ran.code in (0, 1), ran.err
        assert (self.officer.head != head) == bool(entry)
        if entry:
            self.log[entry] = kind, facts, month
            was, self.lists = self.lists, self.officer.lists(MONTHS[0], MONTHS[-1])
            assert all(was[m] == self.lists[m] for m in MONTHS if m < month)
            closed = max(self.published, default="")
            moved = {
                n for m in MONTHS if m <= closed for n, _ in was[m].items() ^ self.lists[m].items()
            }
            if kind != "undo":
                assert len(json.loads(ran.out)["moved"]) == len(moved)
                assert "--reason" in arguments or not moved
        return entry

    def record(self, arguments, new):
        ids = dict(enumerate(new, self.next_id))
        if self.attempt(arguments, "games", ids, min(game["date"][:7] for game in new)):
            self.next_id += len(new)

    @rule(game=games, reason=reasons)
    def add(self, game, reason):
        self.record(["add", *game["pair"], game["result"], *_options(game), *reason], [game])

    @rule(new=st.lists(games, min_size=2, max_size=6), reason=reasons)
    def import_(self, new, reason):
        self.imports += 1
        new = [game | {"tournament": f"Open {self.imports}"} for game in new]
        self.record(["import", _sheet(self.officer, new), "--append", *reason], new)

    @rule(name=names, rating=st.integers(60, 200), month=months, reason=reasons)
    def give(self, name, rating, month, reason):
        self.attempt(
            ["set", name, rating, "--from", month, *reason], "given", (name, rating, month), month
        )

    @rule(month=months)
    def close(self, month):
        first = self.officer("status")["closed_through"] or ""
        if entry := self.attempt(["close", month], "close", None, "9999"):
            for each in (m for m in MONTHS if first < m <= month):
                if self.officer.run("list", "--month", each, "--published").code == 0:
                    self.published[each] = entry, self.lists[each]

    def amend(self, pick, arguments, change):
        games = self.facts()[0]
        if games:
            id = sorted(games)[pick % len(games)]
            month = min(games[id]["date"], change.get("date", "9999"))[:7]
            self.attempt([arguments[0], id, *arguments[1:]], "games", {id: change}, month)

    @rule(pick=picks, game=games, reason=reasons)
    def correct(self, pick, game, reason):
        players = ["--player1", game["pair"][0], "--player2", game["pair"][1]]
        self.amend(
            pick, ["correct", "--result", game["result"], *players, *_options(game), *reason], game
        )

    @rule(pick=picks, how=st.sampled_from(["void", "exclude", "reinstate"]), reason=reasons)
    def restate(self, pick, how, reason):
        kind = ["--kind", "other"] * (how == "exclude")
        self.amend(pick, [how, *kind, *reason], {"counted": how == "reinstate"})

    @rule(duplicate=names, into=names, reason=reasons)
    def merge(self, duplicate, into, reason):
        person = self.facts()[2]
        self.attempt(
            ["merge", duplicate, into, *reason], "merge", (person[duplicate], person[into]), ""
        )

    @rule(pick=picks, reason=reasons)
    def undo(self, pick, reason):
        entries = [entry for entry in reversed(self.log) if self.log[entry][0] != "undo"]
        entry = entries[pick % min(len(entries), 4)] if entries else 1
        if self.attempt(["undo", entry, *reason], "undo", None, self.log.get(entry, "  9")[2]):
            del self.log[entry]
            self.published = {m: p for m, p in self.published.items() if p[0] != entry}

    @invariant()
    def ratings_are_those_of_a_fresh_ledger(self):
        games, given, person = self.facts()
        with tempfile.TemporaryDirectory() as folder:
            fresh = Officer(folder).init(self.system, **RULES.get(self.system, {}))
            counted = [games[id] for id in sorted(games) if games[id]["counted"]]
            if counted:
                fresh(
                    "import",
                    _sheet(fresh, [g | {"pair": map(person.get, g["pair"])} for g in counted]),
                )
            for name, rating, month in given:
                fresh("set", person[name], rating, "--from", month)
            assert fresh.lists(MONTHS[0], MONTHS[-1]) == self.lists

    @invariant()
    def published_lists_stand_and_verify(self):
        assert self.officer("verify")["ok"]
        for month, (_, ratings) in self.published.items():
            assert self.officer.rated("--month", month, "--published") == ratings


def _options(game):
    return [word for key in ("date", "tournament", "round") for word in (f"--{key}", game[key])]


def _sheet(officer, games):
    rows = [
        ",".join([g["date"], *g["pair"], g["result"], g["tournament"], g["round"]]) for g in games
    ]
    return officer.sheet(*rows, header="date,player1,player2,result,tournament,round")


def test_any_run_of_commands_keeps_the_ledgers_promises(system):
    few = settings(max_examples=settings().max_examples // 5, stateful_step_count=30)
    run_state_machine_as_test(lambda: Officers(system), settings=few)
