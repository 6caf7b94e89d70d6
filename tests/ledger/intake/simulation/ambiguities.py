"""The steps that nobody could get right from the files, known from the real games alone.

Each rule names the faults that it excuses, and excuses no other.
"""

import operator
from collections import Counter

SILENT, NEEDLESS, WRONG = FAULTS = ("silent error", "needless question", "wrong ledger")


def ambiguities(truth):
    """The names of the rules that apply, each with the faults that it excuses."""
    found = {rule.__name__: excused for rule, excused in RULES.items() if rule(truth)}
    needs_append = any(rule(truth) for rule in _NEED_APPEND)
    if needs_append and (truth.needs_sync or shares_a_day(truth)):
        found["needs_both_answers"] = {WRONG}
    return found


def one_or_two_scoreless_games(truth):
    """The promise's exception: edited games, or the equals of others, alone in a file."""
    rows = truth.rows.values()
    is_known = any(game in truth.sheet.read and game not in truth.edits for game in truth.rows)
    is_tiny = len(rows) <= 2 and not any(row.has_scores for row in rows)
    return is_tiny and not is_known and bool(truth.edits or _equals(truth))


def rematch_reads_as_a_copy(truth):
    """A new game, or the one edited row, equals a game that the file lacks, and their day gives no
    sign that it is another."""
    edited = list(truth.edits) if len(truth.edits) == 1 else []
    return any(not _each_has_more(truth, game, old) for game, old in _equals(truth, edited))


def oldest_row_struck_out(truth):
    """It is a trim, so its game is expected to stay."""
    return bool(truth.struck_oldest)


def struck_at_the_cut(truth):
    """Along with a trim, a row goes from the oldest evening left: a deeper trim."""
    kept = [truth.then[game].day for game in truth.then if game in truth.rows]
    return bool(truth.trimmed) and any(
        truth.then[g].day == min(kept, default=0) for g in truth.gone
    )


def redating_reads_as_a_trim(truth):
    """Scoreless rows leave the old end, or are all that is left, and too few match to tell them
    from rematches."""
    moved = [game for game in truth.edits if game in truth.sheet.read]
    last = truth.last.rows if truth.last else {}
    rest = [truth.rows[g].day for g in truth.rows if g in last and g not in moved]
    only_moved = sum(truth.edits[game] == {"day"} for game in moved)
    is_older = operator.le if truth.trimmed else operator.lt
    return (
        bool(moved)
        and all("day" in truth.edits[game] and not truth.rows[game].has_scores for game in moved)
        and all(is_older(truth.then[game].day, day) for game in moved for day in rest)
        and not any(truth.rows[game].event for game in moved)
        and not _mostly(only_moved, len(moved) + len(truth.new))
    )


def struck_from_a_part(truth):
    """Under another name and without four fifths of the rows, it is one officer's part."""
    if not truth.gone or truth.file.name == truth.last.name:
        return False
    return not _holds_four_fifths(truth, truth.last)


def ruling_on_one_of_two(truth):
    """A changed row is as like another as like its own, and only one's game was ruled on."""
    plain = truth.world.plain
    for game in [*truth.edits, *truth.gone]:
        then, now = plain(truth.then[game]), truth.rows.get(game)
        reach = _distance(then, plain(now)) if now else 1
        for other, row in truth.rows.items():
            is_free = other in truth.edits or other in truth.new or plain(row) == then
            is_rival = is_free and (not now or plain(row) != plain(now))
            is_ruled = game.is_ruled or other.is_ruled
            if is_rival and is_ruled and _distance(then, plain(row)) <= reach:
                return True
    return False


def mark_on_a_void_games_twin(truth):
    """A row is marked for exclusion, and the row of a void game was just the same."""
    plain = truth.world.plain
    void = [plain(truth.then[game]) for game in truth.rows if game.is_void]
    edits = truth.edits.items()
    return any(facts == {"exclude"} and plain(truth.then[game]) in void for game, facts in edits)


def like_a_typed_game(truth):
    """A row is like some other typed game: the same players that day, or with the same result
    within three days."""
    mistyped = [game for game in truth.edits if game not in truth.sheet.read]
    return any(
        old.is_typed
        and (row.one, row.other) == (told.one, told.other)
        and _days(row, told) <= (3 if row.outcome.halves == told.outcome.halves else 0)
        for _, row, old, told in _comparisons(truth, mistyped)
    )


def same_scores_by_chance(truth):
    """As another game of the file that day, or as one that it lacks within seven days."""
    plain = truth.world.plain
    rows = Counter(plain(row) for row in truth.rows.values() if row.has_scores)
    return any(rows[plain(truth.rows[game])] > 1 for game in truth.new) or any(
        row.has_scores and row.outcome in (told.outcome, told.turned.outcome)
        for _, row, _, told in _comparisons(truth)
        if _days(row, told) <= 7
    )


def rematch_on_another_sheet(truth):
    """A new game equals another sheet's, on a day when each has games that the other lacks."""
    return any(_each_has_more(truth, game, old) for game, old in _equals(truth))


def like_an_earlier_import(truth):
    """But for one kind of fact, three or more new games and an earlier import mostly match."""
    plain = truth.world.plain
    new = [plain(truth.rows[game]) for game in truth.new]
    for file in (file for sheet in truth.world.sheets for file in sheet.sent):
        old = [plain(row) for game, row in file.rows.items() if game not in truth.rows]
        if min(len(old), len(new)) >= 3 and _mostly(_most_alike(new, old), len(new), len(old)):
            return True
    return False


