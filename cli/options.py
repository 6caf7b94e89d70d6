"""What all commands share: their common options, their output and their exit codes."""

import getpass
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

import typer

from cli.terminal import output
from cli.terminal.output import Format, Report
from ledger import journal
from ledger.journal import Author, Decide, Outcome
from ledger.parsing import dates, past
from projections.state.club import Club
from projections.values.calendar import month_of
from projections.values.refusal import Damaged, Refusal


def option(*names: str, metavar: str | None = None, help: str, **more: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False, **more)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, show_default=False)


Player = Annotated[str, argument("PLAYER", "A player's name, in any case.")]
GameId = Annotated[int, argument("GAME", "A game's id, as `games` shows it.")]
GameIds = Annotated[list[int], argument("GAME...", "Games' ids, as `games` shows them.")]
Month = Annotated[str | None, option("--month", metavar="YYYY-MM", help="Which month.")]
Date = Annotated[str | None, option("--date", metavar="DATE", help="The day played.")]
Tournament = Annotated[str | None, option("--tournament", metavar="NAME", help="The tournament.")]
Round = Annotated[str | None, option("--round", metavar="ROUND", help="The round.")]
Kind = Literal["threesome", "handicap", "other"]
Exclude = Annotated[
    Kind | None, option("--exclude", help="Record, but don't rate.", case_sensitive=False)
]
New = Annotated[bool, option("--new", help="A name that looks like a known one is someone new.")]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None,
    option("--date-order", help="How to read a date such as 01/02/2024.", case_sensitive=False),
]
KnownAt = Annotated[
    str | None,
    option("--known-at", metavar="ENTRY|TIME", help="Answer as the ledger stood then (UTC)."),
]
Published = Annotated[bool, option("--published", help="As it stood when the month was closed.")]
Columns = Annotated[
    list[str] | None,
    option("--column", metavar="ROLE=HEADER", help="Which column, by heading or number, is what."),
]
NoHeader = Annotated[bool, option("--no-header", help="The table has no row of headings.")]
Encoding = Annotated[
    str | None, option("--encoding", metavar="NAME", help="If not UTF-8; cp1252, say.")
]

DEFAULT_LEDGER = "ratings.db"
_LEDGER_HELP = f"A file or postgresql:// URL. Else $RATINGS_LEDGER, else {DEFAULT_LEDGER}."
_COMMON = {
    "ledger": (
        Annotated[
            str,
            option(
                "--ledger",
                "-f",
                metavar="LEDGER",
                help=_LEDGER_HELP,
                envvar="RATINGS_LEDGER",
                show_envvar=False,
            ),
        ],
        "",
    ),
    "format": (
        Annotated[Format, option("--format", help="A table by default.", case_sensitive=False)],
        "table",
    ),
}
_APPENDING = {
    "reason": (
        Annotated[
            str | None, option("--reason", metavar="TEXT", help="Why. Needed in a closed month.")
        ],
        None,
    ),
    "by": (
        Annotated[str | None, option("--by", metavar="NAME", help="Who. Else your login name.")],
        None,
    ),
    "dry_run": (
        Annotated[bool, option("--dry-run", help="Show the report, and append nothing.")],
        False,
    ),
}


class Call(NamedTuple):
    """The common options of one run of a command."""

    name: str
    ledger: str  # empty if none was named
    format: Format
    reason: str | None = None
    by: str | None = None
    dry_run: bool = False

    @property
    def address(self) -> str:
        return self.ledger or DEFAULT_LEDGER

    @property
    def author(self) -> Author:
        return Author(self.name, self.by or _login_name(), self.reason, self.dry_run)

    def club(self, known_at: str | None = None) -> Club:
        club = journal.read(self.address)
        return club if known_at is None else past.known_at(club, known_at)

    def append(self, decide: Decide) -> Outcome:
        return journal.append(self.address, self.author, decide)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run as a user with no name.
        return "unknown"


def month_or_none(text: str | None) -> int | None:
    return None if text is None else dates.parse_month(text)


def month_or_current(club: Club, text: str | None) -> int:
    return month_or_none(text) or club.current_month or month_of(dates.today())


def at_most_one(**given: object) -> None:
    names = [
        f"--{name.strip('_').replace('_', '-')}"
        for name, v in given.items()
        if v not in (None, False)
    ]
    if len(names) > 1:
        raise typer.BadParameter(f"{names[0]} and {names[1]} don't go together. Choose one.")


def reads(function: Callable[..., Report]) -> Callable[..., None]:
    """Makes a command of a function that takes a `Call` first."""
    return _command(function, _COMMON)


def appends(function: Callable[..., Report]) -> Callable[..., None]:
    return _command(function, _APPENDING | _COMMON)


def _command(function: Callable[..., Report], common: dict[str, Any]) -> Callable[..., None]:
    def command(**arguments: Any) -> None:
        call = Call(function.__name__.rstrip("_"), **{name: arguments.pop(name) for name in common})
        try:
            report = function(call, **arguments)
        except Refusal as refusal:
            output.tell(str(refusal), prefix="Error: ")
            raise typer.Exit(3 if isinstance(refusal, Damaged) else 1) from None
        raise typer.Exit(output.emit(report, call.format))

    own = list(inspect.signature(function).parameters.values())[1:]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, (kind, default) in common.items()
    ]
    command.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
    # Typer keeps the lines of a paragraph that begins with a backspace.
    command.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("\nExample", "\n\b\nExample")
    return command
