"""Builds and exports the detector, an Ultralytics YOLO pose model."""

import copy
import shutil
import tempfile
from pathlib import Path
from typing import cast

import onnx
import torch
from torch import nn
from ultralytics import YOLO
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import PoseModel

from training.vision.dataset import SCENE_SIZE

_HEAD_WIDTH = 48


def network(start_from: Path | None) -> nn.Module:
    """Return the detector, with random weights or those of a checkpoint."""
    model = PoseModel(str(Path(__file__).with_name("detector.yaml")), verbose=False)
    names = "index", "hidden", "face", "fan", "pile", "top", "back", "stock"
    model.names = dict(enumerate(names))
    # The stock head spends most on its boxes and classes, and here the keypoints need as much.
    head = model.model[-1]
    inputs = head.cv3[0][0].conv.in_channels
    head.cv2[0] = nn.Sequential(nn.Conv2d(inputs, 4, 1))
    for branch, outputs in ((head.cv3, head.nc), (head.cv4, head.nk)):
        layers = Conv(inputs, _HEAD_WIDTH, 3), Conv(_HEAD_WIDTH, _HEAD_WIDTH, 1)
        branch[0] = nn.Sequential(*layers, nn.Conv2d(_HEAD_WIDTH, outputs, 1))
    nn.init.constant_(head.cv3[0][-1].bias[:2], -5)
    nn.init.normal_(head.cv4[0][-1].weight[4:], std=0.4)  # a card's corners lie far from its index
    if start_from:
        model.load_state_dict(YOLO(start_from).model.state_dict())
    return cast(nn.Module, model)


def averaged(first: Path, second: Path, share: float) -> nn.Module:
    """Return a detector whose weights lie this `share` of the way between two checkpoints'."""
    model, towards = network(first), network(second).state_dict()
    for name, weight in model.state_dict().items():
        if weight.is_floating_point():
            weight.lerp_(towards[name], share)
    return model


def save(model: nn.Module, folder: Path) -> None:
    """Write the checkpoint `finder.pt`."""
    saved = copy.deepcopy(model).half()
    vars(saved).pop("pt_path", None)  # a path on this machine
    vars(saved)["yaml"]["yaml_file"] = "detector.yaml"
    torch.save({"model": saved, "train_args": {"task": "pose"}}, folder / "finder.pt")


def export(folder: Path) -> None:
    """Turn `finder.pt` into `finder.onnx`, for pictures of any size."""
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = shutil.copy(folder / "finder.pt", scratch)
        exported = YOLO(checkpoint).export(
            format="onnx", imgsz=SCENE_SIZE, dynamic=True, simplify=False, opset=17, device="cpu"
        )
        graph = onnx.load(exported)
    del graph.metadata_props[:]  # it holds the date and the paths of the machine
    onnx.save(graph, folder / "finder.onnx")
