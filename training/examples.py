"""Draws the reader's training crops from scenes: indices, slightly missed, and non-indices."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from training.dataset import SCENE_SIZE, PackedScene, Scene
from vision.models import crops
from vision.photo.picture import Floats, Pixels

UNKNOWN = -1
_PER_SCENE = 6
_MIRRORED_SHARE = 0.07
_CLEAR_MISS = 0.45  # in gaps, averaged over both keypoints


@dataclass(frozen=True)
class Examples:
    """`targets` has glyph, suit, is-index, is-mirrored, and the four offsets of the keypoints."""

    crops: Pixels
    targets: Floats


def draw_examples(scenes: Sequence[PackedScene], count: int, rng: np.random.Generator) -> Examples:
    drawn: list[Examples] = []
    while sum(len(examples.crops) for examples in drawn) < count:
        drawn.append(_from_scene(scenes[int(rng.integers(len(scenes)))].unpack(), rng))
    return Examples(
        np.concatenate([examples.crops for examples in drawn])[:count],
        np.concatenate([examples.targets for examples in drawn])[:count],
    )


def misses(points: Floats, truth: Floats) -> Floats:
    """How far each pair of points is from each true index, in that index's gaps."""
    distances = np.linalg.norm(points[:, None] - truth[None], axis=-1).mean(axis=-1)
    return np.asarray(distances / crops.gap_of(truth))


def are_clear_misses(points: Floats, truth: Floats) -> NDArray[np.bool]:
    return np.asarray(misses(points, truth).min(axis=1, initial=np.inf) > _CLEAR_MISS)


def _from_scene(scene: Scene, rng: np.random.Generator) -> Examples:
    labels = rng.permutation(scene.labels)[:_PER_SCENE]
    truth = labels[:, :4].reshape(-1, 2, 2)
    count = len(truth)
    error = rng.choice([0.035, 0.07, 0.14], (count, 1, 1), p=[0.5, 0.35, 0.15])
    aimed = truth + rng.normal(size=truth.shape) * error * crops.gap_of(truth)[:, None, None]
    maps = crops.crop_to_picture(np.concatenate([aimed, _non_index(scene, rng)]))

    mirrored = rng.random(len(maps)) < _MIRRORED_SHARE
    stretch = np.exp(rng.normal(0, 0.09, len(maps))) * np.where(mirrored, -1, 1)
    maps = crops.stretched(maps, stretch)

    own = maps[:count]
    landed = np.linalg.solve(own[:, :, :2], truth.transpose(0, 2, 1) - own[:, :, 2:])
    targets = np.full((len(maps), 8), UNKNOWN, np.float32)
    targets[:count, 0] = np.where(mirrored[:count], UNKNOWN, labels[:, 4])
    targets[:count, 1] = labels[:, 5]
    targets[:, 2] = np.arange(len(maps)) < count
    targets[:, 3] = mirrored
    targets[:count, 4:] = ((landed.transpose(0, 2, 1) - crops.ANCHORS) / crops.GAP).reshape(-1, 4)
    return Examples(_degraded(crops.cut([scene.picture], maps), rng), targets)


def _non_index(scene: Scene, rng: np.random.Generator) -> Floats:
    truth = scene.labels[:, :4].reshape(-1, 2, 2)
    kind = rng.random()
    if kind < 0.65 and len(scene.decoys):
        points = rng.permutation(scene.decoys)[:2].reshape(-1, 2, 2)
        points = points + rng.normal(size=points.shape) * 0.05 * crops.gap_of(points)[:, None, None]
    elif kind < 0.85 and len(truth):
        index = truth[rng.integers(len(truth))]
        gap = crops.gap_of(index)
        index = index[::-1] if rng.random() < 0.4 else index + rng.normal(0, 0.7 * gap, 2)
        points = (index + rng.normal(0, 0.15 * gap, (2, 2)))[None]
    else:
        points = rng.normal(0, 11, (1, 2, 2)) + rng.uniform(30, SCENE_SIZE - 30, 2)
    return np.asarray(points[are_clear_misses(points, truth)])


def _degraded(pictures: Pixels, rng: np.random.Generator) -> Pixels:
    """A scene is seen many times, so its colour and focus are varied afresh."""
    for picture, chance in zip(pictures, rng.random(len(pictures)), strict=True):
        if chance < 0.15:
            picture[:] = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 1.4))
        elif chance < 0.3:
            picture[:] = cv2.transform(picture, np.eye(3) * 0.7 + rng.uniform(0, 0.2, (3, 3)))
        elif chance < 0.45:
            curve = 255 * np.linspace(0, 1, 256) ** (2 ** rng.uniform(-0.8, 0.6))
            picture[:] = cv2.LUT(picture, curve.astype(np.uint8))
    return pictures
