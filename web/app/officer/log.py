"""Everything that has been done: whom it moved and why, and taking it back."""

from flask import Blueprint
from werkzeug import Response

from ledger.usecases.questions.tracing import ShowLog
from web.app import forms
from web.app.desk import ask
from web.app.showing import render

ON_A_PAGE = 50

pages = Blueprint("log", __name__)


@pages.get("/log")
def entries() -> Response:
    return render("log", found=ask(ShowLog(ON_A_PAGE, forms.number("through"), most_games=2)))
