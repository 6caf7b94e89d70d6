"""Invented results of any size, as files and as ledgers."""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from ledger import store
from ledger.usecases.change import Author
from ledger.usecases.stamps import stamp
from projections.ratings import Ratings
from projections.state.club import Club
from projections.state.games import Games

FIRST_DAY = np.datetime64("2006-01-01")
DAYS = 7305  # 240 months
_SYLLABLES = [c + v for c in "bcdfghjklmnprstvwz" for v in ("a", "e", "i", "o", "u", "an", "er")]


def names(count: int, chance: np.random.Generator) -> list[str]:
    """As in life, many share a first name and some a surname."""

    def words(number: int, syllables: int) -> list[str]:
        return ["".join(row).title() for row in chance.choice(_SYLLABLES, (number, syllables))]

    firsts, lasts = words(400, 2), words(count, 3)
    picks = zip(chance.choice(firsts, 2 * count), chance.choice(lasts, 2 * count), strict=True)
    return list(dict.fromkeys(f"{first} {last}" for first, last in picks))[:count]


def results(count: int, players: int, tournaments: int = 0, shuffled: int = 0) -> pl.DataFrame:
    """Games over twenty years, between players of differing strength."""
    chance = np.random.default_rng(count + players)
    people, strength = pl.Series(names(players, chance)), chance.normal(0, 1, players)
    one = chance.integers(0, players, count)
    other = (one + chance.integers(1, players, count)) % players
    luck = strength[one] - strength[other] + chance.logistic(0, 1, count)
    day = np.sort(chance.integers(0, DAYS, count))
    frame = pl.DataFrame(
        {
            "date": FIRST_DAY + day,
            "player1": people.gather(one),
            "player2": people.gather(other),
            "result": pl.Series(["0-1", "1/2-1/2", "1-0"]).gather(np.digitize(luck, [-0.2, 0.2])),
        }
    )
    if tournaments:
        number = day * tournaments // DAYS + chance.integers(0, 3, count)
        frame = frame.with_columns(
            tournament="Open " + pl.Series(number).cast(pl.String),
            round=pl.Series(chance.integers(1, 10, count)),
        )
    return frame.sample(fraction=1, shuffle=True, seed=1) if shuffled else frame


def write_pgn(frame: pl.DataFrame, path: Path) -> None:
    moves = " ".join(f"{move}. Nf3 Nf6" for move in range(1, 41))
    with path.open("w") as file:
        for day, white, black, result in frame.iter_rows():
            tags = {"Event": "Club night", "Site": "?", "Date": f"{day:%Y.%m.%d}", "Round": "?"}
            tags |= {"White": white, "Black": black, "Result": result}
            file.writelines(f'[{tag} "{value}"]\n' for tag, value in tags.items())
            file.write(f"\n{moves} {result}\n\n")


def write_xlsx(frame: pl.DataFrame, path: Path) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (frame.columns, *frame.iter_rows()):
        sheet.append(row)
    book.save(path)


def write_game_by_game(batched: Path, path: Path) -> None:
    """The same club with an entry for each game and for each close, as if by `add` and `close`."""
    with store.opened(str(batched)) as log:
        club = Club(log.read())
    entries = [("init", club.entries[0].events), ("add", club.entries[1].events[:1])]
    play = Ratings(club).history(club.closed).play
    for month in play.first.through(play.last):
        for index in play.index[play.between(month, month)].tolist():
            entries.append(("add", Games.of([club.games[index]]).as_recorded(index + 1)))
        entries.append(("close", [club.closes[month].event]))
    author = Author("officer")
    store.create(str(path), [(events, stamp(action, author)) for action, events in entries])


def main(path: Path, *arguments: str) -> None:
    """PATH.db LEDGER, or PATH.csv|xlsx|pgn GAMES PLAYERS [TOURNAMENTS [SHUFFLED]]."""
    if path.suffix == ".db":
        write_game_by_game(Path(arguments[0]), path)
    else:
        writers = {".csv": pl.DataFrame.write_csv, ".xlsx": write_xlsx, ".pgn": write_pgn}
        writers[path.suffix](results(*map(int, arguments)), path)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
