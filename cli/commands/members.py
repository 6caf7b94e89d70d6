"""Answering a member: their rating, how it came about, and what a game would do."""

from functools import partial
from typing import Annotated, Any

from cli import records, remarks
from cli.chart import chart
from cli.options import (
    Call,
    KnownAt,
    Month,
    Player,
    Published,
    Tournament,
    argument,
    month_or_current,
    month_or_none,
    option,
    reads,
)
from cli.output import Block, Report, Rows
from cli.tables import DATE, Column, Heading, Table, signed, words
from ledger import dates
from ledger.decisions.games import Occasion, check_two_people
from projections import explanation, lists, profile, published
from projections import stakes as what_if
from projections.calendar import month_text
from projections.club import Club
from projections.explanation import Explanation
from projections.games import Game
from projections.history import or_none
from projections.wording import RESULT_WORDS, counted, figure, listed

RECENT_GAMES = 8


@reads
def explain(
    call: Call,
    player: Player,
    month: Month = None,
    as_published: Published = False,
    known_at: KnownAt = None,
) -> Report:
    """Derive a rating, so that anyone with a calculator can check it.

    Example:
      ratings explain "Ada Okafor"
    """
    club = source = call.club(known_at)
    which = month_or_current(club, month)
    if as_published:
        which, entry, _ = published.close_of(club, month_or_none(month))
        source = club.at(entry.number)
        if club.knows(player) and not source.knows(player):  # They have been renamed since.
            person = club.player(player)
            player = source.names[person] if person < len(source.players) else player
    found = explanation.explain(source, source.player(player), which)
    name, notes = source.names[found.player], []
    if which in club.closes:
        was = or_none(published.ratings_of(club.closes[which][1], len(club.players))[found.player])
        now = or_none(club.history(which).list_of(which)[found.player])
        if was != now:
            view = (
                "Leave out --published for that."
                if as_published
                else "--published derives the first."
            )
            notes.append(
                f"Published as {_or_unrated(was)}; now {_or_unrated(now)}, as corrected. {view}"
            )

    games = [_game_data(game) for game in found.games]
    data = {
        "name": name,
        "month": month_text(which),
        "rating": found.rating,
        "previous_rating": found.previous,
        **found.totals,
        "change_parts": [{"part": part, "points": points} for part, points in found.parts.items()],
        "working": found.working,
        "games": games,
        "left_out": sorted(
            ({"id": id, "why": why} for why, ids in found.left_out.items() for id in ids),
            key=lambda game: game["id"],  # type: ignore[arg-type, return-value]
        ),
    }
    state = "as published" if as_published else "" if club.is_closed(which) else "a preview"
    title = f"{name}: {_or_unrated(found.rating)} on the list of {month_text(which)}"
    blocks = [Heading(title + (state and f" ({state})")), *_derivation(found), *notes]
    keys = list(games[0]) if games else ["id", "date", "opponent", "result"]
    return Report(data, blocks, Rows(games, keys), notes if call.format != "table" else ())


def _or_unrated(rating: int | None) -> str:
    return "unrated" if rating is None else str(rating)


def _game_data(game: dict[str, Any]) -> dict[str, Any]:
    """Ratings stay unrounded where the system keeps them so: the arithmetic must check."""
    data = {("result" if key == "halves" else key): value for key, value in game.items()}
    return data | {"result": records.POINTS[game["halves"]]}


def _derivation(found: Explanation) -> list[Block]:
    figures = [
        Column(key, heading, partial(figure, places=places, sign=sign))
        for key, heading, places, sign in found.columns
    ]
    columns = [Column("id", "Game"), DATE, words("opponent", "Opponent")]
    columns += [*figures[:2], Column("halves", "Res.", RESULT_WORDS.__getitem__), *figures[2:]]
    total = [{"opponent": "Total", **found.footer}] if found.footer else []
    blocks: list[Block] = ["", Table(found.games + total, columns)] if found.games else []
    blocks += ["", *found.working]
    if found.parts and found.rating is not None and found.previous is not None:
        change = signed(found.rating - found.previous)
        blocks += ["", f"From {found.previous} on the list before, a change of {change}:"]
        blocks += [f"  {points:+8.2f}  {part}" for part, points in found.parts.items()]
    if found.left_out:
        blocks += ["", "Left out:"]
        blocks += [
            f"  {why}: {counted(len(ids), 'game')} ({listed(ids)})"
            for why, ids in found.left_out.items()
        ]
    return blocks


