"""Muon for the hidden layers, and AdamW for the rest. Both can be recorded in a CUDA graph."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from training.device import DEVICE, HAS_BFLOAT16

_MOMENTUM, _DECAY = 0.95, 0.1
_SIZE_OF_ADAMS_STEP = 0.2  # so that one learning rate serves both
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Muon:
    """Updates weights along their orthogonalised momentum.

    A weight is a matrix, a convolution, or with three axes a stack of matrices. torch's own Muon
    takes only matrices, and always works in bfloat16, which is very slow on a CPU that lacks it.
    """

    def __init__(self, weights: Iterable[Tensor], decay: float) -> None:
        self._decay = decay
        self._by_shape: dict[tuple[int, ...], list[Tensor]] = defaultdict(list)
        for weight in weights:
            self._by_shape[tuple(weight.shape)].append(weight)
        self.momenta = [torch.zeros_like(torch.stack(alike)) for alike in self._by_shape.values()]

    @torch.no_grad()
    def step(self, rate: Tensor | float) -> None:
        """Update the weights from their gradients."""
        for weights, momentum in zip(self._by_shape.values(), self.momenta, strict=True):
            slopes = torch.stack([w.grad for w in weights if w.grad is not None])
            ahead = slopes.lerp(momentum.lerp_(slopes, 1 - _MOMENTUM), _MOMENTUM)
            matrices = ahead.flatten(0, 1) if weights[0].ndim == 3 else ahead.flatten(2)
            moves = _orthogonalised(matrices).reshape(ahead.shape)
            moves = (moves + self._decay * torch.stack(weights)) * rate
            for weight, move in zip(weights, moves, strict=True):
                weight.sub_(move)


class Optimiser:
    """Updates all of `models`. Fill in `rate` before each step."""

    def __init__(self, models: nn.Module) -> None:
        self._models, self.rate = models, torch.zeros((), device=DEVICE)
        # Only the last layers have a bias, and they need large weights for distant corners.
        hidden: list[Tensor] = [
            layer.weight
            for layer in models.modules()
            if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is None
        ]
        self._muon, taken = Muon(hidden, _DECAY), set(hidden)
        self._adam = torch.optim.AdamW(
            [weight for weight in models.parameters() if weight not in taken],
            betas=(0.9, 0.99),
            weight_decay=0,
            fused=True,
            capturable=DEVICE.type == "cuda",
        )
        self._adam.param_groups[0]["lr"] = self.rate

    def step(self, loss: Tensor) -> None:
        """Back-propagate `loss`, clip the gradients and update the weights."""
        self._models.zero_grad()
        torch.autograd.backward(loss)
        for model in self._models.children():
            nn.utils.clip_grad_norm_(model.parameters(), 10)
        for weight in self._models.parameters():
            if weight.grad is not None:
                weight.grad.nan_to_num_(0, 0, 0)  # one overflow must not end a long run
        self._adam.step()
        self._muon.step(self.rate)

    def state(self) -> dict[str, Any]:
        """Return what a checkpoint must hold to resume."""
        return {"adam": self._adam.state_dict(), "momenta": self._muon.momenta}

    def restore(self, state: dict[str, Any]) -> None:
        """Resume from what `state` returned."""
        self._adam.load_state_dict(state["adam"])
        self._adam.param_groups[0]["lr"], self._muon.momenta = self.rate, state["momenta"]


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Orthogonalise each matrix by Newton-Schulz iteration, and scale it like an Adam step."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if is_tall else matrices
    x = x / (x.square().sum((1, 2), keepdim=True).sqrt() + 1e-9)
    x = x.bfloat16() if HAS_BFLOAT16 else x
    a, b, c = _NEWTON_SCHULZ
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return (x.mT if is_tall else x).float() * (_SIZE_OF_ADAMS_STEP * float(x.shape[2] ** 0.5))
