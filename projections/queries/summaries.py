"""What an entry did, in words, and every version of a game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events import kinds
from events.entry import Entry
from projections.state import reach
from projections.state.club import Club
from projections.state.games import COUNTED, STATUSES, UNDONE, Game, GameLog
from projections.values.calendar import month_number, month_spans
from projections.values.phrases import counted, figure, listed


def summary(club: Club, events: Sequence[kinds.Event]) -> str:
    """One sentence in the past tense, with today's names."""
    recorded = sum(len(reach.recorded(event)) for event in events)
    corrected = [event.game for event in events if type(event) is kinds.GameCorrected]
    closed = [month_number(event.month) for event in events if type(event) is kinds.MonthClosed]
    files = [event.file for event in events if type(event) is kinds.SheetImported]
    phrases = []
    if recorded:
        first = next(span.start for event in events if (span := reach.recorded(event)))
        ids = f"game {first}" if recorded == 1 else f"games {first} to {first + recorded - 1}"
        phrases.append(f"recorded {ids}" + (f" from {listed(files, 3)}" if files else ""))
    if corrected:
        phrases.append(f"corrected {_games(corrected)}")
    if closed:
        phrases.append(f"closed {listed(month_spans(closed))}")
    # Beside other events, a rename or merge only tidies up a name that had gone out of use.
    if any(type(event) is kinds.PlayerRenamed for event in events) and len(events) > 1:
        others = [e for e in events if not isinstance(e, kinds.PlayerRenamed | kinds.PlayersMerged)]
        events = others or events[-1:]
    phrases += filter(None, (_phrase(club, event) for event in events))
    text = listed(phrases, 4)
    return f"{text[:1].upper()}{text[1:]}."


def _phrase(club: Club, event: kinds.Event) -> str:
    names = club.players.names
    match event:
        case kinds.LedgerOpened():
            return f"opened the ledger of {event.club}, on the {event.system} system"
        case kinds.RulesChanged(rules, month):
            settings = ", ".join(f"{key}={value}" for key, value in rules.items())
            return f"set {settings} from {month or 'the start'}"
        case kinds.PlayerRenamed(_, name):
            return f"gave a player the name {name}"
        case kinds.PlayersMerged(duplicate, into):
            return f"merged {names[duplicate]} into {names[into]}"
        case kinds.PlayerRetired(player, month):
            return f"retired {names[player]} from {month}"
        case kinds.PlayerRejoined(player):
            return f"put {names[player]} back on the lists"
        case kinds.RatingsGiven(players, ratings, month, as_of):
            one = f"{names[players[0]]} a rating of {figure(ratings[0])}"
            what = one if len(players) == 1 else counted(len(players), "rating")
            return f"gave {what} {'as of' if as_of else 'from'} {month or 'the start'}"
        case kinds.GamesVoided(games):
            return f"voided {_games(games)}"
        case kinds.GamesExcluded(games, kind):
            return f"excluded {_games(games)} ({kind})"
        case kinds.GamesReinstated(games):
            return f"reinstated {_games(games)}"
        case kinds.EntryUndone(entry):
            return f"undid entry {entry}"
    return ""


def _games(ids: Sequence[int]) -> str:
    if len(ids) > 5:
        return counted(len(ids), "game")
    return f"game{'s' * (len(ids) > 1)} {listed(ids)}"


def before_and_after(before: Club, after: Club, game_id: int, names: Sequence[str]) -> list[str]:
    """The game in words, in each state. It is empty in one that has no such game."""
    states = (before.games, after.games)
    return [
        games.described(game_id - 1, names) if game_id <= len(games) else "" for games in states
    ]


class Version(NamedTuple):
    entry: Entry
    what: str
    game: Game
    status: int


def versions(club: Club, game_id: int) -> Iterator[Version]:
    """The game as each entry that bore on it left it, oldest first."""
    past: list[Version] = []  # An undo can only take back the latest that is in force.
    for entry in club.entries:
        undo = type(entry.events[0]) is kinds.EntryUndone
        for event in reach.effective(club.entries, entry):
            if game_id not in reach.recorded(event) and game_id not in reach.amended(event):
                continue
            if undo:
                undone = past.pop()
                left = past[-1] if past else undone._replace(status=UNDONE)
                yield left._replace(entry=entry, what=f"undid entry {undone.entry.number}")
            else:
                past.append(_after(entry, event, game_id, past))
                yield past[-1]


def _after(entry: Entry, event: kinds.Event, game_id: int, past: list[Version]) -> Version:
    match event:
        case kinds.GamesRecorded():
            batch, index = GameLog([event], [], []).games, game_id - event.first_id
            return Version(entry, "recorded", batch[index], int(batch.status[index]))
        case kinds.GameCorrected():
            return Version(entry, "corrected", Game.corrected(event), past[-1].status)
        case kinds.GamesVoided():
            return Version(entry, "voided", past[-1].game, STATUSES.index("void"))
        case kinds.GamesExcluded():
            return Version(entry, "excluded", past[-1].game, STATUSES.index(event.kind))
    return Version(entry, "reinstated", past[-1].game, COUNTED)
