"""What one import really is, and what it should do to the ledger."""

from tests.ledger.intake.simulation.world import Facts


class Truth:
    """Made before the import, from the real games alone."""

    def __init__(self, world, sheet, file):
        self.world, self.sheet, self.file, self.rows = world, sheet, file, file.rows
        self.last = sheet.sent[-1] if sheet.sent else None
        self.new = [game for game in self.rows if not game.held]
        self.unaccounted = [game for game in world.recorded if game not in self.rows]
        self.then = {game: self._then(game) for game in self.rows if game.held}
        self.edits = {game: facts for game in self.then if (facts := self._edits(game))}
        before = self.last.rows if self.last else {}
        missing = [game for game in before if game not in self.rows]
        self.then |= {game: before[game] for game in missing}
        self.struck_oldest = [g for g in missing if g.is_struck and self.is_older_than_rest(g)]
        self.gone = [g for g in missing if g.is_struck and g not in self.struck_oldest]
        self.trimmed = [game for game in missing if game not in self.gone]
        # A file in which every row has its mirror is read without that question.
        answered = [each.echoed for each in sheet.sent if each.echoed != each.rows.keys()]
        self.echoes = file.echoed.difference(*answered)
        self.respelt = {}  # by former spelling

    def _then(self, game):
        """As its sheet last had it. If the sheet is new to it, as the ledger was told."""
        if game in self.sheet.read:
            return self.sheet.read[game]
        row = self.rows[game]
        told = [facts._replace(time=facts.time or row.time) for facts in game.told]
        return next((t for t in told if self.world.named(t) == self.world.named(row)), told[0])

    def _edits(self, game):
        return self.world.named(self.then[game]).differences(self.world.named(self.rows[game]))

    def is_older_than_rest(self, game):
        """As the sheet last had them, if it has kept any."""
        kept = [row for each, row in self.last.rows.items() if each in self.rows]
        return all(self.then[game].day < row.day for row in kept or self.rows.values())

    @property
    def needs_sync(self):
        return bool(self.edits or self.gone or self.echoes or self._disputes_a_typed_game())

    def _disputes_a_typed_game(self):
        """It was corrected before any sheet held it, so its row is only like it."""
        listed = {game for sheet in self.world.sheets for game in sheet.read}
        return any(
            game.held.differences(game.told[0]) - {"exclude"}
            for game in self.rows
            if game.is_typed and game not in listed
        )

    @property
    def voids_most(self):
        return bool(self.gone) and 2 * len(self.gone) >= len(self.last.rows) - len(self.trimmed)

    def apply(self):
        """Brings the world's idea of the ledger up to date."""
        world = self.world
        for spelling, name in self.respelt.items():
            world.rename(spelling, name)
        for game in self.edits:
            row, edits = self.rows[game], self._edits(game)
            facts = (getattr(row if name in edits else game.held, name) for name in Facts._fields)
            game.told.append(row)
            world.record(game, Facts(*facts))
        for game in self.new:
            world.record(game, self.rows[game])
        for game in self.gone:
            game.is_void = True
        self.sheet.read |= self.rows
        self.sheet.sent.append(self.file)
