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
from cli.output import Block, Report, Rows
from cli.tables import Column, Heading, Table, words
from projections.calendar import date_text, month_text
from projections.club import Club
from projections.games import STATUSES, VOID, Games
from projections.history import or_none
from projections.search import find_games
from projections.summaries import versions
from projections.wording import counted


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
        bool, option("--similar", help="The pairs of names that may be one person.")
    ] = False,
    known_at: KnownAt = None,
) -> Report:
    """Show everyone, or the names that may be one person's.

    Example:
      ratings players --similar
    """
    club = call.club(known_at)
    present = np.flatnonzero(club.present)
    present = present[np.argsort(club.alphabetical[present])]
    happened = club.games.status < VOID
    pairs = club.pairs[:, happened]
    played = np.bincount(pairs.ravel(), minlength=len(club.players)).tolist()
    if similar:
        return _similar(club, present.tolist(), played)

    month = month_or_current(club, None)
    ratings = club.history(month).list_of(month).tolist()
    latest = np.zeros(len(club.players), club.games.date.dtype)
    for side in pairs:
        np.maximum.at(latest, side, club.games.date[happened])
    aliases, retired = club.players.other_names(), club.players.retired
    rows = [
        {
            "name": club.names[who],
            "rating": or_none(ratings[who]),
            "games": played[who],
            "last_played": date_text(last) if last else None,
            "retired": month_text(retired[who]) if who in retired else None,
            "aliases": aliases.get(who, []),
        }
        for who, last in zip(present.tolist(), latest[present].tolist(), strict=True)
    ]
    columns = [words("name", "Player"), Column("rating", "Rating"), Column("games", "Games")]
    columns += [Column("last_played", "Last played"), Column("retired", "Retired", optional=True)]
    columns.append(Column("aliases", "Also", "; ".join, words=True, optional=True))
    blocks: list[Block] = [Table(rows, columns)] if rows else []
    keys = [column.key for column in columns]
    return Report(
        {"players": rows}, [*blocks, f"{counted(len(rows), 'player')}."], Rows(rows, keys)
    )


def _similar(club: Club, present: list[int], played: list[int]) -> Report:
    from projections.lookalikes import lookalikes

    pairs = np.array(lookalikes([club.names[who] for who in present]), int).reshape(-1, 2)
    alike = np.array(present, int)[pairs]
    one, other = club.pairs[:, club.games.status < VOID].astype(np.int64)
    met = np.minimum(one, other) << 32 | np.maximum(one, other)
    have_met = np.isin(alike.min(axis=1) << 32 | alike.max(axis=1), met)
    keys = ("name1", "games1", "name2", "games2", "have_met")
    rows = [
        dict(zip(keys, (club.names[a], played[a], club.names[b], played[b], bool(m)), strict=True))
        for (a, b), m in zip(alike.tolist(), have_met, strict=True)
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
