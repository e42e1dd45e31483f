"""Reads one frame of a stream, by looking where earlier frames had the hand and the pile."""

import math
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from solver.cards.card import DECK, Card
from vision.models.finder import FACE, FAN, PILE, Cells
from vision.photo.patches import Patch, patches_in
from vision.photo.picture import Floats, Picture
from vision.photo.scanner import Scan, Scanner
from vision.photo.sighting import Sighting
from vision.reading import Detection, Reading

_HAND_MARGIN, _PILE_MARGIN = 2, 3  # in gaps: the next discard may not land squarely
_CARD_LENGTH = 9
_MOST_PIXELS = 800 * 600  # a larger look would be too slow for a stream
_Seen = TypeVar("_Seen", Sighting, Patch)


@dataclass(frozen=True)
class Spot:
    """The two corners of a box round some cards, the size of their indices, and their names."""

    box: Floats
    gap: float
    cards: frozenset[Card]

    def widened(self, gaps: float) -> Floats:
        return np.asarray(self.box + np.array([[-gaps], [gaps]]) * self.gap)

    def holds(self, points: Floats, margin: float = 0) -> bool:
        middle, (low, high) = points.mean(axis=0), self.widened(margin)
        return bool((low < middle).all() and (middle < high).all())


class Glance(Scan):
    def __init__(self, scanner: Scanner, frame: Picture) -> None:
        super().__init__(scanner, frame)
        self._latest: list[Patch] = []

    def read(
        self, hand: Spot | None, pile: Spot | None, gap: float, survey: float | None
    ) -> Reading:
        """Each spot is scaled so that its indices have `gap`. `survey` is a look at all of it."""
        self._is_mid_deal = pile is not None
        if survey:
            self.look(survey)
        near = self._look_at(hand, gap, _HAND_MARGIN)
        far = self._look_at(pile, gap, _PILE_MARGIN)
        if not survey:  # each spot takes in the edge of the other, at the wrong size
            self._patches = [patch for patch in near if patch.is_face and not patch.is_pile]
            self._patches += [
                p for p in far if pile and p.is_face and (p.is_pile or pile.holds(p.places))
            ]
        heaps = [patch for patch in self._patches if patch.is_pile][:1]
        self._look_closer([heap for heap in heaps if not (pile and pile.holds(heap.places))])
        if pile:
            self._keep_the_pile(pile, hand.cards - pile.cards if hand else frozenset())
        return self._with_causes(self._judge())

    def hand_spot(self, reading: Reading) -> Spot | None:
        held = [d for d in reading.detections if d.card in reading.hand and d.confidence > 0.7]
        return self._spot(held, [p for p in self._patches if not p.is_pile])

    def pile_spot(self, reading: Reading) -> Spot | None:
        piled = [d for d in reading.detections if d.card in reading.piled and d.confidence > 0.7]
        heaps = [patch for patch in self._patches if patch.is_pile]
        return self._spot(piled, heaps) if reading.upcard else None

    def _keep_the_pile(self, pile: Spot, held: frozenset[Card]) -> None:
        """In one picture an untidy pile can pass for a fan, and a card held aside for a pile."""
        there = {s for s in self._raw if pile.holds(s.points) and DECK[s.best] not in held}
        if not any(DECK[s.best] in pile.cards and s.confidence > 0.5 for s in there):
            return  # it may have moved in the picture

        def placed(seen: _Seen, points: Floats, *, is_there: bool) -> _Seen:
            kinds = seen.kinds.copy()
            if is_there:
                kinds[FAN], kinds[PILE] = 0, kinds[FACE]
            elif not pile.holds(points, _CARD_LENGTH):
                kinds[PILE] = 0
            return replace(seen, kinds=kinds)

        self._raw = [placed(s, s.points, is_there=s in there) for s in self._raw]
        self._patches = [placed(p, p.places, is_there=pile.holds(p.places)) for p in self._patches]

    def _spot(self, cards: list[Detection], patches: list[Patch]) -> Spot | None:
        if not cards:
            return None
        gap = max(1, float(np.median([math.dist(c.axis[:2], c.axis[2:]) for c in cards])))
        boxes = [patch.box for patch in patches if patch.is_face and self._clear_in(patch)]
        corners = np.concatenate([*boxes, np.reshape([card.box for card in cards], (-1, 2))])
        box = np.array([corners.min(axis=0), corners.max(axis=0)])
        return Spot(box, gap, frozenset(seen.card for seen in cards))

    def _look_at(self, spot: Spot | None, gap: float, margin: float) -> list[Patch]:
        self._latest = []
        if spot:
            box = spot.widened(margin).clip(*self._whole)
            most = (_MOST_PIXELS / np.ptp(box, axis=0).prod()) ** 0.5
            self.look(self._longest * min(gap / spot.gap, most), box)
        return self._latest

    def _note_patches(self, cards: Cells, box: Floats) -> None:
        self._latest = patches_in(cards)
        if box is self._whole:
            self._patches = self._latest
