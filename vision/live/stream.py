"""Reads the frames of a camera. While nothing changes, it follows the cards between looks."""

import math
from dataclasses import replace
from itertools import cycle

from vision.live.glance import Glance, Memory
from vision.live.tracking import Tracks
from vision.photo.picture import Picture
from vision.photo.scanner import Scanner
from vision.reading import Pile, Reading

_SURVEY, _SEARCHES = 512, (640, 1000, 640, 320)  # lengths of a look at the whole frame
_GAPS_IN_TURN = (18, 21, 16)  # what one size misses, the next may see
# In seconds. Following repeats what a look has said, so looks must have agreed on that first.
_TO_AGREE, _BETWEEN_LOOKS, _BETWEEN_SURVEYS = 0.15, 0.4, 2.0
_TO_FORGET_THE_PILE = 5.0
_NEARLY_WHOLE = 9  # of a hand with fewer cards, the rest may lie outside its spot


class Watcher:
    """`looks` counts the frames that the models have read."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner, self.looks = scanner, 0
        self._searches, self._gaps = cycle(_SEARCHES), cycle(_GAPS_IN_TURN)
        self._memory = Memory()
        self._last: Reading | None = None
        self._tracks: Tracks | None = None
        self._looked_at = self._surveyed_at = self._agreed_since = self._pile_at = -math.inf

    def read(self, frame: Picture, time: float) -> Reading:
        is_due = time - self._looked_at >= _BETWEEN_LOOKS
        if self._tracks and not is_due and (followed := self._tracks.follow(frame)):
            return followed
        reading = self._look(frame, time)
        if self._last is None or _gist_of(reading) != _gist_of(self._last):
            self._agreed_since = time
        has_agreed = bool(reading.detections) and time - self._agreed_since >= _TO_AGREE
        self._tracks = Tracks(reading, frame) if has_agreed else None
        self._last, self._looked_at, self.looks = reading, time, self.looks + 1
        return reading

    def _look(self, frame: Picture, time: float) -> Reading:
        last = self._last if self._last and self._last.size == frame.size else None
        memory = self._memory if last else Memory()
        if time - self._pile_at > _TO_FORGET_THE_PILE:
            memory = replace(memory, pile=None, piled=frozenset())
        survey = None
        if (
            not last
            or _needs_a_survey(last, memory)
            or time - self._surveyed_at >= _BETWEEN_SURVEYS
        ):
            survey, self._surveyed_at = _SURVEY if memory.hand else next(self._searches), time
        is_plain = not last or (last.hand_sure and last.pile is not Pile.UNCLEAR)
        glance = Glance(self._scanner, frame, memory)
        reading = glance.read(_GAPS_IN_TURN[0] if is_plain else next(self._gaps), survey)

        pile, piled = glance.pile_spot(reading), memory.piled
        if pile:
            self._pile_at, piled = time, piled | reading.piled
        held = memory.held
        if len(reading.hand) >= _NEARLY_WHOLE and (reading.hand_sure or not held):
            held = frozenset(reading.hand)
            piled -= held
        elif reading.upcard:
            held -= {reading.upcard}
        self._memory = Memory(glance.hand_spot(reading), pile or memory.pile, held, piled)
        return reading


def _needs_a_survey(last: Reading, memory: Memory) -> bool:
    """Only the whole frame can tell an empty pile, and one that has moved, from a hidden one."""
    is_lost = last.pile is Pile.EMPTY or (memory.pile and last.pile is Pile.OUT_OF_VIEW)
    return bool(is_lost or not memory.hand or len(last.hand) < _NEARLY_WHOLE)


def _gist_of(reading: Reading) -> object:
    sure = {seen.card for seen in reading.detections if seen.sure}
    return sure.intersection(reading.hand), reading.upcard, reading.pile
