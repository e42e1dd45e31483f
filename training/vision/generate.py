"""Renders what is trained on. A shard depends only on its number, so a run can be resumed."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import TypeVar

import cv2
import numpy as np
from tqdm import tqdm

from training.vision.art.library import Library
from training.vision.dataset import SHARD_SCENES, PackedScene, shard_path, write_arrays, write_shard
from training.vision.render.occlusion_crops import corner_crops
from training.vision.render.scenes import training_scene

Task = TypeVar("Task")
Writer = Callable[[Path, Library, int, Random], None]


def write_scenes(path: Path, library: Library, count: int, rng: Random) -> None:
    """Render `count` training scenes into one shard."""
    scenes = (training_scene(library, rng) for _ in range(count))
    write_shard(path, [PackedScene.of(scene, rng.randint(45, 95)) for scene in scenes])


def write_occlusion_crops(path: Path, library: Library, count: int, rng: Random) -> None:
    """Render the fans of `count` decks, and write the crops of their corners into one shard."""
    cut = [crop for _ in range(count) for crop in corner_crops(library, rng)]
    crops, shares, is_hiding = map(np.array, zip(*cut, strict=True))
    write_arrays(path, crops=crops, shares=shares, is_hiding=is_hiding)


def generate(
    write: Writer, art: Path, folder: Path, count: int, first_shard: int = 0, cores: int = 1
) -> None:
    """Fill `folder` with the shards that `write` renders, skipping those that exist."""
    _library(art)  # missing art is reported here, and not from each process
    numbers = range(first_shard, first_shard + math.ceil(count / SHARD_SCENES))
    render = partial(_render, write, art, folder, min(count, SHARD_SCENES))
    in_parallel(render, numbers, cores, folder.name)


def in_parallel(
    work: Callable[[Task], None], shards: Sequence[Task], cores: int, title: str
) -> None:
    """Call `work` on each of `shards` in a pool of processes, and show the progress."""
    with get_context("spawn").Pool(cores, cv2.setNumThreads, (1,)) as processes:
        for _ in tqdm(processes.imap(work, shards), title, len(shards), unit="shard"):
            pass


@cache
def _library(art: Path) -> Library:
    return Library.load(art)


def _render(write: Writer, art: Path, folder: Path, count: int, number: int) -> None:
    if not (path := shard_path(folder, f"{number:05}")).exists():
        write(path, _library(art), count, Random(number))
