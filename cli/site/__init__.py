"""The club's web site: static pages that open from a folder."""

from pathlib import Path

from cli.site.folder import write_site
from cli.site.pages import Site
from projections.club import Club


def publish(club: Club, folder: Path, short_names: bool) -> int:
    """Gives the number of files written."""
    files = Site(club, short_names).files()
    write_site(folder, files)
    return len(files)
