"""What to draw over the player's photo, so that they can find each card in their own hand."""

import math
from dataclasses import dataclass

from ginlens.advice import Advice
from ginlens.page.state import State

MELD_LETTERS = "abc"


@dataclass(frozen=True)
class Mark:
    """A highlight from an index's rank to its pip, with a badge beyond the card's top edge."""

    card: str
    kind: str
    badge: str
    axis: list[int]

    @property
    def gap(self) -> float:
        return math.dist(self.axis[:2], self.axis[2:])

    @property
    def tilt(self) -> float:
        x0, y0, x1, y1 = self.axis
        return math.degrees(math.atan2(x0 - x1, y1 - y0))


def marks(state: State, advice: Advice | None) -> list[Mark]:
    """The discard comes last, so that nothing is drawn over it."""
    roles = dict.fromkeys(state.left_out, ("apart", "–"))
    roles |= dict.fromkeys(state.hand, ("plain", ""))
    roles |= dict.fromkeys(state.doubts, ("doubt", "?"))
    if advice:
        for letter, meld in zip(MELD_LETTERS, advice.melds, strict=False):
            roles |= dict.fromkeys(map(str, meld), (f"meld-{letter}", letter))
        if advice.discard:
            del roles[str(advice.discard)]
            roles[str(advice.discard)] = "discard", "Discard"
    return [Mark(card, *role, state.axes[card]) for card, role in roles.items() if card in state.axes]
