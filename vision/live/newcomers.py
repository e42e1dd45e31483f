"""Pools what frame after frame says of a card that has just come into view."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from solver.cards.card import Card
from vision.reading import Detection

# In seconds.
_TO_JOIN, _TO_JOIN_IF_DOUBTFUL, _TO_FORGET = 0.2, 0.8, 0.5
_LEAST_FRAMES_IF_DOUBTFUL = 4
_LEAST_MEAN = 0.8  # of its confidence, in which a frame without it counts as none
_Name = TypeVar("_Name")


@dataclass
class _Newcomer:
    first: float
    last: float
    frames: int = 0
    sure_frames: int = 0
    confidence: float = 0  # summed over the frames


class Newcomers(Generic[_Name]):
    """One that is never read surely is still believed, once many frames have given it one name."""

    def __init__(self) -> None:
        self._waiting: dict[_Name, _Newcomer] = {}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def update(
        self,
        seen: Mapping[_Name, Detection],
        time: float,
        missing: Collection[Card | None],
        *,
        is_in_view: bool,
    ) -> None:
        """`is_in_view` is whether this frame shows the place where they would be.

        `missing` cards were there before. A doubtful card that may be one of them proves nothing.
        """
        for name, detection in seen.items():
            newcomer = self._waiting.setdefault(name, _Newcomer(time, time))
            newcomer.last = time
            newcomer.sure_frames += detection.sure
            if detection.sure or not any(one.card in missing for one in detection.alternatives):
                newcomer.confidence += detection.confidence
        for name, newcomer in list(self._waiting.items()):
            newcomer.frames += is_in_view
            if time - newcomer.last > _TO_FORGET:
                del self._waiting[name]

    def is_proven(self, name: _Name, seconds: float = _TO_JOIN) -> bool:
        """And has been in view for that long."""
        one = self._waiting[name]
        lasted = one.last - one.first + 1e-6
        is_sure = one.sure_frames >= max(2, 0.6 * one.frames)
        is_steady = one.frames >= _LEAST_FRAMES_IF_DOUBTFUL and lasted >= _TO_JOIN_IF_DOUBTFUL
        adds_up = is_steady and one.confidence >= _LEAST_MEAN * one.frames
        return lasted >= seconds and (is_sure or adds_up)

    def remove(self, name: _Name) -> None:
        del self._waiting[name]
