"""Changing the rules, and adding a list with rules of its own."""

from collections.abc import Sequence

from attrs import frozen

from ledger.decisions import slips
from ledger.decisions.rules import add_list, change_rules
from ledger.usecases.change import Change, Decided, Step, nothing_more
from ledger.usecases.view import View
from projections.queries import suspicions
from projections.state.games import COUNTED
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


@frozen
class ListMade:
    name: str
    system: str
    in_brief: str  # how that system rates
    categories: Sequence[str]
    games: int  # counted on it so far


@frozen
class AddList(Change[ListMade]):
    action = "new-list"

    name: str
    system: str
    rules: Sequence[str] = ()  # KEY=VALUE
    categories: Sequence[str] = ()  # With none, it rates the games that no list names.
    anyway: bool = False

    def decide(self, view: View) -> Decided[ListMade]:
        added = add_list(view.club, self.name, self.system, self.rules, self.categories)
        if not self.anyway:
            slips.stop_for(suspicions.categories_like(view.club, added.categories), "categories")
        return Decided([added], _list_made)


def _list_made(step: Step) -> ListMade:
    made = step.after.club.lists[-1]
    ratings = step.after.on(made)
    return ListMade(
        name=made.name,
        system=made.system,
        in_brief=ratings.rulebook.versions[0].in_words()[0],
        categories=list(made.categories),
        games=int((ratings.club.list_games.status == COUNTED).sum()),
    )
