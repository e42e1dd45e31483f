"""Names an index from its upright crop, and says where its rank and pip really are."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.models import crops
from vision.models.network import Network
from vision.photo.picture import Floats, Pixels

# After the thirteen English ranks come the French and German letters.
GLYPHS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "1", "V", "B", "D", "R")
UNREADABLE_GLYPH, JOKER = len(GLYPHS), len(GLYPHS) + 1
UNREADABLE_SUIT = 4

# The columns of the network's output.
GLYPH_SCORES, SUIT_SCORES = slice(0, 20), slice(20, 25)
INDEX_SCORE, MIRROR_SCORE = 25, 26
OFFSETS = slice(27, 31)

_BATCH = 64


@dataclass(frozen=True)
class Answers:
    """One row for each crop: raw scores, and the keypoints as the reader would place them."""

    scores: Floats
    points: Floats


class Reader:
    def __init__(self, folder: Path) -> None:
        shape = 1, 3, crops.HEIGHT, crops.WIDTH
        self._network = Network(folder / "reader.onnx", shape, OFFSETS.stop)

    def read(self, pyramid: list[Pixels], points: Floats, *, mirrored: bool = False) -> Answers:
        if not len(points):
            return Answers(np.empty((0, OFFSETS.stop)), points)
        maps = crops.crop_to_picture(points)
        if mirrored:
            maps = crops.stretched(maps, np.full(len(maps), -1.0))
        inputs = crops.standardise(crops.cut(pyramid, maps))
        scores = np.concatenate(
            [self._network.run(inputs[n : n + _BATCH]) for n in range(0, len(inputs), _BATCH)]
        )
        in_crop = crops.ANCHORS + scores[:, OFFSETS].reshape(-1, 2, 2) * crops.GAP
        return Answers(scores, in_crop @ maps[:, :, :2].transpose(0, 2, 1) + maps[:, None, :, 2])
