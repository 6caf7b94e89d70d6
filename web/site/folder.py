"""Writing the site, and leaving alone whatever else is in its folder."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from ledger.usecases.inputs import drafted
from projections.values.problems.storage import SiteNotWritten, StrangersInFolder

MANIFEST = ".ratings-site"
SUBFOLDERS = ("lists", "players", "results")
_OURS = re.compile(rf"(({'|'.join(SUBFOLDERS)})/)?[a-z0-9-]+\.(html|css|js)")


def write_site(folder: Path, files: Mapping[str, Callable[[], str]]) -> None:
    """`files` are by relative path. A manifest records them, for the next run to replace."""
    try:
        manifest = folder / MANIFEST
        recorded = manifest.read_text("ascii", "replace").split() if manifest.exists() else []
        earlier = set(filter(_OURS.fullmatch, recorded))
        strangers = [name for name in SUBFOLDERS if (folder / name).is_symlink()]
        strangers += [name for name in files.keys() - earlier if os.path.lexists(folder / name)]
        if strangers:
            raise StrangersInFolder(where=str(folder), names=sorted(strangers))
        for name in SUBFOLDERS:
            (folder / name).mkdir(parents=True, exist_ok=True)
        _record(manifest, earlier | files.keys())  # First, in case this run is cut short.
        for name in earlier - files.keys():
            (folder / name).unlink(missing_ok=True)
        for name, render in files.items():
            page = render().encode()
            (folder / name).unlink(missing_ok=True)  # Never write through a link.
            (folder / name).write_bytes(page)
        _record(manifest, files)
    except OSError as error:
        raise SiteNotWritten(where=str(folder), cause=str(error.strerror)) from None


def _record(manifest: Path, names: Iterable[str]) -> None:
    with drafted(manifest, replace=True) as draft:
        draft.write_bytes("".join(f"{name}\n" for name in sorted(names)).encode())
