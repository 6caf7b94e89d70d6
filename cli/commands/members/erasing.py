"""Forgetting a person."""

from collections.abc import Iterator
from typing import Annotated

from cli import appended
from cli.call import Call, appends
from cli.options import Player, option
from cli.terminal.output import Output
from ledger.usecases.changes.erasing import Erase, Erased
from ledger.wording import members


@appends
def erase(
    call: Call,
    player: Player,
    also: Annotated[
        list[str] | None,
        option("--also", metavar="TEXT", help="Erase this spelling too, from reasons and labels."),
    ] = None,
    yes: Annotated[bool, option("--yes", help="Do it. It can't be undone.")] = False,
) -> Output:
    """Take a person's name and record out of the ledger, for good.

    Their games stay, under a name such as "Former member 17", so no other rating moves. It needs
    --reason. Without --yes it only shows what it would do, and exits 1.

    Example:
      ratings erase "Liam O'Dowd" --reason "A parent asked" --yes
    """
    is_asking = not (yes or call.dry_run)
    call = call._replace(dry_run=call.dry_run or is_asking)
    outcome = call.make(Erase(player, also or ()))
    erased = outcome.report
    if not outcome.summary:
        return appended.output(call, outcome, [f"Nothing of {erased.stand_in} is left to erase."])
    data = {
        "now_called": erased.stand_in,
        "games": erased.games,
        "names": erased.names,
        "changed": [each._asdict() for each in erased.changed],
        "alike": erased.alike,
        "left": [each._asdict() for each in erased.left],
        "resealed": erased.reseals,
        "head": outcome.head,
    }
    said = [outcome.summary] if outcome.is_repeat else list(_said(erased, outcome.head))
    output = appended.output(call, outcome, said, data)._replace(csv=None)
    if is_asking and not outcome.is_repeat:
        return output._replace(notes=["Nothing was erased. To do it, add --yes."], exit_code=1)
    return output


def _said(erased: Erased, head: str | None) -> Iterator[str]:
    is_done = bool(head)
    yield from members.erasure_takes(
        erased.names, erased.record, erased.changed, is_done=bool(head)
    )
    yield members.games_stay(erased.games, erased.stand_in)
    if left := members.erasure_leaves(erased.alike, erased.left):
        yield from ("", *left)
        yield "If a name there is theirs, `erase` it too. For a word in a text, add --also WORD."
    yield ""
    if erased.reseals:
        yield members.resealing(is_done)
        if head:
            yield head
    yield members.OLD_COPIES
