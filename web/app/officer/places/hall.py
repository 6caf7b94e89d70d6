"""Opening and closing the hall."""

import segno
from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from ledger.usecases.questions.finding import ShowMembers
from ledger.usecases.questions.tournaments import ListTournaments
from projections.values.problems import Problem
from web.app import forms
from web.app.desk import ask, desk, view
from web.app.hall import opening
from web.app.officer.acting import Receipt, onward
from web.app.showing import refuse, render
from web.pages.tournaments import in_progress

pages = Blueprint("hall", __name__)


@pages.get("/hall")
def hall() -> Response:
    found = desk().hall
    code = found and segno.make(found.phones).svg_data_uri(scale=8, light="white")
    return render(
        "hall",
        hall=found,
        code=code,
        networks=opening.networks(),
        running=in_progress(ask(ListTournaments()).tournaments),
        members=[each for each in ask(ShowMembers()).members if not each.has_left],
    )


@pages.post("/hall/open")
def open_it() -> Response:
    host = forms.choice("network", *opening.networks()) or abort(400)
    try:
        opened = opening.open_hall(desk(), host, forms.given("tournament"), view().today)
    except Problem as problem:
        refuse(problem)
        return hall()
    if (opened.host, opened.tournament) != (host, forms.given("tournament")):
        said = ["To open it for something else, close it first."]
        return onward(url_for(".hall"), Receipt(said, "The hall was open already"))
    return redirect(url_for(".hall"), 303)


@pages.post("/hall/present")
def present() -> Response:
    if found := desk().hall:
        found.present = frozenset(request.form.getlist("here", int))
    return onward(url_for(".hall"), Receipt([], "The phones now show those who are ticked"))


@pages.post("/hall/close")
def close() -> Response:
    if found := desk().hall:
        found.close()
    return onward(url_for(".hall"), Receipt(["Its keys no longer work."], "The hall is closed"))
