"""How likely it is that rows match games by chance, as rematches do."""

import math

import numpy as np

from ledger.intake.reconcile.facts import PAIR, Facts, Fields, alike, keys

CHANCE = 0.01  # Rematches may look like moved dates no more often than this.
SCORELINES = 20_000  # Two Scrabble games of one pair have the same scores about once in so many.
SAMPLE = 200  # rows, from which to guess by how many days the dates were moved


def scores_tell(count: int, left: Facts, lost: Facts, trials: int) -> bool:
    """Whether so many games with the same players and scores are more than chance."""
    ours, theirs = keys(PAIR, left, lost)
    theirs = np.sort(theirs)
    rematches = np.searchsorted(theirs, ours, "right") - np.searchsorted(theirs, ours, "left")
    log_chance = count * math.log(rematches.sum() / SCORELINES) - math.lgamma(count + 1)
    return log_chance < math.log(CHANCE / trials)


def kinds_of_game(left: Facts, lost: Facts) -> int:
    """That are about as likely as each other."""
    players = len(np.union1d(left.players, lost.players))
    return max(2 * players * (players - 1), 1)


def is_unlikely(count: int, rows: int, games: int, kinds: float, trials: int) -> bool:
    """That so many of these rows should match these games by chance, in any of the trials."""
    ways = _log_ways(rows, count) + _log_ways(games, count) - math.lgamma(count + 1)
    return ways - count * math.log(kinds) < math.log(CHANCE / trials)


def _log_ways(among: int, count: int) -> float:
    """Of picking so many, in order."""
    return math.lgamma(among + 1) - math.lgamma(among - count + 1)


def likeliest_move(left: Facts, lost: Facts, fields: Fields) -> int:
    """In days: the commonest gap between a row and the games that it is like, or 0."""
    left, lost = alike(left.take(np.arange(0, len(left), len(left) // SAMPLE + 1)), lost, fields)
    if not len(left):
        return 0
    row_keys, game_keys = keys(fields, left, lost)
    order = np.argsort(game_keys, kind="stable")
    starts, ends = (np.searchsorted(game_keys[order], row_keys, side) for side in ("left", "right"))
    days = lost["day"][order]
    spans = zip(left["day"].tolist(), starts.tolist(), ends.tolist(), strict=True)
    gaps = np.concatenate([day - days[start:end] for day, start, end in spans])
    gaps, votes = np.unique(gaps, return_counts=True)
    return int(gaps[np.lexsort((np.abs(gaps), -votes))[0]])


def is_unlikely_in_order(count: int, size: int, kinds: int, trials: int) -> bool:
    """That so many of these rows should each match the game in the same place."""
    ways = _log_ways(size, count) - math.lgamma(count + 1)
    return ways - count * math.log(kinds) < math.log(CHANCE / trials)
