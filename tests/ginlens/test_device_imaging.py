"""The browser's picture operations give what OpenCV's do. Node runs them here."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from tests.support import ROOT, unavailable
from vision.models.opencv_imaging import OpenCvOperations

PROGRAM = """
const { name, from, shape, more } = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const data = new (name === "spread" ? Float32Array : Uint8Array)(shape.reduce((a, b) => a * b));
({ average, scale, halve, warp, spread })[name](from, { data, shape }, ...more);
console.log(JSON.stringify([...data]));
"""
SCRIPT = (ROOT / "ginlens/hosts/device/static/imaging.js").read_text("utf-8")
TURNED = np.array([[0.83, -0.41, 9.3], [0.41, 0.83, -12.7]])
OPENCV = OpenCvOperations()


def by_node(name, pixels, shape, *more):
    node = shutil.which("node") or unavailable("Node is not installed")
    source = {"data": pixels.ravel().tolist(), "shape": pixels.shape, "strides": pixels.strides}
    given = json.dumps({"name": name, "from": source, "shape": shape, "more": more})
    command = [node, "--input-type=module", "--eval", SCRIPT + PROGRAM]
    return np.reshape(json.loads(subprocess.check_output(command, input=given, text=True)), shape)


@pytest.mark.parametrize("size", [(61, 47), (2, 3)])
@pytest.mark.parametrize(
    ("name", "twin", "more"),
    [
        ("average", OPENCV.averaged, ()),
        ("halve", OPENCV.halved, ()),
        ("scale", lambda pixels: OPENCV.scaled(pixels, (33, 41)), ()),
        ("scale", lambda pixels: OPENCV.scaled(pixels, (101, 133)), ()),
        ("warp", lambda pixels: OPENCV.warped(pixels, TURNED, (48, 64), 114), (114, *TURNED.flat)),
        ("spread", lambda pixels: OPENCV.planes(pixels, (64, 64))[0], ()),
    ],
)
def test_an_operation_agrees_with_opencv(name, twin, more, size):
    pixels = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    expected = twin(pixels)
    apart = np.abs(by_node(name, pixels, expected.shape, *more) - expected)
    assert apart.max() <= (1e-6 if name == "spread" else 1)
    assert (apart > 0.5).mean() < 0.01
