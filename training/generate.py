"""Renders the training scenes. A shard depends only on its number, so a run can be resumed."""

import math
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

import cv2
from tqdm import tqdm

from training.art.library import Library
from training.dataset import SHARD_SCENES, PackedScene, shard_path, write_shard
from training.render.scenes import training_scene


def generate(art: Path, folder: Path, count: int, first_shard: int = 0, cores: int = 1) -> None:
    _library(art)  # missing art is reported here, and not from each process
    numbers = range(first_shard, first_shard + math.ceil(count / SHARD_SCENES))
    render = partial(_render, art, folder, min(count, SHARD_SCENES))
    with get_context("spawn").Pool(cores, cv2.setNumThreads, (1,)) as processes:
        for _ in tqdm(processes.imap(render, numbers), "scenes", len(numbers), unit="shard"):
            pass


@cache
def _library(art: Path) -> Library:
    return Library.load(art)


def _render(art: Path, folder: Path, count: int, number: int) -> None:
    if not (path := shard_path(folder, number)).exists():
        rng = Random(number)
        scenes = (training_scene(_library(art), rng) for _ in range(count))
        write_shard(path, [PackedScene.of(scene, rng.randint(45, 95)) for scene in scenes])
