"""Runs stories, and counts what came of their imports."""

import tempfile
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.ledger.intake.simulation.ambiguities import FAULTS
from tests.ledger.intake.simulation.office import Astray, Office
from tests.ledger.intake.simulation.stories import STORIES

CRASH, ALL = "crash", "all"


class Tally:
    def __init__(self):
        self.kinds = defaultdict(Counter)  # by kind of step
        self.rules = defaultdict(Counter)  # by ambiguity
        self.seeds = defaultdict(list)  # by fault

    def run(self, imports, seed=0):
        while self.kinds[ALL]["imports"] < imports:
            self.play(seed)
            seed += 1
        return seed

    def play(self, seed, tell=lambda _: None):
        random = Random(seed)
        with tempfile.TemporaryDirectory() as folder:
            office = Office(Path(folder) / "ratings.db", tell)
            try:
                with suppress(Astray):
                    random.choice(STORIES)(office, random)
            except Exception:
                tell(traceback.format_exc())
                self.seeds[CRASH].append(seed)
        for step in office.steps:
            self._count(seed, step)

    def _count(self, seed, step):
        faults = [fault for fault in step.faults if not step.excuses(fault)]
        excusing = {rule for fault in step.faults for rule in step.excuses(fault)}
        for kind in {ALL, *step.kinds}:
            self.kinds[kind].update(faults, imports=1, asked=step.was_asked, excused=bool(excusing))
        for rule in step.rules:
            excused = [fault for fault in step.faults if rule in step.excuses(fault)]
            self.rules[rule].update(excused, applied=1)
        for fault in faults:
            self.seeds[fault].append(seed)

    def __str__(self):
        seeds = (f"{fault}: seeds {' '.join(map(str, s))}" for fault, s in self.seeds.items())
        steps = _table("step", self.kinds, ("imports", "asked", *FAULTS, "excused"))
        rules = _table("ambiguity, and what it excused", self.rules, ("applied", *FAULTS))
        return "\n".join([*steps, "", *rules, "", *seeds])


def _table(title, counts, columns):
    yield f"{title:36}" + "  ".join(columns)
    for name in sorted(counts, key=lambda name: (name == ALL, name)):
        yield f"{name:36}" + "  ".join(f"{counts[name][each]:{len(each)}d}" for each in columns)
