"""What the browser's worker calls. This Python is Pyodide's, and speaks JSON to the worker."""

import json
from functools import partial
from typing import Any

from jinja2 import FileSystemBytecodeCache

from ginlens import paths
from ginlens.hosts.device import kernels
from ginlens.hosts.device.imaging import BrowserOperations
from ginlens.hosts.device.picture_backend import BrowserBackend
from ginlens.page.camera_stream import CameraStream
from ginlens.page.exchange import respond
from ginlens.page.picture_backend import PREVIEW_SIDE
from ginlens.page.render import TEMPLATES
from ginlens.page.setup import SETUP
from ginlens.page.state.records import MemoryStorage, StorageError
from solver.advice.engine import entry
from vision.live.tracking import TRACKING_DETAIL
from vision.models import imaging

COMPILED_TEMPLATES = paths.STATIC.with_name("compiled")
_ARCHIVE = "ginlens.kept"  # as in static/storage.js


class NotLoadedError(StorageError):
    """The worker must read the keys with this prefix from IndexedDB, and then ask again."""


class LoadedTexts:
    """What the worker has read. Python cannot wait for IndexedDB, so it raises to get more."""

    def __init__(self, texts: dict[str, str], prefixes: list[str]) -> None:
        self._texts, self._prefixes = MemoryStorage(texts), tuple(prefixes)

    def get(self, key: str) -> str | None:
        """Return the text under `key`, if there is one."""
        self._require(key)
        return self._texts.get(key)

    def under(self, prefix: str) -> dict[str, str]:
        """Return the texts whose keys start with `prefix`."""
        self._require(prefix)
        return self._texts.under(prefix)

    def _require(self, prefix: str) -> None:
        reaches_archive = prefix.startswith(_ARCHIVE) or _ARCHIVE.startswith(prefix)
        if reaches_archive and not prefix.startswith(self._prefixes):
            raise NotLoadedError(prefix)


class Host:
    """The page's Python on the site. `browser` has what only JavaScript can do: see worker.js."""

    preview_side = PREVIEW_SIDE

    def __init__(self, browser: Any) -> None:
        SETUP.picture_backend = self._backend = BrowserBackend(browser)
        entry.runner = partial(kernels.run, browser.kernel)
        imaging.use(BrowserOperations(browser.imaging))
        TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
        self.start_tracking()

    def answer(self, request: str) -> str:
        """Answer a request that brings `shared` texts, and the prefixes that were `loaded`."""
        fields = json.loads(request)
        storage = LoadedTexts(fields.pop("shared", {}), fields.pop("loaded", [""]))
        try:
            return json.dumps(respond(fields, storage))
        except NotLoadedError as missing:
            return json.dumps({"wants": str(missing)})

    def start_tracking(self) -> None:
        """Begin a new camera stream."""
        self._stream = CameraStream(self._backend.scanner())

    def tell(self, record: str) -> None:
        """Give the camera stream the game as the page now has it."""
        self._stream.tell(record)

    def see(self, seconds: float) -> str:
        """Return what the stream makes of the frame that the worker holds."""
        frame = self._backend.current(detail=TRACKING_DETAIL)
        return json.dumps(self._stream.see(frame, seconds))
