"""Trains the layout network on collected samples."""

import argparse
import math
import os
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.device import DEVICE
from training.optimiser import Muon
from training.vision.layout.augment import augmented
from training.vision.layout.samples import Sample, read_samples, sample_files
from training.vision.layout.simulate import SIMULATED
from training.vision.layout.spoil import spoiled
from training.vision.layout.targets import UNKNOWN, Targets, targets_of
from vision.models import layout
from vision.models.layout import Graph, Logits, Missing, Zone
from vision.photo.features import FEATURES, PASSES, Nodes, graph_of

_NODE, _EDGE, _UPDATE = 48, 32, 96
_EDGE_FEATURES = 25
_MAX_NODES = 90
_BUCKET_RATIO = 1.12  # between the sizes of graphs in one batch
_DECAY = 0.1
_STEPS_A_REPORT = 250
Example = tuple[Graph, Targets]


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python -m training.vision.layout.fit", description=__doc__)
    add = parser.add_argument
    add("samples", type=Path, nargs="+", help="folders of `collect`; repeat one to weigh it")
    add("--out", type=Path, required=True, help="a file like vision/models/layout.npz")
    add("--start", type=Path, help="weights to go on from: their last members")
    add("--members", type=int, default=1, help="of the ensemble")
    add("--steps", type=int, default=6000)
    add("--seconds", type=float, default=math.inf, help="hurry the schedule, to end by then")
    add("--batch", type=int, default=192, help="scenes of 24 nodes, or as many edges")
    add("--rate", type=float, default=4e-3)
    add("--seed", type=int, default=0)
    add("--cores", type=int, default=os.cpu_count(), help="for preparing the examples")
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.cores) as pool:
        paths = sample_files(arguments.samples)
        files = dict(
            zip(sorted(set(paths)), pool.map(_examples_in, sorted(set(paths))), strict=True)
        )
    examples = [example for path in paths for example in files[path]]
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    weights = _initial_weights(arguments.members, arguments.start)
    print(
        f"{len(examples):,} examples. The losses: zones, names, places, missing, beneath, groups."
    )
    _train(weights, _buckets(examples), arguments)
    _save(weights, arguments.out)


def _examples_in(path: Path) -> list[Example]:
    samples, rng = list(read_samples(path)), Random(path.name)
    return _examples_of(samples + [new for sample in samples for new in spoiled(sample, rng)])


def _examples_of(samples: list[Sample]) -> list[Example]:
    examples = []
    for sample in samples:
        for evidence in sample.stages:
            nodes = Nodes.of(evidence)
            if 0 < len(nodes) <= _MAX_NODES and (
                right := targets_of(nodes, evidence, sample.label)
            ):
                graph = Graph(*(part[0] for part in graph_of(nodes, evidence)))
                if sample.label.get("simulated"):
                    graph.features[:, PASSES] = SIMULATED
                examples.append((graph, right))
    return examples


def _initial_weights(members: int, start: Path | None) -> dict[str, Tensor]:
    shapes = {
        "node 1": (FEATURES + 2, _UPDATE),
        "node 2": (_UPDATE, _NODE),
        "edge 1": (_EDGE_FEATURES, 2 * _EDGE),
        "edge 2": (2 * _EDGE, _EDGE),
        "zones 0": (_NODE, len(Zone)),
        "pool": (_NODE, _NODE),
        "missing 1": (2 * _NODE + layout.COUNT_FEATURES, _NODE),
        "missing 2": (_NODE, 2 * layout.MISSING_COUNTS),
        "missing from places": (2 * len(Missing) + 2, 2 * layout.MISSING_COUNTS),
        "beneath": (_NODE + 2 * len(Missing) + 2, 2),
        "named right": (_NODE, 1),
        "missing at": (_NODE, len(Missing)),
        "together": (_EDGE, 1),
    }
    for n in range(1, layout.LAYERS + 1):
        shapes |= {
            f"to {n}": (_NODE, _EDGE),
            f"from {n}": (_NODE, _EDGE),
            f"along {n}": (_EDGE, _EDGE),
            f"counts {n}": (layout.COUNT_FEATURES, _UPDATE),
            f"update {n}": (_NODE + 2 * _EDGE, _UPDATE),
            f"node {n + 2}": (_UPDATE, _NODE),
            f"zones {n}": (_NODE, len(Zone)),
        }
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        gain = 1.5 if name.startswith(("edge", "along")) else 0.6
        weights[name] = torch.randn(members, inputs, outputs) * gain / inputs**0.5
        weights[f"{name} bias"] = torch.zeros(members, 1, outputs)
    if start:
        with np.load(start) as file:
            for name in weights.keys() & set(file):  # a layer that it lacks stays random
                weights[name][:] = torch.from_numpy(file[name][-members:])
    return {name: value.to(DEVICE).requires_grad_() for name, value in weights.items()}


