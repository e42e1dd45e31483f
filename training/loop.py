"""The training loop that both models share. Run it again to resume from its last checkpoint."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_SECONDS_BETWEEN_CHECKPOINTS = 60
_WARM_UP_STEPS = 200


@dataclass(frozen=True)
class Run:
    folder: Path
    steps: int
    learning_rate: float
    start_from: Path | None = None


def half_precision() -> torch.autocast:
    """bfloat16 is faster where the hardware has it, and far slower where it is emulated."""
    native = (
        torch.cuda.is_bf16_supported()
        if DEVICE.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)


def fit(
    name: str, model: nn.Module, losses: Callable[[np.random.Generator], Tensor], run: Run
) -> None:
    """`losses` draws a batch and gives its terms of the loss."""
    model.to(DEVICE, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    weights = [p for p in model.parameters() if p.ndim > 1]
    others = [p for p in model.parameters() if p.ndim <= 1]
    optimiser = torch.optim.AdamW(
        [{"params": weights, "weight_decay": 0.03}, {"params": others, "weight_decay": 0}],
        fused=True,
    )
    checkpoint, done = run.folder / f"{name}.resume", 0
    run.folder.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=DEVICE)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]

    saved_at, recent = time.monotonic(), None
    progress = tqdm(range(done, run.steps), name, run.steps, initial=done, mininterval=2)
    for step in progress:
        share = min((step + 1) / _WARM_UP_STEPS, 1, 1.5 * (1 - step / run.steps) + 0.005)
        for group in optimiser.param_groups:
            group["lr"] = run.learning_rate * share
        terms = losses(np.random.default_rng([run.steps, step]))
        optimiser.zero_grad()
        torch.autograd.backward(terms.sum())
        nn.utils.clip_grad_norm_(model.parameters(), 10)
        optimiser.step()

        values = terms.detach().cpu().numpy()
        recent = values if recent is None else 0.99 * recent + 0.01 * values
        progress.set_postfix_str(" ".join(f"{value:.3f}" for value in recent), refresh=False)
        if step + 1 == run.steps or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"done": step + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
    model.to("cpu", memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
