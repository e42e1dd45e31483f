"""Says from a crop of a card's corner whether the card beneath it has its index hidden."""

import numpy as np

from vision import settings
from vision.io.picture import Floats, Pixels
from vision.models import Network, crops

# The crop has the index at its right, and the neighbour's index, if that shows, at its left.
WIDTH, HEIGHT = 64, 112
GAP = 24.0
RANK = np.array([47.5, 39.5])
OUTPUTS = 1

# Each is a shift across and down, a turn and a zoom.
_JITTERS = (2, 1, 0.05, 1), (-2, -1, 0.05, 1), (0, 3, -0.05, 0.9), (0, -3, -0.05, 1.1)


def crop_to_picture(ranks: Floats, downs: Floats, sides: Floats) -> Floats:
    """Return the crops' affine maps. `downs` are a gap long; a side is -1 for a right corner."""
    across = downs[:, ::-1] * (1, -1) * sides[:, None]
    turn = np.stack([across, downs], axis=2) / GAP
    return np.concatenate([turn, (ranks - turn @ RANK)[..., None]], axis=2)


def far_corner(ranks: Floats, outlines: Floats) -> Floats:
    """Return where each card would have a rank at the other end of its short edge."""
    edges = outlines[:, 1] - outlines[:, 0]
    inset = ((ranks - outlines[:, 0]) * edges).sum(axis=1) / (edges**2).sum(axis=1).clip(1)
    return np.asarray(ranks + edges * (1 - 2 * inset[:, None]))


def _jittered(maps: Floats) -> Floats:
    """Return, as (jitters, n, 2, 3), the maps of the same crops moved a little in several ways."""
    moves = []
    for x, y, turn, zoom in _JITTERS:
        linear = zoom * np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        moves.append([*np.column_stack([linear, RANK - linear @ RANK + (x, y)]), (0, 0, 1)])
    return np.asarray(maps @ np.array(moves)[:, None])


class OcclusionClassifier:
    """Cuts the occlusion classifier's crops, and runs it."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def logits(self, pyramid: list[Pixels], maps: Floats) -> Floats:
        """Return for each crop the log odds that a card is hidden there."""
        if not len(maps):
            return np.empty(0)
        inputs = crops.standardise(crops.cut(pyramid, maps, (WIDTH, HEIGHT)))
        return np.array(self._network(inputs)[:, 0], float)

    def averaged_logits(self, pyramid: list[Pixels], maps: Floats) -> Floats:
        """Return the same, with each close call averaged over shifted crops to cut false alarms."""
        logits, (low, high) = self.logits(pyramid, maps), settings.RECHECK_OCCLUSION_LOGITS
        is_close = (low < logits) & (logits < high)
        shifted = _jittered(maps[is_close])
        again = self.logits(pyramid, shifted.reshape(-1, 2, 3)).reshape(shifted.shape[:2])
        logits[is_close] = np.vstack([logits[is_close], again]).mean(axis=0)
        return logits
