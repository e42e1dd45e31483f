"""Opens and encodes the page's pictures with the browser, in place of Pillow.

A browser decodes and encodes only asynchronously. So the worker gets a request's one picture ready
before it calls Python, as `browser.photo`.
"""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ginlens.hosts.device.networks import run
from vision.io.picture import FIRST_DETAIL, Picture
from vision.io.pixels import FULL_DETAIL, Decoded, Decoder, UnusableError
from vision.photo.scanner import Scanner

_MAX_HALVINGS = 3  # as many as a JPEG decoder can do


def thumbnail_of(sample: Path) -> Path:
    """Return where the build puts a sample's thumbnail."""
    return sample.with_suffix(".thumbnail")


class BrowserBackend:
    """Implements `PictureBackend`."""

    def __init__(self, browser: Any) -> None:
        self._browser = browser
        networks = (partial(run, browser, name) for name in ("finder", "reader", "spotter"))
        self._scanner = Scanner(*networks)

    def scanner(self) -> Scanner:
        return self._scanner

    def current(self, name: str = "", detail: int = FIRST_DETAIL) -> Picture:
        """Return the photo or frame that the worker has made ready for this call."""
        return Picture(_Photo(self._browser.photo), name, detail)

    def uploaded(self, file: dict[str, str]) -> Picture:
        return self.current(file["name"])

    def sample(self, path: Path) -> Picture:
        return self.current(path.name)

    def thumbnail(self, path: Path) -> bytes:
        return thumbnail_of(path).read_bytes()

    def jpeg(self, picture: Picture) -> bytes:
        return bytes(self._browser.photo.jpeg.to_bytes())


class _Photo(Decoder):
    """Reads the pixels of a `Photo` or a frame of static/pictures.js."""

    def __init__(self, photo: Any) -> None:
        self._photo = photo

    def decode(self, detail: int) -> Decoded:
        """Return the pixels, at the size that a computer gives a JPEG, so that both agree."""
        photo = self._photo
        if photo.refusal:
            raise UnusableError(*photo.refusal)
        longest = max(photo.width, photo.height)
        factor = 2 ** min(max(1, longest // detail).bit_length() - 1, _MAX_HALVINGS)
        factor *= max(1, longest // factor // FULL_DETAIL)
        pixels = np.empty((-(-photo.height // factor), -(-photo.width // factor), 3), np.uint8)
        photo.paint(pixels, factor)
        return Decoded(pixels, (photo.width, photo.height))
