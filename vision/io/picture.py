"""A picture as the networks see it: upright, in RGB, and no larger than is needed.

One that is given as RGB pixels or as a `Decoder` needs only NumPy. The rest is left to `decoding`.
"""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vision.io.pixels import FULL_DETAIL, MOST_MEGABYTES, Decoded, Decoder, Pixels, UnusableError

if TYPE_CHECKING:
    from PIL import Image

__all__ = ["FULL_DETAIL", "MOST_MEGABYTES", "Floats", "Picture", "PictureError", "Pixels", "Source"]

Floats = NDArray[np.floating]
Source: TypeAlias = "str | os.PathLike[str] | bytes | IO[bytes] | NDArray[Any] | Image.Image"

FIRST_DETAIL = 1000  # enough for most photos, and a JPEG is much quicker to decode in part
_MOST_BYTES = MOST_MEGABYTES * 10**6


class PictureError(ValueError):
    """The file cannot be used. The message is one line that names it, the cause and the cure."""


class Picture:
    """A photo or a frame, decoded at the size that is asked for.

    `size` is that of the whole upright photo, whatever size it is decoded at. It is first decoded
    with at least `detail` pixels along its longer side.
    """

    def __init__(
        self, source: "Source | Decoder", name: str | None = None, detail: int = FIRST_DETAIL
    ) -> None:
        self.name = _name_of(source) if name is None else name
        with self._naming_the_file():
            self._content = _content_of(source)
            self._pixels, self.size = _decode(self._content, detail)

    def pixels(self, detail: int = FULL_DETAIL) -> Pixels:
        """Return at least `detail` pixels along the longer side, if the photo has that many."""
        wanted = min(detail, FULL_DETAIL, max(self.size))
        if max(self._pixels.shape[:2]) < wanted:
            with self._naming_the_file():
                self._pixels = _decode(self._content, wanted).pixels
        return self._pixels

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except UnusableError as error:
            subject = repr(self.name) if self.name else "The photo"
            raise PictureError(f"{subject} {error}") from error.__cause__


def _name_of(source: object) -> str | None:
    if isinstance(source, io.IOBase):
        source = getattr(source, "name", None)
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


def _content_of(source: object) -> object:
    try:
        if isinstance(source, str | os.PathLike):
            if (path := Path(source)).is_dir():
                raise UnusableError("is a folder", "name the photos in it")
            with path.open("rb") as file:
                return _bytes_in(file)
        if hasattr(source, "read"):
            return _bytes_in(source)
    except FileNotFoundError:
        raise UnusableError("does not exist", "check the name and the folder") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise UnusableError(f"cannot be opened ({cause})", "check the file") from None
    if isinstance(source, bytes | bytearray | memoryview):
        return _bytes_in(io.BytesIO(source))
    return source


def _bytes_in(file: Any) -> bytes:
    if isinstance(file.read(0), str):
        raise UnusableError("is open as text", "open it with mode 'rb'")
    with suppress(AttributeError, OSError):  # a pipe has no start to go back to
        file.seek(0)
    parts, count = [], 0
    while part := file.read(_MOST_BYTES + 1 - count):
        parts.append(part)
        if (count := count + len(part)) > _MOST_BYTES:
            raise UnusableError(f"is over {MOST_MEGABYTES} MB", "save a smaller copy")
    if not count:
        raise UnusableError("is empty")
    return b"".join(parts)


def _decode(content: object, detail: int) -> Decoded:
    if isinstance(content, Decoder):
        return content.decode(detail)
    if isinstance(content, np.ndarray):
        content = _as_bytes(content)
        height, width, *channels = content.shape
        if channels == [3] and max(height, width) < 2 * FULL_DETAIL:
            return Decoded(content, (width, height))
    from vision.io.decoding import decode

    return decode(content, detail)


def _as_bytes(array: NDArray[Any]) -> Pixels:
    """Return the array with values from 0 to 255, whichever usual scale they were on."""
    if array.shape[2:] == (1,):
        array = array[..., 0]
    if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or not array.size:
        raise UnusableError(f"is an array of shape {array.shape}", "give height × width × 3, RGB")
    if array.dtype != np.uint8:
        most = array.max() if array.dtype.kind in "buif" and array.min() >= 0 else np.nan
        if most <= 1 and array.dtype.kind in "bf":
            array = np.rint(array * np.float32(255))
        elif most > 255 and array.dtype == np.uint16:
            array = array >> 8
        elif not most <= 255:
            raise UnusableError("has values that are no colours", "give bytes from 0 to 255")
    return np.ascontiguousarray(array, np.uint8)
