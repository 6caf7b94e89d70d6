"""The weighted rolling system: a weighted average of the points from two years of games."""

import numpy as np

from projections.replay.history import UNRATED, Derivation, History, StandIn, Standing, System
from projections.replay.play import Play
from projections.systems.rolling import worked_table
from projections.systems.rolling.rules import RollingRules
from projections.systems.rolling.stand_ins import StandIns
from projections.systems.rolling.window import Window
from projections.values.arrays import Ints, Mask
from projections.values.calendar import Month, month_spans
from projections.values.games import PlayerId
from projections.values.phrases import counted, listed

FOUNDING_MONTHS = 3
NEVER = -(10**6)


class Rolling(History[RollingRules]):
    effects_add_up = False

    def __init__(self, play: Play[RollingRules], traced: bool) -> None:
        super().__init__(play, traced)
        self.window = Window(play)
        self._stand_ins = StandIns(play.player_count)
        self.calculated = np.empty(play.shape, bool)  # as against carried, or unrated
        self._held: Ints = np.full(play.player_count, UNRATED)
        self._given_in = np.full(play.player_count, NEVER)  # until a calculated rating replaces it
        # From an old list, with neither a game nor a stand-in behind it.
        self._moved_in = np.zeros(play.player_count, bool)
        outcomes = play.side_halves - 1  # +1 for a win, -1 for a loss
        months_played = 0
        for row, month, rules, games in play.months():
            if given := play.given_by_month.at_start_of(month):
                no_games = (self.window.played[given.player] == 0) & (given.games == 0)
                self._stand_ins.give(month, given)
                self._give(month, given.player, given.rating.astype(int), given.as_of & no_games)
            if games.stop > games.start:
                months_played += 1
                self._found(month, rules, play.players[:, games], months_played)
                self.window.add(*self._score(rules, games, outcomes[:, games]))
            if traced:
                self.opening[row] = _or_nan(self._held)
            self._draw_up(row, month, rules)

    def _give(
        self, month: Month, players: Ints, ratings: Ints | int, moved_in: Mask | bool
    ) -> None:
        self._held[players] = ratings
        self._given_in[players] = month
        self._moved_in[players] = moved_in

    def _found(self, month: Month, rules: RollingRules, players: Ints, months_played: int) -> None:
        """Games need rated opponents, so a new club's first players are given a rating."""
        nobody_rated = self._held.max() == UNRATED
        if rules.founding_rating and (nobody_rated or months_played <= FOUNDING_MONTHS):
            playing = np.flatnonzero(np.bincount(players.ravel()))
            unrated = playing[self._held[playing] == UNRATED]
            if 2 * len(unrated) > len(playing):
                self._give(month, unrated, rules.founding_rating, moved_in=False)
                self.founded[month] = unrated

    def _score(self, rules: RollingRules, games: slice, outcome: Ints) -> tuple[Ints, Ints, Mask]:
        """The player, the basic points and whether they count, by [side, game]."""
        players = self.play.players[:, games]
        own = self._held[players]
        rated = own != UNRATED
        opponent, ratable = own[::-1], rated[::-1]
        if rules.newcomer_rating:
            opponent = np.where(ratable, opponent, rules.newcomer_rating)
            ratable = np.ones_like(ratable)
        within_gap = np.minimum(np.maximum(opponent, own - rules.max_gap), own + rules.max_gap)
        adjusted = np.where(rated, within_gap, opponent)
        basic = adjusted + np.int64(rules.result_points) * outcome

        self.counts[games] = ratable[0] | ratable[1]
        if self.traced:
            effect = np.where(ratable, basic, np.nan)
            self._note(games, rating=_or_nan(own), adjusted_rating=adjusted, effect=effect)
        return players, basic, ratable

    def _draw_up(self, row: int, month: Month, rules: RollingRules) -> None:
        """The month's list, which is also what each player holds in the next."""
        stand_ins = self._stand_ins.on_list(month, self.window.played, rules)
        in_window, average = self.window.end_month(rules, stand_ins)
        qualified = self.window.played >= rules.qualifying_games
        rated = self._held != UNRATED
        carried = rated & (self._given_in > month - rules.window_months)
        settling_in = carried & self._moved_in
        calculated = (in_window > 0) & (qualified | (rated & ~settling_in))

        self._held[~carried] = UNRATED
        if stand_ins:
            calculated |= (in_window > 0) & (stand_ins.games > 0)
            self._held = np.where(stand_ins.games > 0, stand_ins.rating, self._held)
        self._held = np.where(calculated, np.maximum(average, rules.floor), self._held)
        self._given_in[calculated & carried] = NEVER
        self.calculated[row] = calculated
        self._publish(row, self._held)

    def standing(self, month: Month) -> Standing:
        rules = self.play.rulebook.of(month)
        played = self.window.played_through(month)
        in_window = played - self.window.played_through(month - rules.window_months)
        provisional = (self.list_of(month) != UNRATED) & (played < rules.qualifying_games)
        return Standing(in_window, provisional, played, rules.qualifying_games)

    def calculated_on(self, month: Month) -> Mask:
        calculated: Mask = self.calculated[month - self.play.first]
        return calculated

    def stand_ins(self, player: PlayerId, month: Month) -> StandIn:
        found = self._stand_ins.by_month.get(month)
        return StandIn(*(int(each[player]) for each in found)) if found else StandIn()

    def remarks(self, first: Month, last: Month) -> list[str]:
        months = [month for month in self.founded if first <= month <= last]
        if not months:
            return []
        founders = np.unique(np.concatenate([self.founded[month] for month in months]))
        who = counted(len(founders), "player was", "players were")
        rating = self.play.rulebook.of(months[0]).founding_rating
        return [
            f"Too few were rated for games to count, so {who} "
            f"given the founding rating, {rating}, in {listed(month_spans(months), 4)}."
        ]

    def derive(self, player: PlayerId, month: Month) -> Derivation:
        return worked_table.derive(self, player, month)


def _or_nan(ratings: Ints) -> np.ndarray:
    return np.where(ratings == UNRATED, np.nan, ratings)


SYSTEM = System("rolling", RollingRules, Rolling, lowest_rating=0, needs_rated_opponents=True)
