"""Trains and exports the reader, a small convolutional network that names one index."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.dataset import PackedScene
from training.examples import UNKNOWN, draw_examples
from training.loop import DEVICE, Run, fit, half_precision
from vision.models import crops
from vision.models.reader import GLYPH_SCORES, INDEX_SCORE, MIRROR_SCORE, OFFSETS, SUIT_SCORES

_BATCH = 64
_LAYERS = [(16, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1), (128, 2)]  # channels, stride
_HIDDEN = 256


def network() -> nn.Module:
    layers: list[nn.Module] = []
    channels = 3
    for width, stride in _LAYERS:
        convolution = nn.Conv2d(channels, width, 3, stride, padding=1, bias=False)
        layers += [convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)]
        channels = width
    features = channels * (crops.WIDTH // 16) * (crops.HEIGHT // 16)
    hidden = [nn.Linear(features, _HIDDEN, bias=False), nn.BatchNorm1d(_HIDDEN), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), *hidden, nn.Linear(_HIDDEN, OFFSETS.stop))


def train(scenes: Sequence[PackedScene], run: Run) -> None:
    model = _load(run.start_from) if run.start_from else network()

    def losses(rng: np.random.Generator) -> Tensor:
        examples = draw_examples(scenes, _BATCH, rng)
        inputs = torch.from_numpy(crops.standardise(examples.crops)).to(DEVICE)
        with half_precision():
            scores = model(inputs.contiguous(memory_format=torch.channels_last))
        return _losses(scores.float(), torch.from_numpy(examples.targets).to(DEVICE))

    fit("reader", model, losses, run)
    torch.save(model.half().state_dict(), run.folder / "reader.pt")


def export(folder: Path) -> None:
    with warnings.catch_warnings():
        # The newer exporter would add onnxscript to the install, for the same file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            _load(folder / "reader.pt").eval(),
            (torch.zeros(2, 3, crops.HEIGHT, crops.WIDTH),),
            folder / "reader.onnx",
            input_names=["crops"],
            output_names=["scores"],
            dynamic_axes={"crops": {0: "count"}, "scores": {0: "count"}},
            opset_version=17,
            dynamo=False,
        )


def _load(checkpoint: Path) -> nn.Module:
    model = network()
    model.load_state_dict(torch.load(checkpoint))
    return model


def _losses(scores: Tensor, targets: Tensor) -> Tensor:
    def named(part: slice, column: int) -> Tensor:
        classes = targets[:, column].long()
        return functional.cross_entropy(
            scores[:, part], classes, ignore_index=UNKNOWN, reduction="none", label_smoothing=0.002
        )

    def yes_or_no(score: int, column: int) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            scores[:, score], targets[:, column], reduction="none"
        )

    is_index = targets[:, 2]
    offsets = functional.smooth_l1_loss(
        scores[:, OFFSETS], targets[:, 4:], reduction="none", beta=0.03
    )
    terms = [
        named(GLYPH_SCORES, 0),
        named(SUIT_SCORES, 1),
        yes_or_no(INDEX_SCORE, 2),
        0.3 * is_index * yes_or_no(MIRROR_SCORE, 3),
        is_index * offsets.sum(dim=1),
    ]
    return torch.stack(terms).mean(dim=1)
