"""Runs the networks over a photo: one pass over all of it, and closer ones only where needed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision import settings
from vision.io.picture import FIRST_DETAIL, Floats, Picture, Pixels
from vision.models import Network
from vision.models.classifier import INDEX_SCORE, MIRROR_SCORE, Classifier
from vision.models.crops import gap_of
from vision.models.detector import Cells, Detector, Indices
from vision.models.occlusion import OcclusionClassifier
from vision.photo import outlines
from vision.photo.corners import Corner, merge_passes
from vision.photo.evidence import Evidence
from vision.photo.hidden import HiddenCardMaps, with_hidden_card_signs
from vision.photo.interpretation import interpret
from vision.photo.regions import Region, regions_in
from vision.reading import Concern, Pile, Reading, Trouble

_CARD_LENGTH_GAPS = 9


class Augmentation(NamedTuple):
    """How a pass shows the cards to the detector, which misses other indices in each."""

    gap: float  # the size to which indices are scaled, in pixels
    turns: int = 0  # quarter turns


RECHECKS = tuple(Augmentation(*recheck) for recheck in settings.RECHECKS)


class _Pass(NamedTuple):
    length: float  # to which the photo's longer side was scaled
    box: Floats
    turns: int


class Scanner:
    """Reads pictures with the three pixel networks. Threads may share one."""

    def __init__(self, detector: Network, classifier: Network, occlusion: Network) -> None:
        self.detector = Detector(detector)
        self.classifier = Classifier(classifier)
        self.occlusion = OcclusionClassifier(occlusion)

    def read(self, picture: Picture) -> Reading:
        """Return the cards in a picture."""
        return Scan(self, picture).run()


class Scan:
    """The passes over one photo so far. Points are in pixels of the whole upright photo."""

    def __init__(self, scanner: Scanner, picture: Picture) -> None:
        self._scanner, self._picture, self._longest = scanner, picture, max(picture.size)
        self._whole = np.array([(0.0, 0.0), picture.size])
        self._pyramid: list[Pixels] = [picture.pixels(FIRST_DETAIL)]
        self._passes: list[_Pass] = []
        self._detected: list[Corner] = []  # by every pass, so one index may be there several times
        self._regions: list[Region] = []
        self._hidden_maps = HiddenCardMaps()
        self._mirrored = False

    @property
    def corners(self) -> list[Corner]:
        """The corners found so far, one for each place."""
        return merge_passes(self._detected, self._passes_over)

    def run(self) -> Reading:
        """Find the cards, check again while the hand or the pile is in doubt, and interpret."""
        self.search()
        reading = self._interpret()
        for augmentation in RECHECKS:
            before = len(self._passes)
            if not is_settled(reading):
                self.recheck(augmentation)
            elif reading.pile is Pile.UNCLEAR:
                self._zoom_in([region for region in self._regions if region.is_pile], augmentation)
            if len(self._passes) > before:
                reading = self._interpret()
        return self._with_causes(reading)

    def search(self) -> None:
        """Take passes until the cards have been seen at a size that suits the detector."""
        width, height = sorted(self._picture.size, reverse=True)
        self.detect(settings.FIRST_PASS_LENGTH * max(1, width / height / 2) ** 0.5)  # a panorama
        self._zoom_in([r for r in self._regions if r.is_pile or self._clear_in(r)])
        if not self._clear():
            self._zoom_in(self._regions)
        for length in settings.SEARCH_PASS_LENGTHS:
            if not self._clear() and length <= settings.MAX_ZOOM * self._longest:
                self.detect(length)
                self._zoom_in([region for region in self._regions if self._clear_in(region)])

    def recheck(self, augmentation: Augmentation) -> None:
        """Take a further pass over every region of faces."""
        self._zoom_in(self._regions, augmentation)

    def detect(self, length: float, box: Floats | None = None, turns: int = 0) -> None:
        """Take one pass over the photo or the `box` of it, unless a like one has been taken."""
        box = self._whole if box is None else box.clip(*self._whole)
        zoom = min(
            settings.MAX_ZOOM, (settings.MAX_PASS_PIXELS / np.ptp(box, axis=0).prod()) ** 0.5
        )
        length = float(np.clip(length, settings.MIN_PASS_LENGTH, self._longest * zoom))
        if any(abs(np.log(length / taken)) < 0.15 for taken in self._lengths_over(box, turns)):
            return
        self._passes.append(_Pass(length, box, turns))
        pixels = self._picture.pixels(round(1.25 * length))  # the classifier uses the extra detail
        if pixels is not self._pyramid[0]:
            self._pyramid = [pixels]
        x0, y0 = np.floor(box[0] / self._scale).astype(int)
        x1, y1 = np.ceil(box[1] / self._scale).astype(int)
        found = self._scanner.detector.find(
            pixels[y0:y1, x0:x1],
            length / max(pixels.shape[:2]),
            settings.MIN_DETECTOR_SCORE,
            origin=(x0 * self._scale, y0 * self._scale),
            unit=self._scale,
            turns=turns,
        )
        self._detected += self.classify(found.indices)
        self._hidden_maps.add(found.hidden, box)
        self._keep_regions(found.cards, box)
        votes = [c.scores[MIRROR_SCORE] for c in self._detected if c.presence > 0.7]
        if not self._mirrored and np.clip(votes, -3, 3).sum() > settings.MIRROR_VOTES:
            self._mirrored = True
            self._detected = self.classify(_indices_of(self._detected))

    def classify(self, indices: Indices) -> list[Corner]:
        """Name each index. One that was doubtful or off centre is read again, better centred."""
        read, scale = self._scanner.classifier.read, self._scale
        first = read(self._pyramid, indices.points / scale, mirrored=self._mirrored)
        aims = first.points * scale
        rows = zip(aims, indices.scores, first.scores, indices.outlines, indices.kinds, strict=True)
        corners = [Corner(*row) for row in rows]
        moved = np.linalg.norm(aims - indices.points, axis=2).max(axis=1) / gap_of(indices.points)
        again = [
            n
            for n, corner in enumerate(corners)
            if _is_index(corner) and (moved[n] > 0.12 or corner.confidence < 0.98)
        ]
        second = read(self._pyramid, first.points[again], mirrored=self._mirrored)
        for n, scores, aimed in zip(again, second.scores, second.points, strict=True):
            # The second crop may have centred on something else, so the first still counts.
            weight = 0.5 if moved[n] < 0.15 else 0.75
            mixed = weight * scores + (1 - weight) * first.scores[n]
            corners[n] = replace(corners[n], points=aimed * scale, scores=mixed)
        return list(filter(_is_index, corners))

    def evidence(self) -> Evidence:
        """Return all that has been found so far."""
        corners = with_hidden_card_signs(
            [corner for corner in self.corners if corner.presence > settings.MIN_PRESENCE],
            self._hidden_maps,
            self._occlusion_logits,
        )
        passes = max(1, len(self._passes))
        return Evidence(self._picture.size, corners, self._regions, self._mirrored, passes)

    def _occlusion_logits(self, crops: Floats) -> Floats:
        return self._scanner.occlusion.averaged_logits(self._pyramid, crops / self._scale)

    def _interpret(self) -> Reading:
        return interpret(self.evidence(), self._picture.name)

    def _keep_regions(self, cards: Cells, box: Floats) -> None:
        if box is self._whole:
            self._regions = regions_in(cards)

    @property
    def _scale(self) -> float:
        """Pixels of the whole photo to one of the decoded picture."""
        return self._longest / int(max(self._pyramid[0].shape[:2]))

    def _clear(self) -> list[Corner]:
        return [corner for corner in self._detected if corner.confidence > settings.CLEAR_CORNER]

    def _clear_in(self, region: Region) -> list[Corner]:
        (x0, y0), (x1, y1) = (region.box + np.array([[-region.cell], [region.cell]])).tolist()
        return [c for c in self._clear() if x0 < c.centre[0] < x1 and y0 < c.centre[1] < y1]

    def _passes_over(self, corner: Corner) -> int:
        """Count the passes that took in `corner` at a size that suits the detector."""
        (x, y), gap = corner.centre.tolist(), corner.gap
        return sum(
            box[0, 0] + gap < x < box[1, 0] - gap
            and box[0, 1] + gap < y < box[1, 1] - gap
            and self._suits(gap, length)
            for length, box, _ in self._passes
        )

    def _suits(self, gap: float, length: float) -> bool:
        smallest, largest = settings.GOOD_GAP_PIXELS
        return smallest <= gap * length / self._longest <= largest

    def _lengths_over(self, box: Floats, turns: int = 0) -> Iterator[float]:
        """Yield the lengths of the passes that took in all of `box`, turned that way."""
        box = box.clip(*self._whole)
        for length, seen, turned in self._passes:
            if turned == turns and (seen[0] <= box[0]).all() and (box[1] <= seen[1]).all():
                yield length

    def _zoom_in(self, regions: list[Region], augmentation: Augmentation | None = None) -> None:
        """Take passes over `regions`: with no `augmentation`, only those not yet seen well."""
        wanted, smallest = [], min((corner.gap for corner in self._clear()), default=0)
        for region in [region for region in regions if region.is_face][: settings.MAX_REGIONS]:
            is_tiny = region.area < (2 * smallest) ** 2 and not region.is_pile
            is_marginal = is_tiny or region.is_cut(self._picture.size)
            if is_marginal and smallest and not self._clear_in(region):
                continue  # a false positive, or the edge of somebody else's cards
            for gap in self._gaps_in(region):
                is_seen = any(self._suits(gap, length) for length in self._lengths_over(region.box))
                if augmentation or not is_seen:
                    # The detector knows a pile by what lies round it.
                    margin = gap * (_CARD_LENGTH_GAPS if region.is_pile else 4)
                    wanted.append((gap, region.box + np.array([[-margin], [margin]])))
        size, turns = augmentation or Augmentation(settings.BEST_GAP_PIXELS)
        for gap, box in _merge_boxes(wanted):
            self.detect(size * self._longest / gap, box, turns)

    def _gaps_in(self, region: Region) -> list[float]:
        """Return the one or two sizes of a region's indices, or a guess from its own size."""
        gaps = [corner.gap for corner in self._clear_in(region)]
        if not gaps:
            return [min(region.area**0.5 / _CARD_LENGTH_GAPS, 4 * region.cell)]
        small, large = np.percentile(gaps, [20, 80]).tolist()
        return [small, large] if large > 1.4 * small else [(small + large) / 2]

    def _with_causes(self, reading: Reading) -> Reading:
        """Add to a hand that is not sure what about the whole photo made it hard to read."""
        if reading.hand_sure:
            return reading
        gaps = [corner.gap for corner in self._clear()] or [
            gap for region in self._regions if region.is_face for gap in self._gaps_in(region)
        ]
        sample, small = self._pyramid[0][::16, ::16], settings.SMALL_GAP_PIXELS * self._scale
        is_grey = np.ptp(sample, axis=2).max() < settings.GREY_SATURATION
        causes = {
            Trouble.DARK: np.percentile(sample, 98) < settings.DARK_LEVEL,
            Trouble.SMALL: bool(gaps) and np.percentile(gaps, 80) < small,
            Trouble.GREY: bool(reading.cards) and is_grey,
        }
        found = tuple(Concern(trouble) for trouble, holds in causes.items() if holds)
        return replace(reading, concerns=reading.concerns + found)


