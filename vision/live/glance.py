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
_MOST_PIXELS = 800 * 600  # a larger look would be too slow for a stream
_Seen = TypeVar("_Seen", Sighting, Patch)


@dataclass(frozen=True)
class Spot:
    """The two corners of a box round some cards, the size of their indices, and their names."""

    box: Floats
    gap: float
    cards: frozenset[Card]

    def holds(self, points: Floats) -> bool:
        middle = points.mean(axis=0)
        return bool((self.box[0] < middle).all() and (middle < self.box[1]).all())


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
        patches = [p for p in self._look_at(hand, gap) if p.is_face and not p.is_pile]
        patches += [patch for patch in self._look_at(pile, gap) if patch.is_pile]
        if not survey:
            self._patches = patches
        heaps = [patch for patch in self._patches if patch.is_pile][:1]
        self._look_closer([heap for heap in heaps if not (pile and pile.holds(heap.places))])
        reading = self._judge()
        if pile and _takes_for_a_hand(reading, pile):
            self._raw = [_on_the_pile(s) if pile.holds(s.points) else s for s in self._raw]
            self._patches = [_on_the_pile(p) if pile.holds(p.places) else p for p in self._patches]
            reading = self._judge()
        return self._with_causes(reading)

    def hand_spot(self, reading: Reading) -> Spot | None:
        held = [d for d in reading.detections if d.card in reading.hand and d.confidence > 0.7]
        return self._spot(held, [p for p in self._patches if not p.is_pile], _HAND_MARGIN)

    def pile_spot(self, reading: Reading) -> Spot | None:
        heaps = [patch for patch in self._patches if patch.is_pile][:1]
        top = [seen for seen in reading.detections if seen.card == reading.upcard]
        on_it = {DECK[sighting.best] for heap in heaps for sighting in self._clear_in(heap)}
        lying = [d for d in reading.detections if d.card in on_it and d.card not in reading.hand]
        return self._spot(top + lying, heaps, _PILE_MARGIN)

    def _spot(self, cards: list[Detection], patches: list[Patch], margin: float) -> Spot | None:
        if not cards:
            return None
        gap = max(1, float(np.median([math.dist(c.axis[:2], c.axis[2:]) for c in cards])))
        boxes = [patch.box for patch in patches if patch.is_face and self._clear_in(patch)]
        corners = np.concatenate([*boxes, np.reshape([card.box for card in cards], (-1, 2))])
        box = np.array([corners.min(axis=0) - margin * gap, corners.max(axis=0) + margin * gap])
        return Spot(box.clip(*self._whole), gap, frozenset(seen.card for seen in cards))

    def _look_at(self, spot: Spot | None, gap: float) -> list[Patch]:
        self._latest = []
        if spot:
            most = (_MOST_PIXELS / np.ptp(spot.box, axis=0).prod()) ** 0.5
            self.look(self._longest * min(gap / spot.gap, most), spot.box)
        return self._latest

    def _note_patches(self, cards: Cells, box: Floats) -> None:
        self._latest = patches_in(cards)
        if box is self._whole:
            self._patches = self._latest


def _takes_for_a_hand(reading: Reading, pile: Spot) -> bool:
    """With the hand out of the picture, an untidy pile looks like a fan."""
    there = [
        seen.card
        for seen in reading.detections
        if seen.card in reading.hand and pile.holds(np.reshape(seen.axis, (2, 2)))
    ]
    return not pile.cards.isdisjoint(there) and 2 * len(there) > len(reading.hand)


def _on_the_pile(seen: _Seen) -> _Seen:
    kinds = seen.kinds.copy()
    kinds[FAN], kinds[PILE] = 0, kinds[FACE]
    return replace(seen, kinds=kinds)
