"""Notices an index that a finger, glare or blur has wiped out of a fan.

That leaves a step as wide as two. Real fans have many wide steps, and their cards' edges are too
faint to count. But an honest wide step shows the face of the card before it, and so can be told.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from vision.models import crops
from vision.photo.picture import Floats, Pixels
from vision.photo.sighting import Sighting

_WIDE_STEP, _DOUBLE_STEP = 1.25, 1.5  # times the usual step
# In gaps: the widest usual step of a fan, and the step at which a card's big pips come into view.
_WIDEST_FAN_STEP, _SHOWS_FACE = 2.2, 1.9
_SHARES = (0.28, 0.36, 0.43, 0.5, 0.57, 0.64, 0.72)  # of the way across a step
_INDEX_AREA = np.s_[:, 16:50, 18:30]  # of each crop
_FIRST_WITH_CORNER_PIPS = 3  # the place of the four among a suit's cards
# As logarithms of ratios of brightness.
_OTHER_HUE, _OTHER_SHADE, _PLAIN = 0.14, 0.3, 0.16
_LEAST_INK = 0.05


def covered_places(
    row: Sequence[Sighting], pyramid: list[Pixels], scale: float
) -> Iterator[tuple[int, Floats]]:
    """For each, the place in `row` of the index before it, and where its own index would be."""
    steps = [a.distance_to(b) for a, b in pairwise(row)]
    if len(steps) < 4 or (usual := float(np.median(steps))) > _WIDEST_FAN_STEP:
        return
    for number, step in enumerate(steps):
        if step > _WIDE_STEP * usual:
            before, after = row[number].points, row[number + 1].points
            places = np.array([before + (after - before) * share for share in (0, 1, *_SHARES)])
            cut = crops.cut(pyramid, crops.crop_to_picture(places / scale))[_INDEX_AREA]
            shades = np.log(cut.reshape(len(cut), -1, 3) + 8.0)
            has_pips = row[number].best % 13 >= _FIRST_WITH_CORNER_PIPS and step > max(
                _SHOWS_FACE, _DOUBLE_STEP * usual
            )
            if any(_is_finger(area, shades[:2]) for area in shades[2:]) or (
                has_pips and not _has_ink(shades[3:-1], shades[0])
            ):
                yield number, (before + after) / 2


def _is_finger(area: Floats, neighbours: Floats) -> bool:
    """Plain, and neither the colour of the paper beside it nor that of the ink."""
    colour = np.median(area, axis=0)
    if np.percentile(np.abs(area - colour).mean(axis=1), 80) > _PLAIN:
        return False
    known = np.percentile(neighbours, [5, 85], axis=1).reshape(-1, 3)
    shifts = colour - known
    return bool(
        ((np.ptp(shifts, axis=1) > _OTHER_HUE) | (abs(shifts.mean(axis=1)) > _OTHER_SHADE)).all()
    )


def _has_ink(areas: Floats, index: Floats) -> bool:
    """Whether there is print with most of the contrast that the index itself has."""
    dark, light = np.percentile(index[:, 1], [5, 85])
    contrast = np.abs(areas[..., 1] - np.median(areas[..., 1]))
    return bool((contrast > 0.6 * (light - dark)).mean() > _LEAST_INK)