def is_settled(reading: Reading) -> bool:
    """Return whether the hands are so likely to be right that no further pass is worth its time."""
    are_sure = reading.both_hands_sure if reading.other_hand else reading.hand_sure
    return are_sure and reading.hand_chance >= settings.SETTLED_HAND


def _is_index(corner: Corner) -> bool:
    return bool(corner.scores[INDEX_SCORE] > settings.MIN_INDEX_LOGIT)


def _merge_boxes(wanted: list[tuple[float, Floats]]) -> Iterator[tuple[float, Floats]]:
    """Merge the boxes that meet and have about the same gap, so that one pass does for them."""
    gaps, boxes = np.log([gap for gap, _ in wanted]), np.reshape([b for _, b in wanted], (-1, 2, 2))
    meet = (boxes[:, None, 0] < boxes[:, 1]).all(axis=2)
    for group in outlines.connected(meet & meet.T & (np.abs(gaps[:, None] - gaps) < 0.25)):
        box = np.array([boxes[group, 0].min(axis=0), boxes[group, 1].max(axis=0)])
        yield float(np.exp(gaps[group].mean())), box


def _indices_of(corners: list[Corner]) -> Indices:
    return Indices(
        np.reshape([corner.points for corner in corners], (-1, 2, 2)),
        np.reshape([corner.outline for corner in corners], (-1, 4, 2)),
        np.array([corner.found for corner in corners]),
        np.array([corner.kinds for corner in corners]),
    )
