"""Changing the rules."""

from collections.abc import Sequence

from attrs import frozen

from ledger.decisions import slips
from ledger.decisions.rules import change_rules
from ledger.usecases.change import Change, Decided, nothing_more
from ledger.usecases.view import View
from projections.values.calendar import Month


@frozen
class ChangeRules(Change[None]):
    action = "rules"

    rules: Sequence[str]  # KEY=VALUE
    month: Month | None = None  # from when; by default the first open one
    anyway: bool = False  # What looks like a slip is meant.

    def decide(self, view: View) -> Decided[None]:
        if not self.anyway:
            slips.check_months([self.month], view.today)
        return Decided(change_rules(view.ratings, self.rules, self.month), nothing_more)
