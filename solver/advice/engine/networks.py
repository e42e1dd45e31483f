"""Runs the two networks in weights.npz, which `python -m training playing` writes."""

from functools import cache
from pathlib import Path

import numpy as np

from solver.advice.engine.entry import entry
from solver.advice.engine.outcomes import LANDMARKS
from solver.advice.engine.view import Floats, Ints

FILE = Path(__file__).with_name("weights.npz")
_JUDGE_LAYERS = 3


@cache
def weights() -> dict[str, Floats]:
    with np.load(FILE) as arrays:
        return {name: np.ascontiguousarray(arrays[name].T, float) for name in arrays}


def scouted(suits: Floats, whole: Floats) -> tuple[Floats, Floats]:
    """The scout's chances: by suit, and for the whole."""
    heard = _layer("scout.whole", whole[None])
    first = _on(_layer("scout.suit", suits) + heard)
    gathered = _on(_layer("scout.gather", np.append(first.mean(axis=0), _on(heard))[None]))
    second = _on(_layer("scout.again", first) + _layer("scout.tell", gathered))
    cards, rest = _layer("scout.cards_out", first + second), _layer("scout.whole_out", gathered)
    return _chances(cards), _chances(rest[0])


def judge(rows: Floats) -> tuple[Floats, Floats]:
    """For each row: the chance of each landmark by playing on, and of each deadwood at a knock."""
    for number in range(_JUDGE_LAYERS):
        rows = _on(_layer(f"judge.hidden.{number}", rows))
    logits = _layer("judge.odds_out", rows)
    return _shares(logits[:, :LANDMARKS]), _shares(logits[:, LANDMARKS:])


def _layer(name: str, rows: Floats) -> Floats:
    matrix = weights()[f"{name}.weight"]
    found = np.empty((len(rows), matrix.shape[1]))
    found[:] = weights().get(f"{name}.bias", 0)
    _add_product(rows, matrix, np.empty(len(matrix), np.int64), found)
    return found


@entry
def _add_product(rows: Floats, matrix: Floats, spare: Ints, found: Floats) -> None:
    """NumPy's is slow in a browser, and takes every core elsewhere. This skips the many zeros."""
    for number in range(len(rows)):
        row, sums, used = rows[number], found[number], 0
        for place in range(len(row)):
            spare[used] = place
            used += int(row[place] != 0)
        for start in range(0, used - 3, 4):  # four at a time, to go over the sums less often
            i, j, k, m = spare[start], spare[start + 1], spare[start + 2], spare[start + 3]
            a, b, c, d = row[i], row[j], row[k], row[m]
            ma, mb, mc, md = matrix[i], matrix[j], matrix[k], matrix[m]
            for column in range(len(sums)):
                sums[column] += a * ma[column] + b * mb[column] + c * mc[column] + d * md[column]
        for start in range(used - used % 4, used):
            a, ma = row[spare[start]], matrix[spare[start]]
            for column in range(len(sums)):
                sums[column] += a * ma[column]


def _on(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


def _chances(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def _shares(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
