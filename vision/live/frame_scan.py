"""Reads one frame of a stream, with passes over where earlier frames had the hand and the pile."""

import math
from dataclasses import dataclass, replace

import numpy as np

from solver.cards.card import DECK
from vision import settings
from vision.io.picture import Floats, Picture
from vision.models.detector import BACK, FAN, PILE, STOCK, Cells
from vision.photo import outlines
from vision.photo.evidence import Evidence
from vision.photo.regions import Region, regions_in
from vision.photo.scanner import Augmentation, Scan, Scanner
from vision.reading import Reading

_MOVEMENT_GAPS = 2.5  # how far cards may move between two passes
_CARD_WIDTH_GAPS = 6
_PILE_SIZE_RATIO = 1.3  # of a pile to its top card
_MAX_PIXELS = 800 * 600  # a larger pass would be too slow to follow a hand in play
_MIN_GLYPH_CHANCE = 0.99


@dataclass(frozen=True)
class Roi:
    """A region of interest: a box round some cards, and the size of their indices."""

    box: Floats
    gap: float

    def widened(self, gaps: float) -> Floats:
        """Return the box with a margin of so many gaps."""
        return np.asarray(self.box + np.array([[-gaps], [gaps]]) * self.gap)

    def holds(self, points: Floats, margin: float = 0) -> bool:
        """Return whether the middle of `points` is in the box, widened by `margin` gaps."""
        middle, (low, high) = points.mean(axis=0), self.widened(margin)
        return bool((low < middle).all() and (middle < high).all())


@dataclass(frozen=True)
class Memory:
    """What earlier frames have shown: where the hand and the pile are, and the deck's glyphs."""

    hand: Roi | None = None
    pile: Roi | None = None
    glyphs: frozenset[int] = frozenset()  # the classifier's, which tell the deck's language
    is_showdown: bool = False  # the cards lie still, so they are read in full detail


class FrameScan(Scan):
    """The passes over one frame."""

    def __init__(self, scanner: Scanner, frame: Picture, memory: Memory) -> None:
        super().__init__(scanner, frame)
        self._memory = memory
        self._latest: list[Region] = []  # from the last pass

    def read(self, augmentation: Augmentation, full_pass: float | None) -> Reading:
        """Read the regions of interest, after a pass of length `full_pass` over the whole frame."""
        hand, pile = self._memory.hand, self._memory.pile
        if full_pass:
            self.detect(full_pass)
        near, far = self._detect_in(hand, augmentation), self._detect_in(pile, augmentation)
        if not full_pass:  # each pass takes in the edge of the other's cards, at the wrong size
            self._regions = [region for region in near if region.is_face and not region.is_pile]
            self._regions += [r for r in far if r.is_face and pile and pile.holds(r.places)]
        # Cards that have come since the last frame: a pile that has moved, or a second hand.
        known = [roi for roi in (hand, pile) if roi]
        new = [r for r in self._regions if not any(roi.holds(r.places) for roi in known)]
        laid_out = [region for region in new if hand and region.kinds[FAN] > 0.5]
        self._zoom_in([region for region in new if region.is_pile][:1] + laid_out)
        return self._with_causes(self._interpret())

    def hand_roi(self, reading: Reading) -> Roi | None:
        """Return where the next frame should be searched for the hand, or for both hands."""
        held = [d for d in reading.detections if d.card in reading.hand + reading.other_hand]
        cards = [d for d in held if d.confidence > settings.CLEAR_CORNER]
        if not cards:
            return None
        gap = float(np.median([math.dist(card.axis[:2], card.axis[2:]) for card in cards]))
        boxes = [r.box for r in self._regions if r.is_face and not r.is_pile and self._clear_in(r)]
        return _roi_round([*boxes, np.reshape([card.box for card in cards], (-1, 2))], gap)

    def pile_roi(self, reading: Reading) -> Roi | None:
        """Return the same for the pile. It follows the upcard, so as not to drift over the hand."""
        cards = {reading.upcard} if reading.upcard or self._memory.pile else reading.piled
        corners = [c for c in self._detected if DECK[c.best] in cards and c.confidence > 0.5]
        if not corners:
            return None
        best = max(corners, key=lambda corner: corner.confidence)
        # Of a card that is seen steeply, one corner's outline may leave the others out.
        indices = [c.points for c in corners if c.best == best.best and c.kinds[PILE] > 0.5]
        card = outlines.enlarged(best.outline, _PILE_SIZE_RATIO)
        return _roi_round([card, best.points, *indices], best.gap)

    def clear_glyphs(self) -> frozenset[int]:
        """Return the rank glyphs that this frame shows beyond doubt."""
        corners = self._detected
        return frozenset(
            c.glyph for c in corners if c.presence * c.glyphs.max() > _MIN_GLYPH_CHANCE
        )

    def evidence(self) -> Evidence:
        """Return all that has been found, with what earlier frames add to it."""
        pile, evidence = self._memory.pile, super().evidence()
        regions = [_as_stock(r) if pile and _is_beside(r, pile) else r for r in evidence.regions]
        is_mid_deal, glyphs = pile is not None, self._memory.glyphs
        return replace(evidence, regions=regions, is_mid_deal=is_mid_deal, glyphs=glyphs)

    def _detect_in(self, roi: Roi | None, augmentation: Augmentation) -> list[Region]:
        """Take a pass over `roi`, and return the regions that it found."""
        self._latest = []
        if roi:
            box = roi.widened(_MOVEMENT_GAPS).clip(*self._whole)
            most = math.inf if self._memory.is_showdown else _MAX_PIXELS
            zoom = min(augmentation.gap / roi.gap, (most / np.ptp(box, axis=0).prod()) ** 0.5)
            self.detect(self._longest * zoom, box, augmentation.turns)
        return self._latest

    def _occlusion_logits(self, crops: Floats) -> Floats:
        """Classify each crop once, since the next frames will shift it anyway."""
        return self._scanner.occlusion.logits(self._pyramid, crops / self._scale)

    def _keep_regions(self, cards: Cells, box: Floats) -> None:
        self._latest = regions_in(cards)
        if box is self._whole:
            self._regions = self._latest


def _roi_round(points: list[Floats], gap: float) -> Roi:
    corners = np.concatenate(points)
    return Roi(np.array([corners.min(axis=0), corners.max(axis=0)]), max(gap, 1))


def _is_beside(region: Region, pile: Roi) -> bool:
    """Return whether it is backs next to the pile. Backs over the pile are in somebody's hand."""
    is_near = pile.holds(region.places, _CARD_WIDTH_GAPS * 1.5)
    return not region.is_face and is_near and not region.holds(pile.box.mean(axis=0))


def _as_stock(backs: Region) -> Region:
    kinds = backs.kinds.copy()
    kinds[STOCK] = kinds[BACK]
    return replace(backs, kinds=kinds)