def _train(weights: dict[str, Tensor], buckets: list[Example], run: argparse.Namespace) -> None:
    """Take the steps, with Muon for the hidden layers and AdamW for the rest."""
    hidden = [w for w in weights.values() if min(w.shape[1:]) >= _EDGE_FEATURES]
    muon = Muon(hidden, _DECAY)
    rest = [w for w in weights.values() if min(w.shape[1:]) < _EDGE_FEATURES]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True)
    started, recent, batches = time.monotonic(), [], _batches(buckets, run.batch)
    for step in range(run.steps):
        done = max(step / run.steps, (time.monotonic() - started) / run.seconds)
        if done >= 1:
            break
        adam.param_groups[0]["lr"] = rate = run.rate * min((step + 1) / 100, 1, 1.5 * (1 - done))
        graph, targets = next(batches)
        graph = augmented(graph, targets)
        losses = _losses(layout.forward(weights, graph, torch), targets, graph.mask)
        torch.autograd.backward(losses.sum())
        torch.nn.utils.clip_grad_norm_(weights.values(), 2)
        adam.step()
        muon.step(rate)
        for weight in weights.values():
            weight.grad = None
        recent.append(losses.detach())
        if len(recent) == _STEPS_A_REPORT:
            means = " ".join(f"{loss:.3f}" for loss in torch.stack(recent).mean(dim=0).tolist())
            print(f"step {step + 1}, {time.monotonic() - started:.0f} s: {means}", flush=True)
            recent = []
            _save(weights, run.out)


def _save(weights: dict[str, Tensor], out: Path) -> None:
    arrays: dict[str, Any] = {name: t.detach().half().cpu().numpy() for name, t in weights.items()}
    np.savez_compressed(out, calibration=np.array([1.0, 0.0]), **arrays)


def _buckets(examples: list[Example]) -> list[Example]:
    """Stack the examples of about one size together, so that little time goes on padding."""
    by_size = defaultdict(list)
    for example in examples:
        by_size[round(math.log(max(len(example[0].mask), 6), _BUCKET_RATIO))].append(example)
    return [_stacked(alike) for alike in by_size.values()]


def _batches(buckets: list[Example], batch: int) -> Iterator[Example]:
    """Yield random batches without end."""
    rng, counts = Random(torch.initial_seed()), [len(graph.mask) for graph, _ in buckets]
    while True:
        graph, targets = rng.choices(buckets, counts)[0]
        scenes, nodes = graph.mask.shape
        chosen = torch.randint(scenes, (round(batch * min(1, (24 / nodes) ** 1.5)),), device=DEVICE)
        yield Graph(*(part[chosen] for part in graph)), Targets(*(part[chosen] for part in targets))


def _stacked(examples: Sequence[Example]) -> Example:
    """Pad the examples to one size. A padding node repeats the first, and is masked."""
    size = max(len(graph.mask) for graph, _ in examples)
    rows = []
    for graph, targets in examples:
        take = np.arange(size) * (is_node := np.arange(size) < len(graph.mask))
        by_node = [part[take] for part in (*graph[:3], *targets[:4])]
        rows.append([*by_node[:3], is_node.astype(np.float32), *by_node[3:], *targets[4:]])
    parts = [torch.from_numpy(np.stack(column)).to(DEVICE) for column in zip(*rows, strict=True)]
    return Graph(*parts[:4]), Targets(*parts[4:])


def _losses(said: Logits, right: Targets, mask: Tensor) -> Tensor:
    """Return each cross-entropy, summed over a scene's nodes and averaged over the rest."""

    def choice(logits: Tensor, classes: Tensor) -> Tensor:
        return -(logits.log_softmax(-1) * functional.one_hot(classes, logits.shape[-1])).sum(-1)

    def yes_or_no(logits: Tensor, truth: Tensor) -> Tensor:
        return functional.softplus(logits) - logits * truth.float()

    early = choice(torch.stack(said.zones[:-1]), right.zones).mean(0)
    is_grouped = (right.groups != UNKNOWN) * mask
    pairs = yes_or_no(said.together, right.groups[:, None] == right.groups[..., None])
    pairs = (pairs * is_grouped[:, None]).sum(-1) / is_grouped.sum(1, keepdim=True).clamp(min=1)
    terms = [
        (choice(said.zones[-1], right.zones) + 0.15 * early) * mask,
        yes_or_no(said.named_right, right.named_right) * (right.named_right != UNKNOWN) * mask,
        yes_or_no(said.missing_at, right.missing_at).sum(-1) * is_grouped / 2,
        2 * choice(said.missing, right.missing.clamp(min=0)) * (right.missing != UNKNOWN),
        yes_or_no(said.beneath, right.beneath) * (right.beneath != UNKNOWN),
        pairs * is_grouped / 2,
    ]
    return torch.stack([term.sum(-1).mean() for term in terms])


if __name__ == "__main__":
    main()
