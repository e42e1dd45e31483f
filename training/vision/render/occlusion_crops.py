"""Renders fans with several hidden cards, and cuts the occlusion classifier's crops from them."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from training.vision.art.library import Library
from training.vision.layout.targets import HALF_SHOWN
from training.vision.render import camera, layouts
from training.vision.render.arrangements import Arrangement
from training.vision.render.dealing import DECK
from training.vision.render.design import Design, invent_design
from training.vision.render.fans import Fan, fan, gripped_fan, ragged_fan
from training.vision.render.labels import LEAST_EDGE, LEGIBLE_RANK, is_on_top
from training.vision.render.melds import Shape, lay_out
from training.vision.render.painting import any_hand, cover_index, empty_table, paint
from training.vision.render.piles import distant_plane, shift_apart, stock_and_pile
from training.vision.render.surfaces import surface
from training.vision.render.table import Placed, Role, SeenCard, Table, Zone, moved, viewpoint
from vision.io.picture import Floats, Pixels
from vision.models import crops, occlusion
from vision.photo import outlines

_GAPS = (11, 36)
_FANS_A_DECK, _CARDS_A_DECK = 5, 15  # printing the cards takes longer than all the rest
_MARGIN, _LARGEST = 2.6, 720  # round the indices, in gaps; and of the picture, in pixels
_OUTLINE_ERROR = 0.15  # in gaps
_CROP = occlusion.WIDTH, occlusion.HEIGHT
_SHARES = occlusion.WIDTH // 8, occlusion.HEIGHT // 8


class CornerCrop(NamedTuple):
    """A crop of a card's corner, and whether that card hides another.

    `shares` has, for each small square of the crop, how much of it shows the hidden card.
    """

    crop: Pixels
    shares: Pixels
    is_hiding: bool


def corner_crops(library: Library, rng: Random) -> Iterator[CornerCrop]:
    """Invent a deck, hold it in `_FANS_A_DECK` ways, and yield the crops of each."""
    design = invent_design(library, rng, beside=0.08)
    gap = _GAPS[0] * (_GAPS[1] / _GAPS[0]) ** rng.random()
    names, table = rng.sample(DECK, _CARDS_A_DECK), None
    for _ in range(_FANS_A_DECK):
        table = _table(library, design, rng.sample(names, len(names)), gap, table, rng)
        yield from _crops(table, gap, rng)


def _crops(table: Table, gap: float, rng: Random) -> Iterator[CornerCrop]:
    """Yield a crop for each index, and for the far corner of each card that no other covers.

    A crop is left out if the card beneath is hidden, and nobody could tell so from that crop.
    """
    held = [card for card in table.cards() if card.zone is Zone.HAND]
    seen = {card.number: card.leading.rank_seen for card in held}
    is_hidden = np.zeros(256, np.uint8)
    is_hidden[[number for number, share in seen.items() if share < HALF_SHOWN]] = 255
    asked = [
        (card, is_far)
        for n, card in enumerate(held)
        if min(card.leading.rank_seen, card.leading.pip_seen) > 0.4
        for is_far in (False, True)[: 1 + is_on_top(card, held[n + 1 :])]
    ]
    if not asked:
        return
    points = np.vstack([_aim(card, table.design, is_far, rng) for card, is_far in asked])
    (picture, owner), points = camera.bend(
        table.picture, points, rng.uniform(0, 0.5) * gap, rng, table.owner
    )
    ranks, below = points.reshape(-1, 2, 2).swapaxes(0, 1)
    sides = np.sign(outlines.areas(np.array([card.leading.outline for card, _ in asked])))
    sides[[is_far for _, is_far in asked]] *= -1
    maps = occlusion.crop_to_picture(ranks, below - ranks, sides)
    cut = crops.cut([_photographed(picture, gap, rng)], maps, _CROP)
    for crop, affine, (card, _) in zip(cut, maps, asked, strict=True):
        owners = cv2.warpAffine(owner, affine, _CROP, flags=cv2.WARP_INVERSE_MAP)
        beneath = card.number - 1
        is_plain = (owners == beneath).sum() > LEAST_EDGE * occlusion.GAP**2
        if is_hidden[beneath] and not (is_plain and seen[beneath] < LEGIBLE_RANK):
            continue
        shares = cv2.resize(is_hidden[owners.astype(int)], _SHARES, interpolation=cv2.INTER_AREA)
        yield CornerCrop(crop, np.asarray(shares), bool(is_hidden[beneath]))


def _table(
    library: Library, design: Design, deck: list[str], gap: float, last: Table | None, rng: Random
) -> Table:
    """Paint a fan in a picture that just holds its indices, with the cards of the `last` one."""
    held = _held(design, rng)
    corners = np.array([(20.0, 30.0), (180.0, 30.0)])
    places = np.vstack([layouts.apply(placed, corners) for placed in held.poses])
    turn = rng.gauss(0, 0.3) if rng.random() < 0.8 else rng.uniform(0, math.tau)
    tilt = rng.triangular(0, 1.2, 0.2)
    view = viewpoint(places.mean(axis=0), (384, 384), gap / design.gap, turn, tilt, rng)
    seen = layouts.apply(view, places)
    low, high = seen.min(axis=0) - _MARGIN * gap, seen.max(axis=0) + (_MARGIN + 0.6) * gap
    width, height = np.minimum(high - low, _LARGEST).astype(int).tolist()
    view = layouts.pose(width / 2, height / 2, 0, tuple((low + high) / 2)) @ view

    top = surface(library, (width, height), rng)
    table = (
        last.cleared(top, view) if last else empty_table(top, view, design, rng, thick_share=0.55)
    )
    cards = [Placed(deck.pop(), placed, Role.HAND) for placed in held.poses]
    scene = Arrangement([], cards, held.grips if rng.random() < 0.4 else [])
    if rng.random() < 0.25:  # cards on the table show their edges behind the fan too
        piles = stock_and_pile(deck[: rng.randint(1, 5)], design, rng, sprawls=rng.random() < 0.5)
        piles = moved(distant_plane(rng), piles)
        near, far = (layouts.outline_of([card.pose for card in part]) for part in (cards, piles))
        scene.lying = moved(shift_apart(near, far, rng.gauss(0, 0.6), rng.uniform(-140, 0)), piles)
        scene.is_deep = True
    paint(table, scene, library, gap, rng)
    if (accident := rng.random()) < 0.4:
        finger = any_hand(library, rng)[1] if accident < 0.12 else None
        cover_index(table, rng.choice(held.poses), finger, rng)
    return table


def _held(design: Design, rng: Random) -> Fan:
    """Return a fan, a row or a few melds, with several cards slid behind others."""
    count, kind = rng.randint(10, 13), rng.random()
    behind = rng.sample(range(count - 1), rng.randint(2, 5))
    behind += [count - 2] * (rng.random() < 0.2)  # the last card can hide one on either side
    shown = rng.triangular(0.5, 1.1, 1)
    if kind < 0.27:
        cards, shape = DECK[:count], rng.choices(list(Shape), [5, 4, 2, 2])[0]
        groups = [cards[start : start + 4] for start in range(0, count, 4)]
        lines = 3 if shape is Shape.SPACED else 2
        laid = lay_out(groups, shape, design, rng, lines=lines, hidden=[cards[n] for n in behind])
        return Fan([card.pose for card in laid], [])
    if kind < 0.4:
        return Fan(fan(count, design, rng, shown=shown, behind=behind, untidy=0.2), [])
    if kind < 0.64:
        return ragged_fan(count, design, rng, behind=behind)
    return gripped_fan(count, design, rng, shown=shown, behind=behind)


def _aim(card: SeenCard, design: Design, is_far: bool, rng: Random) -> Floats:
    """Return the rank and a point one index size down the card, with the error of a detection."""
    index = card.leading
    down = index.centres[1] - index.centres[0]
    gap, error = float(np.hypot(*down)), 0.025
    if design.suit_beside:  # only the detector's guess at the outline says which way is down
        side = index.outline[3] - index.outline[0]
        down, error = side * gap / np.hypot(*side), 0.07
    misses = np.array([rng.gauss(0, error * gap) for _ in range(4)]).reshape(2, 2)
    rank = index.centres[0]
    if is_far:
        rank = occlusion.far_corner(rank[None], index.outline[None])[0]
        misses += [rng.gauss(0, _OUTLINE_ERROR * gap) for _ in range(2)]
    return np.asarray(rank + np.array([0 * down, down]) + misses)


def _photographed(picture: Pixels, gap: float, rng: Random) -> Pixels:
    picture = camera.photograph(picture, gap, rng.triangular(0, 0.9, 0.3), rng)
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(65, 97)])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
