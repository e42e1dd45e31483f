"""Varies a batch of graphs, so that the network leans on no cue that real photos may lack."""

import torch
from torch import Tensor

from training.device import DEVICE, uniform
from training.vision.layout.targets import Targets
from vision.models.detector import FAN, PILE
from vision.models.layout import Graph, Zone
from vision.photo.features import HIDDEN_SIGNS, IS_BACK, IS_CARD, IS_MID_DEAL, KINDS, LEAD_KINDS


def augmented(graph: Graph, targets: Targets) -> Graph:
    """Return a variant of `graph` that has the same `targets`."""
    features, scenes = graph.features.clone(), len(graph.mask)
    is_card, is_back = features[..., IS_CARD], features[..., IS_BACK]
    is_mid_deal = targets.may_be_mid_deal[:, None] * _sometimes(0.25, scenes, 1)
    features[..., IS_MID_DEAL] = is_mid_deal

    shift = _kind_errors(features, targets.zones)
    features[..., KINDS] = (features[..., KINDS] + shift).clamp(-2.3, 2.3)
    features[..., LEAD_KINDS] = (features[..., LEAD_KINDS] + shift).clamp(-2.3, 2.3)
    features[..., LEAD_KINDS] *= is_card[..., None]
    noise = _normal(*is_card.shape, 3) * uniform(scenes, 1, 1, high=0.25) * is_card[..., None]
    features[..., HIDDEN_SIGNS] += noise
    features[..., HIDDEN_SIGNS.stop :] += 0.05 * _normal(*features[..., HIDDEN_SIGNS.stop :].shape)

    # The stock goes unseen now and then, and often in a stream, whose passes are narrow.
    has_hand = (targets.zones == Zone.HAND).any(dim=1, keepdim=True)
    loses_backs = uniform(scenes, 1) < 0.07 * has_hand + 0.5 * is_mid_deal
    mask = graph.mask * (1 - is_back * loses_backs)
    points = _warped(_moved_apart(graph, targets))
    return Graph(features, points, _with_repeats(graph.names, targets), mask)


def _kind_errors(features: Tensor, zones: Tensor) -> Tensor:
    """Return errors in the detector's kinds: for single cards, whole zones, and the pile."""
    scenes, nodes = zones.shape
    single = _normal(scenes, nodes, 6) * uniform(scenes, 1, 1, high=0.4)
    by_zone = _normal(scenes, len(Zone), 6) * 0.5 * _sometimes(0.4, scenes, 1, 1)
    shift = single + by_zone.take_along_dim(zones[..., None], 1)
    # A real pile may look like a fan to the detector, and an upcard like any loose card.
    is_piled = (zones == Zone.BURIED) | (zones == Zone.UPCARD)
    mistake = is_piled * uniform(scenes, 1, high=1.6) * _sometimes(0.15, scenes, 1)
    shift[..., PILE] -= mistake * features[..., KINDS][..., PILE].clamp(min=0)
    shift[..., FAN] += mistake * uniform(scenes, 1, high=1.5)
    return shift


def _moved_apart(graph: Graph, targets: Targets) -> Tensor:
    """Return the points with each hand, the pile and the backs shifted and scaled a little."""
    points, scenes = graph.points, len(graph.points)
    middles, is_real = points[..., 2:].mean(dim=-1), targets.zones != Zone.NONE
    apart = (middles[..., None] - middles[:, None]).abs() + 1e6 * ~is_real[:, None]
    parts = targets.zones.take_along_dim(apart.argmin(dim=2), 1)  # a false node goes with a card
    parts = parts.masked_fill(parts == Zone.UPCARD, Zone.BURIED)
    parts = parts.masked_fill(graph.features[..., IS_BACK] > 0, Zone.NONE)
    together = (parts[..., None] == parts[:, None]) * graph.mask[:, None] + 1e-6
    together /= together.sum(dim=2, keepdim=True)
    centres = (together * middles[:, None]).sum(dim=2)
    sizes = (together * (points[..., 2] - points[..., 4]).abs()[:, None]).sum(dim=2)
    shifts, turns = (_complex_normal(scenes, len(Zone)).gather(1, parts) for _ in range(2))
    moved = (1 + 0.07 * turns[..., None]) * points
    is_place = torch.arange(6, device=DEVICE) != 1  # the other is a step, which does not shift
    offsets: Tensor = 0.12 * sizes * shifts - 0.07 * turns * centres
    return torch.add(moved, is_place * offsets[..., None])


def _warped(points: Tensor) -> Tensor:
    """Return the points turned and sheared a little, with errors in the outlines."""
    scenes, nodes, _ = points.shape
    turn = torch.exp(0.12j * _normal(scenes, 1, 1))
    warped = turn * (points + 0.06 * _complex_normal(scenes, 1, 1) * points.conj())
    size = (warped[..., 2:3] - warped[..., 4:5]).abs() * uniform(scenes, 1, 1, high=0.04)
    warped[..., 3:] += size * _complex_normal(scenes, nodes, 3)
    return warped


def _with_repeats(names: Tensor, targets: Targets) -> Tensor:
    """Give one card another's name now and then, so that namesakes are told apart by place."""
    is_named = targets.named_right == 1
    source, copy = ((is_named * uniform(*is_named.shape)).argmax(dim=1) for _ in range(2))
    scenes = torch.arange(len(names), device=DEVICE)
    names, is_chosen = names.clone(), _sometimes(0.15, len(names), 1).bool()
    names[scenes, copy] = torch.where(is_chosen, names[scenes, source], names[scenes, copy])
    return names


def _sometimes(chance: float, *shape: int) -> Tensor:
    return (uniform(*shape) < chance).float()


def _normal(*shape: int) -> Tensor:
    return torch.randn(shape, device=DEVICE)


def _complex_normal(*shape: int) -> Tensor:
    return torch.complex(_normal(*shape), _normal(*shape))
