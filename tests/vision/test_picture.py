import io
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

import ginlens
from tests.support import KNOCK, ROOT, SAMPLES, codes
from vision.photo.picture import PictureError

PHOTO = Image.open(KNOCK).resize((800, 600))


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def on_its_side():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(PHOTO.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


FILES = {
    "rotated JPEG": on_its_side,
    "progressive JPEG": lambda: saved(PHOTO, "JPEG", progressive=True),
    "CMYK JPEG": lambda: saved(PHOTO.convert("CMYK"), "JPEG"),
    "grey JPEG": lambda: saved(PHOTO.convert("L"), "JPEG"),
    "PNG with alpha": lambda: saved(PHOTO.convert("RGBA"), "PNG"),
    "PNG with a palette": lambda: saved(PHOTO.quantize(), "PNG"),
    "16-bit PNG": lambda: saved(
        Image.fromarray(np.asarray(PHOTO.convert("L"), np.uint16) * 257), "PNG"
    ),
    "HEIC": lambda: saved(PHOTO, "HEIF", enc_params={"preset": "ultrafast"}),
    "AVIF": lambda: saved(PHOTO, "AVIF", speed=10),
    **{kind: lambda kind=kind: saved(PHOTO, kind) for kind in ("WEBP", "TIFF", "BMP")},
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_gives_the_same_hand_whatever_its_name(kind, tmp_path):
    (path := tmp_path / "héllo ♠ & co.txt").write_bytes(FILES[kind]())
    reading = ginlens.read(path)
    assert (codes(reading.hand), reading.size) == (SAMPLES[KNOCK], PHOTO.size)


def huge_png():
    content = bytearray(saved(Image.new("1", (1, 1)), "PNG"))
    content[16:24] = (20_000).to_bytes(4) * 2
    content[29:33] = zlib.crc32(content[12:29]).to_bytes(4)
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"%PDF-1.7", "is not a picture"),
        (lambda: KNOCK.read_bytes()[:20_000], "is cut off"),
        (huge_png, "is over 220 megapixels"),
        (lambda: bytes(61 * 10**6), "is over 60 MB"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_bad_file_is_refused_by_name(content, cause, tmp_path):
    (path := tmp_path / "hand.jpg").write_bytes(content())
    with pytest.raises(PictureError, match=f"hand.jpg' {cause}"):
        ginlens.read(path)


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_damaged_file_gives_pixels_or_one_line():
    fuzz = [sys.executable, "-m", "tests.vision.fuzz_pictures"]
    outcomes = subprocess.check_output(fuzz, cwd=ROOT, text=True).splitlines()
    assert len(outcomes) == 700
    assert all(line == "channels: 3" or line.startswith("The photo ") for line in outcomes)
