"""The club's web site: static pages that open from a folder."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ledger.usecases.questions.site import Label, ShortNames, ShowNames
from ledger.usecases.view import View
from web.pages.rendering import files_of, page_name
from web.site.folder import Folder

_SHORT, _FULL = "short-names", "full-names"


class Site(NamedTuple):
    files: int
    has_short_names: bool
    new_labels: list[Label]  # that the folder hasn't had for those players


def publish(view: View, path: Path, short_names: bool | None = None) -> Site:
    """By default names are short if the club has chosen that, or the folder has them."""
    folder = Folder(path)
    if short_names is None:
        names = view.ask(ShowNames())
        short_names = names.are_short or _has_short_names(folder, names.spellings)
    labels: list[Label] = []
    if short_names:
        short = view.ask(ShortNames())
        view, labels = short.view, short.labels
    files = files_of(view, is_private=short_names)
    notes = {f"{each.player + 1}:{quote(each.short)}": each for each in labels}
    folder.write(files, [_SHORT if short_names else _FULL, *notes])
    return Site(len(files), short_names, [notes[n] for n in notes if n not in folder.notes])


def _has_short_names(folder: Folder, spellings: list[tuple[str, int]]) -> bool:
    if folder.notes:
        return _SHORT in folder.notes
    # The first release kept no notes, but its files' names show it.
    in_full = {f"players/{page_name(player, name)}" for name, player in spellings}
    return any(re.fullmatch(r"players/.+-[a-z]-\d+\.html", name) for name in folder.files - in_full)
