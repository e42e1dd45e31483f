"""Opens a picture file of any common kind, upright, in RGB, and no larger than is needed."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating]
Source = str | os.PathLike[str] | bytes | Image.Image

MOST_MEGABYTES = 60
MOST_MEGAPIXELS = 220
FULL_DETAIL = 3000  # pixels along the longer side, past which a picture is reduced
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "BMP", "GIF")
_CURE = "use a JPEG, PNG, HEIC, AVIF, WebP, TIFF or BMP photo"
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own guard would refuse a 200-megapixel phone photo; ours is checked before decoding.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_MEGAPIXELS * 10**6)


class PictureError(ValueError):
    """The file cannot be used. The message is one line that names it, the cause and the cure."""


class Picture:
    """`size` is that of the whole upright photo, whatever size it is decoded at."""

    def __init__(self, source: Source, name: str | None = None) -> None:
        if not isinstance(source, str | os.PathLike | bytes | bytearray | Image.Image):
            raise PictureError(
                f"A {type(source).__name__} is no picture: give a path, bytes or a Pillow image."
            )
        self.name = os.fspath(source) if isinstance(source, str | os.PathLike) else name
        self._content = (
            self._file(Path(source)) if isinstance(source, str | os.PathLike) else source
        )
        self._decoded: Pixels | None = None
        with self._explaining():
            image = self._open()
            self._scalable = image.format in ("JPEG", "MPO") and image is not source
            if not self._scalable:
                image.load()  # some formats turn themselves upright as they load
            orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
            self._turn = _TO_UPRIGHT.get(orientation)
            self.size = image.size[::-1] if orientation in (5, 6, 7, 8) else image.size
            if not self._scalable:
                self._decoded = self._to_pixels(image)

    def pixels(self, detail: int = FULL_DETAIL) -> Pixels:
        """The photo with at least `detail` pixels along its longer side, if it has that many."""
        wanted = min(detail, FULL_DETAIL, max(self.size))
        if self._decoded is None or (self._scalable and max(self._decoded.shape[:2]) < wanted):
            with self._explaining():
                image = self._open()
                width, height = (max(1, side * wanted // max(image.size)) for side in image.size)
                image.draft("RGB", (width, height))
                self._decoded = self._to_pixels(image)
        return self._decoded

    def _file(self, path: Path) -> bytes:
        try:
            if path.is_dir():
                raise self._error("is a folder", "name the photos in it")
            with path.open("rb") as file:
                self._check_bytes(os.fstat(file.fileno()).st_size)
                return file.read(MOST_MEGABYTES * 10**6 + 1)
        except FileNotFoundError:
            raise self._error("does not exist", "check the name and the folder") from None
        except OSError as error:
            raise self._error(f"cannot be opened ({error.strerror})", "check the file") from None

    def _check_bytes(self, count: int) -> None:
        if count > MOST_MEGABYTES * 10**6:
            raise self._error(f"is over {MOST_MEGABYTES} MB", "save a smaller copy")

    def _open(self) -> Image.Image:
        if isinstance(self._content, Image.Image):
            image = self._content
        elif not self._content:
            raise self._error("is empty", "take or copy the photo again")
        else:
            self._check_bytes(len(self._content))
            image = Image.open(io.BytesIO(self._content), formats=_FORMATS)
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        if not image.width or not image.height:
            raise self._error("is empty", "take or copy the photo again")
        return image

    def _to_pixels(self, image: Image.Image) -> Pixels:
        factor = max(1, max(image.size) // FULL_DETAIL)
        size = -(-image.width // factor), -(-image.height // factor)
        if factor == 1 and image.mode == "RGB":
            flat = image
        else:
            flat = Image.new("RGB", size)
            # In strips, so that a huge photo is never held twice over.
            for top in range(0, size[1], 256):
                box = 0, top * factor, image.width, min((top + 256) * factor, image.height)
                flat.paste(_to_rgb(image.crop(box)).reduce(factor), (0, top))
        return np.asarray(flat if self._turn is None else flat.transpose(self._turn))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except PictureError:
            raise
        except UnidentifiedImageError:
            raise self._error("is not a picture", _CURE) from None
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise self._error(
                f"is over {MOST_MEGAPIXELS} megapixels", "save a smaller copy"
            ) from None
        except Exception as error:  # each of Pillow's decoders fails in ways of its own
            raise self._error("is cut off or damaged", "take or copy the photo again") from error

    def _error(self, cause: str, cure: str) -> PictureError:
        return PictureError(
            f"{self.name!r} {cause}: {cure}." if self.name else f"The photo {cause}: {cure}."
        )


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
