"""Starts Streamlit: on this computer only, or with a key on the local network."""

import socket
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

from ginlens import paths
from ginlens.page.setup import SETUP
from solver.errors import InputError

_USUAL_PORTS = range(8501, 8601)
_EVERY_ADDRESS = "0.0.0.0"


def serve_page(
    port: int | None,
    models: Path | None,
    *,
    open_browser: bool,
    for_phone: bool,
    address: str | None,
) -> None:
    if address and not for_phone:
        raise InputError("--address only goes with --phone: add that, or leave it out.")
    listens_on = address or (_EVERY_ADDRESS if for_phone else "localhost")
    port = _choose_port(port, listens_on, needed=2 if for_phone else 1)
    SETUP.models = models
    here = f"http://{address or 'localhost'}:{port}"
    if for_phone:
        from ginlens.hosts.computer import phone

        here += phone.prepare(listens_on, address, port)

    import click
    from streamlit.web import cli

    print(f"ginlens is at {here} (Ctrl+C stops it)", flush=True)
    if open_browser:
        threading.Thread(target=_open, args=(here, address, port), daemon=True).start()
    flags = {
        "server.port": port,
        "server.headless": True,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
        # Also in .streamlit/config.toml, but a flag outranks the user's own Streamlit settings.
        "server.address": listens_on,
        "browser.gatherUsageStats": False,
    }
    options = [f"--{name}={value}" for name, value in flags.items()]
    with suppress(click.Abort):  # Ctrl+C
        cli.main(["run", str(paths.APP), *options], standalone_mode=False)


def _choose_port(wanted: int | None, address: str, needed: int) -> int:
    """A phone needs the next port too, for HTTPS."""
    if not _is_free(address, 0):
        raise InputError(f"{address!r} is not an IPv4 address of this computer: give one that is.")
    if wanted is not None and not 0 < wanted <= 2**16 - needed:
        raise InputError(f"There is no port {wanted}: give --port a number such as 8501.")
    for port in _USUAL_PORTS if wanted is None else [wanted]:
        if not (busy := [p for p in range(port, port + needed) if not _is_free(address, p)]):
            return port
    raise InputError(f"Port {busy[0]} is not free: give another with --port.")


def _is_free(address: str, port: int) -> bool:
    try:
        socket.create_server((address, port)).close()
    except (OSError, TypeError):
        return False
    return True


def _open(link: str, address: str | None, port: int) -> None:
    while True:
        try:
            socket.create_connection((address or "localhost", port)).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(link)
            return
