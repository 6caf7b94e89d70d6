"""Turning names into player ids, and the decisions about players."""

from collections.abc import Sequence

from events import kinds
from events.kinds import Event
from ledger.parsing import dates, texts
from projections.state.club import Club
from projections.values.calendar import month_of, month_text
from projections.values.names import name_key
from projections.values.phrases import listed, quoted
from projections.values.refusal import Refusal


class Registrar:
    """Gives each name its id, and gathers the events that register the new ones."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._new: dict[str, int] = {}
        self._names: list[str] = []
        self._respelt: dict[int, str] = {}

    def id_of(self, name: str) -> int:
        """`name` has been through `texts.player_name`."""
        players = self._club.players
        known = players.id_of(name)
        if known is None:
            key = name_key(name)
            if key not in self._new:
                self._new[key] = len(players.names) + len(self._names)
                self._names.append(name)
            return self._new[key]
        if not self._club.present[players.person[known]]:
            # All that is left of an undone entry, whose spelling shouldn't outlive it.
            self._respelt.setdefault(int(players.person[known]), name)
        return known

    def typed(self, text: str, may_be_lookalike: bool = False) -> int:
        """For a name that someone typed, which is more likely a slip than a look-alike."""
        name = texts.player_name(text)
        if not may_be_lookalike and (similar := similar_to(self._club, name)):
            raise Refusal(
                f"No player is called {quoted(name)}. Did you mean {listed(similar, last='or')}? "
                "If this is someone else, add --new."
            )
        return self.id_of(name)

    def events(self) -> list[Event]:
        players = self._club.players
        new = [kinds.PlayersRegistered(len(players), tuple(self._names))] if self._names else []
        respelt = (item for item in self._respelt.items() if item[1] != players.names[item[0]])
        return [*new, *(kinds.PlayerRenamed(*item) for item in respelt)]


def similar_to(club: Club, name: str) -> list[str]:
    """The players whose names an unknown one looks like."""
    if club.knows(name):
        return []
    from projections.values.lookalikes import lookalikes

    known = club.present_names
    return [known[index] for index, _ in lookalikes([*known, name], len(known))]


def check_some_new(club: Club, names: Sequence[str]) -> None:
    """For --new, which would otherwise put a namesake's games on a member's record."""
    if names and all(map(club.knows, names)):
        spare = (f"{names[0]} ({number})" for number in range(2, len(club.players) + 3))
        free = next(name for name in spare if not club.knows(name))
        raise Refusal(
            f"{listed(names)} {'are' if len(names) > 1 else 'is'} known already, so leave out "
            f'--new. A namesake needs a name of their own, such as "{free}".'
        )


def rename(club: Club, old: str, new: str) -> list[Event]:
    player, name = club.player(old), texts.player_name(new)
    if name == club.names[player]:
        return []
    renamed = kinds.PlayerRenamed(player, name)
    holder = club.players.id_of(name)
    if holder is None or club.players.person[holder] == player:
        return [renamed]
    if club.knows(name):
        raise Refusal(
            f"{quoted(name)} is another player's name. If the two are one person, use "
            "`ratings merge`."
        )
    return [kinds.PlayersMerged(int(club.players.person[holder]), player), renamed]


def merge(club: Club, duplicate: str, into: str) -> list[Event]:
    one, other = club.player(duplicate), club.player(into)
    return [] if one == other else [kinds.PlayersMerged(one, other)]


def split(club: Club, name: str, namesake: str, game_ids: Sequence[int]) -> list[Event]:
    player, registrar = club.player(name), Registrar(club)
    if club.knows(namesake) and club.player(namesake) == player:
        raise Refusal(
            f'The namesake needs a name of their own, such as "{club.names[player]} (2)".'
        )
    other = registrar.typed(namesake, may_be_lookalike=True)
    corrections = []
    for game_id in dict.fromkeys(game_ids):
        index = club.game(game_id)
        first, second = club.pairs[:, index] == player
        if not (first or second):
            raise Refusal(
                f"{club.names[player]} didn't play game {game_id}: "
                f"{club.games[index].describe(club.names)}. Check the id with `ratings games`."
            )
        game = club.games[index]
        game = game._replace(player1=other) if first else game._replace(player2=other)
        corrections.append(game.as_correction(game_id))
    return [*registrar.events(), *corrections]


def retire(club: Club, name: str, month: int | None) -> list[Event]:
    """By default from the current list on."""
    player = club.player(name)
    since = club.players.retired.get(player)
    if since is not None and month in (None, since):
        return []
    month = month or club.current_month or month_of(dates.today())
    return [kinds.PlayerRetired(player, month_text(month))]


def rejoin(club: Club, name: str) -> list[Event]:
    player = club.player(name)
    return [kinds.PlayerRejoined(player)] if player in club.players.retired else []
