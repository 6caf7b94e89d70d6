"""What a phone in the hall can see and send, and what the wall shows."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from flask import Blueprint, Flask, abort, current_app, redirect, request, url_for
from werkzeug import Response

from ledger.usecases.change import Author, Change, Outcome
from ledger.usecases.changes.recording import Add
from ledger.usecases.changes.tournaments import RecordResult
from ledger.usecases.questions.finding import FindGames, ShowMembers
from ledger.usecases.questions.site.names import ShowNames
from ledger.usecases.questions.standings import ShowStandings
from ledger.usecases.questions.tournaments import Boards, ShowBoards, Which
from ledger.usecases.view import Question, Report
from ledger.wording import boards, games
from ledger.wording.problems import told
from projections.values.games import GameRow
from projections.values.problems import Problem, storage
from projections.values.problems.app import HasABoard, LeftEmpty
from projections.values.problems.club import LooksLikeASlip, PlayedAlready, RequestIdTaken
from projections.values.suspicions import OnABoard
from web.app import forms, showing
from web.app.desk import Desk, ask, desk, for_members, is_taken_back, kept, ledger, look_again
from web.app.gate import Gate, plain_page
from web.app.hall.rate import Allowance
from web.app.showing import render

if TYPE_CHECKING:
    from web.app.hall.opening import Hall

LARGEST_REQUEST = 4096
_TAKEN_BACK = "That was sent before, and the organiser has taken it back."
_NAME = "ratings-volunteer"

phone, wall = Blueprint("phone", __name__), Blueprint("wall", __name__)


def app_of(its_desk: Desk, hall: "Hall", gate: Gate) -> Flask:
    app, allowance = showing.new_app(its_desk, LARGEST_REQUEST), Allowance()
    app.extensions["hall"] = hall
    app.config["SHARED"] = lambda: {"volunteer": _volunteer(), "said": _receipt()}

    @app.before_request
    def in_moderation() -> Response | None:
        if allowance.take(request.remote_addr):
            return None
        return plain_page(
            "Not saved: too much was sent at once. Wait a moment, and send it again.", 429
        )

    def admitted() -> list[str]:
        roles = [request.blueprint] if request.blueprint else ["phone", "wall"]
        return roles if hall.is_open else []

    gate.guard(app, admitted)
    for each in (phone, wall):
        app.register_blueprint(each)
    app.register_error_handler(Exception, _trouble)
    return app


def _trouble(error: Exception) -> Response:
    """A problem's own words may hold a path, or a name that is kept back."""
    status = showing.trouble(error)[1]
    said = (
        "There is no such page."
        if status == 404
        else "Not saved. Try again, or tell the organiser."
    )
    return plain_page(f'{said} <a href="/">Back to the boards</a>', status)


def _hall() -> "Hall":
    found: Hall = current_app.extensions["hall"]
    return found


def _volunteer() -> str:
    return unquote(request.cookies.get(_NAME, ""))


def _receipt() -> str | None:
    are_short = ask(ShowNames()).are_short
    said, were_short = desk().hall_receipts.items.get(request.args.get("saved", ""), ("", False))
    return said if were_short == are_short else None


def _shown(question: Question[Report]) -> Report:
    return kept(("shown", question), lambda: for_members().view.ask(question))


def _as_shown(text: str) -> str:
    labels = {each.name: each.short for each in for_members().labels}
    longest_first = sorted(filter(text.__contains__, labels), key=len, reverse=True)
    names = "|".join(map(re.escape, longest_first))
    return re.sub(names, lambda found: labels[found[0]], text).replace("..", ".") if names else text


def _boards() -> Boards | None:
    key = _hall().tournament
    return _shown(ShowBoards(Which.keyed(key))) if key else None


def _present() -> dict[int, str]:
    return {m.player: m.name for m in _shown(ShowMembers()).members if m.player in _hall().present}


def _tonight() -> list[GameRow]:
    names = set(_present().values())
    found = _shown(FindGames(on=str(_hall().day))).games
    return [g for g in reversed(found) if g.status != "void" and {g.player1, g.player2} <= names]


