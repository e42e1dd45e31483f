"""The fitted numbers in weights.json, which `python -m training playing` writes."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from solver.advice.engine.playout import Weights
from solver.advice.engine.policy import Floats

FILE = Path(__file__).with_name("weights.json")
DEADWOOD_CLASS_ENDS = (3, 10, 20, 35, 50)


@cache
def fitted() -> tuple[Weights, Floats]:
    """The players' weights, and the chance of each size of stock for each class of deadwood."""
    tables = {name: np.array(rows) for name, rows in json.loads(FILE.read_bytes()).items()}
    players = Weights(tables["discard"], tables["knock"], tables["opponent"], np.zeros(0))
    return players, tables["stock"]
