"""Calls the adviser's kernels in WebAssembly, which building/kernels.py makes.

The arguments travel as one block of 64-bit words: each number in turn, and for an array the place
of its contents and then its shape. The arrays' contents follow.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.advice.engine.entry import Kernel

Words = NDArray[np.int64]


def run(call: Callable[[str, Words], object], function: Kernel, arguments: Sequence[Any]) -> None:
    """`call` runs the export of that name on the block, and leaves the block as that left it."""
    leaves = list(_leaves(arguments))
    heads = sum(1 + leaf.ndim for leaf in leaves)
    block = np.empty(heads + sum(leaf.size for leaf in leaves if leaf.ndim), np.int64)
    head, free, lent = 0, heads, []
    for leaf in leaves:
        typed = block.view(np.float64) if leaf.dtype.kind == "f" else block
        if leaf.ndim:
            block[head : head + 1 + leaf.ndim] = free, *leaf.shape
            lent.append((leaf, typed[free : free + leaf.size].reshape(leaf.shape)))
            lent[-1][1][...], free = leaf, free + leaf.size
        else:
            typed[head] = leaf
        head += 1 + leaf.ndim
    call(export_name(function, arguments), block)
    for array, contents in lent:
        if array.flags.writeable:
            array[...] = contents


def export_name(function: Kernel, arguments: Sequence[Any]) -> str:
    """It goes by the kinds of the arguments, so that a block is never read as another."""
    kinds = [(leaf.dtype.kind == "f", leaf.ndim) for leaf in _leaves(arguments)]
    return f"{function.__name__}_{zlib.crc32(repr(kinds).encode()):x}"


def _leaves(value: Any) -> Iterator[NDArray[Any]]:
    if isinstance(value, tuple | list):
        for part in value:
            yield from _leaves(part)
    else:
        yield np.asarray(value)
