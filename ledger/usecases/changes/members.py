"""Members' records, and how their names are shown."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from attrs import frozen

from events.kinds import Event, FactsNoted, NamesShown, RatingsGiven
from ledger.decisions import giving, slips
from ledger.decisions.people.naming import check_some_new
from ledger.decisions.people.records import Amendment, Clerk
from ledger.intake.files import File
from ledger.parsing import records, texts
from ledger.usecases.change import Change, Decided, Step, nothing_more
from ledger.usecases.view import View
from projections.queries import lookup
from projections.queries.people import roster
from projections.queries.people.roster import Newcomers
from projections.queries.people.short_names import short_names
from projections.values.calendar import Month
from projections.values.names import label_key
from projections.values.problems import about
from projections.values.problems.members import ShortNameTaken
from projections.values.records import Record


@frozen
class Noted:
    name: str
    is_new: bool
    record: Record


@frozen
class NoteMember(Change[Noted]):
    """What is None or empty stays as it is."""

    action = "member"
    shows_open_list = False

    player: str
    ids: Sequence[str] = ()  # SCHEME:NUMBER
    born: str | None = None
    groups: Sequence[str] = ()
    guest: bool | None = None
    shown_as: str | None = None
    no_ids: Sequence[str] = ()  # These four take facts off.
    no_born: bool = False
    no_groups: Sequence[str] = ()
    no_shown_as: bool = False
    new: bool = False  # A name that looks like a member's is someone else's.
    anyway: bool = False  # What looks like a slip is meant.

    def decide(self, view: View) -> Decided[Noted]:
        clerk, amendment = Clerk(view.club), self._amendment(view)
        if self.new:
            check_some_new(view.club, [self.player])
        with about("player"):
            player = clerk.person(clerk.registrar.typed(self.player, self.new))
        clerk.amend(player, texts.player_name(self.player), amendment)
        if not self.anyway:
            clerk.check_for_slips()
        events = clerk.events()
        if amendment.shown_as and events:
            given = short_names(view.club.then(events))[player]
            if label_key(given) != label_key(amendment.shown_as):
                raise ShortNameTaken(text=amendment.shown_as, field="shown_as")

        def report(step: Step) -> Noted:
            people = step.after.club.players
            is_new = not lookup.knows(step.before.club, self.player)
            return Noted(people.names[player], is_new, people.records.of(player))

        return Decided(events, report)

    def _amendment(self, view: View) -> Amendment:
        with about("ids"):
            ids = list(map(records.parse_id, self.ids))
        with about("no_ids"):
            no_ids = list(map(records.parse_id, self.no_ids))
        with about("born"):
            born = None if self.born is None else records.parse_born(self.born, view.today)
        with about("groups"):
            groups = [texts.needed(group, "group") for group in self.groups]
        with about("shown_as"):
            shown_as = None if self.shown_as is None else texts.needed(self.shown_as, "short name")
        return Amendment(
            ids=ids,
            born=born,
            groups=groups,
            guest=self.guest,
            shown_as=shown_as,
            no_ids=no_ids,
            no_born=self.no_born,
            no_groups=self.no_groups,
            no_shown_as=self.no_shown_as,
        )


@frozen
class RosterTaken:
    rows: int
    amended: int  # records, the new ones too
    given: int  # ratings
    newcomers: Newcomers
    remarks: list[str]
    passed_over: list[str]  # headings


@frozen
class TakeRoster(Change[RosterTaken]):
    action = "member"
    shows_open_list = False

    file: File
    month: Month | None = None  # These two are for its ratings, as in `GiveList`.
    as_of: bool = False
    no_ratings: bool = False
    columns: Sequence[str] = ()
    no_header: bool = False
    sheet: str | None = None
    encoding: str | None = None
    anyway: bool = False

    def decide(self, view: View) -> Decided[RosterTaken]:
        from ledger.intake import roster as rosters
        from ledger.usecases.changes.tables import options_of

        options = options_of(self, view.today)
        club, digest = view.club, sha256(self.file.data + (self.sheet or "").encode()).hexdigest()
        # In a file that went in before, a name that isn't known has been erased since.
        was_taken = any(
            type(event) is FactsNoted and event.digest == digest and entry not in club.undone
            for entry, event in club.player_events
        )
        found = rosters.read(view.ratings, self.file, options, only_known=was_taken)
        if not self.anyway:
            found.clerk.check_for_slips()
            found.clerk.check_for_the_erased()
            slips.check_months([self.month], view.today)
        events: list[Event] = found.clerk.events(digest)
        ratings = [] if self.no_ratings else found.ratings
        if self.month is None:
            ratings = giving.those_that_are_news(view.ratings, ratings)
        if ratings:
            state = view.ratings.then(events) if events else view.ratings
            events += giving.give(state, ratings, self.month, self.as_of)

        def report(step: Step) -> RosterTaken:
            noted = (event for event in step.events if type(event) is FactsNoted)
            return RosterTaken(
                rows=found.rows,
                amended=len({player for event in noted for player in event.players}),
                given=sum(len(e.players) for e in step.events if type(e) is RatingsGiven),
                newcomers=roster.newcomers(step.before.club, step.after.club),
                remarks=found.remarks,
                passed_over=found.passed_over,
            )

        return Decided(events, report)


@frozen
class ChooseNames(Change[None]):
    """For the pages that members see."""

    action = "club"
    shows_open_list = False

    names: Literal["short", "full"]

    def decide(self, view: View) -> Decided[None]:
        is_so = self.names == view.club.names_shown
        return Decided([] if is_so else [NamesShown(self.names)], nothing_more)