def trim_reads_as_gone(truth):
    """A trimmed row isn't older than every other, as when the cut falls within an evening. Or a
    game that was added late is a rematch of it."""
    plain = truth.world.plain
    for game in truth.trimmed:
        then, newest = plain(truth.then[game]), max(row.day for row in truth.last.rows.values())
        late = [plain(truth.rows[new]) for new in truth.new if truth.rows[new].day <= newest]
        is_met_again = any(
            row.day <= then.day or row._replace(day=then.day) == then for row in late
        )
        if is_met_again or not truth.is_older_than_rest(game):
            return True
    return False


def part_reads_as_the_whole(truth):
    """A file of a new name holds four fifths of another sheet, and lacks the rest."""
    if truth.last and truth.last.name == truth.file.name:
        return False
    others = [s.sent[-1] for s in truth.world.sheets if s.sent and s is not truth.sheet]
    return any(_holds_four_fifths(truth, f) and f.rows.keys() - truth.rows.keys() for f in others)


def shares_a_day(truth):
    """A scoreless game is another sheet's too, on a day when each has games the other lacks."""
    met = [game for game in truth.rows if game.held and game not in truth.sheet.read]
    plain = truth.world.plain
    return any(
        _each_has_more(truth, game, old)
        for game in met
        for old in truth.world.recorded
        if old is game or plain(truth.rows[game]) in map(plain, old.told)
    )


_NEED_APPEND = (
    like_a_typed_game,
    same_scores_by_chance,
    rematch_on_another_sheet,
    like_an_earlier_import,
    trim_reads_as_gone,
    part_reads_as_the_whole,
)
RULES = {
    one_or_two_scoreless_games: {SILENT, NEEDLESS},
    rematch_reads_as_a_copy: {SILENT, NEEDLESS, WRONG},
    oldest_row_struck_out: set(),
    struck_at_the_cut: {SILENT, WRONG},
    redating_reads_as_a_trim: {SILENT, WRONG},
    struck_from_a_part: {SILENT, WRONG},
    ruling_on_one_of_two: {WRONG},
    mark_on_a_void_games_twin: {SILENT},
    **{rule: {NEEDLESS} for rule in _NEED_APPEND},
}


def _comparisons(truth, more=()):
    """Each new game, beside each version of each game that the file lacks."""
    plain = truth.world.plain
    olds = [(old, plain(told)) for old in truth.unaccounted for told in old.told]
    rows = [(game, plain(truth.rows[game])) for game in [*truth.new, *more]]
    return [(game, row, old, told) for game, row in rows for old, told in olds]


def _equals(truth, more=()):
    return [
        (game, old)
        for game, row, old, told in _comparisons(truth, more)
        if row.day == told.day
        and row._replace(exclude="") == told._replace(time=told.time or row.time, exclude="")
        and not _differ_in_colours(truth, game, old)
    ]


def _differ_in_colours(truth, game, old):
    formats = {f.format for sheet in truth.world.sheets for f in sheet.sent if old in f.rows}
    whites = {truth.world.called(facts.one) for facts in (truth.rows[game], *old.told)}
    return formats == {truth.file.format} == {"pgn"} and not old.is_typed and len(whites) > 1


def _each_has_more(truth, game, old):
    """Whether, on the game's day, this file and a sheet with `old` each have a row of their own."""
    row, plain = truth.rows[game], truth.world.plain
    if row.has_scores or row.round or row.time:
        return False
    here = Counter(plain(each) for each in truth.rows.values() if each.day == row.day)
    for sheet in truth.world.sheets:
        if sheet is not truth.sheet and old in sheet.read:
            there = Counter(plain(each) for each in sheet.read.values() if each.day == row.day)
            if here - there and there - here:
                return True
    return False


def _holds_four_fifths(truth, file):
    plain = truth.world.plain
    shared = Counter(map(plain, truth.rows.values())) & Counter(map(plain, file.rows.values()))
    return 5 * shared.total() >= 4 * len(file.rows)


def _mostly(matches, *sizes):
    return matches >= 3 and all(2 * matches > size for size in sizes)


def _most_alike(new, old):
    """How many rows pair off, with the kind of fact ignored that pairs most."""

    def shared(these, those):
        return (Counter(these) & Counter(those)).total()

    def without(name, rows):
        sides = [row.turned if row.one == name else row for row in rows]
        return [row._replace(other="") if row.other == name else row for row in sides]

    def names(rows):
        return {name for row in rows for name in (row.one, row.other)}

    blanks = ({"day": None, "time": ""}, {"outcome": None}, {"event": "", "round": ""})
    new, old = ([row._replace(exclude="") for row in rows] for rows in (new, old))
    counts = [shared(*([r._replace(**b) for r in rows] for rows in (new, old))) for b in blanks]
    if {row.day for row in new} & {row.day for row in old}:
        counts += [shared(without(a, new), without(b, old)) for a in names(new) for b in names(old)]
    return max(counts)


def _days(one, other):
    return abs((one.day - other.day).days)


def _distance(one, other):
    return min(len(one.differences(other)), len(one.differences(other.turned)))
