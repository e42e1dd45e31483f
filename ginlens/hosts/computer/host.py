"""Mounts the page in Streamlit, and passes requests and answers between it and Python."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import WebSocketRoute
from streamlit import config, net_util

from ginlens import paths
from ginlens.hosts.computer import live, warm_up
from ginlens.hosts.computer.guard import Guard
from ginlens.hosts.computer.phone import also_over_https
from ginlens.page.exchange import respond
from vision.photo.picture import MOST_MEGABYTES

_STYLES = ("page.css", "cards.css", "table.css", "live.css")
_SCRIPTS = ("link.js", "storage.js", "camera.js", "overlay.js", "live.js", "redraw.js", "page.js")


def app_options() -> dict[str, Any]:
    # Streamlit would ask the internet for this machine's address when a strange origin calls.
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)
    return {
        "routes": [WebSocketRoute(live.ROUTE, live.follow)],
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
    st.html(paths.STATIC / "frame.css")
    component = st.components.v2.component(
        "ginlens_page", html=_static("shell.html"), css=_static(*_STYLES), js=_static(*_SCRIPTS)
    )
    request = st.session_state.get("page", {}).get("request")
    data = {"response": respond(request) if request else None, "mostMegabytes": MOST_MEGABYTES}
    component(key="page", data=data, on_request_change=lambda: None)


@cache
def _static(*names: str) -> str:
    return "\n".join((paths.STATIC / name).read_text(encoding="utf-8") for name in names)
