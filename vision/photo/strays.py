"""What lies on or around a fan and is none of its cards: lower corners, court art, specks."""

from collections.abc import Sequence

import numpy as np

from vision.photo.corners import CLEARLY_READ, SeenCard
from vision.photo.layout import SAME_DEPTH, in_rows
from vision.photo.sighting import Sighting

SHORTEST_FAN = 7
_BELOW_THE_INDICES, _CARD_LENGTH, _BESIDE = 1.8, 11.0, 2.5  # in gaps
_PLAINLY_AN_INDEX = 0.7


def without_clutter(sightings: Sequence[Sighting], *, mirrored: bool) -> list[Sighting]:
    """Drops the sightings that cannot be a card which would otherwise be missed.

    The lower corners of a four-index fan are half hidden, and would be joined to the wrong cards.
    """
    clear = [sighting for sighting in sightings if sighting.confidence > CLEARLY_READ]
    rows = in_rows({SeenCard([sighting]): sighting for sighting in clear}, mirrored=mirrored)
    longest = [card.corners[0] for card in max(rows, key=len, default=[])]
    fan = longest if len(longest) >= SHORTEST_FAN else []

    def is_clutter(sighting: Sighting) -> bool:
        if sighting in clear:  # it only repeats what a top index says
            repeats = any(index.best == sighting.best for index in fan if index is not sighting)
            return repeats and is_on_a_card(sighting, fan)
        is_speck = sighting.presence < CLEARLY_READ and is_of_another_size(sighting, clear)
        return is_speck or (not sighting.is_joker and is_on_a_card(sighting, fan))

    return [sighting for sighting in sightings if not is_clutter(sighting)]


def is_on_a_card(sighting: Sighting, fan: Sequence[Sighting]) -> bool:
    """Whether it lies on the faces of `fan`, and is not plainly the top index of a second tier."""
    offsets = (index.offset_to(sighting) for index in fan)
    if not any(abs(x) < _BESIDE and _BELOW_THE_INDICES < y < _CARD_LENGTH for x, y in offsets):
        return False
    nearest = min(fan, key=sighting.distance_to)
    if abs(nearest.offset_to(sighting)[1]) < _BELOW_THE_INDICES:
        return False  # in a wide fan, one end lies "below" the other
    return bool(nearest.down @ sighting.down < 0.5 or sighting.presence < _PLAINLY_AN_INDEX)


def is_of_another_size(sighting: Sighting, indices: Sequence[Sighting]) -> bool:
    ratios = [abs(np.log(sighting.gap / index.gap)) for index in indices]
    return len(ratios) > 2 and bool(min(ratios) > np.log(SAME_DEPTH))
