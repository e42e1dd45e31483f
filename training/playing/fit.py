"""Improves the simulated player in rounds, and then learns what opponents hold."""

import json
from pathlib import Path

import numpy as np
from tqdm import trange

from solver.advice.engine.compiled import register_kernels
from solver.advice.engine.playout import Weights
from solver.advice.engine.policy import DISCARD_FEATURES, DISCARD_ROWS, KNOCK_FEATURES
from solver.game.payoff import terms_of
from solver.game.rules import PRESETS
from training.playing.hands import fit_opponent, stock_chances
from training.playing.moves import fit_moves
from training.playing.positions import record

_ROUNDS = 4


def fit(out: Path, positions: int) -> None:
    register_kernels()
    terms = terms_of(PRESETS["standard"])
    discard, knock = np.zeros((DISCARD_ROWS, DISCARD_FEATURES)), np.zeros((1, KNOCK_FEATURES))
    discard[:, 0] = -0.3  # the first player only sheds points
    unfitted = np.zeros((1, 1))
    for number in trange(_ROUNDS, desc="moves"):
        weights = Weights(discard, knock, unfitted, np.zeros(0))
        recorded = record(positions >> _ROUNDS - 1 - number, number, terms, weights)
        discard, knock = fit_moves(recorded, terms, weights)
    recorded = record(
        positions // 8, _ROUNDS, terms, Weights(discard, knock, unfitted, np.zeros(0))
    )
    tables = {
        "discard": discard,
        "knock": knock,
        "opponent": fit_opponent(recorded, terms.highest_knock, rounds=16),
        "stock": stock_chances(recorded),
    }
    parts = [
        f'"{name}": [\n' + ",\n".join(map(json.dumps, table.round(4).tolist())) + "\n]"
        for name, table in tables.items()
    ]
    out.write_text("{\n" + ",\n".join(parts) + "\n}\n")
