"""Makes a scanner from a folder of model files."""

from pathlib import Path

from vision.models import crops, earlier, finder, reader, spotter
from vision.models.network import OpenCvNetwork
from vision.photo.scanner import Scanner

_PICTURE, _CROP = (1, 3, 64, 64), (1, 3, crops.HEIGHT, crops.WIDTH)
_CORNER = 1, 3, spotter.HEIGHT, spotter.WIDTH


def model_files(folder: Path, shipped: Path) -> tuple[Path, Path, Path]:
    """The spotter reads no print, so a folder that was fine-tuned on a deck needs none."""
    own = folder / "spotter.onnx"
    spots = own if own.exists() else shipped / own.name
    return folder / "finder.onnx", folder / "reader.onnx", spots


def load_scanner(folder: Path, shipped: Path) -> Scanner:
    """`shipped` makes up for what the models of an earlier release cannot see."""
    _, reads, spots = model_files(folder, shipped)
    find = load_finder(folder)
    read = OpenCvNetwork(reads, _CROP, (reader.OUTPUTS, earlier.READER_OUTPUTS))
    return Scanner(
        find if find.outputs == finder.OUTPUTS else earlier.as_finder(find, load_finder(shipped)),
        read if read.outputs == reader.OUTPUTS else earlier.as_reader(read),
        OpenCvNetwork(spots, _CORNER, (spotter.OUTPUTS,)),
    )


def load_finder(folder: Path) -> OpenCvNetwork:
    return OpenCvNetwork(folder / "finder.onnx", _PICTURE, (finder.OUTPUTS, earlier.FINDER_OUTPUTS))
