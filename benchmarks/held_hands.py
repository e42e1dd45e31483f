"""Renders labelled tables from the decks and fonts that training leaves out.

A scene is drawn again until a person could read it: every index of the hands, and one of the
upcard's, is more than three quarters in view and large enough. The models have no say in that.
"""

import argparse
import json
from functools import cache, partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random

import cv2
from PIL import Image
from tqdm import tqdm

from training.vision.art.library import Library
from training.vision.layout.targets import LEAST_TRACE
from training.vision.render.tables import LAYOUTS, Label, Shot

_ONE_HAND = LAYOUTS[: LAYOUTS.index("showdown")]
_SETS = {
    "legible": _ONE_HAND,
    "hidden": tuple(layout for layout in _ONE_HAND if layout != "screen"),
    "showdown": ("showdown",),
}


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser("python -m benchmarks.held_hands", description=__doc__)
    parser.add_argument("out", type=Path, help="a run that was stopped goes on here")
    parser.add_argument("--count", type=int, default=2000, help="the layouts take turns")
    kinds = parser.add_mutually_exclusive_group()
    for kind, meaning in (("hidden", "hide one to three indices"), ("showdown", "lay both hands")):
        kinds.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=meaning)
    parser.add_argument("--seed", type=int, default=0, help="report on 0, and tune on any other")
    parser.add_argument("--art", type=Path, default=Path("work/art"))
    parser.add_argument("--cores", type=int, default=1)
    arguments = parser.parse_args()
    _library(arguments.art)  # missing art is reported once, and not by each process
    arguments.out.mkdir(parents=True, exist_ok=True)
    listing = arguments.out / "labels.json"
    labels = json.loads(listing.read_text()) if listing.exists() else []
    numbers = range(len(labels), arguments.count)
    write = partial(
        _write, arguments.art, arguments.out, arguments.kind or "legible", arguments.seed
    )
    with get_context("spawn").Pool(arguments.cores, cv2.setNumThreads, (1,)) as processes:
        for label in tqdm(processes.imap(write, numbers), "tables", len(numbers), mininterval=5):
            labels.append(label)
            if len(labels) % 100 == 0 or len(labels) == arguments.count:
                listing.write_text(json.dumps(labels))


@cache
def _library(art: Path) -> Library:
    return Library.load(art, held_out=True)


def _write(art: Path, folder: Path, kind: str, seed: int, number: int) -> Label:
    """Save the picture of this `number`, and return its label."""
    library, layout = _library(art), _SETS[kind][number % len(_SETS[kind])]
    attempts = count()
    while True:
        rng = Random(f"{seed} {kind} {number} {next(attempts)}")
        hidden = rng.choices([1, 2, 3], [6, 3, 1])[0] if kind == "hidden" else 0
        shot = Shot.of(library, rng, layout, hand_size=rng.choice([10, 11]), hidden=hidden)
        if _is_fair(shot.geometry(library, rng), kind):  # most are refused before any painting
            picture, label = shot.render(library, rng)
            if _is_fair(label, kind):
                Image.fromarray(picture).save(folder / f"{number:04}.jpg", quality=85)
                return {"file": f"{number:04}.jpg"} | label


def _is_fair(label: Label, kind: str) -> bool:
    """Return whether all is legible, or else whether each hidden card shows at least its edge."""
    if kind != "hidden":
        return bool(label["legible"])
    placed = label["placed"]
    return (
        label["must_be_unsure"]
        and len(label["half_hidden_in_hand"]) <= 4
        and all(card["pixels"] >= LEAST_TRACE for card in placed if card["zone"] == "hand")
        and all(card["card"] == label["upcard"] for card in placed if card["zone"] == "top")
    )


if __name__ == "__main__":
    main()
