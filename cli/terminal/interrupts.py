"""What Ctrl-C does. The entry point loads this first, so it imports next to nothing."""

import os
import signal

EXIT_CODE = 130
_stage = "loading"


def take_over() -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a background job
        signal.signal(signal.SIGINT, _on_interrupt)


def allow() -> None:
    """From here it raises KeyboardInterrupt, so that a write is undone and a draft removed."""
    global _stage
    _stage = "working"


def ignore() -> None:
    """From here the outcome is settled, and the exit code must tell it."""
    global _stage
    _stage = "ending"


def _on_interrupt(*_: object) -> None:
    if _stage == "loading":  # An import that is interrupted can fail in any number of ways.
        os._exit(EXIT_CODE)
    if _stage == "working":
        raise KeyboardInterrupt
