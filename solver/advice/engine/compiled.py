"""The kernels as machine code. The first import compiles them, and later ones load a cache."""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload, register_jitable

from solver.advice.engine import trials
from solver.advice.engine.opponent import Clues, imagine
from solver.advice.engine.playout import Ints, Weights, play_out
from solver.advice.engine.policy import Floats
from solver.cards import bits, search
from solver.game.payoff import Terms

# Nothing in a kernel allocates, so arrays need no reference counts, which are slow.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True}


@intrinsic
def _count_ones(_context: Any, _value: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, values: builder.ctpop(values[0])


overload(bits.count)(lambda cards: lambda cards: _count_ones(cards))
overload(bits.bit_length)(lambda cards: lambda cards: 64 - leading_zeros(cards))
for _kernel in bits.KERNELS:
    register_jitable(**_OPTIONS, forceinline=_kernel is not play_out)(_kernel)


def _compile() -> tuple[Callable[..., None], ...]:
    # Numba would only notice a change to this file. Its cache also goes by what a closure holds.
    sources = sorted({inspect.getfile(kernel) for kernel in bits.KERNELS})
    edition = hashlib.sha256(b"".join(Path(file).read_bytes() for file in sources)).digest()[:7]
    stamp = int.from_bytes(edition)

    def try_moves(
        seed: int,
        moves: Ints,
        cards: Ints,
        stocks: Ints,
        fullest_stock: int,
        clues: Clues,
        terms: Terms,
        weights: Weights,
        results: Floats,
    ) -> int:
        np.random.seed(seed)
        trials.try_moves(moves, cards, stocks, fullest_stock, clues, terms, weights, results)
        return stamp

    def improving(hands: Ints, unseen: int, highest_knock: int, found: Ints) -> int:
        for number in range(len(hands)):
            found[number] = search.improving(hands[number], unseen, highest_knock)
        return stamp

    def deadwoods(hands: Ints, found: Ints) -> int:
        for number in range(len(hands)):
            found[number] = bits.points(search.best_melding(hands[number]).unmatched)
        return stamp

    def holdings(cards: Ints, row: int, clues: Clues, weights: Floats, found: Ints) -> int:
        np.random.seed(0)
        for number in range(len(found)):
            found[number] = imagine(cards, 10 - bits.count(clues.known), 20, clues, weights, row)
        return stamp

    functions = try_moves, improving, deadwoods, holdings
    try:
        return tuple(numba.njit(cache=True, nogil=True)(function) for function in functions)
    except RuntimeError:  # there is no folder to keep a cache in
        return tuple(numba.njit(nogil=True)(function) for function in functions)


try_moves, improving, deadwoods, holdings = _compile()
