"""The training loop: play a rollout, make one pass over it, and repeat."""

import time
from pathlib import Path

import torch

from training.optimiser import Muon
from training.selfplay import losses
from training.selfplay.networks import Networks
from training.selfplay.parallel import DEVICE
from training.selfplay.returns import Returns
from training.selfplay.rollout import STEPS, Rollouts
from training.selfplay.rule_sets import usual_rule_sets

_WARM_UP_STEPS, _WEIGHT_DECAY = 100, 0.04
_REPORT_SECONDS = 20


def train(
    out: Path, start_from: Path | None, tables: int, rollouts: int, deadline: float, rate: float
) -> None:
    """Train for so many rollouts, or until `time.monotonic()` reaches the deadline.

    The learning rate falls to 0 by whichever comes first. `out` is written at every report.
    """
    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    networks = (Networks.load(start_from) if start_from else Networks()).to(DEVICE)
    (muon, adam), returns = _optimisers(networks), Returns()
    games = Rollouts(tables, usual_rule_sets(), seed=0)
    played, progress, began, reported = 0, 0.0, 0.0, 0.0
    while progress < 1:
        steps = games.play(networks)
        samples = losses.Samples(steps, games.events, *returns.targets(steps, games))
        totals = torch.zeros(len(losses.NAMES), device=DEVICE)
        for number, parts in enumerate(samples.losses(networks, STEPS), played * STEPS + 1):
            networks.zero_grad()
            torch.autograd.backward(parts.sum())
            totals += parts.detach()
            step_rate = rate * min(number / _WARM_UP_STEPS, 1) * (1 - progress)
            adam.param_groups[0]["lr"] = step_rate
            adam.step()
            muon.step(step_rate)
        if not totals.isfinite().all():
            raise ValueError("The training has diverged: start again with a lower --rate.")

        played, now = played + 1, time.monotonic()
        began = began or now  # the first rollout's time goes on compiling
        progress = (
            1 if now >= deadline else max(played / rollouts, (now - began) / (deadline - began))
        )
        if progress >= 1 or now - reported > _REPORT_SECONDS:
            networks.save(out)
            reported = now
            _report(played, played * STEPS * tables, (totals / STEPS).tolist(), games.shares_won())


def _optimisers(networks: Networks) -> tuple[Muon, torch.optim.AdamW]:
    """Return Muon for the hidden layers' matrices, and AdamW for the rest."""
    named = dict(networks.named_parameters())
    names = [name for name, weight in named.items() if weight.ndim == 2 and "_out" not in name]
    hidden = [named.pop(name) for name in names]
    adam = torch.optim.AdamW(named.values(), betas=(0.9, 0.99), weight_decay=0, fused=True)
    return Muon(hidden, _WEIGHT_DECAY), adam


def _report(rollouts: int, decisions: int, parts: list[float], won: list[float]) -> None:
    named = ", ".join(f"{name} {part:.3f}" for name, part in zip(losses.NAMES, parts, strict=True))
    print(
        f"{time.strftime('%X')} rollout {rollouts}, {decisions:,} decisions. Losses: {named}. "
        f"Games won against simple {won[1]:.1%}, heuristic {won[2]:.1%}",
        flush=True,
    )
