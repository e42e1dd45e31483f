"""Reads the frames of a camera: one look at each, at the size that suited the one before."""

import math
from itertools import cycle

import numpy as np

from vision.photo.picture import Picture
from vision.photo.scanner import Scan, Scanner
from vision.reading import Reading

_SEARCH_LOOKS = (640, 1000, 640, 320)
_LOOK_RANGE = (224, 1100)  # a longer look would be too slow for a stream
_GAPS_IN_TURN = (19, 23, 17)  # what one size misses, the next may see


class Watcher:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._search, self._gaps = cycle(_SEARCH_LOOKS), cycle(_GAPS_IN_TURN)
        self._look: float = next(self._search)

    def read(self, frame: Picture, time: float) -> Reading:
        reading = Scan(self._scanner, frame).glance(self._look)
        held = [d for d in reading.detections if d.card in reading.hand and d.confidence > 0.7]
        if held:
            gap = np.median([math.dist(d.axis[:2], d.axis[2:]) for d in held])
            wanted = _GAPS_IN_TURN[0] if reading.hand_sure else next(self._gaps)
            self._look = float(np.clip(wanted * max(frame.size) / max(gap, 1), *_LOOK_RANGE))
        else:
            self._look = next(self._search)
        return reading
