"""The program's entry point: what must be settled before anything else is imported."""

import gc
import os
import sys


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
    finally:
        gc.freeze()  # Spares the collection at exit.
