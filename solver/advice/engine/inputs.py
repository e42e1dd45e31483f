"""Writes a network's inputs along a zeroed row: each starts `at` a column, and gives the next."""

from solver.advice.engine.view import Floats
from solver.cards.bits import kernel


@kernel
def add(row: Floats, at: int, values: tuple[float, ...] | Floats, factor: float) -> int:
    """Numba needs the values to be all floats, or all of one other kind."""
    for column in range(len(values)):
        row[at + column] += factor * values[column]
    return at + len(values)


@kernel
def mark(row: Floats, at: int, choice: int, choices: int, level: float) -> int:
    """One column for each choice. A choice past the last marks none."""
    if choice < choices:
        row[at + choice] += level
    return at + choices
