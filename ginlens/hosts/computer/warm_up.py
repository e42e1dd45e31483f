"""Gets the adviser compiled while the page is already in use."""

import subprocess
import sys
import threading
from pathlib import Path

import ginlens
from ginlens.page.setup import SETUP

_ANY_HAND = "AC 3C 5D 7D 9H JH KS 2S 4H 6C 8S"

_compilers: "list[subprocess.Popen[bytes]]" = []


def start() -> None:
    """Another process fills the cache, since compiling here would hold the interpreter's lock."""
    SETUP.compiled.clear()
    command = sys.executable, "-c", f"import ginlens; ginlens.advise({_ANY_HAND!r})"
    folder, quiet = Path(ginlens.__file__).parent.parent, subprocess.DEVNULL
    _compilers.append(subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet))
    threading.Thread(target=_load, args=(_compilers[-1],), daemon=True).start()


def stop() -> None:
    while _compilers:
        _compilers.pop().terminate()


def _load(compiler: "subprocess.Popen[bytes]") -> None:
    try:
        compiler.wait()
        if compiler in _compilers:
            ginlens.advise(_ANY_HAND)
    finally:
        SETUP.compiled.set()
