"""Labelled scenes on disk, in shards that are each written whole or not at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from vision.photo.picture import Floats, Pixels

SCENE_SIZE = 288
SHARD_SCENES = 250
_LABEL_COLUMNS, _DECOY_COLUMNS = 6, 4


@dataclass(frozen=True)
class Scene:
    """A label is rank x, y, pip x, y, glyph, suit, with -1 for a class that is not known.

    A decoy is a pair of points that the finder took for an index and that is none.
    """

    picture: Pixels
    labels: Floats
    decoys: Floats = field(default_factory=lambda: np.empty((0, _DECOY_COLUMNS)))


@dataclass(frozen=True)
class PackedScene:
    jpeg: Pixels
    labels: Floats
    decoys: Floats

    @classmethod
    def of(cls, scene: Scene, quality: int) -> "PackedScene":
        bgr = cv2.cvtColor(scene.picture, cv2.COLOR_RGB2BGR)
        _, jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])
        return cls(jpeg, scene.labels, scene.decoys)

    def unpack(self) -> Scene:
        picture = np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR_RGB))
        return Scene(picture, self.labels, self.decoys)


def write_shard(path: Path, scenes: Sequence[PackedScene]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(
            file,
            jpeg=np.concatenate([scene.jpeg for scene in scenes]),
            labels=np.concatenate([scene.labels for scene in scenes]),
            decoys=np.concatenate([scene.decoys for scene in scenes]),
            ends=np.cumsum([(len(s.jpeg), len(s.labels), len(s.decoys)) for s in scenes], axis=0),
        )
    unfinished.replace(path)


def read_shard(path: Path) -> list[PackedScene]:
    with np.load(path) as shard:
        ends = shard["ends"][:-1].T
        parts = [
            np.split(shard[name], ends[n]) for n, name in enumerate(("jpeg", "labels", "decoys"))
        ]
    return [PackedScene(*scene) for scene in zip(*parts, strict=True)]


def read_folders(folders: Iterable[Path]) -> list[PackedScene]:
    shards = [path for folder in folders for path in sorted(folder.glob("*.npz"))]
    if not shards:
        raise SystemExit("There are no scenes to train on: run 'python -m training scenes' first.")
    return [scene for path in shards for scene in read_shard(path)]