@reads
def player(
    call: Call,
    name: Annotated[str, argument("NAME", "A player's name, in any case.")],
    known_at: KnownAt = None,
) -> Report:
    """Show a player's rating, rank, recent games and history.

    Example:
      ratings player "Nadia Petrova"
    """
    club = call.club(known_at)
    who, month = club.player(name), month_or_current(club, None)
    ahead = max([month, *club.game_months[-1:]])
    history = club.history(ahead)
    ranked = lists.of_month(club, month).rows
    rank = next((row.rank for row in ranked if row.player == who), None)
    rating, heading_for = (or_none(history.list_of(m)[who]) for m in (month, ahead))
    by_month = profile.ratings_by_month(club, who, month)
    index, _, halves = profile.games_of(club, who)
    recent = records.games(club, index[-RECENT_GAMES:])
    months = [{"month": month_text(m), "rating": value} for m, value in by_month.items()]
    data = {"name": club.names[who], "month": month_text(month), "rating": rating, "rank": rank}
    data |= {"heading_for": heading_for, "months": months, "recent_games": recent}  # type: ignore[dict-item]

    place = f", ranked {rank} of {len(ranked)}" if rank else ""
    blocks: list[Block] = [
        Heading(f"{data['name']}: {_or_unrated(rating)} on the list of {data['month']}{place}")
    ]
    blocks += _standing(club, who, month)
    if ahead > month:
        blocks.append(
            f"On the games so far, {month_text(ahead)} is heading for {_or_unrated(heading_for)}."
        )
    wins, draws, losses = (int((halves == n).sum()) for n in (2, 1, 0))
    blocks.append(
        f"{counted(len(index), 'game')} in all: {wins:,} won, {draws:,} drawn, {losses:,} lost."
    )
    if lines := chart(by_month):
        blocks += ["", *lines]
    if recent:
        blocks += ["", records.games_table(recent)]
    return Report(data, blocks, Rows(months, ("month", "rating")))


def _standing(club: Club, who: int, month: int) -> list[str]:
    history = club.history(month)
    standing, said = history.standing(month), []
    if or_none(history.list_of(month)[who]) is None and standing.progress[who] < standing.needed:
        said.append(
            f"{standing.progress[who]} of the {standing.needed} ratable games needed are played."
        )
    elif standing.provisional[who]:
        said.append("The rating is provisional.")
    if who in club.players.retired:
        said.append(f"Retired from the lists since {month_text(club.players.retired[who])}.")
    if (found := remarks.differing(club, month)) and who in found.players:
        was = or_none(found.published[found.players == who][0])
        said.append(f"Before corrections, it was published as {_or_unrated(was)}.")
    return said


@reads
def stakes(
    call: Call,
    player1: Annotated[str, argument("P1", "A player.")],
    player2: Annotated[str, argument("P2", "Their opponent.")],
    tournament: Tournament = None,
    round: Annotated[
        str | None,
        option("--round", metavar="ROUND", help="It may carry a tournament into this month."),
    ] = None,
) -> Report:
    """Show what a win, a draw or a loss today would do to each player.

    Example:
      ratings stakes "Maud Fenwick" "Ada Okafor"
    """
    club = call.club()
    one, other = club.player(player1), club.player(player2)
    check_two_people(club, player1, player2)
    game = Occasion(None, tournament, round).applied_to(Game(dates.today(), one, other, 0), club)
    outcomes = dict(reversed(list(zip(RESULT_WORDS, what_if.stakes(club, game), strict=True))))
    names = club.names[one], club.names[other]
    rows = [
        {
            "result": result,
            "change1": a.change,
            "change2": b.change,
            "rating1": a.after,
            "rating2": b.after,
        }
        for result, (a, b) in outcomes.items()
    ]

    def cell(side: int, row: dict[str, Any]) -> str:
        change, rating = row[f"change{side}"], row[f"rating{side}"]
        return _or_unrated(rating) + ("" if change is None else f" ({signed(change)})")

    ifs = {"win": f"{names[0]} wins", "draw": "a draw", "loss": f"{names[1]} wins"}
    columns = [Column("result", "If", ifs.__getitem__, words=True)]
    columns += [
        Column("", name, partial(cell, side), words=True) for side, name in enumerate(names, 1)
    ]
    now = " and ".join(
        f"{n} {_or_unrated(e.before)}" for n, e in zip(names, outcomes["win"], strict=True)
    )
    blocks: list[Block] = [
        f"Without this game, this month's list has {now}.",
        "",
        Table(rows, columns),
    ]
    blocks += [
        f"It wouldn't count for {name}, since the opponent is unrated."
        for name, effect in zip(names, outcomes["win"], strict=True)
        if not effect.counts
    ]
    changes = {
        result: [effect.change for effect in effects] for result, effects in outcomes.items()
    }
    return Report({"players": list(names), **changes}, blocks, Rows(rows))
