"""Knowing an erased person in an old sheet, so that importing it doesn't bring the name back."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from attrs import evolve

from events.kinds import FORMER_MEMBER, NO_SCORE
from ledger.intake.sheets import Sheet
from projections.state.club import Club
from projections.state.games import Game, Games
from projections.values.arrays import Ints
from projections.values.mentions import Mentions, relabelled
from projections.values.names import label_key, name_key
from projections.values.phrases import counted

NAMELESS = -1


class _Side(NamedTuple):
    """One player's part in a game or a row."""

    who: int
    at: tuple[int, int]  # which game or row, and which side
    gist: tuple[int, int, int]  # the date, the opponent, and their own result
    details: tuple[object, ...]  # These must agree too, where both have them.


def recognised(club: Club, sheet: Sheet) -> Sheet:
    """In a row that is otherwise an erased person's game, an unknown name is them."""
    checked = sheet.checked
    found = _whose_names(club, checked.games, checked.names)
    if not found:
        return sheet
    instead = {name: found[key] for name in checked.names if (key := name_key(name)) in found}
    mentions = Mentions([*instead, *checked.names])
    labels = relabelled(checked.games.labels, lambda text: mentions.replaced(text, instead))
    remarks = [
        f"{counted(count, 'name was', 'names were')} taken for {name}, who was erased."
        for name, count in Counter(found.values()).items()
    ]
    checked = checked._replace(
        names=[instead.get(name, name) for name in checked.names],
        games=evolve(checked.games, labels=[labels.get(t, t) for t in checked.games.labels]),
        remarks=[*checked.remarks, *remarks],
    )
    return sheet._replace(name=mentions.replaced(sheet.name, instead), checked=checked)


def _whose_names(club: Club, rows: Games, names: list[str]) -> dict[str, str]:
    """From `name_key` to the name that stands in for it."""
    people, sources = club.players, club.sources
    is_erased = people.erased[people.person]
    ids = np.append(np.arange(len(club.games)), sources.game_of_later_version)
    games = defaultdict(list)
    for side in _sides(sources.versions, np.where(is_erased, NAMELESS, people.person), ids):
        games[side.gist].append(side._replace(who=people.person_of(side.who)))

    identities = list(map(people.identity, names))
    person = np.array([NAMELESS if isinstance(who, str) else who for who in identities])
    at = np.flatnonzero(np.isin(rows.date, [date for date, _, _ in games]))
    row_count: Counter[str] = Counter()
    matches: dict[tuple[str, int], dict[int, set[tuple[int, int]]]] = defaultdict(dict)
    for side in _sides(rows.take(at), person, at):
        row_count[key := name_key(names[side.who])] += 1
        for game in games.get(side.gist, ()):
            if all(
                a == b or not (a and b) for a, b in zip(side.details, game.details, strict=True)
            ):
                matches[key, game.who].setdefault(side.at[0], set()).add(game.at)

    # A newcomer may have had the same result against the same opponent, but not in most games.
    found: dict[str, str] = {}
    taken: set[tuple[int, int]] = set()
    for key, who in sorted(matches, key=lambda two: (-len(matches[two]), row_count[two[0]])):
        free = [theirs - taken for theirs in matches[key, who].values() if theirs - taken]
        if key not in found and 2 * len(free) > row_count[key]:
            found[key] = people.names[who]
            for theirs in free:
                taken.add(min(theirs - taken or theirs))
    return found


def _sides(games: Games, person: Ints, ids: Ints) -> Iterator[_Side]:
    """Those of the nameless. `person` is by the games' own numbers for players."""
    for side, players in enumerate((games.player1, games.player2)):
        for at in np.flatnonzero(person[players] == NAMELESS).tolist():
            game = games[at]
            who, opponent = (game.player1, game.player2)[:: 1 - 2 * side]
            result = game.halves.opposite if side else game.halves
            gist = game.date, int(person[opponent]), result
            yield _Side(who, (int(ids[at]), side), gist, _details(game, side))


def _details(game: Game, side: int) -> tuple[object, ...]:
    scores = game.score1 != NO_SCORE and (game.score1, game.score2)[:: 1 - 2 * side]
    labels = (game.tournament, game.round, game.category)
    return scores, game.time, *("" if FORMER_MEMBER in t else label_key(t) for t in labels)