@phone.get("/")
def first() -> Response:
    if not _volunteer() or "rename" in request.args:
        return render("phone_name")
    if found := _boards():
        return render("phone_boards", boards=found)
    return render("phone_game", present=_present(), games=_tonight(), earlier=None)


@phone.post("/name")
def name() -> Response:
    if not (given := forms.name("by")):
        showing.refuse(LeftEmpty(field="by"))
        return render("phone_name")
    response = redirect(url_for(".first"), 303)
    response.set_cookie(_NAME, quote(given), 24 * 3600, httponly=True, samesite="Lax")
    return response


@phone.get("/board/<int:round>/<int:number>")
def board(round: int, number: int) -> Response:
    found = _shown(ShowBoards(Which.keyed(_hall().tournament or abort(404)), round))
    row = next((each for each in found.boards if each.board == number), None) or abort(404)
    return render("phone_board", row=row)


def _commit(change: Change[Report]) -> Outcome[Report]:
    with desk().turn:
        if not _hall().is_open:
            abort(403)
        return ledger().commit(change, Author(_volunteer() or abort(400)), forms.request_id())


def _saved(said: str) -> Response:
    look_again()
    receipt = desk().hall_receipts.put((_as_shown(said), ask(ShowNames()).are_short))
    return redirect(url_for(".first", saved=receipt), 303)


def _refuse(problem: Problem) -> None:
    if type(problem).__module__ == storage.__name__:  # It is no fault of what was sent.
        raise problem
    look_again()
    for found in problem.found if isinstance(problem, LooksLikeASlip) else ():
        if isinstance(found, OnABoard):  # A phone can't put that right, and must not overrule it.
            problem = HasABoard(tournament=found.tournament)
    showing.refuse(problem, _as_shown(told(problem, lambda _: "")))


def _result() -> str:
    scores = forms.text("score1"), forms.text("score2")
    if any(scores) and not all(scores):
        raise LeftEmpty(field="score2" if scores[0] else "score1")
    # A tap that goes with scores must agree with them.
    return f"{forms.text('result')} {'-'.join(filter(None, scores))}".strip()


@phone.post("/board/<int:round>/<int:number>/result")
def result(round: int, number: int) -> Response:
    which = Which.keyed(_hall().tournament or abort(404))
    anyway, pairing = forms.ticked("anyway"), forms.number("pairing") or abort(400)
    try:
        change = RecordResult(which, number, _result(), round, anyway=anyway, pairing=pairing)
        outcome = _commit(change)
    except Problem as problem:
        _refuse(problem)
        return board(round, number)
    if is_taken_back(outcome):
        return _saved(_TAKEN_BACK)
    return _saved(f"Saved. {boards.recorded(outcome.report.board, bool(outcome.summary))}")


@phone.post("/game")
def game() -> Response:
    hall, earlier = _hall(), None
    if hall.tournament:
        abort(404)
    is_the_same = forms.text("earlier") == "same"  # If that has since been voided, this goes in.
    names: dict[int | None, str] = {
        m.player: m.name for m in ask(ShowMembers()).members if m.player in hall.present
    }

    def player(field: str) -> str:
        if (found := names.get(forms.number(field))) is None:
            raise LeftEmpty(field=field)
        return found

    try:
        change = Add(
            player("player1"),
            player("player2"),
            _result(),
            date=str(hall.day),
            anyway=forms.ticked("anyway"),
            earlier=0 if is_the_same else forms.number("earlier") or 0,
        )
        added = _commit(change)
    except RequestIdTaken:  # One of the two has been renamed since.
        return _saved("Saved.")
    except Problem as problem:
        earlier = len(problem.games) if isinstance(problem, PlayedAlready) else None
        if earlier and is_the_same:
            return _saved("It is in already. If that result is wrong, tell the organiser.")
        _refuse(problem)
        return render("phone_game", present=_present(), games=_tonight(), earlier=earlier)
    if is_taken_back(added) or not added.report.game:
        return _saved(_TAKEN_BACK)
    return _saved(f"Saved. {games.winner_first(added.report.game)}.")


@wall.get("/wall")
def show() -> Response:
    found, key = _boards(), _hall().tournament
    standings = _shown(ShowStandings(Which.keyed(key))) if key else None
    return render("wall", boards=found, standings=standings, games=[] if key else _tonight())
