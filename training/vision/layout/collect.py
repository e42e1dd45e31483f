"""Runs the pixel networks on rendered tables and real photos, and saves what they found."""

import argparse
import io
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np
from PIL import Image
from tqdm import tqdm

from solver.cards.card import codes
from training import SHIPPED
from training.vision.art.library import Library
from training.vision.layout.samples import SUFFIX, Sample, write_samples
from training.vision.layout.simulate import simulated
from training.vision.photos import LabelledPhoto, photos_to_learn
from training.vision.render.arrangements import any_layout
from training.vision.render.painting import background_for, design_for
from training.vision.render.tables import table_geometry, table_scene
from vision.io.picture import Picture
from vision.load import load_scanner
from vision.photo.scanner import RECHECKS, Scan, Scanner

_SCENES_A_FILE = 50
_MORE_SPREADS = 0.06  # or else nine loose cards are taken for a hand with one hidden
_BARE_SHARE = 0.02  # of scenes with no card, so that a lone false positive is not believed


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python -m training.vision.layout.collect")
    parser.description = __doc__
    add = parser.add_argument
    add("out", type=Path, help="a folder, in which a run that was stopped goes on")
    add("--count", type=int, default=16_000, help="of rendered scenes")
    add("--seconds", type=float, default=float("inf"), help="after which no file is started")
    add("--photos", type=Path, help="also these real photos, whose cards are all one hand")
    add("--simulate", action="store_true", help="make up the evidence, and paint no scene")
    add("--held-out", action="store_true", help="use the held-out decks, and take every recheck")
    add("--seed", type=int, default=1)
    add("--art", type=Path, default=Path("work/art"))
    add("--models", type=Path, default=SHIPPED)
    add("--cores", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    photos = photos_to_learn(arguments.photos) if arguments.photos else []
    jobs: dict[str, list[LabelledPhoto]] = {
        f"real-{n:05}": photos[n : n + _SCENES_A_FILE]
        for n in range(0, len(photos), _SCENES_A_FILE)
    }
    jobs |= {f"{arguments.seed}-{n:05}": [] for n in range(0, arguments.count, _SCENES_A_FILE)}
    work = partial(_make_file, arguments, time.time() + arguments.seconds)
    with ProcessPoolExecutor(arguments.cores) as pool:
        list(tqdm(pool.map(work, jobs, jobs.values()), "files", len(jobs), mininterval=10))


def scanned(scanner: Scanner, picture: Picture, label: dict[str, Any], rechecks: int) -> Sample:
    """Return the evidence of a picture after the search, and after each of so many rechecks."""
    scan = Scan(scanner, picture)
    scan.search()
    stages = [scan.evidence()]
    for augmentation in RECHECKS[:rechecks]:
        scan.recheck(augmentation)
        stages.append(scan.evidence())
    return Sample(label, stages)


def _make_file(
    arguments: argparse.Namespace, deadline: float, name: str, photos: list[LabelledPhoto]
) -> None:
    path, rng = arguments.out / f"{name}{SUFFIX}", Random(f"layout {name} {arguments.held_out}")
    if path.exists() or time.time() > deadline:
        return
    scanner, library = _loaded(arguments.models, arguments.art, arguments.held_out)
    if arguments.simulate:
        layouts = (_any_layout(rng) for _ in range(_SCENES_A_FILE))
        labels = (table_geometry(library, rng, one) | {"simulated": True} for one in layouts)
        noise = np.random.default_rng(rng.getrandbits(32))
        write_samples(path, [Sample(label, [simulated(label, noise)]) for label in labels])
        return
    real = ((Picture(p.path), {"layout": "real", "cards": codes(p.cards)}) for p in photos)
    rendered = (_rendered(library, rng) for _ in range(_SCENES_A_FILE))
    # Rechecks cost twice what the search does, so most scenes for training go without.
    counts = [len(RECHECKS)] if arguments.held_out else [0, 0, 0, 1, len(RECHECKS)]
    scenes = real if photos else rendered
    write_samples(
        path, [scanned(scanner, shown, label, rng.choice(counts)) for shown, label in scenes]
    )


@cache
def _loaded(models: Path, art: Path, held_out: bool) -> tuple[Scanner, Library]:
    cv2.setNumThreads(1)
    return load_scanner(models, SHIPPED, threads=1), Library.load(art, held_out=held_out)


def _any_layout(rng: Random) -> str:
    return "spread" if rng.random() < _MORE_SPREADS else any_layout(rng)


def _rendered(library: Library, rng: Random) -> tuple[Picture, dict[str, Any]]:
    label: dict[str, Any] = {"layout": "bare", "cards": [], "placed": [], "backs": []}
    if rng.random() < _BARE_SHARE:
        design = design_for(rng.choice(["fan", "screen"]), library, rng, beside=0)
        pixels = background_for(design, library, (640, 480), rng)
    else:
        pixels, label = table_scene(library, rng, _any_layout(rng))
    for card in label["placed"]:
        card["indices"] = [[round(value, 2) for value in index] for index in card["indices"]]
    Image.fromarray(pixels).save(jpeg := io.BytesIO(), "JPEG", quality=rng.randint(60, 95))
    return Picture(jpeg.getvalue()), label


if __name__ == "__main__":
    main()
