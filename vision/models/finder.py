"""Finds corner indices with the YOLO model: for each, the centres of its rank and its pip."""

from itertools import product
from pathlib import Path

import cv2
import numpy as np

from vision.models.crops import gap_of
from vision.models.network import Network
from vision.photo.picture import Floats, Pixels

_STRIDE = 16
_TILE, _TILE_OVERLAP = 1024, 96  # tiles keep the memory of a close look bounded
_SCORE, _KEYPOINTS = 4, slice(5, 9)
_MOST_INDICES = 300
SAME_PLACE = 0.35  # in gaps


class Finder:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / "finder.onnx", (1, 3, 32, 32), _KEYPOINTS.stop)

    def find(self, pixels: Pixels, zoom: float, least_score: float) -> tuple[Floats, Floats]:
        """Points (n, 2, 2) in `pixels` and their scores, best first, from a look at `zoom`."""
        view = resized(pixels, zoom)
        height, width = view.shape[:2]
        rows = []
        for (top, bottom), (left, right) in product(_spans(height), _spans(width)):
            found = self._run(view[top:bottom, left:right])
            found = found[found[:, _SCORE] >= least_score]
            found[:, _KEYPOINTS] += (left, top, left, top)
            rows.append(found)
        found = np.concatenate(rows)
        found = found[np.argsort(-found[:, _SCORE], kind="stable")[: 10 * _MOST_INDICES]]
        points = found[:, _KEYPOINTS].reshape(-1, 2, 2)
        kept = [group[0] for group in group_by_place(points) if gap_of(points[group[0]]) > 3]
        kept = kept[:_MOST_INDICES]
        to_pixels = pixels.shape[1] / width, pixels.shape[0] / height
        return points[kept] * to_pixels - 0.5, found[kept, _SCORE]

    def _run(self, tile: Pixels) -> Floats:
        below, beside = (-side % _STRIDE for side in tile.shape[:2])
        padded = cv2.copyMakeBorder(tile, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        return np.asarray(
            self._network.run(np.asarray(cv2.dnn.blobFromImage(padded, 1 / 255)))[0].T
        )


def group_by_place(points: Floats) -> list[list[int]]:
    """Which of `points` are the same index. Each group is led by its earliest member."""
    groups, free = [], np.arange(len(points))
    while len(free):
        leader = points[free[0]]
        apart = np.linalg.norm(points[free] - leader, axis=2).mean(axis=1)
        same = apart <= SAME_PLACE * gap_of(leader)
        same[0] = True
        groups.append(free[same].tolist())
        free = free[~same]
    return groups


def resized(pixels: Pixels, zoom: float) -> Pixels:
    size = max(1, round(pixels.shape[1] * zoom)), max(1, round(pixels.shape[0] * zoom))
    # Exact halving is several times faster than one area resize by an odd ratio.
    while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
        height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
        even = pixels[: 2 * height, : 2 * width]
        pixels = np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR))


def _spans(length: int) -> list[tuple[int, int]]:
    count = max(1, -(-(length - _TILE_OVERLAP) // (_TILE - _TILE_OVERLAP)))
    step = -(-(length - _TILE_OVERLAP) // count)
    return [(n * step, min(length, (n + 1) * step + _TILE_OVERLAP)) for n in range(count)]
