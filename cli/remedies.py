"""The command line's way on from each problem: an option, or another command."""

import re
from itertools import permutations

from cli.arguments import for_shell
from ledger.wording.problems import told
from projections.values.games import GameRow
from projections.values.names import label_key
from projections.values.phrases import listed
from projections.values.problems import (
    Problem,
    app,
    club,
    evening,
    files,
    members,
    sources,
    storage,
    tournaments,
)

_GO_BACK = ", and go back to a backup, or `ratings restore` an export."
_ENCODING = "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or utf-16."
# For the kinds whose remedy is always the same.
_FIXED: dict[type[Problem], str] = {
    app.CannotListen: "Leave out --port, or give another.",
    storage.BrokenChain: _GO_BACK,
    storage.DamagedFile: _GO_BACK,
    storage.NotALedger: "Name yours with --ledger. `ratings restore` opens an export, and "
    "`ratings import` reads results.",
    storage.DemoExists: "Name another folder: `ratings demo FOLDER`.",
    storage.NotAFile: "Name a file, or - for standard output.",
    storage.WouldLoseEntries: "Choose another name, or add --overwrite.",
    storage.NotAnExport: "Give a file that `ratings export` wrote.",
    club.LooksLikeMember: "If this is someone else, add --new.",
    club.NobodyIsNew: "Otherwise leave out --new.",
    club.LooksLikeASlip: "If you mean it, add --anyway.",
    club.NameTaken: "If the two are one person, use `ratings merge`.",
    club.WouldPlayThemself: "A game needs two different players: `ratings correct` or "
    "`ratings void` it first.",
    club.WouldShareName: "If they are one person, `ratings merge` them; if not, undo the later "
    "rename, or choose another name.",
    club.UnknownList: "`ratings new-list` adds one.",
    club.UnknownTournament: "`ratings tournament list` shows them.",
    club.NoTournamentNamed: "Give it as `ratings games` shows it.",
    club.UnknownGame: "`ratings games --player NAME` finds a game's id.",
    club.NotTheirGame: "Check the id with `ratings games`.",
    club.UnknownEntry: "`ratings log` lists them.",
    club.NeedsReason: "If you mean that, say why with --reason. Add --dry-run as well to see "
    "first whose ratings would move.",
    club.ListHasOwnMonths: "Leave out that or --as-of.",
    club.ClosedAlready: "A game in it can still be corrected, with --reason; `ratings undo` "
    "reopens the latest close.",
    club.NotPublished: "Leave out --published to see it as it stands.",
    club.NothingToCompare: "`ratings import` some first.",
    club.ReasonLacking: "Add --reason TEXT.",
    club.RequestIdTaken: "If this is a new request, give it a new --request-id.",
    members.UnknownGroup: "`ratings member NAME --group GROUP` puts someone in one.",
    members.MayBeErased: "If it is someone else, first enter them with `ratings member NAME`.",
    members.RosterAfterErasure: "If none was, add --anyway.",
    members.IdTaken: "If the two are one person, use `ratings merge`.",
    members.RatedAlready: "To give them, add --from MONTH or --as-of MONTH. To pass them over, "
    "add --no-ratings.",
    tournaments.NotHeldThen: "Name one of those months with --month.",
    tournaments.SeveralTournaments: "Say which with --month.",
    tournaments.NotRunHere: "`ratings standings` shows it.",
    tournaments.NotEntered: "`ratings tournament join` enters a player.",
    tournaments.NotPresent: "`ratings tournament join` brings them back.",
    tournaments.NobodyToPair: "When the others are here, `ratings tournament join` them again.",
    tournaments.TooFewPlayers: "`ratings tournament join` enters more.",
    tournaments.RoundStillOut: "`ratings tournament result` records a board, or a forfeit.",
    tournaments.NoLegalPairing: "Add --pairing king-of-the-hill for this round, or pair it by hand "
    "with --board P1 P2.",
    tournaments.PairingFailed: "Pair it by hand, with --board P1 P2 for each board.",
    tournaments.NoSuchBoard: "`ratings tournament show` has them.",
    evening.EveningTooLong: "For more, use `ratings import`.",
    sources.UnknownSource: "`ratings sources` lists them.",
    files.UnknownEncoding: _ENCODING,
    files.NotText: _ENCODING,
    files.WhichSheet: "Add --sheet NAME for each one to take.",
    files.UnknownRole: "--column takes ROLE=HEADER or ROLE=NUMBER.",
    files.NoDates: "Add --column date=HEADER, or --date YYYY-MM-DD for the whole file.",
    files.WhichRows: "If so, add --rows players. If each row is a game, add --rows games.",
    files.WhichDateOrder: "Add --date-order dmy or --date-order mdy.",
}
# In a typed evening, a word at the end of the line does what an option does elsewhere.
_IN_A_LINE: dict[type[Problem], str] = {
    files.NotText: "Save the lines as UTF-8, or type them at the prompt.",
    club.LooksLikeMember: "If this is someone else, end with `new`.",
    club.NobodyIsNew: "Otherwise leave out `new`.",
    club.LooksLikeASlip: "If you mean it, end with `anyway`.",
}
_AS_CSV = (
    "For a spreadsheet, run `ratings games --format csv > games.csv`, or `ratings list --format "
    "csv > list.csv`."
)
_IN_PLACE_OF_EXPORT: dict[storage.KindOfFile, str] = {
    "spreadsheet": _AS_CSV,
    "file of games": f"Games can be written only as CSV. {_AS_CSV}",
    "document": "For a list to print, run `ratings publish site`, and print its page.",
    "web page": "For web pages, run `ratings publish site`.",
    "database": "For a second ledger, copy the ledger's file, or `ratings restore` an export.",
    "compressed file": "Export first, and then compress that.",
}


