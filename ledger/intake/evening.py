"""An evening's games, typed a line at a time."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from events.kinds import EXCLUSIONS, Event
from ledger import dates, texts
from ledger.decisions import games
from ledger.decisions.games import Occasion, Typed
from ledger.intake.rows import first_problems
from ledger.intake.source import Source
from ledger.journal import Author, needs_reason
from ledger.results import parse_result
from projections.calendar import date_text, month_of
from projections.club import Club
from projections.games import Game
from projections.refusal import Refusal
from projections.wording import counted, listed, quoted

TAKE_BACK, DONE = "undo", "done"
LONGEST_LINE = 1000
MOST_GAMES = 1000
_TOO_MANY = f"An evening holds up to {MOST_GAMES:,} games. For more, use `ratings import`."
_MARK = re.compile(rf"[\s,;]+({'|'.join(EXCLUSIONS)}|new)$", re.IGNORECASE)
_VERBS = {"beat": "win", "beats": "win", "lost to": "loss", "drew with": "draw", "drew": "draw"}
_VERB = re.compile(rf" ({'|'.join(_VERBS)}) ", re.IGNORECASE)
_SCORED = re.compile(r"(.+?),? (-?\d+),? (.+?),? (-?\d+)")
_VERSUS = re.compile(r" (?:v|vs|vs\.|-) ", re.IGNORECASE)
_RESULT_BETWEEN = re.compile(r" ([\d/½]+-[\d/½]+) ")
_OUTSIDE_QUOTES = re.compile(r'[,;](?=(?:[^"]*"[^"]*")*[^"]*$)')
_WORD = re.compile(r'"[^"]*"|[^\s"]+')
HOW = "Write `Ann Lee, Bob Ray, 412-388` (or win, loss, draw, 1-0), or `Ann Lee beat Bob Ray`."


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
        after = self._club.then(self.decide(self._club)) if self.games else self._club
        indexes = range(len(self._club.games), len(after.games))
        return [after.games.described(index, after.names) for index in indexes]

    def enter(self, line: str) -> str:
        """Adds the line's game, or takes back the last, and says which."""
        if line.strip().lower() != TAKE_BACK:
            self.games.append(typed := self.parse(line))
        elif self.games:
            typed = self.games.pop()
        else:
            raise Refusal("There is no game to take back.")
        new = [name for name in typed[:2] if not self.club.knows(name)]
        if new or line.strip().lower() == TAKE_BACK:
            self.club = self._club.then(self.decide(self._club)) if self.games else self._club
        names = [
            self.club.names[self.club.player(n)] if self.club.knows(n) else n for n in typed[:2]
        ]
        said = Game(0, 0, 1, *parse_result(typed.result)).outcome(names)
        if line.strip().lower() == TAKE_BACK:
            return f"Took back: {said}."
        return (
            said
            + f" [{typed.exclude}]" * bool(typed.exclude)
            + f". New: {listed(new)}" * bool(new)
            + "."
        )

    def enter_all(self, pipe: BinaryIO) -> None:
        """Takes every line, or refuses with all that is wrong."""
        data = pipe.read(MOST_GAMES * LONGEST_LINE + 1)
        lines = Source("", data).text(None).split("\n")
        if len(data) > MOST_GAMES * LONGEST_LINE or len(lines) > 3 * MOST_GAMES:
            raise Refusal(_TOO_MANY)
        faults = []
        for number, line in enumerate(lines, 1):
            try:
                if line.strip().lower() not in ("", DONE):
                    self.enter(line)
            except Refusal as refusal:
                faults.append(f"Line {number}: {refusal}")
        if faults:
            ending = f"Nothing was appended. Mend the {counted(len(faults), 'bad line')}."
            raise Refusal("\n".join([*first_problems(faults, len(faults)), ending]))

    def parse(self, line: str) -> Typed:
        """Refuses a line that couldn't be recorded."""
        if len(self.games) == MOST_GAMES:
            raise Refusal(_TOO_MANY)
        line = texts.label(line.replace("\t", ", "), "The line", LONGEST_LINE)
        marks = []
        while found := _MARK.search(line):
            marks.append(found[1].lower())
            line = line[: found.start()]
        readings = [[part.strip(' "') for part in reading] for reading in _readings(line)]
        if not readings:
            raise Refusal(f"{quoted(line)} is not two players and a result. {HOW}")
        known = [sum(map(self.club.knows, reading[:2])) for reading in readings]
        if known.count(max(known)) > 1:
            raise Refusal(f"It's not clear where one name ends in {quoted(line)}. {HOW}")
        exclude = next((mark for mark in marks if mark != "new"), self._exclude)
        one, other, result = readings[known.index(max(known))]
        typed = Typed(one, other, result, exclude, new="new" in marks)
        try:
            games.add(self.club, typed, self._occasion)
        except Refusal as refusal:
            raise Refusal(
                str(refusal).replace("add --new", "end with `new`").replace("--new", "`new`")
            ) from None
        return typed._replace(new=True)  # Its names have now been checked.


def _readings(line: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take the line as player, player and result."""
    cells = _OUTSIDE_QUOTES.split(line)
    if len(parts := _VERB.split(line)) == 3:
        yield _with_verb(*parts)
    elif len(cells) == 3:
        yield cells[0], cells[1], cells[2]
    elif found := _SCORED.fullmatch(line):
        yield found[1], found[3], f"{found[2]}-{found[4]}"
    elif _is_result((ending := line.rpartition(" "))[2]):
        for one, other in _two_names(ending[0].rstrip(",;")):
            yield one, other, ending[2]
    elif len(parts := _RESULT_BETWEEN.split(line)) == 3:
        yield parts[0], parts[2], parts[1]


def _with_verb(one: str, verb: str, rest: str) -> tuple[str, str, str]:
    result = _VERBS[verb.lower()]
    if not (scored := re.fullmatch(r"(.+?),? (\d+-\d+)", rest)):
        return one, rest, result
    if parse_result(scored[2]).halves != parse_result(result).halves:
        raise Refusal(f"`{verb}` contradicts the scores, {scored[2]}. Mend one.")
    return one, scored[1], scored[2]


def _two_names(text: str) -> Iterator[Sequence[str]]:
    for separator in (_VERSUS, _OUTSIDE_QUOTES):
        if len(names := separator.split(text)) == 2:
            yield names
            return
    words = _WORD.findall(text)
    for at in range(1, len(words)):
        yield " ".join(words[:at]), " ".join(words[at:])


def _is_result(word: str) -> bool:
    try:
        parse_result(word)
    except Refusal:
        return False
    return True
