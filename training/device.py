"""The device that training runs on, and small tensor helpers for it."""

import torch
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# bfloat16 is faster where the hardware has it, and far slower where it is emulated.
HAS_BFLOAT16 = (
    torch.cuda.get_device_capability()[0] >= 8
    if DEVICE.type == "cuda"
    else torch.cpu._is_avx512_bf16_supported()
)
HALF = torch.bfloat16 if HAS_BFLOAT16 else torch.float32


def half_precision() -> torch.autocast:
    """Return an autocast to bfloat16, which does nothing where the hardware lacks it."""
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16, cache_enabled=False)


def uniform(*shape: int, low: float = 0, high: float = 1) -> Tensor:
    """Return uniform random numbers on the device."""
    return torch.empty(shape, device=DEVICE).uniform_(low, high)


def blurred(planes: Tensor) -> Tensor:
    """Return a 3 × 3 box blur. On a CPU, `avg_pool2d` takes several times as long."""
    padded = torch.nn.functional.pad(planes, (1, 1, 1, 1), "replicate")
    rows = padded[..., :-2, :] + padded[..., 1:-1, :] + padded[..., 2:, :]
    return (rows[..., :-2] + rows[..., 1:-1] + rows[..., 2:]) / 9
