"""The rules, the club's lists, and comparing systems."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from ledger.usecases.changes.rules import AddList, ChangeRules
from ledger.usecases.inputs import SYSTEMS, systems_in_brief
from ledger.usecases.questions.rules import Compare, ShowRules
from web.app import forms
from web.app.desk import ask, chosen_list
from web.app.officer.acting import act
from web.app.officer.choices import choices
from web.app.officer.jobs import may_be_long, progress
from web.app.showing import render

pages = Blueprint("rules", __name__)


@pages.get("/rules")
def rules() -> Response:
    found = ask(ShowRules(), chosen_list())
    return render("settings", rules=found, systems=systems_in_brief(), **choices())


@pages.post("/rules/change")
def change() -> Response:
    keys = (field.removeprefix("was-") for field in request.form if field.startswith("was-"))
    settings = [f"{k}={forms.text(k)}" for k in keys if forms.changed(k) is not None]
    then = url_for(".rules", list=chosen_list())

    def changed() -> ChangeRules:
        return ChangeRules(settings, forms.month(), forms.ticked("anyway"))

    return act(changed, rules, then, confirm="Change the rules")


@pages.post("/rules/list")
def add_list() -> Response:
    system = forms.choice("system", *SYSTEMS) or abort(400)
    added = AddList(
        forms.text("name"),
        system,
        categories=forms.items("categories"),
        anyway=forms.ticked("anyway"),
    )
    return act(lambda: added, rules, url_for(".rules"), confirm="Add the list")


@pages.get("/rules/compare")
@may_be_long
def compare() -> Response:
    progress("Rating every game under each system")
    return render("compared", found=ask(Compare(), chosen_list()))
