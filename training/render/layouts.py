"""Where cards lie: each layout gives, bottom card first, the map from a card to the table."""

import math
from random import Random

import numpy as np

from training.render.design import CARD_HEIGHT, CARD_WIDTH, Design
from vision.photo.picture import Floats

_CENTRE = (CARD_WIDTH / 2, CARD_HEIGHT / 2)


def pose(x: float, y: float, angle: float, pivot: tuple[float, float] = _CENTRE) -> Floats:
    """Turn clockwise about `pivot`, and move it to (x, y)."""
    cos, sin = math.cos(angle), math.sin(angle)
    px, py = pivot
    return np.array(
        [[cos, -sin, x - cos * px + sin * py], [sin, cos, y - sin * px - cos * py], [0, 0, 1]]
    )


def apply(matrix: Floats, points: Floats) -> Floats:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def fan(count: int, design: Design, rng: Random, *, tightest: float = 0.7) -> list[Floats]:
    """Each card shows a strip of at least `tightest` times the width that its index needs."""
    pivot = rng.uniform(20, 110), rng.triangular(235, 520, 260)
    radius = pivot[1] - design.top - design.rank_height / 2 - design.gap
    strip = rng.triangular(tightest + 0.1, tightest + 1.1, tightest + 0.3)
    unevenness = rng.uniform(0.02, 0.3)
    strips = [max(strip * rng.gauss(1, unevenness), tightest - 0.1) for _ in range(count)]
    if tightest < 1 and rng.random() < 0.25:  # two cards that stick together
        strips[rng.randrange(count)] = rng.uniform(0.2, 0.7)
    angles = np.cumsum(strips) * design.index_right / radius
    angles = (angles - angles.mean()) * min(1, 3.0 / (angles[-1] - angles[0] + 1e-6))
    slip = rng.uniform(0, 7)
    poses = [
        pose(0, pivot[1] - CARD_HEIGHT, angle - 0.12, (pivot[0], pivot[1] + rng.gauss(0, slip)))
        for angle in angles
    ]
    if design.four_indices and rng.random() < 0.3:  # spread the other way, as left-handers do
        flip_card = np.array([[-1, 0, CARD_WIDTH], [0, 1, 0], [0, 0, 1]])
        return [np.diag([-1, 1, 1]) @ placed @ flip_card for placed in poses]
    return poses


def rows(count: int, design: Design, rng: Random) -> list[Floats]:
    u = rng.uniform
    length, mess = rng.randint(3, 11), u(0, 1)
    along, between = rng.choice(
        [
            ((design.index_right * u(0.9, 2.6), u(-6, 6)), (u(-20, 20), u(110, 310))),
            ((u(-5, 14), (design.top + design.gap + design.pip_height) * u(0.9, 1.5)),
             (u(90, 230), 0)),
            ((u(150, 230), 0), (0, u(200, 310))),
        ]
    )  # fmt: skip
    places = [n % length * np.array(along) + n // length * np.array(between) for n in range(count)]
    return [
        pose(x + rng.gauss(0, 4 * mess), y + rng.gauss(0, 7 * mess), rng.gauss(0, 0.07 * mess))
        for x, y in places
    ]


def heap(count: int, design: Design, rng: Random) -> list[Floats]:
    reach = rng.uniform(50, 130) * math.sqrt(count)
    return [
        pose(rng.uniform(-reach, reach), rng.uniform(-reach, reach), rng.uniform(0, math.tau))
        for _ in range(count)
    ]
