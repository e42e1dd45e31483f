"""Describes the evidence of one picture as the layout network's graph."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import settings
from vision.io.picture import Floats
from vision.models import classifier
from vision.models.activations import logit, softmax
from vision.models.layout import Graph
from vision.photo import outlines
from vision.photo.candidates import Candidate, candidates_in
from vision.photo.corners import Corner
from vision.photo.evidence import Evidence
from vision.photo.order import leading_corners
from vision.photo.regions import Region

# The columns of a node's features that training varies. The rest are measures of the node.
IS_CARD, IS_BACK, IS_MID_DEAL, PASSES = range(4)
KINDS, LEAD_KINDS, HIDDEN_SIGNS = slice(4, 10), slice(10, 16), slice(17, 20)
FEATURES = 59
LOGIT_SCALE = 4  # logits are divided by this, to be of the size of the other features

_MAX_REGION_NODES = 24
_DIAGONAL_GAPS = 11
# Where it is noted whether a face shows, in gaps across and down from an index.
_PROBES = np.array([(0, 0), (-1.5, 0), (-3, 0), (-5, 0), (-3, 3), (0, -2.5), (4, 0), (8, 0)])


@dataclass(frozen=True)
class Nodes:
    """What the nodes of a graph stand for: first the candidates, and then the regions."""

    candidates: list[Candidate]
    leads: list[Corner]  # of each candidate
    regions: list[Region]  # backs, and faces that lie outside the outline of every candidate

    @classmethod
    def of(cls, evidence: Evidence) -> "Nodes":
        """Find the nodes of a picture."""
        candidates = candidates_in(evidence)
        likely = [c.outline for one in candidates if one.presence > 0.5 for c in one.corners]
        known = np.reshape(likely, (-1, 4, 2))
        regions = [
            part
            for region in evidence.regions
            for part in (region.parts_outside(known) if region.is_face else [region])
        ]
        regions = sorted(regions, key=lambda region: -region.area)[:_MAX_REGION_NODES]
        return cls(candidates, leading_corners(candidates), regions)

    def __len__(self) -> int:
        return len(self.candidates) + len(self.regions)


def graph_of(nodes: Nodes, evidence: Evidence) -> Graph:
    """Return a graph of one scene, which must have a node. A mirrored picture is flipped back."""
    cards, count = list(zip(nodes.candidates, nodes.leads, strict=True)), len(nodes.candidates)
    points = np.array(
        [[lead.centre, lead.down * lead.gap, *lead.outline] for lead in nodes.leads]
        + [_region_points(region) for region in nodes.regions]
    )
    features = np.zeros((len(nodes), FEATURES), np.float32)
    features[:count, IS_CARD] = 1
    features[count:, IS_BACK] = [not region.is_face for region in nodes.regions]
    features[:, IS_MID_DEAL], features[:, PASSES] = evidence.is_mid_deal, math.log(evidence.passes)
    kinds = [candidate.kinds for candidate in nodes.candidates] + [r.kinds for r in nodes.regions]
    features[:, KINDS] = logit(kinds) / LOGIT_SCALE
    shared = _place_features(points, nodes, evidence)
    features[:, -shared.shape[1] :] = shared
    names = np.zeros((len(nodes), 18), np.float32)
    if cards:
        rows = [_card_features(card, lead, evidence.mirrored) for card, lead in cards]
        features[:count, LEAD_KINDS.start : -shared.shape[1]] = rows
        names[:count] = [_names(card) for card in nodes.candidates]
    plane = points @ (-1 if evidence.mirrored else 1, 1j)
    mask = np.ones((1, len(nodes)), np.float32)
    return Graph(features[None], plane.astype(np.complex64)[None], names[None], mask)


def _names(card: Candidate) -> Floats:
    """Return the chances of each rank and suit. A joker is one more rank, of the first suit."""
    if card.is_joker:
        return np.asarray(np.eye(18)[13] + np.eye(18)[14])
    table = card.chances.reshape(4, 13)
    return np.concatenate([table.sum(axis=0), [0], table.sum(axis=1)])


def _card_features(card: Candidate, lead: Corner, mirrored: bool) -> Floats:
    """Return what the detector and the classifier say of a candidate."""
    names, best = _names(card), card.corners[0]
    has_no_suit = softmax(best.scores[classifier.SUIT_SCORES])[classifier.UNREADABLE_SUIT]
    chances = [
        max(corner.hidden_peaks[1] for corner in card.corners),
        card.presence,
        lead.found,
        min(corner.found for corner in card.corners),
        names[:14].max(),
        names[14:].max(),
        best.glyphs[classifier.UNREADABLE_GLYPH],
        0 if card.is_joker else has_no_suit,
    ]
    logits = [
        *logit(lead.kinds),
        names[10:13].sum(),  # a court, whose picture often gives false corners
        *logit(lead.hidden_peaks, 0.01),
        *logit(chances[:1], 0.01),
        *logit(chances[1:]),
        np.clip(lead.scores[classifier.INDEX_SCORE], -12, 12),
    ]
    others = [
        names[14] + names[17],  # a black suit: those two are the most alike
        card.is_disputed,
        lead.side * (-1 if mirrored else 1),
        sum(corner.presence for corner in card.corners) - 1,
        sum(corner.confidence for corner in card.corners) - 1,
        any(corner.down @ lead.down < 0 for corner in card.corners),
        min(math.log(lead.gap / settings.BEST_GAP_PIXELS), 0),
    ]
    return np.concatenate([np.divide(logits, LOGIT_SCALE), others])


def _place_features(points: Floats, nodes: Nodes, evidence: Evidence) -> Floats:
    """Return each node's size and shape, and how it lies against the frame and the faces."""
    centres, downs, shapes = points[:, 0], points[:, 1], points[:, 2:]
    gaps, size = np.linalg.norm(downs, axis=1), np.array(evidence.size)
    acrosses = downs[:, ::-1] * (1, -1) * (-1 if evidence.mirrored else 1)
    areas = np.abs(outlines.areas(shapes)).clip(1)
    areas[len(nodes.candidates) :] = [region.area for region in nodes.regions]
    clear = [n for n, c in enumerate(nodes.candidates) if c.confidence > settings.CLEAR_CORNER]
    usual_gap, usual_area = (np.median(v[clear] if clear else v) for v in (gaps, areas))
    sides = np.linalg.norm(shapes[:, (1, 3)] - shapes[:, :1], axis=2).clip(1)
    ratios = [gaps / usual_gap, (areas / usual_area) ** 0.5, areas**0.5 / gaps / 8]

    rays = np.stack([-acrosses, acrosses, -downs, downs], axis=1) + 1e-9
    to_frame = ((size * (rays > 0) - centres[:, None]) / rays).min(axis=2).clip(0)
    probes = centres[:, None] + _PROBES @ np.stack([acrosses, downs], axis=1)
    is_outside = ((probes < 0) | (probes > size)).any(axis=2)
    face_areas = _face_areas(evidence.regions, probes.clip(1, size - 1))
    return np.column_stack(
        [
            *np.log([*ratios, sides[:, 1] / sides[:, 0]]).clip(-2, 2),
            np.exp(-to_frame / 4),
            np.exp(-to_frame[:, :2]),
            ((shapes < 0) | (shapes > size)).any(axis=2).mean(axis=1),
            (face_areas > 0) * np.where(is_outside, -1, 1),
            np.log1p(face_areas[:, 0] / gaps**2) / 4,
            np.exp(-np.minimum(shapes, size - shapes).min(axis=(1, 2)).clip(0) / gaps),
            np.linalg.norm((centres - size / 2) / size, axis=1),
            np.full(len(points), len(clear) / 20),
            np.full(len(points), not clear),
        ]
    )


def _face_areas(regions: Sequence[Region], points: Floats) -> Floats:
    """Return the area of the region of faces at each point, or 0 where there is none."""
    areas = [region.area * region.holds(points) for region in regions if region.is_face]
    return np.asarray(np.max([np.zeros(points.shape[:-1]), *areas], axis=0))


def _region_points(region: Region) -> list[Floats]:
    """Return a region's points as if it were a card: the rectangle with the same spread."""
    middle = region.places.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(region.places.T) + np.eye(2) * region.cell**2 / 12)
    along = axes[:, 1] * (-1 if axes[1, 1] < 0 else 1)
    width, length = np.sqrt(12 * variances)
    halves = np.array([along[::-1] * (1, -1) * width, along * length]) / 2
    corners = middle + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ halves
    return [middle, along * math.hypot(width, length) / _DIAGONAL_GAPS, *corners]
