"""Scores the layout network on held-out samples, and calibrates its chance that a hand is right.

It runs no pixel network, so it is also the quick way to try a setting.
"""

import argparse
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from solver.game.situation import HAND_SIZES
from training.vision.evaluation import Tally, is_hand_exact
from training.vision.layout.samples import Sample, read_samples, sample_files
from training.vision.layout.targets import hides_a_card_wholly
from training.vision.photos import labelled_photo
from vision.io.picture import Floats
from vision.models import layout
from vision.models.activations import logit, sigmoid
from vision.photo.interpretation import interpret
from vision.photo.scanner import is_settled
from vision.reading import Pile, Reading

_BANDS = (0, 0.1, 0.5, 0.8, 0.9, 0.97, 0.99, 1.001)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python -m training.vision.layout.calibrate")
    parser.description = __doc__
    parser.add_argument("samples", type=Path, nargs="+", help="folders of `collect --held-out`")
    parser.add_argument("--dry-run", action="store_true", help="only score, as it is calibrated")
    parser.add_argument("--weights", type=Path, default=layout.FILE)
    arguments = parser.parse_args()
    layout.FILE = arguments.weights
    tallies, outcomes = defaultdict[str, Tally](Tally), []
    for path in sample_files(arguments.samples):
        for sample in read_samples(path):
            photo, reading = labelled_photo(path, {"file": ""} | sample.label), replayed(sample)
            tallies["legible" if sample.label.get("legible") else "others"].add(photo, reading)
            is_in_a_game = sample.label["layout"] not in ("spread", "bridge deal")
            may_be_advised_on = is_in_a_game and len(reading.hand) in HAND_SIZES
            if may_be_advised_on and not hides_a_card_wholly(sample.label):
                outcomes.append((reading.hand_chance, is_hand_exact(photo, reading)))
    for name, tally in tallies.items():
        print(f"{name}: {tally}")
    chances, are_right = np.reshape(outcomes, (-1, 2)).T
    for low, high in pairwise(_BANDS):
        if (band := (low <= chances) & (chances < high)).any():
            said, seen = chances[band].mean(), are_right[band].mean()
            print(f"{band.sum():5} hands at a mean chance of {said:.3f}: {seen:.3f} right")
    if not arguments.dry_run:
        slope, offset = _logistic_fit(logit(chances), are_right)
        with np.load(layout.FILE) as file:
            arrays = dict(file)
        arrays["calibration"] = slope * arrays["calibration"] + (0, offset)
        np.savez_compressed(layout.FILE, **arrays)
        print(f"The calibration's slope and offset are now {arrays['calibration'].round(2)}.")


def replayed(sample: Sample) -> Reading:
    """Return the reading at the stage where a scanner would have stopped."""
    for evidence in sample.stages:
        reading = interpret(evidence)
        if is_settled(reading) and reading.pile is not Pile.UNCLEAR:
            break
    return reading


def _logistic_fit(logits: Floats, outcomes: Floats) -> Floats:
    """Return the slope and offset of Platt scaling, by Newton's method."""
    inputs, fit = np.column_stack([logits, np.ones_like(logits)]), np.zeros(2)
    for _ in range(25):
        chances = sigmoid(inputs @ fit)
        curvature = inputs.T * chances * (1 - chances) @ inputs
        fit += np.linalg.solve(curvature, inputs.T @ (outcomes - chances))
    return fit


if __name__ == "__main__":
    main()
