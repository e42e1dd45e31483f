"""Measures, beside each corner, the signs of a card that shows its edge and not its index."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vision import settings
from vision.io.picture import Floats
from vision.models import occlusion
from vision.models.detector import TOP, Cells
from vision.photo.corners import Corner

_RANK_TO_EDGE_GAPS = np.array([0.8, 0.4])  # outwards and up
_RADII_GAPS = np.array([1.3, 3.5])
_SHARP_GAP_CELLS = 2.2  # with smaller indices, a card's edge is about a pixel wide


class HiddenCardMaps:
    """The detector's maps of hidden cards, from every pass so far."""

    def __init__(self) -> None:
        self._passes: list[tuple[Cells, Floats]] = []

    def add(self, cells: Cells, box: Floats) -> None:
        """Keep the map of one pass over `box`."""
        self._passes.append((cells, box))

    def peaks(self, places: Floats, gaps: Floats) -> Floats:
        """Return the highest chance within each radius of each place, averaged over the passes."""
        sums, weights = np.zeros((len(places), len(_RADII_GAPS))), np.zeros((len(places), 1))
        for cells, box in self._passes:
            is_seen = ((box[0] <= places) & (places <= box[1])).all(axis=1)
            weight = (is_seen * np.minimum(gaps / cells.size / _SHARP_GAP_CELLS, 1) ** 3)[:, None]
            apart = np.abs(cells.places @ (1, 1j) - (places @ (1, 1j))[:, None]) / gaps[:, None]
            is_near = apart[:, None] < _RADII_GAPS[:, None]
            sums += weight * (is_near * cells.values).max(axis=2, initial=0)
            weights += weight
        return np.asarray(sums / weights.clip(1e-9))


def with_hidden_card_signs(
    corners: Sequence[Corner], maps: HiddenCardMaps, classify: Callable[[Floats], Floats]
) -> list[Corner]:
    """Fill in each corner's `hidden_peaks` and, if it is likely to be real, its `occlusion`.

    `classify` runs the occlusion classifier on the crops that some affine maps describe.
    """
    if not corners:
        return []
    ranks, downs = np.array([(c.points[0], c.down * c.gap) for c in corners]).swapaxes(0, 1)
    sides = np.array([corner.side for corner in corners])
    near = occlusion.crop_to_picture(ranks, downs, sides)
    edges = near @ (*(occlusion.RANK - _RANK_TO_EDGE_GAPS * occlusion.GAP), 1)
    peaks = maps.peaks(edges, np.array([corner.gap for corner in corners]))

    # A card that nothing covers may show the one beneath it at its far corner only.
    far_ranks = occlusion.far_corner(ranks, np.array([corner.outline for corner in corners]))
    crops = np.stack([near, occlusion.crop_to_picture(far_ranks, downs, -sides)], axis=1)
    is_real = np.array([[corner.presence > settings.MIN_UNREAD] for corner in corners])
    is_asked = is_real & np.array([(True, corner.kinds[TOP] > 0.5) for corner in corners])
    both = np.full(is_asked.shape, np.nan)
    both[is_asked] = classify(crops[is_asked])
    logits = np.fmax(*both.T)
    return [
        replace(corner, hidden_peaks=tuple(peak), occlusion=logit)
        for corner, peak, logit in zip(corners, peaks.tolist(), logits.tolist(), strict=True)
    ]
