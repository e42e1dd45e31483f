"""Paints cards and hands over a surface in perspective, and keeps track of what stays in view."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import lru_cache
from random import Random
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from training.vision.render import hands
from training.vision.render.design import Design
from training.vision.render.faces import BACK, Face, PrintedIndex, nominal_indices
from training.vision.render.layouts import CARD_CORNERS, apply, pose, scale_at
from vision.io.picture import Floats, Pixels

_NO_CARD = 255


class Role(Enum):
    """How a card lies, as far as its own surroundings show. The detector learns this."""

    HAND = auto()  # in a fan, or an overlapping row or meld
    LOOSE = auto()
    PILE = auto()
    STOCK = auto()
    FACE_DOWN = auto()


class Zone(StrEnum):
    """The part of the table that a card belongs to, which may take the whole picture to tell."""

    HAND = "hand"
    OTHER = "other"  # the opponent's hand
    PILE = "pile"
    STOCK = "stock"
    ASIDE = "aside"  # no part of the game


@dataclass(frozen=True)
class Placed:
    """A card and its map to the table. Cards of one zone and `group` lie together, as in a meld."""

    card: str
    pose: Floats
    role: Role
    zone: Zone = Zone.HAND
    group: int = 0


def moved(matrix: Floats, cards: Sequence[Placed]) -> list[Placed]:
    """Return `cards` with `matrix` applied to their poses."""
    return [replace(card, pose=matrix @ card.pose) for card in cards]


@dataclass(frozen=True)
class SeenIndex:
    """An index in the picture, and the shares of its rank and its pip that are in view.

    `outline` has the card's corners, from the index's own and then along the short edge.
    """

    centres: Floats
    outline: Floats
    glyph: int
    suit: int
    rank_seen: float
    pip_seen: float


@dataclass(frozen=True)
class SeenCard:
    """A card in the picture. `number` is what `Table.owner` holds where the card is in view."""

    card: str
    role: Role
    zone: Zone
    number: int
    outline: Floats
    indices: list[SeenIndex]

    @property
    def leading(self) -> SeenIndex:
        """The index that a fan shows. Left-handers spread a four-index deck the other way."""
        upper = self.indices[: (len(self.indices) + 1) // 2]
        first, second = self.outline[1] - self.outline[0], self.outline[3] - self.outline[0]
        is_left_handed = len(upper) > 1 and first[0] * second[1] < first[1] * second[0]
        return upper[-1 if is_left_handed else 0]

    def is_readable(self, share: float = 0.75) -> bool:
        """Return whether more than `share` of some index is in view."""
        return any(min(index.rank_seen, index.pip_seen) > share for index in self.indices)


def viewpoint(
    target: Floats,
    size: tuple[int, int],
    scale: float,
    turn: float,
    tilt: float,
    rng: Random,
    axis: float | None = None,
) -> Floats:
    """Return the map from the table to a picture that has `target` in its middle.

    The camera is turned by `turn`, and tilted by `tilt` about a line at the angle `axis`, which is
    random unless it is given. At π, the bottom of the table is the nearest part.
    """
    axis = rng.uniform(0, math.tau) if axis is None else axis
    depth = math.sin(tilt) / max(rng.uniform(900, 2200), 1.2 * max(size) / scale)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, depth, 1]])
    frame = np.array([[scale, 0, size[0] / 2], [0, scale, size[1] / 2], [0, 0, 1]])
    aim = pose(0, 0, axis, (target[0], target[1]))
    return np.asarray(frame @ pose(0, 0, turn - axis, (0, 0)) @ lean @ aim)


class Table:
    """A picture that cards are painted on, and `owner`, the card on top at each pixel.

    With the same `seed`, a card looks the same whatever else has been laid. `edges` under 1 fades
    the line between one card and the next, as light from the front does. Cards with a `thickness`,
    in card units, show a broad cut edge, and often no shadow at all.
    """

    def __init__(
        self,
        surface: Pixels,
        view: Floats,
        design: Design,
        seed: int,
        edges: float = 1,
        thickness: float = 0,
    ) -> None:
        self.picture, self.view, self.design, self._seed = surface, view, design, seed
        self.size = surface.shape[1], surface.shape[0]
        self.owner = np.zeros(surface.shape[:2], np.uint8)
        self._laid: list[tuple[Placed, Floats, list[PrintedIndex]]] = []
        self._layers: dict[tuple[str, float], tuple[Pixels, int, list[PrintedIndex]]] = {}
        rng = Random(seed)
        self._shadow = rng.triangular(0, 0.55, 0.15), rng.triangular(0.6, 5, 1)
        self._light = rng.choice([(0.0, 0.0), (rng.gauss(0, 1.3), rng.gauss(0, 1.3))])
        # The cut edge of a card may catch the light, or be grey with use.
        self._rim = rng.choice([1.0, rng.uniform(0.35, 0.9), rng.uniform(0.7, 0.9), 1.14])
        if design.is_on_screen:
            self._rim = rng.uniform(0.1, 0.85)
        elif design.is_dark or (self._shadow[0] < 0.1 and self._rim == 1):
            self._rim = 0.85
        if thickness and not design.is_dark:
            self._rim = rng.choice([self._rim, rng.uniform(1.05, 1.21), 1.21])
            self._shadow = self._shadow[0] * (rng.random() < 0.35), self._shadow[1]
        self._thickness = thickness
        self._unevenness = edges * rng.choice([0.0, 0.03, 0.08]) * (not design.is_on_screen)
        self._shadow = edges * self._shadow[0], self._shadow[1]
        self._rim = 1 + edges * (self._rim - 1)

    def cleared(self, surface: Pixels, view: Floats) -> "Table":
        """Return an empty table for the same deck, whose cards need not be printed again."""
        table = copy.copy(self)
        table.picture, table.view, table._laid = surface, view, []
        table.size, table.owner = surface.shape[1::-1], np.zeros(surface.shape[:2], np.uint8)
        return table

    def lay(self, placed: Placed, light: float = 1) -> None:
        """Paint a card over what is there, with its brightness multiplied by `light`."""
        to_picture = self.view @ placed.pose
        if self._area_of(to_picture, CARD_CORNERS) is None:
            return
        seen_at = scale_at(to_picture)
        # The scale is rounded, so that cached pictures of a card can be used again.
        scale = 1.15 ** math.ceil(math.log(seen_at * (1.35 if seen_at < 0.9 else 1.05), 1.15))
        if (placed.card, scale) not in self._layers:
            self._layers[placed.card, scale] = self._printed(placed.card, scale)
        layer, border, indices = self._layers[placed.card, scale]
        self._laid.append((placed, to_picture, indices))
        if light != 1:
            layer = np.asarray(cv2.transform(layer, np.diag([light, light, light, 1])))
        shift = (0.5 - border) / scale
        to_card = np.array([[1 / scale, 0, shift], [0, 1 / scale, shift], [0, 0, 1]])
        self._paint(layer, to_picture @ to_card, len(self._laid))

    def hold(
        self,
        cards: Sequence[Placed],
        grips: Sequence[Floats],
        limbs: tuple[Pixels, Pixels],
        light: float = 1,
    ) -> None:
        """Lay `cards` between the fingers and the thumb of a hand at each of `grips`."""
        for grip in grips:
            self.lay_limbs(limbs[0], grip)
        for placed in cards:
            self.lay(placed, light)
        for grip in grips:
            self.lay_limbs(limbs[1], grip)

    def blur(self, sigma: float) -> None:
        """Put all that has been painted so far out of focus."""
        cv2.GaussianBlur(self.picture, (0, 0), sigma, self.picture)

    def lay_limbs(self, picture: Pixels, placed: Floats) -> None:
        """Paint a picture from `hands` at the pose `placed`."""
        unit = hands.EXTENT[0] / picture.shape[1]
        to_table = np.array([[unit, 0, hands.ORIGIN[0]], [0, unit, hands.ORIGIN[1]], [0, 0, 1]])
        self._paint(picture, self.view @ placed @ to_table, _NO_CARD)

    def wipe(self, placed: Floats, colour: tuple[int, int, int]) -> None:
        """Paint glare or a blot over the index of the card at `placed`."""
        spot = np.full((32, 32, 4), (*colour, 0), np.uint8)
        spot[4:-4, 4:-4, 3] = 255
        width, height = self.design.index_right + 6, self.design.index_bottom * 1.35
        to_card = np.array([[width / 28, 0, -3], [0, height / 32, -4], [0, 0, 1]])
        self._paint(np.asarray(cv2.blur(spot, (3, 3))), self.view @ placed @ to_card, _NO_CARD)

    def cards(self) -> list[SeenCard]:
        """Return the cards that reach into the picture, bottom card first."""
        return [
            SeenCard(
                placed.card,
                placed.role,
                placed.zone,
                number,
                apply(to_picture, CARD_CORNERS),
                [self._seen(index, to_picture, number) for index in printed],
            )
            for number, (placed, to_picture, printed) in enumerate(self._laid, start=1)
        ]

    def _seen(self, index: PrintedIndex, to_picture: Floats, number: int) -> SeenIndex:
        """Project an index into the picture, and measure how much of it shows."""
        own = int(np.linalg.norm(CARD_CORNERS - index.centres[0], axis=1).argmin())
        parts = index.centres, CARD_CORNERS[own ^ np.arange(4)], index.rank_ink, index.pip_ink
        points = apply(to_picture, np.concatenate(parts))
        ink = points[6:].astype(int)
        x, y = np.minimum(np.maximum(ink, 0), np.array(self.size) - 1).T
        seen = (self.owner[y, x] == number) & (x == ink[:, 0]) & (y == ink[:, 1])
        rank, pip = seen[: len(index.rank_ink)], seen[len(index.rank_ink) :]
        return SeenIndex(points[:2], points[2:6], index.glyph, index.suit, rank.mean(), pip.mean())

    def _printed(self, card: str, scale: float) -> tuple[Pixels, int, list[PrintedIndex]]:
        """Return a card's RGBA picture with its shadow, the shadow's width, and its indices."""
        rng = Random(f"{self._seed} {card}")
        face = Face(card, self.design, scale, rng)
        shadow, rim = self._shadow, (self._rim, self._thickness or 1)
        if self._thickness:
            shadow = shadow[0] * rng.uniform(0.1, 1.3), shadow[1] * rng.uniform(0.5, 1.5)
            rim = 1 + (rim[0] - 1) * rng.uniform(0.4, 1), rim[1] * rng.uniform(0.7, 1.3)
        opacity, shade, border = _blank_card(
            face.image.size, scale, self.design.corner, shadow, self._light, rim
        )
        pixels = cv2.copyMakeBorder(
            np.asarray(face.image), border, border, border, border, cv2.BORDER_REPLICATE
        )
        lit = cv2.multiply(pixels, shade, scale=(1 - self._unevenness * rng.random()) / 210)
        if self.design.is_dark:  # a shadow does not show on black, but the cut edge does
            lit = cv2.addWeighted(
                lit, 1, cv2.inRange(shade[..., 0], 1, 209)[..., None].repeat(3, 2), 0.25, 0
            )
        return np.asarray(cv2.merge([lit, opacity])), border, face.indices

    def _area_of(self, to_picture: Floats, corners: Floats) -> tuple[int, int, int, int] | None:
        """Return the box of the picture that `corners` cover, or None if they are out of view."""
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
        opacity = cv2.extractChannel(warped, 3)
        self._blend(warped, opacity, (slice(y0, y1), slice(x0, x1)))
        np.copyto(self.owner[y0:y1, x0:x1], owner, where=opacity > 180)

    def _blend(self, layer: Any, opacity: Any, area: tuple[slice, slice]) -> None:
        alpha, colour = opacity * np.float32(1 / 255), cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB)
        self.picture[area] = cv2.blendLinear(colour, self.picture[area], alpha, 1 - alpha)


class UnpaintedTable(Table):
    """A table that only tracks which card is in view where, which is far faster than painting."""

    def __init__(self, size: tuple[int, int], view: Floats, design: Design) -> None:
        super().__init__(np.empty((size[1], size[0], 0), np.uint8), view, design, seed=0)
        self._indices = nominal_indices(design)

    def lay(self, placed: Placed, light: float = 1) -> None:
        to_picture = self.view @ placed.pose
        if self._area_of(to_picture, CARD_CORNERS) is not None:
            self._laid.append((placed, to_picture, [] if placed.card == BACK else self._indices))
            outline = apply(to_picture, CARD_CORNERS).round().astype(np.int32)
            cv2.fillConvexPoly(self.owner, outline, len(self._laid))

    def blur(self, sigma: float) -> None:
        pass

    def _blend(self, layer: Any, opacity: Any, area: tuple[slice, slice]) -> None:
        pass


@lru_cache(maxsize=8)
def _blank_card(
    size: tuple[int, int],
    scale: float,
    corner: float,
    shadow: tuple[float, float],
    light: tuple[float, float],
    rim: tuple[float, float],
) -> tuple[Pixels, Pixels, int]:
    """Return a card's opacity with the shadow round it, its shading, and the shadow's width."""
    (darkness, softness), (brightness, breadth) = shadow, rim
    border = math.ceil((2.5 * softness + max(map(abs, light))) * scale) + 1
    card = Image.new("L", (size[0] + 2 * border, size[1] + 2 * border))
    box = border, border, border + size[0] - 1, border + size[1] - 1
    ImageDraw.Draw(card).rounded_rectangle(box, corner * scale, 255)
    edge = round(210 * (1 + (brightness - 1) * min(1, scale * 1.2)))
    shade = Image.new("L", card.size, 0 if darkness else edge)  # black leaves a fringe when warped
    width = max(1, round(breadth * scale))
    ImageDraw.Draw(shade).rounded_rectangle(box, corner * scale, 210, edge, width)
    cast = card.rotate(0, translate=(round(light[0] * scale), round(light[1] * scale)))
    soft = np.asarray(cast.filter(ImageFilter.GaussianBlur(softness * scale))) * 1.2 * darkness
    opacity = np.maximum(np.asarray(card), soft.astype(np.uint8))
    return opacity, np.asarray(shade.convert("RGB")), border
