"""What a photo shows: the one result type between the models and everything else."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from solver.cards.card import Card

Box = tuple[int, int, int, int]


def index_box(axis: Sequence[float]) -> Box:
    """The upright box round an index whose rank and pip are at the two ends of `axis`."""
    x0, y0, x1, y1 = axis
    across, down = abs(x1 - x0), abs(y1 - y0)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    reach_x, reach_y = across + 0.4 * down, down + 0.4 * across
    return round(x - reach_x), round(y - reach_y), round(x + reach_x), round(y + reach_y)


@dataclass(frozen=True)
class Alternative:
    card: Card
    confidence: float


@dataclass(frozen=True)
class Detection:
    """`box` holds the card's corner index, and `axis` runs from its rank to its pip.

    Both are x0, y0, x1, y1 in pixels of the upright photo.
    """

    card: Card
    confidence: float
    box: Box
    alternatives: tuple[Alternative, ...]
    sure: bool
    axis: Box

    def to_dict(self) -> dict[str, Any]:
        return {
            "card": str(self.card),
            "confidence": self.confidence,
            "box": list(self.box),
            "alternatives": [
                {"card": str(other.card), "confidence": other.confidence}
                for other in self.alternatives
            ],
            "sure": self.sure,
        }


class Trouble(StrEnum):
    UNREAD = "unread"  # something like an index that could not be named
    HIDDEN = "hidden"  # a card of the fan that shows its edge, but not its index
    REPEATED = "repeated"  # a second sighting of a card that lies elsewhere
    JOKER = "joker"
    MIXED = "mixed"  # it is not clear which of the cards are the hand
    DARK = "dark"
    SMALL = "small"
    GREY = "grey"  # no colour to tell the suits by
    OFF_FRAME = "off frame"  # the fan runs off the picture
    CUT_OFF = "cut off"  # the file is not whole


@dataclass(frozen=True)
class Concern:
    """Why a reading is not sure. `near` names the cards on either side of `box`."""

    trouble: Trouble
    box: Box | None = None
    near: tuple[Card, ...] = ()
    in_hand: bool = True

    def to_dict(self) -> dict[str, Any]:
        return {
            "trouble": self.trouble.value,
            "box": list(self.box) if self.box else None,
            "near": [str(card) for card in self.near],
            "in_hand": self.in_hand,
        }


class Pile(StrEnum):
    """What the picture shows of the discard pile."""

    OUT_OF_VIEW = "out of view"
    EMPTY = "empty"  # the stock is in view, and no card lies face up near it
    UNCLEAR = "unclear"  # cards lie there, but which is on top, or what it is, is in doubt
    CLEAR = "clear"


@dataclass(frozen=True)
class Reading:
    """`upcard` is the top of the discard pile, and is given only when `pile` is clear."""

    file: str | None
    size: tuple[int, int]
    detections: tuple[Detection, ...]
    hand: tuple[Card, ...]
    concerns: tuple[Concern, ...]
    upcard: Card | None = None
    pile: Pile = Pile.OUT_OF_VIEW
    is_upcard_alone: bool = False  # no other card shows beneath it
    piled: frozenset[Card] = frozenset()  # those of `cards` that lie in the pile

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(detection.card for detection in self.detections)

    @property
    def sure(self) -> bool:
        unread = any(concern.trouble is not Trouble.MIXED for concern in self.concerns)
        return bool(self.detections) and not unread and all(d.sure for d in self.detections)

    @property
    def hand_sure(self) -> bool:
        doubted = any(not d.sure for d in self.detections if d.card in self.hand)
        return bool(self.hand) and not doubted and not any(c.in_hand for c in self.concerns)

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "cards": [str(card) for card in self.cards],
            "sure": self.sure,
            "hand": [str(card) for card in self.hand],
            "hand_sure": self.hand_sure,
            "upcard": str(self.upcard) if self.upcard is not None else None,
            "detections": [detection.to_dict() for detection in self.detections],
            "concerns": [concern.to_dict() for concern in self.concerns],
        }
