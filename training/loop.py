"""Trains both models together. Run it again to resume from its last checkpoint."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from training import finder, reader
from training.examples import cut_examples
from training.finder_loss import finder_losses
from training.optimiser import Optimiser
from training.pool import DEVICE, Batch, Pool

_BATCH = 96 if DEVICE.type == "cuda" else 12
_SECONDS_BETWEEN_CHECKPOINTS = 20
_WARM_UP_STEPS = 100


@dataclass(frozen=True)
class Run:
    """It ends after `steps` or `minutes`, whichever comes first. `start_from` is a folder."""

    folder: Path
    steps: int
    learning_rate: float
    start_from: Path | None = None
    minutes: float = float("inf")


def train(folders: Sequence[Path], run: Run) -> None:
    """The reader learns to refuse whatever the finder is most inclined to mistake just then."""
    base, started = run.start_from, time.monotonic()
    models = nn.ModuleList(
        [finder.network(base and base / "finder.pt"), reader.network(base and base / "reader.pt")]
    )
    models.to(DEVICE, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = Optimiser(models)
    checkpoint, step, done = run.folder / "training.v2.resume", 0, 0.0
    run.folder.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=DEVICE)
        models.load_state_dict(state["models"])
        optimiser.restore(state["optimiser"])
        step, done = state["step"], state["done"]

    pool, recent = Pool(folders), torch.zeros((), device=DEVICE)
    torch.manual_seed(step)
    learn = _recorded(lambda: _step(models, optimiser, pool.draw(_BATCH)))
    saved_at = time.monotonic()
    started -= done * 60 * run.minutes if run.minutes < float("inf") else 0
    progress = tqdm(desc="training", total=run.steps, initial=step, mininterval=5)
    while done < 1:
        step += 1
        share = min(step / _WARM_UP_STEPS, 1, 1.3 * (1 - done) + 0.003)
        optimiser.rate.fill_(run.learning_rate * share)
        pool.refresh(_BATCH)
        terms = learn()
        recent = torch.lerp(recent, terms, max(0.01, 1 / (progress.n + 1)))
        if step % 50 == 0:  # not at each step, because it waits for the GPU
            progress.set_postfix_str(" ".join(f"{x:.3f}" for x in recent.tolist()), refresh=False)
        progress.update()
        done = max(step / run.steps, (time.monotonic() - started) / (60 * run.minutes))
        if done >= 1 or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            state = {"models": models.state_dict(), "optimiser": optimiser.state()}
            torch.save(state | {"step": step, "done": done}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
    progress.close()
    models.to("cpu", memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
    finder.save(models[0], run.folder)
    reader.save(models[1], run.folder)


def export(folder: Path) -> None:
    finder.export(folder)
    reader.export(folder)


def _recorded(step: Callable[[], Tensor]) -> Callable[[], Tensor]:
    """A GPU would mostly wait for Python, so a step is recorded once and then replayed."""
    if DEVICE.type != "cuda":
        return step
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):  # type: ignore[no-untyped-call]
        for _ in range(3):  # memory is claimed in the first steps
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        terms = step()

    def replay() -> Tensor:
        graph.replay()
        return terms

    return replay


def _step(models: nn.ModuleList, optimiser: Optimiser, batch: Batch) -> Tensor:
    with _half_precision():
        raw = models[0](batch.pictures.contiguous(memory_format=torch.channels_last))
    terms, decoys = finder_losses(raw, batch)
    examples = cut_examples(batch, decoys)
    with _half_precision():
        scores = models[1](examples.crops.contiguous(memory_format=torch.channels_last))
    terms = torch.cat([terms, reader.losses(scores.float(), examples)])
    optimiser.step(terms.sum())
    return terms.detach()


def _half_precision() -> torch.autocast:
    """bfloat16 is faster where the hardware has it, and far slower where it is emulated."""
    native = (
        torch.cuda.get_device_capability()[0] >= 8
        if DEVICE.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native, cache_enabled=False)
