"""Makes more samples in which a held card goes unseen, which few rendered scenes have."""

import math
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from solver.game.situation import HAND_SIZES
from training.vision.layout.samples import Sample
from vision.io.picture import Floats
from vision.photo.evidence import Evidence

_COVERED_SHARE, _MISSED_SHARE = 0.1, 0.25


def spoiled(sample: Sample, rng: Random) -> list[Sample]:
    """Return a legible gin hand cut by the frame, and sometimes with one card's indices lost."""
    held = [card for card in sample.label.get("placed", ()) if card["zone"] == "hand"]
    if len(held) not in HAND_SIZES or not sample.label["legible"] or sample.label["other_hand"]:
        return []
    evidence = rng.choice(sample.stages)
    samples = [_cropped(evidence, sample.label, held, rng)]
    if (accident := rng.random()) < _COVERED_SHARE + _MISSED_SHARE:
        samples.append(_wiped(evidence, sample.label, rng.choice(held), accident < _COVERED_SHARE))
    return samples


def _wiped(
    evidence: Evidence, label: dict[str, Any], card: dict[str, Any], is_covered: bool
) -> Sample:
    """Take away the corners of one card: covered by glare or a finger, or else just missed."""
    ranks = [index[:2] for index in card["indices"]]
    kept = [
        c for c in evidence.corners if all(math.dist(c.points[0], r) > c.gap / 2 for r in ranks)
    ]
    covered = card | {"indices": [[*index[:4], 0, 0] for index in card["indices"]]}
    placed = [covered if is_covered and one is card else one for one in label["placed"]]
    return Sample(label | {"placed": placed}, [replace(evidence, corners=kept)])


def _cropped(
    evidence: Evidence, label: dict[str, Any], held: list[dict[str, Any]], rng: Random
) -> Sample:
    """Move the left or the right edge of the picture to about the hand's outermost index."""
    shown = np.array([max(card["indices"], key=lambda i: i[4] + i[5] > 1.5)[:4] for card in held])
    gap = math.dist(shown[0, :2], shown[0, 2:])
    inwards, (width, height) = rng.uniform(-1.5, 1.3) * gap, evidence.size
    left, right = 0.0, float(width)
    if rng.random() < 0.5:
        left = max(left, shown[:, ::2].min() + inwards)
    else:
        right = min(right, shown[:, ::2].max() - inwards)

    def is_inside(points: Floats, margin: float) -> Any:
        return (left + margin < points[:, 0]) & (points[:, 0] < right - margin)

    shift = np.array([left, 0])
    corners = [
        replace(corner, points=corner.points - shift, outline=corner.outline - shift)
        for corner in evidence.corners
        if is_inside(corner.points, 0.1 * gap).all()
    ]
    regions = [
        replace(r, places=r.places[is_inside(r.places, 0)] - shift) for r in evidence.regions
    ]
    regions = [region for region in regions if len(region.places) > 4]
    placed = [
        card
        | {"outline": card["outline"] - shift}
        | {"indices": np.reshape(card["indices"], (-1, 6)) - (left, 0, left, 0, 0, 0)}
        for card in label["placed"]
    ]
    cropped = replace(
        evidence, size=(round(right - left), height), corners=corners, regions=regions
    )
    return Sample(
        label | {"placed": [c | {"indices": c["indices"].tolist()} for c in placed]}, [cropped]
    )
