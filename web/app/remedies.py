"""The app's way on from each problem: a box to tick, a field, or another page."""

from ledger.wording.problems import told
from projections.values.problems import Problem, club, files, members, sources, storage, tournaments
from web.app.forms import Refusal

OFFERS = {
    "new": "This is someone new",
    "anyway": "It is right as it is",
    "again": "They played again, with the same result",
}
_BELOW = "under “How it is read”"
_RESTORE = ", and restore a backup."
_ENCODING = f"Choose its accents {_BELOW}, until the names look right."
_COLUMNS = f"Give each one's heading or number {_BELOW}."
_MERGE = "If the two are one person, merge them on the page of either."
_REMEDIES: dict[type[Problem], str] = {
    storage.BrokenChain: _RESTORE,
    storage.DamagedFile: _RESTORE,
    storage.NotAnExport: "Choose a backup that this app made: its name ends in .jsonl.",
    storage.Unconfirmed: "It is safe to try again from this page: it can go in only once.",
    club.NameTaken: _MERGE,
    club.WouldPlayThemself: "First correct or void that, under Games.",
    club.WouldCountHandicap: "First correct its result or its scores.",
    club.NeedsReason: "Say why.",
    club.ReasonLacking: "Say why.",
    club.NobodyIsNew: "Otherwise untick “This is someone new”.",
    club.ListHasOwnMonths: "Leave the month empty.",
    club.WhichMonth: "Give the month.",
    club.NothingToCompare: "Import or enter some first.",
    members.IdTaken: _MERGE,
    members.IdOfAnother: _MERGE,
    members.SecondId: "If the old one was wrong, take it off their record.",
    members.MayBeErased: "If it is someone else, first add them under Members.",
    members.RatedAlready: "Give the month that they are of, or tick “Pass over its ratings”.",
    sources.WouldVoidMost: "If they were never played, tick the box that says so.",
    tournaments.NobodyToPair: "When the others are here, tick them again.",
    tournaments.TooFewPlayers: "Tick who else is here.",
    tournaments.TooManySwissRounds: "Tick more players, or give fewer rounds.",
    tournaments.AllRoundsPaired: "For another, raise the number of rounds.",
    tournaments.RoundStillOut: "Give each a result, or a forfeit.",
    tournaments.NoLegalPairing: "Tick “King of the hill” for this round, or fix boards by hand.",
    tournaments.PairingFailed: "Fix each board by hand.",
    tournaments.BoardHasResult: "If that is wrong, correct the game, or take it back in the log.",
    files.UnknownEncoding: _ENCODING,
    files.NotText: _ENCODING,
    files.WhichSheet: f"Name the one to take {_BELOW}.",
    files.ColumnsMissing: _COLUMNS,
    files.WhichColumn: f"Give its heading or number {_BELOW}.",
    files.WhoseFigureFirst: f"Whose it is, is player 1: give both players' columns {_BELOW}.",
    files.NoDates: f"Give the column, or one date for the whole file, {_BELOW}.",
    files.WhichStartDate: f"Give the date {_BELOW}.",
    files.WhichRows: f"Say what a row is {_BELOW}.",
    files.WhichDateOrder: f"Say which comes first {_BELOW}.",
    files.DateAgainstOrder: f"If they are all like that, change the order {_BELOW}.",
}


def message(problem: Problem) -> str:
    return told(problem, lambda each: _REMEDIES.get(type(each), ""))


def refusal(problem: Problem, said: str | None = None) -> Refusal:
    return Refusal(problem.field, said or message(problem), _offers(problem))


def _offers(problem: Problem) -> dict[str, str]:
    match problem:
        case files.InFile():
            return _offers(problem.problem)
        case club.LooksLikeMember() | club.UnknownPlayer(may_be_new=True):
            return {"new": OFFERS["new"]}
        case club.JustLikeAnother():
            return {"again": OFFERS["again"]}
        case club.LooksLikeASlip() | members.RosterAfterErasure():
            return {"anyway": OFFERS["anyway"]}
    return {}
