"""Mounts the page in Streamlit, and passes requests and answers between it and Python."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from streamlit import config, net_util

from ginlens import paths
from ginlens.hosts.computer import live, warm_up
from ginlens.hosts.computer.guard import Guard
from ginlens.hosts.computer.phone import also_over_https
from ginlens.page import shell
from ginlens.page.exchange import respond
from vision.photo.picture import MOST_MEGABYTES

_HERE = Path(__file__).parent


class _Scripts(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        """Checked each time, so that an update never mixes old modules with new."""
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        response.headers["Content-Type"] = "text/javascript"  # Windows may call it plain text
        return response


def app_options() -> dict[str, Any]:
    # Streamlit would ask the internet for this machine's address when a strange origin calls.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    return {
        "routes": [
            WebSocketRoute(live.ROUTE, live.follow),
            Mount("/page/scripts", _Scripts(directory=paths.STATIC / "scripts")),
        ],
        "middleware": [Middleware(Guard)],
        "lifespan": _while_serving,
    }


@asynccontextmanager
async def _while_serving(app: st.App) -> AsyncIterator[None]:
    config.set_option("logger.hideWelcomeMessage", True)  # and with it Streamlit's own pop-ups
    warm_up.start()
    async with also_over_https(app):
        yield


def show() -> None:
    st.set_page_config("ginlens", str(paths.STATIC / "icon.svg"), layout="wide")
    st.html(_HERE / "frame.css")
    component = st.components.v2.component(
        "ginlens_page", html=shell.html(), css=shell.css(), js=_script()
    )
    request = st.session_state.get("page", {}).get("request")
    data = {"response": respond(request) if request else None, "mostMegabytes": MOST_MEGABYTES}
    component(key="page", data=data, on_request_change=lambda: None)


@cache
def _script() -> str:
    return (_HERE / "component.js").read_text(encoding="utf-8")
