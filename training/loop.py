"""Trains the finder and the reader together."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from training import finder, reader
from training.device import DEVICE, half_precision
from training.examples import cut_examples
from training.finder_loss import finder_losses
from training.pool import Batch, Pool
from training.stepping import Run, fit

_BATCH = 96 if DEVICE.type == "cuda" else 12


def train(folders: Sequence[Path], run: Run) -> None:
    """The reader learns to refuse whatever the finder is most inclined to mistake just then."""
    base, pool = run.start_from, Pool(folders)
    models = nn.ModuleList(
        [finder.network(base and base / "finder.pt"), reader.network(base and base / "reader.pt")]
    )
    fit(
        models,
        lambda: _losses(models, pool.draw(_BATCH)),
        run,
        "training",
        lambda: pool.refresh(_BATCH),
    )
    finder.save(models[0], run.folder)
    reader.save(models[1], run.folder)


def export(folder: Path) -> None:
    finder.export(folder)
    reader.export(folder)


def _losses(models: nn.ModuleList, batch: Batch) -> Tensor:
    with half_precision():
        raw = models[0](batch.pictures.contiguous(memory_format=torch.channels_last))
    terms, decoys = finder_losses(raw, batch)
    examples = cut_examples(batch, decoys)
    with half_precision():
        scores = models[1](examples.crops.contiguous(memory_format=torch.channels_last))
    return torch.cat([terms, reader.losses(scores.float(), examples)])
