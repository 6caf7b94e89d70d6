"""What a form's fields offer."""

from typing import Any

from ledger.usecases.questions.finding import ShowMembers
from ledger.usecases.questions.lists import ShowStatus, ShowWhichList
from web.app.desk import ask, chosen_list, view
from web.pages import addresses


def choices() -> dict[str, Any]:
    members, lists = ask(ShowMembers()).members, ask(ShowStatus()).lists
    by_last_game = sorted(members, key=lambda each: -(each.last_played or 0))
    chosen = ask(ShowWhichList(), chosen_list())
    return {
        "names": [each.name for each in by_last_game],
        "groups": sorted({group for each in members for group in each.record.groups}),
        "categories": sorted({category for each in lists for category in each.categories}),
        "lists": [each.name for each in lists] if len(lists) > 1 else [],
        "chosen_list": chosen_list(),
        "folder": addresses.of_list(chosen.name, chosen.number),  # of its pages on the site
        "today": view().today,
    }
