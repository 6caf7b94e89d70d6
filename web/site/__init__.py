"""The club's web site: static pages that open from a folder."""

from pathlib import Path

from ledger.usecases.questions.site import under_short_names
from ledger.usecases.view import View
from web.pages.rendering import Pages
from web.site.folder import write_site


def publish(view: View, folder: Path, short_names: bool) -> int:
    """Gives the number of files written."""
    files = Pages(under_short_names(view) if short_names else view).files()
    write_site(folder, files)
    return len(files)