def message(problem: Problem, in_a_line: bool = False) -> str:
    # Text that can't be read is an evening's, unless it comes wrapped in a file's name.
    in_a_line |= isinstance(problem, evening.BadLines | files.NotText)
    own = _IN_A_LINE if in_a_line else {}
    return told(problem, lambda each: own.get(type(each)) or _remedy(each))


def _remedy(problem: Problem) -> str:
    match p := problem:
        case storage.NoLedger(on_server=True):
            return "Start one with `ratings init`."
        case storage.NoLedger():
            return "Start one with `ratings init`, or name yours with --ledger or RATINGS_LEDGER."
        case storage.LedgerExists(on_server=False):
            return "Choose another with --ledger."
        case storage.Unconfirmed(doubt="unsynced"):
            return "`ratings export` a backup to another disk, and have this one checked."
        case storage.Unconfirmed():
            return "Before you repeat the change, look for it in `ratings log`."
        case storage.MisleadingName():
            return f"{_IN_PLACE_OF_EXPORT[p.promises]} For a backup, end the name with .jsonl."
        case club.UnknownPlayer(may_be_new=True):
            return "`ratings players` lists them. If this is a new player, add --new."
        case club.UnknownPlayer():
            return "`ratings players` lists them."
        case club.WouldCountHandicap(game=game):
            return (
                f"First `ratings correct {game.id}`: with --no-scores to keep the result, or with "
                f"--result={game.score1}-{game.score2} to go by the scores."
            )
        case club.EntriesOutOfOrder():
            return f"Give the earlier entry first: `ratings diff {p.earlier} {p.later}`."
        case club.WhichMonth():
            other_way = (
                f"--as-of {p.last}: it is your old list of that month, games included."
                if p.of_ratings
                else f"--from {p.last + 1}: only for games yet to come."
            )
            start = f"--from {p.first}: in force from the start of that month, or any other."
            return f"\n  {start}\n  {other_way}"
        case club.NothingToClose(is_empty=True):
            return "`ratings add` or `import` some games first."
        case club.NoMonthHasEnded():
            return f"To close one anyway, name it: `ratings close {p.first_open}`."
        case members.IdOfAnother(is_member=True):
            return "If they are one, `ratings merge` them first."
        case members.IdOfAnother():
            return "If they are one, use one name in the file, or `ratings rename` them first."
        case members.SecondId():
            return f"If the old one was wrong, take it off with --no-id {p.has}."
        case tournaments.TooManySwissRounds():
            return f"Enter more players, or add --rounds {p.most}."
        case tournaments.AllRoundsPaired():
            return f"For another, add --rounds {p.rounds + 1}."
        case tournaments.BoardHasResult(game=None):
            return f", in entry {p.entry}. If that is wrong, `ratings undo {p.entry}` first."
        case tournaments.BoardHasResult(game=GameRow(id=game_id)):
            return (
                f", in entry {p.entry}. If that is wrong, `ratings correct {game_id} --result "
                f"RESULT`. If it was never played, `ratings void {game_id}` first."
            )
        case files.BadRows(can_skip=True):
            return ", or add --skip-bad to take the rest."
        case files.ColumnsMissing():
            return _for_missing_columns(p)
        case files.WhichColumn():
            options = [_column_option(p.role, p.header, at) for at in p.places]
            return f"Add {listed(options, last='or')}."
        case files.NoDates(header=None):
            return "Add --date YYYY-MM-DD."
        case files.WhichStartDate():
            return f"Add {listed([f'--date {day}' for day in p.days], last='or')}."
        case files.DateAgainstOrder():
            first, order = ("month", "mdy") if p.day_first else ("day", "dmy")
            return f"If all the file's dates have the {first} first, add --date-order {order}."
        case files.FaultyRow(fault="no date"):
            return "Fill that in, or add --date for all such games."
        case files.WhoseFigureFirst():
            left, right = (_players_options(p.header, *way) for way in permutations(p.places))
            return f"If it is the left-hand player's, add {left}. If not, add {right}."
        case sources.Doubts():
            return _both_answers(p)
        case sources.WouldVoidMost():
            return (
                f"If those games were never played, add --source {for_shell(p.source)}. To keep "
                "them, use --append in place of --sync."
            )
    return _FIXED.get(type(problem), "")


