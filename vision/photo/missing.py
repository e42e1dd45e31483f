"""Weighs the layout network's chances of a missing card by what the occlusion classifier saw.

The layout network gives the prior, from the number of cards and how they lie. The classifier gives
a likelihood ratio for each card: that another lies beneath it, with its index covered.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import settings
from vision.io.picture import Floats
from vision.models.activations import logit, sigmoid
from vision.models.layout import MISSING_COUNTS, Layout, Missing, Zone
from vision.photo.corners import Corner


def with_occlusion(layout: Layout, leads: Sequence[Corner]) -> Layout:
    """Return `layout` with the posterior `missing` and `missing_at`. `leads` has one a card."""
    logits = np.array([lead.occlusion for lead in leads])
    log_ratios = np.nan_to_num(logits - settings.NEUTRAL_OCCLUSION_LOGIT).clip(max=20)
    near, far = (layout.zones[: len(leads), zone] > 0.5 for zone in (Zone.HAND, Zone.OTHER_HAND))
    beneath = layout.missing * layout.beneath[:, None].astype(float)
    elsewhere = layout.missing - beneath
    if near.sum() == settings.HAND_SIZE and not far.any():
        beneath[0, 1] = max(beneath[0, 1], settings.MIN_ELEVENTH_BENEATH)
    ratios = [_ratio_by_count(np.exp(log_ratios[is_held])) for is_held in (near, far)]
    missing = elsewhere + beneath * ratios

    missing_at, nodes = layout.missing_at.copy(), np.arange(len(leads))
    sides = missing_at[nodes, : Missing.OFF_FRAME].argmax(axis=1)
    missing_at[nodes, sides] = sigmoid(logit(missing_at[nodes, sides]) + log_ratios)
    missing /= missing.sum(axis=1, keepdims=True)
    return replace(layout, missing=missing, missing_at=missing_at)


def _ratio_by_count(ratios: Floats) -> Floats:
    """Return the likelihood ratio that 0, 1, 2... of the cards hide one, any being as likely."""
    sums = np.atleast_1d(np.poly(-ratios))  # of the products of every so many of the ratios
    counts = np.arange(MISSING_COUNTS).clip(max=len(ratios))
    return np.array([sums[count] / math.comb(len(ratios), count) for count in counts])
