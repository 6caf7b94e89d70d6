"""Recording games as they are played."""

import sys
from typing import Annotated, Any

from cli import appended, records, remarks
from cli.options import Call, Date, Exclude, New, Round, Tournament, appends, argument
from cli.terminal.output import Block, Report
from cli.terminal.tables import signed
from ledger.decisions import games
from ledger.decisions.games import Occasion, Typed
from projections.queries import stakes
from projections.queries.search import find_games, identical_to
from projections.queries.stakes import Effect
from projections.state.club import Club
from projections.state.games import COUNTED, STATUSES
from projections.values.calendar import date_text, month_of, month_text
from projections.values.phrases import counted, listed


@appends
def add(
    call: Call,
    player1: Annotated[str, argument("P1", "A player. A new name is registered.")],
    player2: Annotated[str, argument("P2", "Their opponent.")],
    result: Annotated[
        str, argument("RESULT", "P1's: win, loss, draw, 1-0, 0-1, 1/2-1/2 or 412-388.")
    ],
    date: Date = None,
    tournament: Tournament = None,
    round: Round = None,
    exclude: Exclude = None,
    new: New = False,
) -> Report:
    """Record one game, today's by default.

    Example:
      ratings add "Ada Okafor" "Dev Raman" 412-388
    """
    typed = Typed(player1, player2, result, exclude or "", new)
    outcome = call.append(lambda club: games.add(club, typed, Occasion(date, tournament, round)))
    before, after, index = outcome.before, outcome.after, len(outcome.before.games)
    game, status = after.games[index], int(after.games.status[index])
    said: list[Block] = [f"Game {index + 1}: {game.describe(after.names)}."]
    said += [
        f"{after.names[p]} is a new player."
        for p in after.pairs[:, index]
        if not before.knows(after.names[p])
    ]
    said += _twins(after, index)
    effects = []
    if status == COUNTED:
        effects = stakes.effects(before, after, index)
        said += [f"  {effect_text(after, effect, month_of(game.date))}" for effect in effects]
        if opened := stakes.tournament_opened(after, index):
            said.append(f"It continues {game.tournament}, on the ratings of {date_text(opened)}.")
    else:
        said.append(f"It is excluded ({STATUSES[status]}), so it changes no rating.")
    data = {"game": index + 1, "effects": [_effect_data(after, effect) for effect in effects]}
    return appended.report(call, outcome, said, data)


def effect_text(club: Club, effect: Effect, month: int) -> str:
    name = club.names[effect.player]
    if not effect.counts:
        return f"{name}: not ratable, since the opponent is unrated"
    if effect.after is None:
        standing = club.history(month).standing(month)
        return (
            f"{name}: unrated, with {standing.progress[effect.player]} of {standing.needed} games"
        )
    on = f" on the list of {month_text(month)}" * club.system.is_monthly(club.rulebook.of(month))
    if effect.change is None:
        return f"{name}: now rated, {effect.after}{on}"
    return f"{name}: {effect.before} -> {effect.after} ({signed(effect.change)}){on}"


def _effect_data(club: Club, effect: Effect) -> dict[str, Any]:
    figures = {"before": effect.before, "after": effect.after, "change": effect.change}
    return {"name": club.names[effect.player], **figures}


def _twins(club: Club, index: int) -> list[str]:
    if twins := identical_to(club, index):
        return [
            f"Game {index + 1} is identical to game {listed(twins)}. If it was played only once, "
            f"`ratings void {index + 1}`."
        ]
    return []


@appends
def enter(
    call: Call,
    date: Date = None,
    tournament: Tournament = None,
    round: Round = None,
    exclude: Exclude = None,
) -> Report:
    """Type an evening's games at a prompt that completes names.

    A line is `Ann Lee, Bob Ray, 412-388` or `Ann Lee beat Bob Ray`. End it with `threesome`,
    `handicap` or `other` to exclude the game, or with `new` if a newcomer's name is close to a
    member's. `undo` takes back a line, and `done` finishes. Lines can also come from a pipe.

    Example:
      ratings enter --date yesterday
    """
    from ledger.intake.evening import Evening

    occasion = Occasion(date, tournament, round)
    evening = Evening(call.club(), occasion, exclude or "", call.author)
    if sys.stdin.isatty():
        from cli.terminal.prompt import type_evening

        type_evening(evening)
    else:
        evening.enter_all(sys.stdin.buffer)
    outcome = call.append(evening.decide)
    after = outcome.after
    index = find_games(after)
    index = index[index >= len(outcome.before.games)]
    entered = records.games(after, index)
    said: list[Block] = [f"Recorded {counted(len(index), 'game')}."]
    said += [records.games_table(entered)] if entered else []
    said += remarks.on_new_players(*remarks.new_players(outcome))
    said += [line for at in index.tolist() for line in _twins(after, at)]
    return appended.report(call, outcome, said, {"added": len(index), "games": entered})
