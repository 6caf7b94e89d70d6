"""The real ledger, held after every step to what it should be."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from ledger.usecases.change import Author
from ledger.usecases.changes.importing import Import
from ledger.usecases.door import Ledger
from ledger.usecases.inputs import File
from ledger.usecases.questions.finding import FindGames
from ledger.usecases.starting import Start
from ledger.wording.problems import told
from projections.values.problems import Problem
from projections.values.problems.files import WhichRows
from projections.values.problems.sources import Doubts
from tests.ledger.intake.simulation import files
from tests.ledger.intake.simulation.ambiguities import (
    NEEDLESS,
    SILENT,
    WRONG,
    ambiguities,
    shares_a_day,
)
from tests.ledger.intake.simulation.truth import Truth
from tests.ledger.intake.simulation.world import Facts, Outcome, World

AUTHOR = Author("An officer", "As the sheet says")


class Step(NamedTuple):
    """One import with no options, and the answer if it asked."""

    kinds: list
    rules: dict  # the ambiguities that apply
    was_asked: bool
    faults: list

    def excuses(self, fault):
        return [rule for rule, excused in self.rules.items() if fault in excused]


class Astray(Exception):
    """The ledger isn't what it should be, so nothing that followed would mean anything."""


class Office:
    def __init__(self, path, tell):
        self.world, self.steps, self.tell = World(), [], tell
        self._ledger = Ledger(str(path))
        Start(system="elo").commit(self._ledger, AUTHOR)

    def do(self, change):
        """By hand. The world already knows of it."""
        self.tell(f"\n{change}")
        self._ledger.commit(change, AUTHOR)
        assert self._is_right(), change

    def send(self, sheet, kinds, respelt=None):
        """Imports the sheet as it now is, and gives the true answer to any question."""
        file = files.saved(sheet)
        truth = Truth(self.world, sheet, file)
        truth.respelt = respelt or {}
        rules = ambiguities(truth)
        is_same = truth.needs_sync or shares_a_day(truth)
        answer = {"sync": True} if is_same else {"append": True}
        self._show(file, kinds, rules)
        truth.apply()

        before = self._games()
        question = self._asks(file)
        was_asked = question is not None
        step = Step(kinds, rules, was_asked, [NEEDLESS] if was_asked and not is_same else [])
        self.steps.append(step)
        # With no options, an import that asks does nothing, and one that doesn't only adds.
        if self._games(None if was_asked else len(before)) != before:
            self._fail(SILENT)
        if was_asked and truth.voids_most:
            answer["source"] = question.source or truth.last.name
        if was_asked and self._asks(file, **answer):
            self._fail(WRONG)
        if not self._is_right():
            self._fail(WRONG if was_asked else SILENT)
        if was_asked:
            self.send_again(sheet, ["again after an answer"])

    def send_again(self, sheet, kinds):
        """The very file that was last imported, whatever has happened since."""
        file = sheet.sent[-1]
        self.tell(f"\n== {', '.join(kinds)}: {file.name}")
        was_asked = self._asks(file) is not None
        self.steps.append(Step(kinds, {}, was_asked, []))
        if was_asked:
            self._fail(NEEDLESS)
        if not self._is_right():
            self._fail(SILENT)

    def first_player(self, game):
        return next(row.player1 for row in self._games() if row.id == game.id)

    def _fail(self, fault):
        self.steps[-1].faults.append(fault)
        raise Astray

    def _asks(self, file, **answer):
        """Imports it, and gives the question if there is one."""
        # Whether a year or a score looks like a slip is another question.
        request = Import([File(file.name, file.data)], **file.options, **answer, anyway=True)
        try:
            outcome = self._ledger.commit(request, AUTHOR)
        except Doubts as question:
            self.tell(f"-> {answer or ''} asks: {_said(question)}")
            return question
        except Problem as refusal:
            if file.echoed and isinstance(getattr(refusal, "problem", None), WhichRows):
                # Most of a short sheet's rows mirror another, which is a question of reading.
                return self._asks(file._replace(options={"rows": "games"}), **answer)
            self.tell(f"-> {answer or ''} refuses: {_said(refusal)}")
            if answer:
                return refusal
            raise
        self.tell(f"-> {answer or ''} {outcome.summary or 'nothing appended'}")
        return None

    def _games(self, up_to=None):
        games = self._ledger.ask(FindGames()).games
        return sorted(game for game in games if up_to is None or game.id <= up_to)

    def _is_right(self):
        """Compares facts, not ids. If they agree, each real game learns its id."""
        plain = self.world.plain
        ids = defaultdict(list)
        for game in self._games():
            if game.status != "void":
                facts = _facts(game)
                ids[facts if facts.one < facts.other else facts.turned].append(game.id)
        has = Counter({facts: len(each) for facts, each in ids.items()})
        should = Counter(plain(game.held) for game in self.world.standing)
        for word, differing in (("lacks", should - has), ("shouldn't have", has - should)):
            for facts in differing.elements():
                self.tell(f"!! the ledger {word} {facts}")
        if has != should:
            return False
        for game in sorted(self.world.standing, key=lambda g: g.id not in ids[plain(g.held)]):
            free = ids[plain(game.held)]
            game.id = free.pop(free.index(game.id) if game.id in free else 0)
        return True

    def _show(self, file, kinds, rules):
        self.tell(f"\n== {', '.join(kinds)}: {file.name} ({file.format}) {file.options or ''}")
        for game, row in file.rows.items():
            self.tell(f"   {game.id or 'new':>4}  {row}{' (twice)' if game in file.echoed else ''}")
        if rules:
            self.tell(f"   ambiguous: {', '.join(rules)}")


def _said(problem):
    return told(problem, lambda _: "")


def _facts(game):
    return Facts(
        day=date.fromisoformat(str(game.date)),
        one=game.player1,
        other=game.player2,
        outcome=Outcome(int(game.result), game.score1, game.score2),
        event=game.tournament,
        round=game.round,
        time=str(game.time)[:5] if game.time else "",
        category=game.category,
        exclude="" if game.status == "counted" else game.status,
    )
