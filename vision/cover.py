"""Notices a finger over an index: a step in a fan as wide as two, with something plain in it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from vision import crops
from vision.picture import Floats, Pixels
from vision.sighting import Sighting

_DOUBLE_STEP = 1.55
_WIDEST_FAN_STEP = 2.2  # in gaps; past this the cards lie apart
_SHARES = (0, 0.36, 0.43, 0.5, 0.57, 0.64, 1)  # of the way across a step
_INDEX_AREA = np.s_[10:56, 16:32]  # of a crop
_OTHER_HUE, _MUCH_DARKER, _PLAIN = 0.16, 0.55, 0.16  # as logarithms of ratios of brightness


def covered_places(
    row: Sequence[Sighting], pyramid: list[Pixels], scale: float
) -> Iterator[tuple[int, Floats]]:
    """For each, the place in `row` of the index before it, and where its own index would be."""
    steps = [a.distance_to(b) for a, b in pairwise(row)]
    if len(steps) < 4 or (usual := float(np.median(steps))) > _WIDEST_FAN_STEP:
        return
    for number, step in enumerate(steps):
        if step > _DOUBLE_STEP * usual:
            before, after = row[number].points, row[number + 1].points
            places = np.array([before + (after - before) * share for share in _SHARES])
            first, *between, last = crops.cut(pyramid, crops.crop_to_picture(places / scale))
            if any(_is_covered(crop, first, last) for crop in between):
                yield number, (before + after) / 2


def _is_covered(*three: Pixels) -> bool:
    """A wide step shows paper or a card's printing. A finger is neither so pale nor so busy."""
    middle, before, after = (np.log(crop[_INDEX_AREA].reshape(-1, 3) + 8.0) for crop in three)
    paper = np.percentile(np.vstack([before, after]), 80, axis=0)
    colour = np.median(middle, axis=0)
    shift = colour - paper
    is_plain = np.percentile(np.abs(middle - colour).mean(axis=1), 80) < _PLAIN
    return bool(is_plain and (np.ptp(shift) > _OTHER_HUE or abs(shift.mean()) > _MUCH_DARKER))
