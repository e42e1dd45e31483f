"""Makes evidence from a table's geometry alone, with errors like those of the pixel networks.

It is several times cheaper than rendering and scanning, so it shows the layout network far
more ways for cards to lie. Its errors are only roughly right, so the network is told which
examples are simulated, and learns from the scanned ones how far to trust each sign.
"""

import math
from typing import Any

import cv2
import numpy as np

from solver.cards.card import Card
from vision.io.picture import Floats
from vision.models import classifier
from vision.models.activations import sigmoid
from vision.models.detector import Cells
from vision.photo.corners import Corner
from vision.photo.evidence import Evidence
from vision.photo.regions import regions_in

SIMULATED = -1  # in place of the logarithm of the number of passes
_GRID_CELLS = 80  # along the picture's longer side
_OUTLINE_ERROR_GAPS = np.array([[0.1], [0.5], [0.7], [0.5]])


def simulated(label: dict[str, Any], rng: np.random.Generator) -> Evidence:
    """Return what a scan might find in the picture of a `table_geometry` label."""
    size, placed = label["size"], label["placed"]
    cell = max(size) / _GRID_CELLS
    everything = [*label["backs"], *placed]
    masks = np.zeros((len(everything), round(size[1] / cell), round(size[0] / cell)), np.uint8)
    for mask, card in zip(masks, everything, strict=True):
        cv2.fillConvexPoly(mask, np.rint(np.divide(card["outline"], cell) - 0.5).astype(int), (1,))
    kinds = _kind_logits(label, masks, rng)

    hidden = [
        card["indices"][0][:2]
        for card in placed
        if card["indices"] and card["pixels"] > 20 and max(i[4] for i in card["indices"]) < 0.4
    ]
    corners, sloppiness = [], rng.lognormal(0, 0.4)
    for card, logits in zip(placed, kinds[len(label["backs"]) :], strict=True):
        for index in card["indices"]:
            if min(index[4] / 0.25, (index[4] + index[5]) / 0.6) > rng.normal(1, 0.2) > 0:
                corners.append(_corner(card, index, logits, hidden, sloppiness, rng))
    corners = [corner for corner in corners if corner.gap > 7 and rng.random() > 0.003]
    corners += [_false_corner(c, rng) for c in corners if rng.random() < 0.03]

    y, x = np.nonzero(masks.any(axis=0))
    owners = len(masks) - 1 - masks[::-1].argmax(axis=0)[y, x]
    cells = Cells((np.column_stack([x, y]) + 0.5) * cell, sigmoid(kinds[owners] * 0.7), cell)
    return Evidence(size, corners, regions_in(cells), label["mirrored"])


def _kind_logits(label: dict[str, Any], masks: Any, rng: np.random.Generator) -> Floats:
    """Return the detector's kinds for each back, and then for each face."""
    zones = np.array([card["zone"].replace("top", "pile") for card in label["placed"]])
    faces = masks[len(label["backs"]) :].reshape(len(zones), masks[0].size).astype(np.float32)
    overlaps = faces @ faces.T > 0.1 * faces.sum(axis=1)
    overlaps &= (zones[:, None] == zones) & ~np.eye(len(zones), dtype=bool)
    # The detector often takes a sprawling pile for a fan, and an upcard for a loose card.
    is_piled = (zones == "pile") & (rng.random() < 0.6)
    is_fanned = overlaps.any(axis=1) & ~is_piled & (label["layout"] != "spread")
    is_on_top = ~np.triu(overlaps).any(axis=1)
    logits = np.tile([8.0, -3, -5, -5, -9, -9], (len(zones), 1))
    logits[:, 1:4] += np.column_stack([is_fanned, is_piled, is_on_top]) * 8
    logits[:, 1:4] += rng.normal(0, 1.5, (len(zones), 3))
    backs = [
        [-6, -7, -7, -7, 5, rng.normal(1 if back["zone"] == "stock" else -3, 2)]
        for back in label["backs"]
    ]
    return np.vstack([np.reshape(backs, (-1, 6)), logits])


def _corner(
    card: dict[str, Any],
    index: list[float],
    kinds: Floats,
    hidden: list[list[float]],
    sloppiness: float,
    rng: np.random.Generator,
) -> Corner:
    points, (rank_seen, pip_seen) = np.reshape(index[:4], (2, 2)), index[4:]
    gap, clearness = math.dist(*points), min(rank_seen, pip_seen) ** 0.5
    shape = np.array(card["outline"])
    outline = shape[np.linalg.norm(shape - points[0], axis=1).argmin() ^ np.arange(4)]
    outline += rng.normal(0, gap * _OUTLINE_ERROR_GAPS * sloppiness * (2 - clearness), (4, 2))
    name, scores = Card.parse(card["card"]), rng.normal(0, 1, classifier.OUTPUTS)
    scores[name.rank - 1] += rng.normal(11, 0.7) * min(1, 1.3 * rank_seen)
    scores[classifier.SUIT_SCORES.start + name.suit] += rng.normal(9, 0.7) * min(1, 1.7 * pip_seen)
    scores[classifier.INDEX_SCORE] = rng.normal(10 * clearness, 1.5)
    apart = min((math.dist(place, points[0]) for place in hidden), default=math.inf) / gap
    signs = rng.normal(np.where(apart < np.array([1, 3]), 0, [-8, -7]), 2.2)
    return Corner(
        points + rng.normal(0, 0.03 * gap, (2, 2)),
        float(sigmoid(rng.normal(10 * clearness - 1, 1.5))),
        scores,
        outline,
        sigmoid(kinds + rng.normal(0, 1, 6)),
        tuple(sigmoid([signs[0], max(signs)]).tolist()),
    )


def _false_corner(real: Corner, rng: np.random.Generator) -> Corner:
    """Return a faint detection somewhere on the card of a `real` corner."""
    place, scores = rng.dirichlet([1] * 4) @ real.outline, rng.normal(0, 2.5, classifier.OUTPUTS)
    scale = rng.choice([-1, 1]) * rng.lognormal(0, 0.3)
    points, outline = (place + scale * (p - real.centre) for p in (real.points, real.outline))
    return Corner(points, float(sigmoid(rng.normal(0.5, 1))), scores, outline, real.kinds)
