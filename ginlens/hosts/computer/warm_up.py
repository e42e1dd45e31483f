"""Gets the adviser compiled while the page is already in use."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import ginlens
from ginlens.page.setup import SETUP

_ANY_HAND = "AC 3C 5D 7D 9H JH KS 2S 4H 6C 8S"


@contextmanager
def running() -> Iterator[None]:
    """Another process fills the cache, since compiling here would hold the interpreter's lock."""
    SETUP.compiled.clear()
    program = f"import ginlens; ginlens.advise({_ANY_HAND!r}, effort='quick')"
    folder, quiet = Path(ginlens.__file__).parent.parent, subprocess.DEVNULL
    compiler = subprocess.Popen(
        [sys.executable, "-c", program], cwd=folder, stdout=quiet, stderr=quiet
    )
    stopping = threading.Event()
    threading.Thread(target=_load, args=(compiler, stopping), daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        compiler.terminate()


def _load(compiler: "subprocess.Popen[bytes]", stopping: threading.Event) -> None:
    try:
        compiler.wait()
        if not stopping.is_set():
            ginlens.advise(_ANY_HAND, effort="quick")
    finally:
        SETUP.compiled.set()
