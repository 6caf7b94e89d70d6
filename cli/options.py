"""The arguments and options that several commands take."""

from typing import Annotated, Any, Literal

import typer

from projections.values.calendar import Month
from projections.values.games import Exclusion


def option(*names: str, metavar: str | None = None, help: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False, **more)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, show_default=False)


Player = Annotated[str, argument("PLAYER", "A player's name, in any case.")]
TournamentName = Annotated[str, argument("NAME", "The tournament's name.")]
GameArgument = Annotated[int, argument("GAME", "A game's id, as `games` shows it.")]
GameArguments = Annotated[list[int], argument("GAME...", "Games' ids, as `games` shows them.")]
RuleOptions = Annotated[
    list[str] | None, option("--rule", metavar="KEY=VALUE", help="A parameter of the system.")
]
MonthOption = Annotated[str | None, option("--month", metavar="YYYY-MM", help="Which month.")]
DateOption = Annotated[str | None, option("--date", metavar="DATE", help="The day played.")]
TournamentOption = Annotated[
    str | None, option("--tournament", metavar="NAME", help="The tournament.")
]
RoundOption = Annotated[str | None, option("--round", metavar="ROUND", help="The round.")]
Category = Annotated[
    str | None, option("--category", metavar="NAME", help="The kind of game; blitz, say.")
]
Excluded = Annotated[
    Exclusion | None, option("--exclude", help="Record, but don't rate.", case_sensitive=False)
]
New = Annotated[bool, option("--new", help="A name that looks like a known one is someone new.")]
Anyway = Annotated[bool, option("--anyway", help="What looks like a slip is meant.")]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None,
    option("--date-order", help="How to read a date such as 01/02/2024.", case_sensitive=False),
]
KnownAt = Annotated[
    str | None,
    option("--known-at", metavar="ENTRY|TIME", help="Answer as the ledger stood then (UTC)."),
]
PublishedOption = Annotated[
    bool, option("--published", help="As it stood when the month was closed.")
]
ColumnOptions = Annotated[
    list[str] | None,
    option("--column", metavar="ROLE=HEADER", help="Which column, by heading or number, is what."),
]
NoHeader = Annotated[bool, option("--no-header", help="The table has no row of headings.")]
SheetOption = Annotated[
    str | None, option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
]
From = Annotated[
    str | None, option("--from", metavar="YYYY-MM", help="In force from this month's start.")
]
AsOf = Annotated[
    str | None, option("--as-of", metavar="YYYY-MM", help="It is your old list of this month.")
]
FirstMonth = Annotated[str | None, option("--from", metavar="YYYY-MM", help="The first month.")]
LastMonth = Annotated[str | None, option("--to", metavar="YYYY-MM", help="The last month.")]
TournamentMonth = Annotated[
    str | None, option("--month", metavar="YYYY-MM", help="Of several with that name, which.")
]
TournamentDay = Annotated[
    str | None, option("--on", metavar="DATE", help="Likewise, by a day of play.")
]
OnlyPlayer = Annotated[str | None, option("--player", metavar="PLAYER", help="Only this player's.")]
Group = Annotated[str | None, option("--group", metavar="GROUP", help="Only those in it.")]
Under = Annotated[
    int | None,
    option("--under", metavar="AGE", help="Only those under it on 1 January.", min=1, max=120),
]
Encoding = Annotated[
    str | None, option("--encoding", metavar="NAME", help="If not UTF-8; cp1252, say.")
]


def month_or_none(text: str | None) -> Month | None:
    if text is None:
        return None
    from ledger.usecases.inputs import parse_month

    return parse_month(text)


def at_most_one(**given: object) -> None:
    names = [
        f"--{name.strip('_').replace('_', '-')}"
        for name, value in given.items()
        if value not in (None, False)
    ]
    if len(names) > 1:
        raise typer.BadParameter(f"{names[0]} and {names[1]} don't go together. Choose one.")
