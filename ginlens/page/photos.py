"""The pictures that the page sends to the browser, as data URLs. None is written to disk."""

import base64
import hashlib
import io
import json
import zipfile
from functools import cache
from pathlib import Path

from PIL import Image

from ginlens import paths
from ginlens.page.state import State
from solver.errors import InputError
from vision.photo.picture import Picture
from vision.reading import index_box

LABELS_VERSION = 1
_PREVIEW_SIDE, _THUMBNAIL_SIDE = 1600, 240


@cache
def samples() -> list[dict[str, str]]:
    listed = json.loads((paths.SAMPLES / "labels.json").read_bytes())
    return [
        {
            "file": sample["file"],
            "title": sample["title"],
            "thumbnail": preview(Picture(paths.SAMPLES / sample["file"]), _THUMBNAIL_SIDE),
        }
        for sample in listed
    ]


def sample_path(name: str) -> Path:
    if name not in (sample["file"] for sample in samples()):
        raise InputError(f"There is no sample {name!r}: tap one of those shown.")
    return paths.SAMPLES / name


def preview(picture: Picture, side: int = _PREVIEW_SIDE) -> str:
    return _data_url("image/jpeg", _jpeg(picture, side))


def labelled_archive(state: State, picture: Picture) -> dict[str, str]:
    """The photo with the cards that the player has confirmed, in the format that training reads."""
    jpeg = _jpeg(picture, _PREVIEW_SIDE)
    name = f"hand-{hashlib.sha256(jpeg).hexdigest()[:8]}"
    held = state.hand
    cards = [*held.cards, *held.left_out, *(c for c in held.axes if c == state.facts.upcard)]
    scale = picture.size[0] / held.photo_size[0]
    boxes = [
        [card, *index_box([side * scale for side in held.axes[card]])]
        for card in cards
        if card in held.axes
    ]
    label = {"version": LABELS_VERSION, "file": "photo.jpg", "cards": cards, "index_boxes": boxes}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"{name}/photo.jpg", jpeg)
        archive.writestr(f"{name}/labels.json", json.dumps([label]))
    return {"name": f"{name}.zip", "url": _data_url("application/zip", content.getvalue())}


def _jpeg(picture: Picture, side: int) -> bytes:
    image = Image.fromarray(picture.pixels(side))
    image.thumbnail((side, side))
    content = io.BytesIO()
    image.save(content, "JPEG", quality=85)
    return content.getvalue()


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
