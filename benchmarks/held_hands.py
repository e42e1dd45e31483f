"""Renders labelled held hands from the decks and fonts that training leaves out."""

import argparse
import json
from itertools import count
from pathlib import Path
from random import Random

from PIL import Image
from tqdm import tqdm

from training.art.library import Library
from training.render.scenes import DECK, held_hand

_SIZES = [(640, 480), (1280, 720), (1024, 768), (768, 1024)]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.held_hands", description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--art", type=Path, default=Path("work/art"))
    arguments = parser.parse_args()
    library, labels = Library.load(arguments.art, held_out=True), []
    arguments.out.mkdir(parents=True, exist_ok=True)
    for number in tqdm(range(arguments.count), desc="hands"):
        picture, attempts = None, count()
        while picture is None:
            rng = Random(f"{arguments.seed} {number} {next(attempts)}")
            cards = rng.sample(DECK, rng.choice([10, 11]))
            picture = held_hand(
                library, cards, rng.choice(_SIZES), rng, harshness=rng.uniform(0, 0.7)
            )
        Image.fromarray(picture).save(arguments.out / f"{number:04}.jpg", quality=85)
        labels.append({"file": f"{number:04}.jpg", "cards": cards, "rendered": True})
    (arguments.out / "labels.json").write_text(json.dumps(labels))


if __name__ == "__main__":
    main()
