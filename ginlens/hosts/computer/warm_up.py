"""Gets the adviser compiled while the page is already in use."""

import subprocess
import sys
import threading
from pathlib import Path

import ginlens
from ginlens.page.setup import SETUP

_ANY_HAND = "AC 3C 5D 7D 9H JH KS 2S 4H 6C 8S"


def start() -> None:
    SETUP.compiled.clear()
    threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    try:
        # Another process fills the cache, since compiling here would hold the interpreter's lock.
        program = f"import ginlens; ginlens.advise({_ANY_HAND!r}, effort='quick')"
        folder = Path(ginlens.__file__).parent.parent
        subprocess.run(
            [sys.executable, "-c", program], cwd=folder, capture_output=True, check=False
        )
        ginlens.advise(_ANY_HAND, effort="quick")
    finally:
        SETUP.compiled.set()
