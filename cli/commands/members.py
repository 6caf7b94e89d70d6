"""Answering a member: their rating, how it came about, and what a game would do."""

from functools import partial
from typing import Annotated, Any

from cli import records, remarks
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
from cli.terminal.chart import chart
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import DATE, Column, Heading, Table, signed, words
from ledger.decisions.games import Occasion, check_two_people
from ledger.parsing import dates
from projections.queries import explanation, lists, profile, published
from projections.queries import stakes as what_if
from projections.queries.explanation import Explanation
from projections.replay.history import or_none, whole
from projections.state.club import Club
from projections.state.games import Game
from projections.values.calendar import month_text
from projections.values.phrases import RESULT_WORDS, counted, fixed, listed, or_unrated

RECENT_GAMES = 8
MOST_LEFT_OUT = 12


@reads
def explain(
    call: Call,
    player: Player,
    month: Month = None,
    as_published: Published = False,
    known_at: KnownAt = None,
    everything: Annotated[bool, option("--all", help="Name every game that was left out.")] = False,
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
    found = explanation.explain(source, source.player(player), which)
    name = source.names[found.player]
    notes = _against_published(club, found.player, which)
    other_view = (
        "Leave out --published for that." if as_published else "--published derives the first."
    )
    notes = [f"{note} {other_view}" for note in notes]

    left_out = [(id, why) for why, ids in found.left_out.items() for id in ids]
    games = [_game_data(game, club.system.whole_numbers) for game in found.games]
    data = {
        "name": name,
        "month": month_text(which),
        "rating": found.rating,
        "previous_rating": found.previous,
        **found.totals,
        "change_parts": [{"part": part, "points": points} for part, points in found.parts.items()],
        "working": found.working,
        "games": games,
        "left_out": [{"id": id, "why": why} for id, why in sorted(left_out)],
    }
    state = "as published" if as_published else "" if club.is_closed(which) else "a preview"
    title = f"{name}: {or_unrated(found.rating)} on the list of {month_text(which)}"
    blocks = [Heading(title + (state and f" ({state})")), *_derivation(found, everything), *notes]
    keys = list(games[0]) if games else ["id", "date", "opponent", "result"]
    return Report(data, blocks, Rows(games, keys), notes if call.format != "table" else ())


def _against_published(club: Club, player: int, month: int) -> list[str]:
    if (person := int(club.players.person[player])) != player:
        return [f"This player has since been merged into {club.names[person]}."]
    found = remarks.differing(club, month)
    if not found or player not in found.players:
        return []
    was, now = (or_none(ratings[found.players == player][0]) for ratings in found[2:])
    return [f"Published as {or_unrated(was)}; now {or_unrated(now)}, as corrected."]


def _game_data(game: dict[str, Any], whole_numbers: bool) -> dict[str, Any]:
    """A rating in JSON is a whole number. One that a system keeps unrounded gets a second key."""
    data = {("result" if key == "halves" else key): value for key, value in game.items()}
    data["result"] = records.POINTS[game["halves"]]
    for key in () if whole_numbers else ("rating", "opponent_rating"):
        data |= {key: int(whole(game[key])), f"exact_{key}": game[key]}
    return data


def _derivation(found: Explanation, everything: bool) -> list[Block]:
    figures = [
        Column(key, heading, partial(fixed, places=places, sign=sign))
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
        longest = max(map(len, found.left_out.values()))
        most = longest if everything else MOST_LEFT_OUT
        blocks += ["", "Left out (--all names every one):" if longest > most else "Left out:"]
        blocks += [
            f"  {why}: {counted(len(ids), 'game')} ({listed(ids, most)})"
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
    ahead = max([month, club.last_month, *club.given.month[club.given.player == who].tolist()])
    history = club.history(ahead)
    ranked = lists.of_month(club, month).rows
    rank = next((row.rank for row in ranked if row.player == who), None)
    rating, heading_for = (or_none(history.list_of(m)[who]) for m in (month, ahead))
    by_month = profile.ratings_by_month(club, who, month)
    index = profile.games_of(club, who)[0]
    recent = records.games(club, index[-RECENT_GAMES:])
    months = [{"month": month_text(m), "rating": value} for m, value in by_month.items()]
    data: dict[str, Any] = {
        "name": club.names[who],
        "month": month_text(month),
        "rating": rating,
        "rank": rank,
    }
    data |= {"heading_for": heading_for, "months": months, "recent_games": recent}

    place = f", ranked {rank} of {len(ranked)}" if rank else ""
    blocks: list[Block] = [
        Heading(f"{data['name']}: {or_unrated(rating)} on the list of {data['month']}{place}")
    ]
    blocks += _standing(club, who, month)
    if ahead > month:
        blocks.append(
            f"As things stand, {month_text(ahead)} is heading for {or_unrated(heading_for)}."
        )
    wins, draws, losses = profile.tally(club, who)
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
    return said + _against_published(club, who, month)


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
    """Show what is at stake for each player in a game today.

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
        return or_unrated(rating) + ("" if change is None else f" ({signed(change)})")

    ifs = {"win": f"{names[0]} wins", "draw": "a draw", "loss": f"{names[1]} wins"}
    columns = [Column("result", "If", ifs.__getitem__, words=True)]
    columns += [
        Column("", name, partial(cell, side), words=True) for side, name in enumerate(names, 1)
    ]
    now = " and ".join(
        f"{n} {or_unrated(e.before)}" for n, e in zip(names, outcomes["win"], strict=True)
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
