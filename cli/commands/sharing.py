"""The web site, and the log as a file."""

from pathlib import Path
from typing import Annotated

from typer import format_filename

from cli.call import Call, reads
from cli.options import argument, option
from cli.terminal.output import Output
from ledger.usecases.backups import Export, Restore
from projections.values.phrases import counted


@reads
def publish(
    call: Call,
    folder: Annotated[
        Path, argument("FOLDER", "Only files that `publish` wrote there are replaced.")
    ],
    short_names: Annotated[bool, option("--short-names", help='Show "Ann B." throughout.')] = False,
) -> Output:
    """Write the club's web site.

    Example:
      ratings publish site --short-names
    """
    from web import site

    files = site.publish(call.ledger.view(), folder, short_names)
    page = format_filename(folder / "index.html")
    return Output(
        {"index": page, "files": files}, [f"Wrote {counted(files, 'file')}. Open {page}."]
    )


@reads
def export(
    call: Call,
    file: Annotated[str, argument("FILE", "Where to write; - is standard output.")],
    overwrite: Annotated[
        bool, option("--overwrite", help="Replace an export that holds entries this ledger lacks.")
    ] = False,
) -> Output:
    """Write the whole log as JSON Lines, as a backup or to move it.

    Example:
      ratings export backup.jsonl
    """
    backup = Export(None if file == "-" else Path(file), overwrite).write(call.ledger)
    if file == "-":
        return Output({}, raw=backup.text)
    said = f"Wrote {counted(backup.entries, 'entry', 'entries')} to {file}. The head is"
    data = {"file": format_filename(file), "entries": backup.entries, "head": backup.head}
    return Output(data, [said, backup.head])


@reads
def restore(
    call: Call,
    file: Annotated[str, argument("FILE", "An export; - is standard input.")],
    dry_run: Annotated[
        bool, option("--dry-run", help="Check the export, and make nothing.")
    ] = False,
) -> Output:
    """Make a new ledger from an export.

    Example:
      ratings restore backup.jsonl --ledger restored.db
    """
    request = Restore(None if file == "-" else Path(file))
    backup = request.plan() if dry_run else request.commit(call.ledger)
    said = f"Checked {counted(backup.entries, 'entry', 'entries')}"
    if backup.restored_to:
        said += f", and restored them to {backup.restored_to}"
    data = {"entries": backup.entries, "head": backup.head}
    return Output(data, [f"{said}. The head is", backup.head], appended=not dry_run)
