"""The layout network: from the geometry of all that was found, who holds which card.

It is a small message-passing network, or an ensemble of them, with a node for each candidate card
and each region that no candidate accounts for. `forward` runs on NumPy, and on torch in training.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from vision.io.picture import Floats
from vision.models.activations import logit, sigmoid, softmax

FILE = Path(__file__).with_name("layout.npz")
Array: TypeAlias = Any  # of NumPy or of torch


class Zone(IntEnum):
    """Where a node's card lies."""

    NONE = 0  # a false positive, or a spare corner of a card that another node stands for
    HAND = 1
    OTHER_HAND = 2
    BURIED = 3  # in the pile, under its top card
    UPCARD = 4
    ASIDE = 5


class Missing(IntEnum):
    """Where a held card that has no node lies, seen from the nearest node."""

    BEFORE = 0
    AFTER = 1
    OFF_FRAME = 2


LAYERS = 4
MISSING_COUNTS = 6  # from none to five or more
_COUNTS = (1, 8, 9, 10, 11, 12, 13, 19, 20, 21)  # the sizes of hands that the network is told of
COUNT_FEATURES = 3 * len(_COUNTS) + 2


class Graph(NamedTuple):
    """The network's input. Each array starts with the axes (scene, node)."""

    features: Array
    points: Array  # as complex numbers: the index's centre, its step down, and the four corners
    names: Array  # the chances of 14 ranks, the last a joker, and then of 4 suits
    mask: Array  # 1 for a node, and 0 for padding


class Logits(NamedTuple):
    """The network's output. Each array starts with the axes (member of the ensemble, scene)."""

    zones: list[Array]  # after each layer, for each node and `Zone`
    named_right: Array  # for each node
    missing_at: Array  # for each node and `Missing`
    missing: Array  # for the hand and the other hand, and each of `MISSING_COUNTS`
    beneath: Array  # for each hand: every card that it lacks lies beneath one that was found
    together: Array  # for each pair of nodes: they lie in one group


@dataclass(frozen=True)
class Layout:
    """The last of the `Logits` for one scene, as chances."""

    zones: Floats
    named_right: Floats
    missing_at: Floats
    missing: Floats
    beneath: Floats
    together: Floats


def predict(graph: Graph) -> Layout:
    """Return the ensemble's mean chances for a graph of one scene."""
    zones, named_right, missing_at, missing, beneath, together = forward(weights(), graph, np)
    by_node = softmax(zones[-1]), sigmoid(named_right), sigmoid(missing_at)
    chances = *by_node, softmax(missing), sigmoid(beneath), sigmoid(together)
    return Layout(*(chance.mean(axis=0)[0] for chance in chances))


def calibrated(chance: float) -> float:
    """Turn a product of the network's chances into the share of such hands that are right."""
    slope, offset = weights()["calibration"]
    return float(sigmoid(slope * logit(chance, 1e-6) + offset))


@cache
def weights() -> dict[str, Floats]:
    """Load the shipped weights."""
    with np.load(FILE) as file:
        return {name: file[name].astype(np.float32) for name in file.files}


def forward(weights: Mapping[str, Array], graph: Graph, xp: Any) -> Logits:
    """Run every member of the ensemble. `xp` is the module numpy or torch."""

    def dense(name: str, x: Array) -> Array:
        y = x.reshape(len(x), -1, x.shape[-1]) @ weights[name] + weights[f"{name} bias"]
        return y.reshape(len(y), *x.shape[1:-1], -1)

    def relu(x: Array) -> Array:
        return x.clip(min=0) if xp is np else x.relu()

    mask, down = graph.mask[None, ..., None], graph.points[..., 1] / abs(graph.points[..., 1])
    inputs = xp.concatenate([graph.features, xp.stack([down.real, down.imag], axis=-1)], axis=-1)
    nodes = dense("node 2", relu(dense("node 1", inputs[None])))
    edges = relu(dense("edge 2", relu(dense("edge 1", edge_features(graph, xp)[None]))))
    zones = [dense("zones 0", nodes)]
    for n in range(1, LAYERS + 1):
        nodes = nodes / ((nodes**2).mean(axis=-1, keepdims=True) + 1e-3) ** 0.5
        senders = dense(f"from {n}", nodes) - 1e4 * (1 - mask)  # so that padding sends nothing
        ends = dense(f"to {n}", nodes)[:, :, :, None] + senders[:, :, None]
        messages = relu(ends + dense(f"along {n}", edges))
        heard = [nodes, xp.amax(messages, axis=3), xp.log1p(messages.sum(axis=3))]
        counts = dense(f"counts {n}", _count_features(zones[-1], mask, xp))
        update = relu(dense(f"update {n}", xp.concatenate(heard, axis=-1)) + counts)
        nodes = nodes + dense(f"node {n + 2}", update)
        zones.append(dense(f"zones {n}", nodes))

    pooled = relu(dense("pool", nodes)) * mask
    whole = [xp.amax(pooled, axis=2), xp.log1p(pooled.sum(axis=2))]
    whole.append(_count_features(zones[-1], mask, xp)[:, :, 0])
    missing_at = dense("missing at", nodes)
    summary = relu(dense("missing 1", xp.concatenate(whole, axis=-1)))
    places = _place_features(zones[-1], missing_at, mask, xp)
    missing = dense("missing 2", summary) + dense("missing from places", places)
    together = dense("together", messages)[..., 0]
    return Logits(
        zones,
        dense("named right", nodes)[..., 0],
        missing_at,
        missing.reshape(*missing.shape[:2], 2, MISSING_COUNTS),
        dense("beneath", xp.concatenate([summary, places], axis=-1)),
        together + together.swapaxes(2, 3),
    )


