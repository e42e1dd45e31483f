"""Weighs what each look said of a card that shows its edge in a fan, and not its index."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.models.finder import Cells
from vision.photo.hand import HAND_SIZE
from vision.photo.picture import Floats
from vision.photo.sighting import Sighting

# A hand has ten cards or eleven, so nine need little proof of one more, and eleven need much.
_BELIEVED_IF_ONE_SHORT, _BELIEVED, _BELIEVED_IF_FULL = 0.05, 0.3, 0.75
_MOST_IN_A_LOOK = 4
_TELLING_GAP = 2.2  # in cells: with smaller indices than this, an edge is about a pixel wide


class Suspicion(NamedTuple):
    place: Floats
    chance: float


def believed(suspicions: Sequence[Suspicion], cards_read: int, caution: float = 1) -> list[Floats]:
    """The places where a card is taken to be hidden. More `caution` asks for less proof."""
    least = _BELIEVED_IF_FULL if cards_read > HAND_SIZE else _BELIEVED
    ranked = sorted(suspicions, key=lambda suspicion: -suspicion.chance)
    likeliest = ranked[:1] if cards_read == HAND_SIZE - 1 else []
    return [s.place for s in ranked if s.chance * caution > least] or [
        s.place for s in likeliest if s.chance * caution > _BELIEVED_IF_ONE_SHORT
    ]


class HiddenCards:
    def __init__(self) -> None:
        self._looks: list[tuple[Cells, Floats, float]] = []

    def add(self, cells: Cells, box: Floats, sightings: Sequence[Sighting]) -> None:
        """What one look at `box` saw."""
        if gaps := [sighting.gap for sighting in sightings if sighting.presence > 0.5]:
            self._looks.append((cells, box, float(np.median(gaps))))

    def suspicions(self) -> list[Suspicion]:
        found: list[Suspicion] = []
        for cells, _, gap in self._looks:
            free = np.ones(len(cells.values), bool)
            for _ in range(_MOST_IN_A_LOOK):
                if not free.any():
                    break
                place = cells.places[(cells.values * free).argmax()]
                free &= np.linalg.norm(cells.places - place, axis=1) > 1.5 * gap
                found.append(Suspicion(place, self._chance(place, gap)))
        reach = 2 * max((gap for _, _, gap in self._looks), default=0)
        apart: list[Suspicion] = []
        for one in sorted(found, key=lambda suspicion: -suspicion.chance):
            if all(np.hypot(*(one.place - other.place)) > reach for other in apart):
                apart.append(one)
        return apart

    def _chance(self, place: Floats, reach: float) -> float:
        """The mean of the looks that took it in, of which the closer count for more."""
        chances, weights = [], []
        for cells, box, gap in self._looks:
            if ((box[0] <= place) & (place <= box[1])).all():
                near = np.linalg.norm(cells.places - place, axis=1) < reach
                chances.append(cells.values[near].max(initial=0))
                weights.append(min(gap / cells.size / _TELLING_GAP, 1) ** 3)
        return float(np.average(chances, weights=weights)) if chances else 0
