"""Seeing, changing and comparing the rules."""

from typing import Annotated

import typer

from cli import appended
from cli.options import Call, appends, month_or_none, option, reads
from cli.terminal.output import Block, Report, Rows
from cli.terminal.tables import Column, Heading, Table, words
from ledger.decisions.rules import change_rules
from ledger.parsing import dates
from projections.queries import comparison
from projections.queries.comparison import Candidate, Comparison
from projections.state.club import Club
from projections.systems import NAMES
from projections.values.calendar import month_of, month_text
from projections.values.phrases import counted, listed


@appends
def rules(
    call: Call,
    settings: Annotated[
        list[str] | None, option("--set", metavar="KEY=VALUE", help="A parameter to change.")
    ] = None,
    from_: Annotated[
        str | None,
        option("--from", metavar="YYYY-MM", help="From when; by default the first open month."),
    ] = None,
) -> Report:
    """Show the rules, or change them from a month on.

    Example:
      ratings rules --set qualifying_games=20
    """
    month = month_or_none(from_)
    if settings:
        outcome = call.append(lambda club: change_rules(club, settings, month))
        return appended.report(call, outcome, with_preview=True)
    if month is not None:
        raise typer.BadParameter("--from needs a change: add --set KEY=VALUE.")
    return _shown(call.club())


def _shown(club: Club) -> Report:
    now = club.rulebook.of(max(month_of(dates.today()), club.first_open_month or 0))
    rows = [
        {"key": p.key, "value": vars(now)[p.key], "default": p.default, "meaning": p.meaning}
        for p in club.system.parameters
    ]
    changes = [
        {"from": month_text(month), "rules": changed} for month, changed in club.rulebook.changes()
    ]

    def value(setting: object) -> str:
        return setting if isinstance(setting, str) else f"{setting:g}"

    columns = [words("key", "Key"), Column("value", "Value", value), words("meaning", "Meaning")]
    blocks: list[Block] = [Heading(f"{club.opened.club}: the {club.system.name} system")]
    blocks += [" ".join(club.system.describe(now)), "", Table(rows, columns)]
    for month, changed in club.rulebook.changes():
        was = vars(club.rulebook.of(month - 1))
        steps = [f"{key} {value(was[key])} -> {value(new)}" for key, new in changed.items()]
        blocks.append(f"From {month_text(month)}: {', '.join(steps)}.")
    return Report(
        {"system": club.system.name, "rules": vars(now), "changes": changes}, blocks, Rows(rows)
    )


@reads
def compare(
    call: Call,
    systems: Annotated[
        list[str] | None,
        option("--system", metavar="S[,KEY=VALUE...]", help="One to try; by default all five."),
    ] = None,
) -> Report:
    """Score how well each system would have predicted your games.

    Each game is predicted from the ratings in force before it. The earlier half fits one scale for
    each system, from rating gap to chance of winning, and the later half is scored.

    Example:
      ratings compare --system elo --system elo,k=16 --system glicko2
    """
    candidates = [Candidate.parse(text) for text in dict.fromkeys(systems or NAMES)]
    found = comparison.compare(call.club(), candidates)
    keys = ("system", "right", "log_loss", "scale", "behind", "margin")
    rows = [dict(zip(keys, score, strict=True)) for score in found.scores]
    columns = [words("system", "System"), Column("right", "Called\nright", "{:.1%}".format)]
    columns += [
        Column("log_loss", "Log\nloss", "{:.4f}".format),
        Column("behind", "Behind\nthe best", "{:.4f}".format),
    ]
    columns += [
        Column("margin", "Chance\n(±)", "{:.4f}".format),
        Column("scale", "Gap for\n10 to 1", "{:.0f}".format),
    ]
    blocks: list[Block] = [
        f"Of {counted(found.games, 'counted game')}, every system could predict "
        f"{found.fitted + found.scored:,}. "
        f"The first {found.fitted:,} set the scales, and the last {found.scored:,} are scored."
    ]
    if rows:
        blocks += [
            "",
            Table(rows, columns),
            "",
            "A lower log loss is better: a coin scores 0.6931.",
        ]
    conclusive = bool(rows) and not found.level_with_best
    data = {
        "games": found.games,
        "fitted": found.fitted,
        "scored": found.scored,
        "conclusive": conclusive,
    }
    return Report({**data, "systems": rows}, [*blocks, *_verdict(found)], Rows(rows, keys))


def _verdict(found: Comparison) -> list[str]:
    if found.scored < comparison.FEWEST_SCORED:
        return ["There are too few games to tell the systems apart."]
    best = found.scores[0].label
    if level := found.level_with_best:
        return [f"{best} did best, but there are too few games to tell it from {listed(level)}."]
    return [f"{best} predicts these games best, by more than chance."] * (len(found.scores) > 1)
