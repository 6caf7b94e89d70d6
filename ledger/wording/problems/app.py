"""Problems with the app, in words."""

import errno
import os
from collections.abc import Callable

from projections.values.phrases import quoted
from projections.values.problems import Problem, app


def cause(problem: Problem, _: Callable[[Problem], str]) -> str:
    match p := problem:
        case app.CannotListen(errno=errno.EADDRINUSE):
            return f"Another program is using port {p.port}."
        case app.CannotListen():
            return f"Can't listen on {p.host}: {os.strerror(p.errno)}. Check the network."
        case app.NoPlaceForNotes():
            return f"The app can't write to your user's folder: {p.cause}. Check it, and the disk."
        case app.ShortcutNotMade():
            return f"Can't write {p.where}: {p.cause}."
        case app.ShortcutWouldHoldPassword():
            return "A shortcut would hold the server's password. Keep that in a .pgpass file."
        case app.LeftEmpty():
            return "This is needed."
        case app.PairedMeanwhile():
            return "The pairings have changed since that page was shown. These are they now."
        case app.HasABoard():
            return f"These two have a board in {p.tournament}. Give the organiser the result."
        case app.NotACouple():
            return f"{quoted(p.line)} is not two players. Write `Ann Lee v Bob Ray`."
    raise NotImplementedError(type(problem))
