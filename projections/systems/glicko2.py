"""Mark Glickman's Glicko-2, with a rating period of one month.

On its inner scale a rating is mu, a deviation phi and a volatility sigma.
"""

import numpy as np
from attrs import frozen

from projections.replay.history import Derivation, Figure, History, Standing, System, whole
from projections.replay.play import Play
from projections.state.rules import Parameter, Rules
from projections.systems.running_sum import account, games_in_sum, total
from projections.values.arrays import Floats
from projections.values.calendar import Month, months_of
from projections.values.games import PlayerId
from projections.values.phrases import figure

SCALE = 173.7178
PROVISIONAL_OVER = 110
TOLERANCE, MOST_STEPS = 1e-6, 60
# The algorithm diverges under a long run of huge upsets. No real history comes near these bounds.
MOST_LEAD, MOST_SIGMA, MOST_RATING = 25.0, 10.0, 1e6

COLUMNS = (
    Figure("rating", "Own", 1),
    Figure("opponent_rating", "Opp.", 1),
    Figure("opponent_deviation", "Opp.\ndev.", 1),
    Figure("g", "g", 3),
    Figure("expected", "E", 3),
    Figure("new_deviation", "New\ndev.", 1),
)


@frozen
class Glicko2Rules(Rules):
    start: int = Parameter(1500, "everyone's first rating").field()
    deviation: float = Parameter(
        350.0, "a newcomer's uncertainty, and the most idling brings", 1, 1000
    ).field()
    volatility: float = Parameter(0.06, "how erratic a newcomer is taken to be", 0.001, 1).field()
    tau: float = Parameter(0.5, "how fast volatility may change", 0.05, 2).field()

    @property
    def newcomers_rating(self) -> int:
        return self.start

    def in_words(self) -> list[str]:
        return [
            f"Everyone starts on {self.start}, and each month a rating moves by how far the "
            "results beat the expected ones: much while it is uncertain, and little once it is "
            "settled.",
            f"The uncertainty is the deviation. It starts at {self.deviation:g}, shrinks with "
            f"play, and grows back in idle months. Over {PROVISIONAL_OVER}, a rating is marked "
            "provisional.",
            f"Volatility, which starts at {self.volatility:g}, rises for a player with surprising "
            f"results and makes the deviation grow faster. Tau, {self.tau:g}, limits how fast.",
            "This is Mark Glickman's Glicko-2, with one rating period a month.",
        ]


