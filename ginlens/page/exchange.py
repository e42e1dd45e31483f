"""Answers one request from the browser. Nothing is kept here, so a request can safely be resent."""

import base64
import os
from typing import Any

from ginlens import api
from ginlens.page import actions, photos
from ginlens.page.server import MODELS_VARIABLE
from ginlens.page.state import State
from ginlens.page.view import draw
from vision.picture import Picture


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """A request has an `id`, the `state`, an `action` and its `value`."""
    state = State.from_json(request.get("state"))
    action, value = request.get("action", ""), request.get("value", "")
    response: dict[str, Any] = {"id": request["id"]}
    try:
        if action in ("photo", "sample"):
            picture = _uploaded(value) if action == "photo" else Picture(photos.sample_path(value))
            reading = api.scanner(os.environ.get(MODELS_VARIABLE)).read(picture)
            state = actions.from_reading(state, reading, photo=request["id"])
            response["photo"] = photos.preview(picture)
        elif action == "download":
            response["download"] = photos.labelled_archive(state, _uploaded(value))
        else:
            state = actions.apply(state, action, value)
    except ValueError as error:
        response["error"] = str(error)
    return response | {"state": state.to_json(), "html": draw(state)}


def _uploaded(file: dict[str, str]) -> Picture:
    return Picture(base64.b64decode(file["url"].partition(",")[2]), file["name"])
