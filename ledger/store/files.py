"""Files that appear whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def drafted(path: Path, *, replace: bool) -> Iterator[Path]:
    """Gives a path beside `path` to write to, and then moves that into place, durably.

    Without `replace`, raises FileExistsError if `path` is taken.
    """
    draft = path.with_name(f".ratings-{os.urandom(6).hex()}.tmp")
    try:
        # What replaces a private file is private from its first byte.
        draft.touch(path.stat().st_mode & 0o777 | 0o600 if replace and path.exists() else 0o666)
        yield draft
        _flush(draft, os.O_RDWR)
        if replace:
            draft.replace(path)
        else:
            _move_to_vacant(draft, path)
        with suppress(OSError):  # Windows, and some network disks, can't flush a folder.
            _flush(path.parent, os.O_RDONLY)
    finally:
        with suppress(OSError):
            draft.unlink()


def _move_to_vacant(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:  # A memory stick has no hard links.
        path.touch(exist_ok=False)
        draft.replace(path)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):  # A network disk may lack this.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
