"""Mounts the page in Streamlit, and passes requests and answers between it and Python."""

from pathlib import Path

import streamlit as st
from streamlit import net_util

from ginlens.page.exchange import respond
from vision.picture import MOST_MEGABYTES

_STATIC = Path(__file__).with_name("static")


def keep_offline() -> None:
    """Streamlit asks the internet for this machine's address when a strange origin calls."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None


def show() -> None:
    st.set_page_config("ginlens", str(_STATIC / "icon.svg"), layout="wide")
    st.html(_STATIC / "frame.css")
    component = st.components.v2.component(
        "ginlens_page",
        html=_static("shell.html"),
        css=_static("page.css", "cards.css"),
        js=_static("link.js", "camera.js", "page.js"),
    )
    request = st.session_state.get("page", {}).get("request")
    data = {"response": respond(request) if request else None, "mostMegabytes": MOST_MEGABYTES}
    component(key="page", data=data, on_request_change=lambda: None)


def _static(*names: str) -> str:
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)
