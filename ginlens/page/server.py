"""Starts Streamlit on this machine only."""

import os
import socket
from pathlib import Path

from ginlens import paths
from solver.errors import InputError

MODELS_VARIABLE = "GINLENS_MODELS"
_USUAL_PORTS = range(8501, 8601)


def serve_page(port: int | None, models: Path | None, *, open_browser: bool) -> None:
    if port is None:
        port = next(filter(_is_free, _USUAL_PORTS), _USUAL_PORTS[0])
    if not 0 < port < 2**16:
        raise InputError(f"There is no port {port}: give --port a number from 1 to 65535.")
    if not _is_free(port):
        raise InputError(f"Port {port} is not free: give another with --port.")
    if models:
        os.environ[MODELS_VARIABLE] = str(models.absolute())

    from streamlit.web import cli

    print(f"ginlens is at http://localhost:{port} (Ctrl+C stops it)", flush=True)
    flags = {
        "server.port": port,
        "server.headless": not open_browser,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
        # Also in .streamlit/config.toml, but a flag outranks the user's own Streamlit settings.
        "server.address": "localhost",
        "browser.gatherUsageStats": False,
    }
    options = [f"--{name}={value}" for name, value in flags.items()]
    cli.main(["run", str(paths.APP), *options], standalone_mode=False)


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("localhost", port)).close()
    except OSError:
        return False
    return True
