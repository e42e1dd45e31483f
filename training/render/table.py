"""Lays cards and hands over a surface in perspective, and keeps track of what stays in view."""

import math
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from training.render import hands
from training.render.design import CARD_HEIGHT, CARD_WIDTH, Design
from training.render.faces import Face, PrintedIndex
from training.render.layouts import apply, pose
from vision.photo.picture import Floats, Pixels

CARD_CORNERS = np.array(
    [(0, 0), (CARD_WIDTH, 0), (CARD_WIDTH, CARD_HEIGHT), (0, CARD_HEIGHT)], float
)
_HAND = 255


@dataclass(frozen=True)
class SeenIndex:
    card: str
    centres: Floats
    glyph: int
    suit: int
    rank_seen: float
    pip_seen: float


def viewpoint(
    target: Floats, size: tuple[int, int], scale: float, turn: float, tilt: float, rng: Random
) -> Floats:
    """The map from the table to a picture that has `target` in its middle."""
    axis = rng.uniform(0, math.tau)
    depth = math.sin(tilt) / max(rng.uniform(900, 2200), 1.2 * max(size) / scale)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, depth, 1]])
    frame = np.array([[scale, 0, size[0] / 2], [0, scale, size[1] / 2], [0, 0, 1]])
    aim = pose(0, 0, axis, (target[0], target[1]))
    return np.asarray(frame @ pose(0, 0, turn - axis, (0, 0)) @ lean @ aim)


class Table:
    def __init__(self, surface: Pixels, view: Floats, scale: float, rng: Random) -> None:
        self.picture, self.view, self.scale, self.rng = surface, view, scale, rng
        self.size = surface.shape[1], surface.shape[0]
        self._owner = np.zeros(surface.shape[:2], np.uint8)
        self._laid: list[tuple[str, Floats, list[PrintedIndex]]] = []
        self._shadow = rng.uniform(0.08, 0.55), rng.uniform(0.8, 4)

    def lay_card(self, card: str, design: Design, placed: Floats) -> None:
        to_picture = self.view @ placed
        if self._area_of(to_picture, CARD_CORNERS) is None:
            return
        scale = self.scale * (1.5 if self.scale < 0.9 else 1.15)
        face = Face(card, design, scale, self.rng)
        blank, border = _blank_card(face.image.size, scale, *self._shadow)
        inside, _ = _blank_card(face.image.size, scale, 0, self._shadow[1])
        pixels = cv2.copyMakeBorder(
            np.asarray(face.image), border, border, border, border, cv2.BORDER_CONSTANT
        )
        lit = cv2.multiply(pixels, cv2.merge([inside] * 3), scale=self.rng.uniform(0.92, 1) / 255)
        self._laid.append((card, to_picture, face.indices))
        shift = (0.5 - border) / scale
        to_card = np.array([[1 / scale, 0, shift], [0, 1 / scale, shift], [0, 0, 1]])
        self._paint(np.asarray(cv2.merge([lit, blank])), to_picture @ to_card, len(self._laid))

    def lay_limbs(self, picture: Pixels, placed: Floats) -> None:
        unit = hands.EXTENT[0] / picture.shape[1]
        to_table = np.array([[unit, 0, hands.ORIGIN[0]], [0, unit, hands.ORIGIN[1]], [0, 0, 1]])
        self._paint(picture, self.view @ placed @ to_table, _HAND)

    def indices(self) -> list[SeenIndex]:
        return [
            SeenIndex(
                card,
                apply(to_picture, index.centres),
                index.glyph,
                index.suit,
                self._share_seen(apply(to_picture, index.rank_ink), number),
                self._share_seen(apply(to_picture, index.pip_ink), number),
            )
            for number, (card, to_picture, printed) in enumerate(self._laid, start=1)
            for index in printed
        ]

    def _share_seen(self, points: Floats, owner: int) -> float:
        x, y = points[((points >= 0) & (points < self.size)).all(axis=1)].astype(int).T
        return float((self._owner[y, x] == owner).sum() / len(points))

    def _area_of(self, to_picture: Floats, corners: Floats) -> tuple[int, int, int, int] | None:
        if (corners @ to_picture[2, :2] + to_picture[2, 2]).min() < 0.4:  # too near the lens
            return None
        outline = apply(to_picture, corners)
        x0, y0 = outline.min(axis=0).clip(0).astype(int)
        x1, y1 = np.minimum(outline.max(axis=0) + 1, self.size).astype(int)
        return (x0, y0, x1, y1) if x1 > x0 and y1 > y0 else None

    def _paint(self, layer: Pixels, to_picture: Floats, owner: int) -> None:
        height, width = layer.shape[:2]
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
        if (area := self._area_of(to_picture, corners)) is None:
            return
        x0, y0, x1, y1 = area
        to_area = np.array([[1, 0, -x0], [0, 1, -y0], [0, 0, 1]]) @ to_picture
        warped = cv2.warpPerspective(layer, to_area, (x1 - x0, y1 - y0))
        alpha = cv2.extractChannel(warped, 3) * np.float32(1 / 255)
        below = self.picture[y0:y1, x0:x1]
        below[:] = cv2.blendLinear(
            cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), below, alpha, 1 - alpha
        )
        self._owner[y0:y1, x0:x1][alpha > 0.7] = owner


@lru_cache(maxsize=4)
def _blank_card(
    size: tuple[int, int], scale: float, darkness: float, softness: float
) -> tuple[Pixels, int]:
    """The opacity of a card with the shadow round it, and the width of that border."""
    border = math.ceil(2.5 * softness * scale) + 1
    card = Image.new("L", (size[0] + 2 * border, size[1] + 2 * border))
    box = border, border, border + size[0] - 1, border + size[1] - 1
    ImageDraw.Draw(card).rounded_rectangle(box, 11 * scale, 255)
    shadow = np.asarray(card.filter(ImageFilter.GaussianBlur(softness * scale))) * 1.2 * darkness
    return np.maximum(np.asarray(card), shadow.astype(np.uint8)), border
