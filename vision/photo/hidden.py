"""Measures, beside each corner, the signs of a card that shows its edge and not its index."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vision import settings
from vision.io.picture import Floats
from vision.models import occlusion
from vision.models.detector import FAN, Cells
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
    """Fill in each corner's `hidden_peaks` and, in a fan, its `occlusion`.

    `classify` runs the occlusion classifier on the crops that some affine maps describe.
    """
    if not corners:
        return []
    crops = occlusion.crop_to_picture(
        np.array([corner.points[0] for corner in corners]),
        np.array([corner.down * corner.gap for corner in corners]),
        np.array([corner.side for corner in corners]),
    )
    edges = crops @ (*(occlusion.RANK - _RANK_TO_EDGE_GAPS * occlusion.GAP), 1)
    peaks = maps.peaks(edges, np.array([corner.gap for corner in corners]))
    is_fanned = np.array([min(corner.kinds[FAN], corner.presence) > 0.3 for corner in corners])
    logits = np.full(len(corners), np.nan)
    logits[is_fanned] = _occlusion_logits(crops[is_fanned], classify)
    return [
        replace(corner, hidden_peaks=(near, far), occlusion=edge)
        for corner, (near, far), edge in zip(corners, peaks.tolist(), logits.tolist(), strict=True)
    ]


def _occlusion_logits(crops: Floats, classify: Callable[[Floats], Floats]) -> Floats:
    """Classify each crop. A close call is averaged over shifted crops, to cut false alarms."""
    logits, (low, high) = classify(crops), settings.RECHECK_OCCLUSION_LOGITS
    is_close = (low < logits) & (logits < high)
    shifted = occlusion.jittered(crops[is_close])
    again = classify(shifted.reshape(-1, 2, 3)).reshape(shifted.shape[:2])
    logits[is_close] = np.vstack([logits[is_close], again]).mean(axis=0)
    return logits
