"""Finding games and players."""

from typing import Annotated

import numpy as np

from cli import records
from cli.options import (
    Call,
    GameId,
    KnownAt,
    Month,
    Tournament,
    month_or_current,
    month_or_none,
    option,
    reads,
)
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import Column, Heading, Table, words
from projections.queries import roster
from projections.queries.search import find_games
from projections.queries.summaries import versions
from projections.replay.history import or_none
from projections.state.club import Club
from projections.state.games import STATUSES, Games
from projections.values.calendar import date_text, month_text
from projections.values.phrases import counted


@reads
def games(
    call: Call,
    player: Annotated[str | None, option("--player", metavar="PLAYER", help="Only theirs.")] = None,
    opponent: Annotated[
        str | None, option("--opponent", metavar="PLAYER", help="Only against them.")
    ] = None,
    month: Month = None,
    tournament: Tournament = None,
    known_at: KnownAt = None,
) -> Report:
    """Find games, and their ids.

    Example:
      ratings games --player "Ada Okafor" --opponent "Dev Raman"
    """
    club = call.club(known_at)
    one, other = (None if name is None else club.player(name) for name in (player, opponent))
    found = records.games(club, find_games(club, one, other, month_or_none(month), tournament))
    blocks: list[Block] = [records.games_table(found)] if found else []
    return Report(
        {"games": found},
        [*blocks, f"{counted(len(found), 'game')}."],
        Rows(found, records.GAME_KEYS),
    )


@reads
def show(call: Call, game: GameId) -> Report:
    """Show every version of a game: who changed it, when and why.

    Example:
      ratings show 17
    """
    club = call.club()
    if not 1 <= game <= len(club.games):
        club.game(game)
    found = list(versions(club, game))
    as_games = Games.of([v.game for v in found], [v.status for v in found])
    facts = records.of_games(as_games, np.full(len(found), game), club.names)
    rows = [
        {**records.stamp(v.entry), "what": v.what, **fact}
        for v, fact in zip(found, facts, strict=True)
    ]
    blocks: list[Block] = [Heading(f"Game {game}")]
    for version, row in zip(found, rows, strict=True):
        blocks.append(
            f"Entry {row['entry']}, {records.minute(row['time'])} UTC, {row['by']}: {version.what}"
        )
        blocks.append(f"  {version.game.describe(club.names)} [{STATUSES[version.status]}]")
        blocks += [f"  Reason: {row['reason']}"] if row["reason"] else []
    return Report({**facts[-1], "versions": rows}, blocks, Rows(rows))


@reads
def players(
    call: Call,
    similar: Annotated[
        bool, option("--similar", help="Only names that look alike, in pairs.")
    ] = False,
    known_at: KnownAt = None,
) -> Report:
    """Show everyone, or the names that may be one person's.

    Example:
      ratings players --similar
    """
    club = call.club(known_at)
    if similar:
        return _similar(club)
    month = month_or_current(club, None)
    ratings = club.history(month).list_of(month).tolist()
    aliases, retired = club.players.other_names(), club.players.retired
    rows = [
        {
            "name": name,
            "rating": or_none(ratings[who]),
            "games": played,
            "last_played": date_text(last) if last else None,
            "retired": month_text(retired[who]) if who in retired else None,
            "aliases": aliases.get(who, []),
        }
        for who, name, played, last in roster.members(club)
    ]
    columns = [words("name", "Player"), Column("rating", "Rating"), Column("games", "Games")]
    columns += [Column("last_played", "Last played"), Column("retired", "Retired", optional=True)]
    columns.append(Column("aliases", "Also", "; ".join, words=True, optional=True))
    blocks: list[Block] = [Table(rows, columns)] if rows else []
    keys = [column.key for column in columns]
    return Report(
        {"players": rows}, [*blocks, f"{counted(len(rows), 'player')}."], Rows(rows, keys)
    )


def _similar(club: Club) -> Report:
    keys = ("name1", "games1", "name2", "games2", "have_met")
    rows = [
        dict(zip(keys, (one.name, one.games, other.name, other.games, met), strict=True))
        for one, other, met in roster.similar(club)
    ]
    columns = [
        words("name1", "Name"),
        Column("games1", "Games"),
        words("name2", "Looks like"),
        Column("games2", "Games"),
    ]
    columns.append(
        Column(
            "have_met", "", lambda met: "have played each other" * met, words=True, optional=True
        )
    )
    blocks: list[Block] = [
        Table(rows, columns),
        "If two are one person: `ratings merge DUPLICATE INTO`.",
    ]
    return Report(
        {"similar": rows}, blocks if rows else ["No two names look alike."], Rows(rows, keys)
    )
