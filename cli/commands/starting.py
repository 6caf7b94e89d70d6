"""Starting a ledger."""

import shlex
from pathlib import Path
from typing import Annotated

from cli import records
from cli.appended import receipt
from cli.commands.lists import list_table
from cli.options import DEFAULT_LEDGER, Call, DateOrder, appends, argument, option, reads
from cli.terminal.output import Report, Rows
from cli.terminal.tables import Heading
from ledger import journal
from ledger.decisions.rules import open_ledger
from ledger.store import backend_at
from projections.queries import lists
from projections.systems import NAMES
from projections.values.calendar import DAWN, month_text
from projections.values.phrases import counted, listed
from projections.values.refusal import Refusal

System = Annotated[
    str,
    option("--system", metavar="SYSTEM", help=f"{listed(NAMES, last='or')}; the first by default."),
]


@appends
def init(
    call: Call,
    name: Annotated[str, option("--name", metavar="CLUB", help="The club's name.")] = "",
    system: System = NAMES[0],
    rule: Annotated[
        list[str] | None, option("--rule", metavar="KEY=VALUE", help="A parameter of the system.")
    ] = None,
    date_order: DateOrder = None,
) -> Report:
    """Start a ledger.

    It keeps its system for good, though the system's parameters can change.

    Example:
      ratings init --name "Thornbury Chess Club" --system elo --rule k=20
    """
    club = journal.create(
        call.address, [(open_ledger(name, system, rule or [], date_order), call.author)]
    )
    entry = None if call.dry_run else club.entry
    return Report(
        {
            "entry": entry,
            "club": club.opened.club,
            "system": club.system.name,
            "moved": [],
            "published_differ": [],
        },
        [
            f"Started the ledger of {club.opened.club} in {backend_at(call.address).name}, on the "
            f"{club.system.name} system.",
            club.system.describe(club.rulebook.of(DAWN))[0],
            "Next: `ratings add`, `enter` or `import` some games.",
        ],
        notes=[receipt(call, entry)],
        appended=entry is not None,
    )


@reads
def demo(
    call: Call,
    folder: Annotated[
        Path, argument("[FOLDER]", "Where to put it; ratings-demo by default.")
    ] = Path("ratings-demo"),
    system: System = NAMES[0],
) -> Report:
    """Build an invented club and its web site, to try things on.

    The ledger goes in FOLDER, whichever one --ledger names.

    Example:
      ratings demo another-demo
    """
    from ledger.demo import entries
    from web.site import publish

    address = str(folder / DEFAULT_LEDGER)
    if Path(address).exists():
        raise Refusal(f"{address} exists already. Name another folder: `ratings demo FOLDER`.")
    made = entries(system)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Can't make the folder {folder}: {error.strerror}. Name another.") from None
    club = journal.create(address, made)
    publish(club, folder / "site", short_names=False)

    shown = lists.of_month(club, club.closed or DAWN)
    rows, page = records.list_rows(shown.rows), folder / "site" / "index.html"
    correction = next(entry.number for entry in club.entries if entry.stamp["command"] == "correct")
    tries = (
        f"cd {shlex.quote(str(folder))}",
        f'ratings explain "{shown.rows[0].name}"',
        f'ratings add "{shown.rows[0].name}" "{shown.rows[1].name}" 412-388',
        f"ratings diff {correction}",
        "ratings --help",
    )
    return Report(
        {"ledger": address, "site": str(page), "month": month_text(shown.month), "players": rows},
        [
            Heading(f"{club.opened.club}: the list of {month_text(shown.month)}"),
            list_table(shown),
            "",
            f"This invented club has {counted(len(club.games), 'game')} in {address}. For its web "
            f"site, open {page}. Try:",
            *(f"  {line}" for line in tries),
        ],
        Rows(rows),
    )
