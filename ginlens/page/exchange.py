"""Answers one request from the browser. Nothing is kept here, so a request can safely be resent."""

import base64
import logging
from typing import Any

from ginlens import api
from ginlens.page import editing, photos
from ginlens.page.render import render
from ginlens.page.setup import SETUP
from ginlens.page.state import State
from ginlens.page.views import hand, learn, live, practice, score
from vision.photo.picture import Picture

_MISFITS = LookupError, TypeError, AttributeError
_VIEWS = {"hand": hand, "live": live, "score": score, "learn": learn, "practice": practice}
_ANYWHERE = editing.ACTIONS | {
    "lesson": learn.ACTIONS["lesson"],
    "wait": lambda *_: SETUP.compiled.wait(0.3),
}


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """A request has an `id`, the `state`, an `action` and its `value`, and perhaps a `side`."""
    try:
        return _answer(request)
    except ValueError as error:
        message = str(error)
    except _MISFITS:
        # A second tap can arrive after the first has taken away what it was meant for.
        logging.getLogger(__name__).exception("A request did not fit the page's state")
        message = "That no longer applies: look again, and tap once more."
    try:  # the state is as it was before the tap, so nothing is lost
        return _drawn(State.from_json(request.get("state")), request) | {"error": message}
    except (ValueError, *_MISFITS):
        return _drawn(State(), request) | {
            "error": "What this browser had saved was damaged: start afresh."
        }


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    state = State.from_json(request.get("state"))
    extras: dict[str, Any] = {}
    action, value = request.get("action", ""), request.get("value", "")
    cards_before = list(state.hand.cards)
    if request.get("side") is not None:
        state.side = int(request["side"] == "1")
    if action in ("photo", "sample"):
        picture = _uploaded(value) if action == "photo" else Picture(photos.sample_path(value))
        reading = api.scanner(SETUP.models).read(picture)
        if state.view == "learn":
            learn.use_reading(state, reading)
        else:
            state.view = "score" if state.view == "score" else "hand"
            editing.use_reading(state, reading, photo=request["id"])
            extras["photo"] = photos.preview(picture)
    elif action == "download":
        extras["download"] = photos.labelled_archive(state, _uploaded(value))
    elif act := (_ANYWHERE | _VIEWS[state.view].ACTIONS).get(action):
        act(state, value)
    hand.tidy(state, cards_before)
    return _drawn(state, request) | extras


def _drawn(state: State, request: dict[str, Any]) -> dict[str, Any]:
    context = _VIEWS[state.view].context(state)
    html = render(state, context)
    return {
        "id": request["id"],
        "state": state.to_json(),
        "html": html,
        "live": context.get("live"),
    }


def _uploaded(file: dict[str, str]) -> Picture:
    return Picture(base64.b64decode(file["url"].partition(",")[2]), file["name"])
