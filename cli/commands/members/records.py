"""Members' records, and what the club shows of them."""

from typing import Annotated, Literal

import typer

from cli import appended
from cli.call import Call, appends, appends_to_a_list
from cli.options import (
    Anyway,
    AsOf,
    ColumnOptions,
    Encoding,
    From,
    New,
    NoHeader,
    SheetOption,
    argument,
    at_most_one,
    month_or_none,
    option,
)
from cli.terminal.output import Output
from ledger.usecases import told
from ledger.usecases.changes.members import ChooseNames, NoteMember, TakeRoster
from ledger.usecases.inputs import load
from ledger.usecases.questions.lists import ShowStatus


@appends_to_a_list
def member(
    call: Call,
    name: Annotated[
        str | None, argument("[NAME]", "A member. A name that isn't known makes a new one.")
    ] = None,
    ids: Annotated[
        list[str] | None,
        option("--id", metavar="SCHEME:NUMBER", help="An id of theirs, such as fide:1503014."),
    ] = None,
    born: Annotated[
        str | None,
        option("--born", metavar="YEAR", help="Their year of birth, which is never published."),
    ] = None,
    groups: Annotated[
        list[str] | None, option("--group", metavar="GROUP", help="Put them in this group.")
    ] = None,
    guest: Annotated[
        bool | None, option("--guest/--no-guest", help="A guest is rated, but on no list.")
    ] = None,
    shown_as: Annotated[
        str | None,
        option(
            "--shown-as",
            metavar="TEXT",
            help="What members' pages call them, in place of their short name.",
        ),
    ] = None,
    no_ids: Annotated[
        list[str] | None,
        option("--no-id", metavar="SCHEME:NUMBER", help="Take this id off their record."),
    ] = None,
    no_born: Annotated[bool, option("--no-born", help="Take their year of birth off.")] = False,
    no_groups: Annotated[
        list[str] | None, option("--no-group", metavar="GROUP", help="Take them out of this group.")
    ] = None,
    no_shown_as: Annotated[
        bool, option("--no-shown-as", help="Go back to their short name.")
    ] = False,
    new: New = False,
    file: Annotated[
        str | None, option("--file", metavar="ROSTER", help="A table of members, in place of NAME.")
    ] = None,
    from_: From = None,
    as_of: AsOf = None,
    no_ratings: Annotated[
        bool, option("--no-ratings", help="Pass over the roster's ratings.")
    ] = False,
    column: ColumnOptions = None,
    no_header: NoHeader = False,
    sheet: SheetOption = None,
    encoding: Encoding = None,
    anyway: Anyway = False,
) -> Output:
    """Make or amend a member's record, or take in a whole roster.

    A roster is a table with a column of names. The roles for --column are player, id, born, group,
    guest, shown_as, rating, deviation and games. Its ratings are given as `set` gives them.

    Example:
      ratings member "Ada Okafor" --born 2016 --group Juniors --id fide:400123
    """
    at_most_one(born=born, no_born=no_born)
    at_most_one(shown_as=shown_as, no_shown_as=no_shown_as)
    at_most_one(from_=from_, as_of=as_of, no_ratings=no_ratings)
    one = NoteMember(
        name or "",
        ids=ids or (),
        born=born,
        groups=groups or (),
        guest=guest,
        shown_as=shown_as,
        no_ids=no_ids or (),
        no_born=no_born,
        no_groups=no_groups or (),
        no_shown_as=no_shown_as,
        new=new,
        anyway=anyway,
    )
    of_a_roster = (from_, as_of, no_ratings, column, no_header, sheet, encoding)
    if name is not None and file is None and not any(of_a_roster):
        return _noted(call, one)
    if file is None or one != NoteMember("", anyway=anyway):
        raise typer.BadParameter("Give NAME and its facts, or else --file ROSTER and its options.")
    roster = TakeRoster(
        load(file),
        month_or_none(as_of or from_),
        as_of=as_of is not None,
        no_ratings=no_ratings,
        columns=column or (),
        no_header=no_header,
        sheet=sheet,
        encoding=encoding,
        anyway=anyway,
    )
    return _taken(call, roster)


def _noted(call: Call, request: NoteMember) -> Output:
    outcome = call.make(request)
    noted = outcome.report
    said = told.noted(noted)
    return appended.output(call, outcome, said, {"name": noted.name, **noted.record._asdict()})


def _taken(call: Call, request: TakeRoster) -> Output:
    outcome = call.make(request)
    taken = outcome.report
    said = told.roster_taken(request.file.name, taken)
    data = {key: getattr(taken, key) for key in ("rows", "amended", "given", "remarks")}
    data |= {"new_players": len(taken.newcomers.names), "columns_passed_over": taken.passed_over}
    return appended.output(call, outcome, said + appended.on_newcomers(taken.newcomers), data)


@appends
def club(
    call: Call,
    names: Annotated[
        Literal["short", "full"] | None,
        option("--names", help='On members\' pages; short is "Ann B."', case_sensitive=False),
    ] = None,
) -> Output:
    """Show or choose how names appear on the pages that members see.

    Example:
      ratings club --names short
    """
    if names is None:
        found = call.ask(ShowStatus())
        said = f"The pages of {found.club} show {found.names} names."
        return Output({"club": found.club, "names": found.names}, [said])
    outcome = call.make(ChooseNames(names))
    then = {
        "short": "Publish the site again for that to show.",
        "full": "A folder that has had short names keeps them until `publish --full-names`.",
    }
    said_now = [f"{outcome.summary} {then[names]}"] if outcome.summary else None
    return appended.output(call, outcome, said_now, {"names": names})
