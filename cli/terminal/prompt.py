"""The prompt at which an evening is typed."""

import re
import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.validation import Validator

from cli.terminal import output
from ledger.intake.evening import DONE, TAKE_BACK, Evening
from ledger.intake.typed_lines import HOW
from projections.values.names import label_key, unaccented
from projections.values.phrases import counted
from projections.values.refusal import Refusal

MOST_COMPLETIONS = 30
_BEFORE_A_NAME = re.compile(r"^\s*|[,;]\s*|\b(?:beats?|lost to|drew with|vs?|\d+) +", re.IGNORECASE)


def type_evening(evening: Evening) -> None:
    """Returns with the games to save, or refuses if they are discarded."""
    screen = create_output(sys.stderr)  # Standard output is for the report.
    session: PromptSession[str] = PromptSession(
        completer=_Names(evening), output=screen, reserve_space_for_menu=4
    )

    def ask(question: str) -> bool:
        yes_or_no = Validator.from_callable(
            lambda text: text.lower() in ("y", "yes", "n", "no"), "Type y or n."
        )
        try:
            answer: str = PromptSession(output=screen).prompt(
                f"{question} [y/n] ", validator=yes_or_no
            )
        except KeyboardInterrupt:
            return False
        except EOFError:
            if not sys.stdin.isatty():  # The terminal is gone.
                raise Refusal("The terminal closed, and nothing was appended.") from None
            return False
        return answer.lower().startswith("y")

    output.tell(
        f"{HOW} Tab completes a name. `{TAKE_BACK}` takes a line back, and `{DONE}` finishes."
    )
    to_mend = ""
    while True:
        games = counted(len(evening.games), "game")
        try:
            line = session.prompt(f"{len(evening.games) + 1}> ", default=to_mend).strip()
        except EOFError:
            line = DONE
        except KeyboardInterrupt:
            if not evening.games or ask(f"Discard {games}?"):
                raise Refusal("Stopped. Nothing was appended.") from None
            line = ""
        to_mend = ""
        if line.lower() == DONE:
            for number, game in enumerate(evening.described(), 1):
                output.tell(f"{number:3}  {game}")
            if not evening.games or ask(f"Save {games}?"):
                return
        elif line:
            try:
                output.tell(f"   {evening.enter(line)}")
            except Refusal as refusal:
                output.tell(f"   {refusal}")
                to_mend = line


class _Names(Completer):
    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text, club = document.text_before_cursor, self._evening.club
        typed = text[max(found.end() for found in _BEFORE_A_NAME.finditer(text)) :]
        start = unaccented(label_key(typed))
        if not start or (typed.endswith(" ") and club.knows(typed)):
            return
        names = club.present_names
        found = sorted(name for name in names if f" {start}" in f" {unaccented(name).casefold()}")
        for name in found[:MOST_COMPLETIONS]:
            yield Completion(f'"{name}"' if re.search("[,;]", name) else name, -len(typed), name)
