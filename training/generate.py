"""Renders the training scenes. A shard depends only on its number, so a run can be resumed."""

import math
from dataclasses import replace
from pathlib import Path
from random import Random

from tqdm import tqdm

from training.art.library import Library
from training.dataset import SHARD_SCENES, PackedScene, Scene, write_shard
from training.examples import are_clear_misses
from training.render.scenes import training_scene
from vision.models.finder import Finder


def generate(art: Path, folder: Path, count: int, first_shard: int, models: Path | None) -> None:
    """With `models`, each scene also records what their finder mistakes for an index."""
    library = Library.load(art)
    finder = Finder(models) if models else None
    for number in tqdm(range(math.ceil(count / SHARD_SCENES)), desc="scenes", unit="shard"):
        path = folder / f"{first_shard + number:05}.npz"
        if path.exists():
            continue
        rng, packed = Random(first_shard + number), []
        for _ in range(min(SHARD_SCENES, count - number * SHARD_SCENES)):
            scene = training_scene(library, rng)
            scene = _with_decoys(scene, finder) if finder else scene
            packed.append(PackedScene.of(scene, quality=rng.randint(45, 95)))
        write_shard(path, packed)


def _with_decoys(scene: Scene, finder: Finder) -> Scene:
    points, _ = finder.find(scene.picture, zoom=1, least_score=0.05)
    mistaken = are_clear_misses(points, scene.labels[:, :4].reshape(-1, 2, 2))
    return replace(scene, decoys=points[mistaken][:6].reshape(-1, 4))
