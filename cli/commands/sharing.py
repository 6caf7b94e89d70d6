"""The web site, and the log as a file."""

from pathlib import Path
from typing import Annotated

from cli.options import Call, argument, option, reads
from cli.terminal.output import Report
from ledger import journal
from ledger.store import backend_at
from ledger.store import export as exports
from projections.values.phrases import counted


@reads
def publish(
    call: Call,
    folder: Annotated[
        Path, argument("FOLDER", "Only files that `publish` wrote there are replaced.")
    ],
    short_names: Annotated[bool, option("--short-names", help='Show "Ann B." throughout.')] = False,
) -> Report:
    """Write the club's web site.

    Example:
      ratings publish site --short-names
    """
    from web import site

    files = site.publish(call.club(), folder, short_names)
    page = str(folder / "index.html")
    return Report(
        {"index": page, "files": files}, [f"Wrote {counted(files, 'file')}. Open {page}."]
    )


@reads
def export(
    call: Call,
    file: Annotated[str, argument("FILE", "Where to write; - is standard output.")],
    overwrite: Annotated[
        bool, option("--overwrite", help="Replace an export that holds entries this ledger lacks.")
    ] = False,
) -> Report:
    """Write the whole log as JSON Lines, as a backup or to move it.

    Example:
      ratings export backup.jsonl
    """
    with journal.opened(call.address) as log:
        lines, last = log.verbatim()
    if file == "-":
        return Report({}, raw=exports.text(lines, last))
    exports.write(Path(file), lines, last, overwrite)
    said = f"Wrote {counted(last.number, 'entry', 'entries')} to {file}. The head is"
    return Report({"file": file, "entries": last.number, "head": last.hash}, [said, last.hash])


@reads
def restore(
    call: Call,
    file: Annotated[str, argument("FILE", "An export; - is standard input.")],
    dry_run: Annotated[
        bool, option("--dry-run", help="Check the export, and make nothing.")
    ] = False,
) -> Report:
    """Make a new ledger from an export.

    Example:
      ratings restore backup.jsonl --ledger restored.db
    """
    backend = backend_at(call.address)
    if not dry_run:
        backend.check_vacant()
    lines, entries = exports.read(None if file == "-" else Path(file))
    last = entries[-1]
    said = f"Checked {counted(last.number, 'entry', 'entries')}"
    if not dry_run:
        backend.create(lines)
        said += f", and restored them to {backend.name}"
    data = {"entries": last.number, "head": last.hash}
    return Report(data, [f"{said}. The head is", last.hash], appended=not dry_run)