def _chances(zones: Array, mask: Array, xp: Any) -> Array:
    odds = xp.exp(zones - xp.amax(zones, axis=-1, keepdims=True))
    return mask * odds / odds.sum(axis=-1, keepdims=True)


def _place_features(zones: Array, missing_at: Array, mask: Array, xp: Any) -> Array:
    """Return the log of how many cards each hand lacks, by each kind of `Missing` and in all.

    Every node of a scene teaches `missing_at`, so it is learnt from far fewer scenes than a count.
    """
    hands = _chances(zones, mask, xp)[..., Zone.HAND : Zone.OTHER_HAND + 1]
    counts = hands.swapaxes(2, 3) @ (0.5 + 0.5 * xp.tanh(missing_at / 2))
    counts = xp.concatenate([counts, counts.sum(axis=-1, keepdims=True)], axis=-1)
    return xp.log(counts + 1e-3).reshape(*counts.shape[:2], -1) / 2


def _count_features(zones: Array, mask: Array, xp: Any) -> Array:
    """Return how near each hand, and both together, are to each of `_COUNTS`, by `zones` so far."""
    totals = _chances(zones, mask, xp).sum(axis=2, keepdims=True)
    hand, other = totals[..., Zone.HAND], totals[..., Zone.OTHER_HAND]
    near = [xp.exp(-((total - n) ** 2)) for total in (hand, other, hand + other) for n in _COUNTS]
    return xp.stack([*near, hand / 10, other / 10], axis=-1)


def edge_features(graph: Graph, xp: Any) -> Array:
    """Return, with the axes (scene, to, from, feature), how each node lies against each other."""
    index, down, corners = graph.points[..., 0], graph.points[..., 1], graph.points[..., 2:]
    middle, turn = corners.mean(axis=-1), down / abs(down)
    across = (corners[..., 1] - corners[..., 0] + corners[..., 2] - corners[..., 3]) / 2
    along = (corners[..., 3] - corners[..., 0] + corners[..., 2] - corners[..., 1]) / 2
    size = (abs(across) ** 2 + abs(along) ** 2) ** 0.5 + abs(down)

    def steps(to: Array, start: Array) -> Array:
        return to[:, None] - start[:, :, None]

    def squashed(z: Array) -> Array:
        return z / (1 + abs(z))

    def depth(points: Array) -> Array:
        """Return how far each point is outside each outline, in half widths or half lengths."""
        step = steps(points, middle)
        area = abs((across * along.conj()).imag) + abs(down) ** 2
        u, v = (abs((step * edge.conj()[:, :, None]).imag) for edge in (across, along))
        return squashed(2 * xp.maximum(u, v) / area[:, :, None] - 1)

    scale, apart = (size[:, None] + size[:, :, None]) / 2, steps(middle, middle)
    relative_turn = turn[:, None] / turn[:, :, None]
    vectors = [
        squashed(steps(index, index) / down[:, :, None] / 2),
        squashed(apart / scale / turn[:, :, None]),
        squashed(apart / scale / 2),  # as the picture shows it, which tells the nearer hand
        relative_turn,
        relative_turn**2,
    ]
    # How far two outlines are from being one card, if the second starts at each corner in turn.
    mismatches = [
        sum(abs(steps(corners[..., n ^ start], corners[..., n])) for n in range(4)) / scale
        for start in range(4)
    ]
    index_depth = depth(index)
    corner_depth = xp.amin(xp.stack([depth(corners[..., n]) for n in range(4)], axis=-1), axis=-1)
    ranks, suits = (n @ n.swapaxes(1, 2) for n in (graph.names[..., :14], graph.names[..., 14:]))
    scalars = [
        *(part for vector in vectors for part in (vector.real, vector.imag)),
        *(xp.exp(-mismatch) for mismatch in mismatches),
        *(side for one in (index_depth, corner_depth) for side in (one, one.swapaxes(1, 2))),
        xp.exp(-abs(steps(index, index) / down[:, :, None])),
        xp.log1p(abs(apart) / scale),
        xp.tanh(2 * steps(xp.log(abs(down)), xp.log(abs(down)))),
        xp.tanh(2 * steps(xp.log(size), xp.log(size))),
        xp.sign(steps(graph.mask.cumsum(1), graph.mask.cumsum(1))),  # which is the more confident
        ranks,
        ranks * suits,
    ]
    return xp.stack(scalars, axis=-1)