class Glicko2(History[Glicko2Rules]):
    passed_on = ("rating", "deviation")

    def __init__(self, play: Play[Glicko2Rules], traced: bool) -> None:
        super().__init__(play, traced)
        # NaN until a player enters.
        self._rating, self._phi, self._sigma = np.full((3, play.player_count), np.nan)
        self._provisional = np.empty(play.shape, bool)
        self.closing = np.empty((3, *self.opening.shape))  # rating, deviation and volatility
        entry_months = set(play.entered.tolist())
        for row, month, rules, games in play.months():
            if month in entry_months:
                new = play.entered == month
                self._rating[new], self._sigma[new] = rules.start, rules.volatility
                self._phi[new] = rules.deviation / SCALE
            if given := play.given_by_month.at_start_of(month):
                self._rating[given.player] = given.rating
                stated = ~np.isnan(given.deviation)
                self._phi[given.player[stated]] = given.deviation[stated] / SCALE
            if traced:
                self.opening[row] = self._rating
            grown = np.sqrt(self._phi * self._phi + self._sigma * self._sigma)
            phi = np.minimum(grown, rules.deviation / SCALE)  # for those who are idle
            if games.stop > games.start:
                self._rate(rules, games, phi)
            self._phi = phi
            self._provisional[row] = phi > PROVISIONAL_OVER / SCALE
            self._publish(row, whole(self._rating))
            if traced:
                self.closing[:, row] = self._rating, phi * SCALE, self._sigma

    def _rate(self, rules: Glicko2Rules, games: slice, new_phi: Floats) -> None:
        """Steps 3 to 7 for everyone who played. Arrays are by [side, game], then by player."""
        players = self.play.players[:, games]
        rating, phi = self._rating[players], self._phi[players]
        g = 1 / np.sqrt(1 + 3 / np.pi**2 * phi[::-1] ** 2)
        lead = g * (rating - rating[::-1]) / SCALE
        expected = 1 / (1 + np.exp(-np.minimum(np.maximum(lead, -MOST_LEAD), MOST_LEAD)))
        surprise = g * (self.play.side_halves[:, games] * 0.5 - expected)

        sides = players.ravel()
        information = np.bincount(sides, (g * g * expected * (1 - expected)).ravel())
        (active,) = information.nonzero()
        v = 1 / information[active]
        total_surprise = np.bincount(sides, surprise.ravel())[active]
        phi2 = self._phi[active] ** 2
        sigma = new_volatility(self._sigma[active], phi2 + v, v * total_surprise, rules.tau)
        new_phi2 = 1 / (1 / (phi2 + sigma * sigma) + 1 / v)
        moved = self._rating[active] + SCALE * new_phi2 * total_surprise

        self._rating[active] = np.minimum(np.maximum(moved, -MOST_RATING), MOST_RATING)
        self._sigma[active], new_phi[active] = sigma, np.sqrt(new_phi2)
        if self.traced:
            self._note(games, rating=rating, deviation=phi * SCALE, g=g, expected=expected)
            effect = SCALE * new_phi[players] ** 2 * surprise
            self._note(games, new_deviation=new_phi[players] * SCALE, effect=effect)

    def standing(self, month: Month) -> Standing:
        standing, row = super().standing(month), month - self.play.first
        return standing._replace(provisional=self._provisional[row]) if row >= 0 else standing

    def derive(self, player: PlayerId, month: Month) -> Derivation:
        side, position, left_out = games_in_sum(self, player, month)
        figures = self.figures(side, position, "g", "expected", "new_deviation", "effect")
        figures["opponent_deviation"] = self.traced_figure("deviation")[1 - side, position]
        change = figures["change"] = figures.pop("effect")
        months = months_of(self.play.date[position])
        working, parts, places = account(
            self, self.closing[0, :, player], player, month, months, change
        )
        _, deviation, volatility = self.closing[:, month - self.play.first, player].tolist()
        if np.isnan(deviation):
            deviation = volatility = None
        else:
            working.append(f"Deviation {figure(deviation)}, volatility {figure(volatility, 6)}.")
        legend = (
            "g discounts an opponent whose rating is uncertain, E is the expected score, and New "
            "dev. is one's own deviation after that month. Change = New dev.² ÷ "
            f"{SCALE} × g × (score - E), where a win scores 1, a draw 0.5 and a loss 0."
        )
        totals = {"deviation": deviation, "volatility": volatility}
        working = [legend, *working] if len(side) else working
        columns = (*COLUMNS, Figure("change", "Change", places, "+"))
        return Derivation(
            side, position, columns, figures, totals, working, parts, left_out, total(change)
        )


def new_volatility(sigma: Floats, spread: Floats, delta: Floats, tau: float) -> Floats:
    """Step 5, the Illinois algorithm, for all players at once. `spread` is phi² + v."""
    start, excess = 2 * np.log(sigma), delta * delta - spread

    def f(x: Floats) -> Floats:
        ex = np.exp(x)
        y: Floats = ex * (excess - ex) / (2 * (spread + ex) ** 2) - (x - start) / (tau * tau)
        return y

    # The first term of f is above -1/2, so with tau at most 2 one step down brackets the root.
    a, b = start, np.log(excess, out=start - tau, where=excess > 0)
    fa, fb = f(a), f(b)
    for _ in range(MOST_STEPS):
        # A solved player stays put, so that no one's figures depend on who else played.
        unsolved = np.abs(b - a) > TOLERANCE
        if not unsolved.any():
            break
        c = b - np.divide(fb * (b - a), fb - fa, out=np.zeros(len(b)), where=unsolved)
        fc = f(c)
        crossed = fc * fb <= 0
        a, fa = np.where(crossed, b, a), np.where(crossed, fb, fa / 2)
        b, fb = c, fc
    solved: Floats = np.minimum(np.exp(b / 2), MOST_SIGMA)
    return solved


SYSTEM = System("glicko2", Glicko2Rules, Glicko2, whole_numbers=False, has_deviation=True)
