"""The club's web site: static pages that open from a folder."""

from pathlib import Path

from projections.state.club import Club
from web.pages.rendering import Site
from web.site.folder import write_site


def publish(club: Club, folder: Path, short_names: bool) -> int:
    """Gives the number of files written."""
    files = Site(club, short_names).files()
    write_site(folder, files)
    return len(files)