def _for_missing_columns(problem: files.ColumnsMissing) -> str:
    options = " ".join(f"--column {role}=HEADER" for role in problem.roles)
    remedy = f"Add {options}, with a column's heading or number."
    if order := ", ".join(problem.order_without_header):
        remedy += f" If there is no header, add --no-header: the order is then {order}."
    return remedy


def _players_options(header: files.FirstRow, first: int, second: int) -> str:
    return f"{_column_option('player1', header, first)} {_column_option('player2', header, second)}"


def _column_option(role: str, header: files.FirstRow, at: int) -> str:
    """By heading if that can be quoted alike for sh and cmd.exe, and else by number."""
    heading = " ".join(header.cells[at].split())
    is_unique = [label_key(cell) for cell in header.cells].count(label_key(heading)) == 1
    if not (heading and is_unique and heading.isprintable()) or re.search(r'["$`\\%!]', heading):
        return f"--column {role}={at + 1}"
    return f"--column {role}={heading}" if heading.isalnum() else f'--column {role}="{heading}"'


def _both_answers(doubts: sources.Doubts) -> str:
    from ledger.wording.problems.sources import consequences, premises

    sync = "--sync"
    if doubts.voids_most and doubts.source:
        sync += f" --source {for_shell(doubts.source)}"
    if_same, if_other = premises(doubts)
    lines = [
        f"If {if_same}, add {sync}. It would {consequences(doubts.if_same)}.",
        f"If {if_other}, add --append. It would {consequences(doubts.if_other)}.",
    ]
    if doubts.one_date:
        lines.append(
            f"If only the other rows were played on {doubts.one_date}, neither is right: --date is "
            "for every row. Give the sheet a Date column, and import it without --date."
        )
    elif sum(doubts.counts.values()) - doubts.counts.get("marked", 0) > 1:
        lines.append(
            "If some are one and some the other, --append loses none. Then `ratings void` any game "
            "that is there twice, or was never played."
        )
    return "".join(f"\n{line}" for line in lines)
