"""The program's entry point: what must be settled before anything else is imported."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # No linear algebra is done, and starting its threads takes longer than most commands.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A replay makes many objects and no cycles, and the process is short.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    from cli.app import run

    try:
        run(sys.argv[1:])
    except SystemExit as stop:
        # Every file is closed by now, and taking NumPy apart would add a tenth to a short command.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.flush()
        os._exit(int(stop.code or 0))
