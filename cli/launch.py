"""The program's entry point: what must be settled before anything else is imported."""

import gc
import os
import sys

from cli.terminal import interrupts


def main() -> None:
    interrupts.take_over()
    # No linear algebra is done, and starting its threads takes longer than most commands.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A replay makes many objects and no cycles, and the process is short.
    gc.disable()
    _settle_streams()
    from contextlib import suppress

    from cli.app import run

    try:
        run(sys.argv[1:])
    except SystemExit as stop:
        # Every file is closed by now, and taking NumPy apart would add a tenth to a short command.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.flush()
        os._exit(int(stop.code or 0))


def _settle_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # It was closed. What stands in is empty to read, and fails if it is written to.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode))
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a file or a pipe in a code page that lacks most of the world's names.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]
