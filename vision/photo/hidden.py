"""Weighs what each look said of a card that shows its edge in a fan, and not its index."""

from collections.abc import Sequence

import numpy as np

from vision.models.finder import Cells
from vision.photo.picture import Floats
from vision.photo.sighting import Sighting

# How these were set is in models/README.md.
_BELIEVED, _WORTH_A_LOOK = 0.35, 0.15
_TELLING_GAP = 2.2  # in cells: with smaller indices than this, an edge is about a pixel wide


class HiddenCards:
    def __init__(self) -> None:
        self._looks: list[tuple[Cells, Floats, float]] = []

    def add(self, cells: Cells, box: Floats, sightings: Sequence[Sighting]) -> None:
        """What one look at `box` saw."""
        if gaps := [sighting.gap for sighting in sightings if sighting.presence > 0.5]:
            self._looks.append((cells, box, float(np.median(gaps))))

    @property
    def is_open(self) -> bool:
        return bool(self.places(_WORTH_A_LOOK))

    def places(self, least: float = _BELIEVED) -> list[Floats]:
        found: list[Floats] = []
        for cells, _, gap in self._looks:
            for n in np.argsort(-cells.values)[: np.count_nonzero(cells.values > least)]:
                place = cells.places[n]
                is_new = all(np.hypot(*(place - other)) > 2 * gap for other in found)
                if is_new and self._chance(place, gap) > least:
                    found.append(place)
        return found

    def _chance(self, place: Floats, reach: float) -> float:
        """The mean of the looks that took it in, of which the closer count for more."""
        chances, weights = [], []
        for cells, box, gap in self._looks:
            if ((box[0] <= place) & (place <= box[1])).all():
                near = np.linalg.norm(cells.places - place, axis=1) < reach
                chances.append(cells.values[near].max(initial=0))
                weights.append(min(gap / cells.size / _TELLING_GAP, 1) ** 3)
        return float(np.average(chances, weights=weights)) if chances else 0
