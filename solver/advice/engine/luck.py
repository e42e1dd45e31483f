"""Random numbers that are the same in plain Python, in machine code and in WebAssembly."""

import numpy as np
from numpy.typing import NDArray

from solver.cards.bits import kernel

Luck = NDArray[np.int64]  # one number, which each use changes

# Marsaglia's multiply-with-carry. With this multiplier the state never passes 63 bits.
_MULTIPLIER, _LOW = 2083801278, (1 << 32) - 1


def luck_from(rng: np.random.Generator) -> Luck:
    return rng.integers(1 << 32, 1 << 62, 1, np.int64)


@kernel
def chance(luck: Luck) -> float:
    """From 0 up to 1."""
    state = int(luck[0])
    state = _MULTIPLIER * (state & _LOW) + (state >> 32)
    luck[0] = state
    return (state & _LOW) / (_LOW + 1)
