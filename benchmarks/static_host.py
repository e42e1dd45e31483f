"""The plainest of static hosts, for the site's benchmark and tests. It adds no header of use."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SUB_FOLDER = "/cards/gin/"


def link(port: int) -> str:
    return f"http://localhost:{port}{SUB_FOLDER}"


@contextmanager
def hosting(site: Path, port: int) -> Iterator[list[Path]]:
    """Gives the files that have been asked for so far, whether they exist or not."""
    asked: list[Path] = []

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            is_inside = path.startswith(SUB_FOLDER)
            found = super().translate_path(path[len(SUB_FOLDER) - 1 :] if is_inside else "/outside")
            asked.append(Path(found, "index.html") if Path(found).is_dir() else Path(found))
            return found

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield asked
        finally:
            server.shutdown()
