"""What lies on or around a fan and is none of its cards: lower corners, court art, specks."""

from collections.abc import Sequence

import numpy as np

from vision.corners import SeenCard
from vision.layout import SAME_DEPTH
from vision.sighting import Sighting

SHORTEST_FAN = 8
_BELOW_THE_INDICES, _CARD_LENGTH, _BESIDE = 1.8, 9.0, 2.5  # in gaps
_PLAINLY_AN_INDEX = 0.7


def is_on_a_card(card: SeenCard, fan: Sequence[Sighting]) -> bool:
    """Whether it lies on the faces of `fan`, and not the way up that their top indices do."""
    for index in fan:
        right, below = index.offset_to(card.corners[0])
        if abs(right) < _BESIDE and _BELOW_THE_INDICES < below < _CARD_LENGTH:
            nearest = min(fan, key=card.corners[0].distance_to)
            return bool(
                nearest.down @ card.corners[0].down < 0.5 or card.presence < _PLAINLY_AN_INDEX
            )
    return False


def is_of_another_size(card: SeenCard, indices: Sequence[Sighting]) -> bool:
    ratios = [abs(np.log(card.corners[0].gap / index.gap)) for index in indices]
    return len(ratios) > 2 and bool(min(ratios) > np.log(SAME_DEPTH))


def is_harmless(card: SeenCard, fan: Sequence[Sighting], indices: Sequence[Sighting]) -> bool:
    """For something that could not be named: whether it cannot be a card that was missed."""
    is_speck = card.presence < _PLAINLY_AN_INDEX and is_of_another_size(card, indices)
    return is_speck or is_on_a_card(card, fan)
