"""The kernels as machine code. The first call compiles them, and later runs load a cache."""

import hashlib
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba import types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload, register_jitable

from solver.cards import bits

# Nothing in a kernel allocates, so arrays need no reference counts, which are slow.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True}


@intrinsic
def _count_ones(_context: Any, _value: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, values: builder.ctpop(values[0])


overload(bits.count)(lambda cards: lambda cards: _count_ones(cards))
overload(bits.bit_length)(lambda cards: lambda cards: 64 - leading_zeros(cards))

_registered: set[Callable[..., Any]] = set()
_ready: dict[Callable[..., None], Callable[..., object]] = {}


def register_kernels() -> None:
    """Lets compiled code call those that have been imported so far."""
    for kernel in set(bits.KERNELS) - _registered:
        register_jitable(**OPTIONS, forceinline=True)(kernel)
        _registered.add(kernel)


def run(function: Callable[..., None], arguments: Sequence[Any]) -> None:
    if function not in _ready:
        _ready[function] = _compiled(function, (numba.typeof(tuple(arguments)),))
    _ready[function](tuple(arguments))


def _compiled(function: Callable[..., None], signature: tuple[Any]) -> Callable[..., object]:
    register_kernels()
    stamp = _stamp()

    def enter(arguments: tuple[Any, ...]) -> int:
        function(*arguments)
        return stamp  # Numba would only notice a change to this file, or to what a closure holds

    enter.__qualname__ = function.__name__  # which names its files in the cache
    with suppress(Exception):  # no folder for a cache, or a full disk
        cached = numba.njit(cache=True, nogil=True)(enter)
        try:
            cached.compile(signature)
        except Exception:  # a damaged file can raise anything
            cached.recompile()  # empties the cache
            cached.compile(signature)
        return cached  # type: ignore[no-any-return]
    return numba.njit(nogil=True)(enter)  # type: ignore[no-any-return]


def _stamp() -> int:
    """Of the kernels' files, and of the constants that they take from anywhere else."""
    sources = sorted({inspect.getfile(kernel) for kernel in bits.KERNELS})
    used = (k.__globals__.get(name) for k in bits.KERNELS for name in k.__code__.co_names)
    constants = sorted(repr(value) for value in used if isinstance(value, int | float | tuple))
    text = b"".join(Path(file).read_bytes() for file in sources) + repr(constants).encode()
    return int.from_bytes(hashlib.sha256(text).digest()[:7])
