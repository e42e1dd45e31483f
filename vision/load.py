"""Makes a scanner from a folder of model files."""

from pathlib import Path

from vision.models import crops, earlier, finder, reader
from vision.models.network import OpenCvNetwork
from vision.photo.scanner import Scanner

_PICTURE, _CROP = (1, 3, 64, 64), (1, 3, crops.HEIGHT, crops.WIDTH)


def load_scanner(folder: Path, shipped: Path) -> Scanner:
    """`shipped` makes up for what the models of an earlier release cannot see."""
    find = load_finder(folder)
    read = OpenCvNetwork(folder / "reader.onnx", _CROP, (reader.OUTPUTS, earlier.READER_OUTPUTS))
    return Scanner(
        find if find.outputs == finder.OUTPUTS else earlier.as_finder(find, load_finder(shipped)),
        read if read.outputs == reader.OUTPUTS else earlier.as_reader(read),
    )


def load_finder(folder: Path) -> OpenCvNetwork:
    return OpenCvNetwork(folder / "finder.onnx", _PICTURE, (finder.OUTPUTS, earlier.FINDER_OUTPUTS))
