"""A file or standard input, within the size limit."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple

from ledger.parsing import texts
from projections.values.refusal import Refusal

LARGEST_FILE = 2 * 2**30
STDIN = "standard input"  # in place of a file's name


class Source(NamedTuple):
    name: str  # without its folder, which is no business of the log's
    data: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def text(self, encoding: str | None) -> str:
        """With every line end as a line feed."""
        remedy = "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or utf-16."
        try:
            text = io.TextIOWrapper(io.BytesIO(self.data), encoding or "utf-8").read()
        except LookupError:
            raise Refusal(f"No encoding is called {encoding!r}. {remedy}") from None
        except UnicodeError as error:
            line = self.data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise Refusal(f"Line {line} is not {encoding or 'UTF-8'} text. {remedy}") from None
        if "\0" in text[:100]:
            raise Refusal(f"It is not {encoding or 'UTF-8'} text. {remedy}")
        return text.removeprefix("\ufeff")


def load(path: str) -> Source:
    name = STDIN if path == "-" else texts.UNPRINTABLE.sub("?", Path(path).name)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            if not file.seekable():
                return Source(name, _spooled(file, name))
            start = file.tell()
            size = file.seek(0, io.SEEK_END) - start
            check_size(size, name)
            file.seek(start)
            return Source(name, file.read(size))
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}. Check its name and folder.") from None


def _spooled(stream: BinaryIO, name: str) -> bytes:
    """A pipe tells no size, so it waits on disk until it is known to fit."""
    with TemporaryFile() as spool:
        while chunk := stream.read(2**22):
            check_size(spool.tell() + len(chunk), name)
            spool.write(chunk)
        spool.seek(0)
        return spool.read()


def check_size(size: int, what: str) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"{what} is over the limit of 2 GiB. Split it, and import each part.")


@contextmanager
def placed(name: str) -> Iterator[None]:
    """Puts the file's name before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
