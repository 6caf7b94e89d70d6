"""An evening's games, typed a line at a time."""

from typing import BinaryIO

from events.kinds import Event
from ledger.decisions import games
from ledger.decisions.games import Occasion, Typed
from ledger.intake import typed_lines
from ledger.intake.files import Source
from ledger.intake.rows import all_wrong
from ledger.journal import Author, needs_reason
from ledger.parsing import dates, texts
from ledger.parsing.results import parse_result
from projections.state.club import Club
from projections.state.games import Game
from projections.values.calendar import date_text, month_of
from projections.values.phrases import counted, listed
from projections.values.refusal import Refusal

TAKE_BACK, DONE = "undo", "done"
LONGEST_LINE = 1000
MOST_GAMES = 1000
_TOO_MANY = f"An evening holds up to {MOST_GAMES:,} games. For more, use `ratings import`."


class Evening:
    def __init__(self, club: Club, occasion: Occasion, exclude: str, author: Author) -> None:
        self._club, self._exclude = club, exclude
        self.games: list[Typed] = []
        self.club = club  # with the evening's newcomers
        # What would refuse the whole evening does so before anything is typed.
        day = occasion.applied_to(Game(dates.today(), 0, 0, 0), club).date
        if "reason" not in author.stamp() and club.is_closed(month_of(day)):
            raise needs_reason(club, month_of(day))
        self._occasion = occasion._replace(date=date_text(day))  # Midnight may pass meanwhile.

    def decide(self, club: Club) -> list[Event]:
        return games.record(club, self.games, self._occasion)

    def described(self) -> list[str]:
        after = self._so_far()
        indexes = range(len(self._club.games), len(after.games))
        return [after.games.described(index, after.names) for index in indexes]

    def enter(self, line: str) -> str:
        """Adds the line's game, or takes back the last, and says which."""
        if line.strip().lower() == TAKE_BACK:
            return self._take_back()
        typed = self._checked(line)
        self.games.append(typed)
        new = [name for name in typed[:2] if not self.club.knows(name)]
        if new:
            self.club = self._so_far()
        said = self._outcome(typed) + (f" [{typed.exclude}]." if typed.exclude else ".")
        return f"{said} New: {listed(new)}." if new else said

    def enter_all(self, pipe: BinaryIO) -> None:
        """Takes every line, or refuses with all that is wrong."""
        data = pipe.read(MOST_GAMES * LONGEST_LINE + 1)
        lines = Source("", data).text(None).rstrip().split("\n")
        if len(data) > MOST_GAMES * LONGEST_LINE or len(lines) > 3 * MOST_GAMES:
            raise Refusal(_TOO_MANY)
        faults = []
        for number, line in enumerate(lines, 1):
            try:
                if line.strip().lower() == DONE and number < len(lines):
                    raise Refusal(f"There are more lines after `{DONE}`. Remove it, or them.")
                if line.strip().lower() not in ("", DONE):
                    self.enter(line)
            except Refusal as refusal:
                faults.append(f"Line {number}: {refusal}")
        if faults:
            ending = f"Nothing was appended. Mend the {counted(len(faults), 'bad line')}."
            raise all_wrong(faults, len(faults), ending)

    def _so_far(self) -> Club:
        return self._club.then(self.decide(self._club)) if self.games else self._club

    def _take_back(self) -> str:
        if not self.games:
            raise Refusal("There is no game to take back.")
        said = self._outcome(self.games.pop())
        self.club = self._so_far()
        return f"Took back: {said}."

    def _outcome(self, typed: Typed) -> str:
        one, other = map(self.club.player, typed[:2])
        return Game(0, one, other, *parse_result(typed.result)).outcome(self.club.names)

    def _checked(self, line: str) -> Typed:
        if len(self.games) == MOST_GAMES:
            raise Refusal(_TOO_MANY)
        line = texts.label(line.strip().replace("\t", ", "), "The line", LONGEST_LINE)
        typed = typed_lines.parse(line, self.club.knows)
        try:
            games.add(self.club, typed, self._occasion)
        except Refusal as refusal:
            said = str(refusal).replace("add --new", "end with `new`")
            raise Refusal(said.replace("--new", "`new`")) from None
        # Its names have now passed the check for look-alikes.
        return typed._replace(new=True, exclude=typed.exclude or self._exclude)
