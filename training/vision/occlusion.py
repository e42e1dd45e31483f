"""Builds, trains and exports the occlusion classifier.

From a crop of a card's corner, it says whether another card is hidden behind that one.
"""

from functools import partial
from pathlib import Path
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.device import DEVICE, blurred, half_precision, uniform
from training.vision.classifier_crops import standardised
from training.vision.dataset import shards_in
from training.vision.loop import Run, fit
from training.vision.small_networks import convolutions, export_network
from vision.models import occlusion

_FINE = [(16, 2), (32, 2), (32, 1), (48, 2), (48, 1)]  # channels, stride
_COARSE = [(64, 2), (64, 1)]
_HIDDEN = 48
_BATCH = 128
_MAX_SHIFT = 2.5  # pixels
_EDGE_GAIN = 10
_FIRST_ERROR, _LEAST_ERROR = 0.3, 0.04


class Network(nn.Module):
    """A small convolutional network. Its layers' names are the keys of its checkpoints.

    `judge` is the classifier head. `paint` segments the hidden card, as an auxiliary loss.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine, self.paint = convolutions(3, _FINE), nn.Conv2d(_FINE[-1][0], 1, 1)
        self.edges = nn.Conv2d(2, _FINE[0][0], 3, _FINE[0][1], padding=1, bias=False)
        nn.init.zeros_(self.edges.weight)
        features = _COARSE[-1][0] * (occlusion.WIDTH // 16) * (occlusion.HEIGHT // 16)
        self.judge = nn.Sequential(
            convolutions(_FINE[-1][0], _COARSE),
            nn.Flatten(),
            nn.Linear(features, _HIDDEN, bias=False),
            nn.BatchNorm1d(_HIDDEN),
            nn.ReLU(),
            nn.Linear(_HIDDEN, occlusion.OUTPUTS),
        )

    def features(self, crops: Tensor) -> Tensor:
        """Return the map of features that both heads read."""
        first = self.fine[0](crops) + self.edges(_faint_edges(crops))
        return cast(Tensor, self.fine[1:](first))

    def forward(self, crops: Tensor) -> Tensor:
        """Return the logits for a batch of crops."""
        return cast(Tensor, self.judge(self.features(crops)))


def _faint_edges(crops: Tensor) -> Tensor:
    """Return the slopes of brightness across and down, each averaged along its edge.

    They saturate, so that the edge of one white card on another is as plain as the ink.
    """
    taps = torch.eye(5, device=crops.device)
    kernel = (taps[2] - taps[1]).expand(5, 5) * (_EDGE_GAIN / 5)
    kernels = torch.stack([kernel, kernel.T])[:, None]
    return functional.conv2d(crops.mean(1, keepdim=True), kernels, padding=2).tanh()


def network(start_from: Path | None) -> Network:
    """Return the network, with random weights or a checkpoint's. A layer that it lacks is new."""
    model = Network()
    if start_from:
        model.load_state_dict(torch.load(start_from), strict=False)
    return model


def train(folder: Path, run: Run) -> None:
    """Train on the crops in `folder`, all held in memory, and write `spotter.pt`.

    Most crops are easy, so each is drawn in proportion to its last error, and weighted to match.
    """
    model = network(run.start_from and run.start_from / "spotter.pt")
    crops, shares, is_hiding = _loaded(folder)
    errors = torch.full((len(crops),), _FIRST_ERROR, device=DEVICE)

    def losses() -> Tensor:
        bounds = (errors + _LEAST_ERROR).cumsum(0)
        chosen = torch.searchsorted(bounds[:-1], uniform(run.batch or _BATCH) * bounds[-1])
        weights = bounds[-1] / len(crops) / (errors[chosen] + _LEAST_ERROR)
        with half_precision():
            fine = model.features(_varied(crops[chosen]))
            logits, mask = model.judge(fine)[:, 0].float(), model.paint(fine)[:, 0].float()
        truth = is_hiding[chosen].float()
        errors[chosen] = errors[chosen].lerp((logits.detach().sigmoid() - truth).abs(), 0.7)
        cross_entropy = partial(functional.binary_cross_entropy_with_logits, reduction="none")
        return torch.stack(
            [
                (weights * cross_entropy(logits, truth)).mean(),
                3 * cross_entropy(mask, shares[chosen] / 255).mean(),
            ]
        )

    fit(nn.ModuleList([model]), losses, run, "occlusion")
    torch.save(model.half().state_dict(), run.folder / "spotter.pt")


def export(folder: Path) -> None:
    """Turn `spotter.pt` into `spotter.onnx`."""
    size = occlusion.HEIGHT, occlusion.WIDTH
    export_network(network(folder / "spotter.pt"), size, folder / "spotter.onnx")


def _loaded(folder: Path) -> list[Tensor]:
    parts: dict[str, list[Tensor]] = {"crops": [], "shares": [], "is_hiding": []}
    for path in shards_in(folder):
        with np.load(path) as shard:
            for name, part in parts.items():
                part.append(torch.from_numpy(shard[name]).to(DEVICE))
    if not parts["crops"]:
        raise SystemExit("There are no fans to train on: run 'python -m training corners'.")
    return [torch.cat(part) for part in parts.values()]


def _shifted(crops: Tensor) -> Tensor:
    """Move and stretch each crop by a pixel or two, so that none is learnt by heart."""
    count, *sides, _ = crops.shape
    rows, columns = (
        (
            torch.arange(side, device=DEVICE)
            + uniform(count, 2, low=-_MAX_SHIFT, high=_MAX_SHIFT) @ _ends(side)
        )
        .round()
        .clamp(0, side - 1)
        .long()
        for side in sides
    )
    return crops[
        torch.arange(count, device=DEVICE)[:, None, None], rows[..., None], columns[:, None]
    ]


def _ends(side: int) -> Tensor:
    """Return the weights that interpolate from one end of a row of pixels to the other."""
    along = torch.linspace(0, 1, side, device=DEVICE)
    return torch.stack([along, 1 - along])


def _varied(crops: Tensor) -> Tensor:
    """Augment the colour, highlights and sharpness of crops, and normalise them."""
    count, planes = len(crops), _shifted(crops).permute(0, 3, 1, 2).contiguous().float() + 1
    planes = (planes.log() * uniform(count, 3, 1, 1, low=0.95, high=1.05)).exp()
    # A phone flattens the highlights, and with them the edge of one white card on another.
    knee = planes.mean((2, 3), keepdim=True) * uniform(count, 1, 1, 1, low=1, high=3)
    planes = torch.lerp(planes, torch.minimum(planes, knee), uniform(count, 1, 1, 1))
    planes = torch.lerp(planes, blurred(planes), uniform(count, 1, 1, 1, low=-0.8, high=0.8))
    return standardised(planes.clamp(min=0)).contiguous(memory_format=torch.channels_last)
