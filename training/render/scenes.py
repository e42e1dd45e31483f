"""Whole pictures: small windows to train on, and photos of a held hand to test on."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from training.art.decks import RANKS, SUITS
from training.art.library import Library
from training.dataset import SCENE_SIZE, Scene
from training.render import camera, hands, layouts
from training.render.design import Design, invent_design
from training.render.faces import BACK, JOKER_CARD
from training.render.surfaces import smooth_noise, surface
from training.render.table import CARD_CORNERS, SeenIndex, Table, viewpoint
from vision.models.reader import UNREADABLE_GLYPH, UNREADABLE_SUIT
from vision.photo.picture import Floats, Pixels

DECK = [rank + suit for suit in SUITS for rank in RANKS]
_SMALLEST_GAP, _LARGEST_GAP = 9, 46
_STOCK_HANDS = 40


def training_scene(library: Library, rng: Random) -> Scene:
    design = invent_design(library, rng)
    layout = rng.choices([layouts.fan, layouts.rows, layouts.heap], [55, 20, 25])[0]
    count = rng.randint(8, 14) if rng.random() < 0.9 else rng.randint(1, 4)
    poses = layout(count, design, rng)
    cards = [
        rng.choices([card, JOKER_CARD, BACK], [96, 1.5, 2.5])[0] for card in rng.sample(DECK, count)
    ]
    gap = _SMALLEST_GAP * (_LARGEST_GAP / _SMALLEST_GAP) ** rng.triangular(0, 1, 0.45)
    scale, size = gap / design.gap, (SCENE_SIZE, SCENE_SIZE)
    corners = np.array([layouts.apply(placed, np.array([40.0, 60.0])) for placed in poses])
    target = (rng.choice(list(corners)) + corners.mean(axis=0) * (gap < 22)) / (1 + (gap < 22))
    target += np.array([rng.gauss(0, 30), rng.gauss(0, 30)]) / scale
    turn = rng.gauss(0, 0.4) if rng.random() < 0.4 else rng.uniform(0, math.tau)
    view = viewpoint(target, size, scale, turn, rng.triangular(0, 1.25, 0.15), rng)
    table = Table(surface(library, size, rng), view, scale, rng)

    if rng.random() > 0.04:
        held = layout is layouts.fan and rng.random() < 0.65
        behind, thumb = _stock_hand(rng.randrange(_STOCK_HANDS))
        if held:
            table.lay_limbs(behind, np.eye(3))
        for card, placed in zip(cards, poses, strict=True):
            table.lay_card(card, design, placed)
        if held:
            table.lay_limbs(thumb, np.eye(3))
        if rng.random() < 0.15:  # a finger that strays over an index
            x, y = rng.choice(list(corners))
            table.lay_limbs(thumb, layouts.pose(x, y, rng.uniform(0, math.tau), (0, -90)))

    labels = np.array([_label(i) for i in table.indices() if _is_findable(i)]).reshape(-1, 6)
    picture = table.picture
    if rng.random() < 0.4:
        picture, points = _bend(picture, labels[:, :4].reshape(-1, 2), rng.uniform(2, 12), rng)
        labels[:, :4] = points.reshape(-1, 4)
    return Scene(camera.photograph(picture, gap, rng.triangular(0, 1, 0.8), rng), labels)


def held_hand(
    library: Library,
    cards: Sequence[str],
    size: tuple[int, int],
    rng: Random,
    *,
    harshness: float,
    design: Design | None = None,
    background: Pixels | None = None,
) -> Pixels | None:
    """A fan in a hand, or None when it happened to fall so that an index cannot be seen."""
    design = design or invent_design(library, rng)
    poses = layouts.fan(len(cards), design, rng, tightest=1.05)
    outline = np.vstack([layouts.apply(placed, CARD_CORNERS) for placed in poses])
    low, high = outline.min(axis=0), outline.max(axis=0)
    scale = float(min(size / (high - low))) * rng.uniform(0.9 - 0.45 * harshness, 0.9)
    turn, tilt = rng.gauss(0, 0.05 + 0.3 * harshness), rng.uniform(0.1, 0.25 + 0.6 * harshness)
    view = viewpoint((low + high) / 2 + (0, 12), size, scale, turn, tilt, rng)
    table = Table(
        surface(library, size, rng) if background is None else background, view, scale, rng
    )
    behind, thumb = _draw_hand(rng, min(scale, 1.2))
    table.lay_limbs(behind, np.eye(3))
    for card, placed in zip(cards, poses, strict=True):
        table.lay_card(card, design, placed)
    table.lay_limbs(thumb, np.eye(3))
    if {i.card for i in table.indices() if min(i.rank_seen, i.pip_seen) > 0.75} != set(cards):
        return None
    picture, _ = _bend(table.picture, np.empty((0, 2)), 8 * scale, rng)
    return camera.photograph(picture, design.gap * scale, harshness, rng)


def _draw_hand(rng: Random, scale: float) -> tuple[Pixels, Pixels]:
    behind, front = hands.holding_hand(rng, reach=rng.uniform(40, 110))
    tone = hands.skin_tone(rng)
    return (
        hands.shade(behind, tone, scale, rng, nail=False),
        hands.shade(front, tone, scale, rng, nail=True),
    )


@lru_cache(maxsize=_STOCK_HANDS)
def _stock_hand(number: int) -> tuple[Pixels, Pixels]:
    """Shading a hand costs more than the rest of a scene, so training reuses a few."""
    return _draw_hand(Random(number), 0.5)


def _is_findable(index: SeenIndex) -> bool:
    """Half-covered indices are found too, so that a hidden card is never dropped in silence."""
    return index.rank_seen >= 0.25 and index.rank_seen + index.pip_seen >= 0.6


def _label(index: SeenIndex) -> list[float]:
    glyph = index.glyph if index.rank_seen >= 0.4 else UNREADABLE_GLYPH
    suit = index.suit if index.pip_seen >= 0.25 or index.suit < 0 else UNREADABLE_SUIT
    return [*index.centres.ravel(), glyph, suit]


def _bend(picture: Pixels, points: Floats, amount: float, rng: Random) -> tuple[Pixels, Floats]:
    size = picture.shape[1], picture.shape[0]
    field = np.dstack([smooth_noise(size, 3, rng), smooth_noise(size, 3, rng)]) * np.float32(amount)
    flags = cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP
    bent = cv2.remap(picture, field, None, flags, borderMode=cv2.BORDER_REPLICATE)
    moved = points
    for _ in range(3):  # the field says where a pixel came from; labels need where it went
        x, y = moved.clip(0, np.array(size) - 1).astype(int).T
        moved = points - field[y, x]
    return np.asarray(bent), moved
