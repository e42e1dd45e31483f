"""Trains and exports the finder, an Ultralytics YOLO pose model."""

import copy
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor
from ultralytics import YOLO, settings
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import PoseModel

from training.dataset import SCENE_SIZE, PackedScene
from training.loop import DEVICE, Run, fit, half_precision
from vision.models.crops import gap_of
from vision.photo.picture import Floats, Pixels

settings.update(sync=False)

_BATCH = 16
_KEYPOINT_SIGMA = 0.15  # Ultralytics' default for two keypoints is far too loose
_MIRRORED_SHARE = 0.15  # the finder has to work on selfies; only the reader tells them apart


def train(scenes: Sequence[PackedScene], run: Run) -> None:
    model = PoseModel(str(Path(__file__).with_name("finder.yaml")), verbose=False)
    if run.start_from:
        model.load(YOLO(run.start_from).model, verbose=False)
    model.names = {0: "index"}
    model.args = get_cfg(overrides={"box": 2.0, "dfl": 0.5, "cls": 1.5})
    model.kpt_oks_sigmas = [_KEYPOINT_SIGMA] * 2
    criterion = model.to(DEVICE).init_criterion()

    def losses(rng: np.random.Generator) -> Tensor:
        batch = _batch([_varied(scenes[n], rng) for n in rng.integers(len(scenes), size=_BATCH)])
        with half_precision():
            raw = model(batch["img"])
        exact = {key: value if key == "feats" else value.float() for key, value in raw.items()}
        return torch.as_tensor(criterion(exact, batch)[0] / _BATCH)

    fit("finder", model, losses, run)
    saved = copy.deepcopy(model).half()
    del saved.args
    vars(saved).pop("pt_path", None)  # a path on this machine
    saved.yaml["yaml_file"] = "finder.yaml"
    torch.save({"model": saved, "train_args": {"task": "pose"}}, run.folder / "finder.pt")


def export(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = shutil.copy(folder / "finder.pt", scratch)
        exported = YOLO(checkpoint).export(
            format="onnx", imgsz=SCENE_SIZE, dynamic=True, simplify=False, opset=17, device="cpu"
        )
        network = onnx.load(exported)
    del network.metadata_props[:]  # it holds the date and the paths of the machine
    onnx.save(network, folder / "finder.onnx")


def _varied(packed: PackedScene, rng: np.random.Generator) -> tuple[Pixels, Floats]:
    scene = packed.unpack()
    picture, points = scene.picture, scene.labels[:, :4].reshape(-1, 2, 2).copy()
    if rng.random() < _MIRRORED_SHARE:
        picture = np.asarray(cv2.flip(picture, 1))
        points[..., 0] = SCENE_SIZE - 1 - points[..., 0]
    for _ in range(rng.integers(4)):
        picture = np.asarray(cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE))
        points = np.stack([SCENE_SIZE - 1 - points[..., 1], points[..., 0]], axis=-1)
    gains = np.diag(rng.uniform(0.9, 1.1, 3) * rng.uniform(0.75, 1.2))
    return np.asarray(cv2.transform(picture, gains)), points


def _batch(scenes: list[tuple[Pixels, Floats]]) -> dict[str, Any]:
    points = np.concatenate([points for _, points in scenes])
    # Square boxes: true ones overlap almost wholly in a tight, slanted fan.
    side = np.maximum(gap_of(points), 12)[:, None]
    targets = {
        "bboxes": np.hstack([points.mean(axis=1) + 0.5, side, side]) / SCENE_SIZE,
        "keypoints": (points + 0.5) / SCENE_SIZE,
        "cls": np.zeros((len(points), 1)),
        "batch_idx": np.repeat(np.arange(len(scenes)), [len(points) for _, points in scenes]),
    }
    pictures = torch.from_numpy(np.stack([picture for picture, _ in scenes])).to(DEVICE)
    batch = {
        key: torch.tensor(value, dtype=torch.float32).to(DEVICE) for key, value in targets.items()
    }
    return batch | {"img": pictures.permute(0, 3, 1, 2) / 255}
