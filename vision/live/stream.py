"""Reads the frames of a camera. While nothing changes, it tracks the cards without the networks."""

import math
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from solver.cards.card import Card
from vision.io.picture import Picture
from vision.live.frame_scan import FrameScan, Memory
from vision.live.tracking import Tracks
from vision.photo.scanner import Augmentation, Scanner
from vision.reading import Pile, Reading

# The lengths of a pass over the whole frame. A search for the pile or the hand takes them in turn.
_ROUTINE_LENGTH, _PILE_LENGTHS, _HAND_LENGTHS = 512, (512, 800), (640, 1000, 640, 320)
_AUGMENTATIONS = Augmentation(18), Augmentation(21, -1), Augmentation(16), Augmentation(19, 1)
_AGREE_SECONDS = 0.15  # tracking repeats a reading, so scans must first have agreed on it this long
_CONFIRM_SECONDS = 1.0  # for which a changed reading is checked with other augmentations
_TRACK_SECONDS = 0.3  # between scans. It counts from a scan's end, or a slow device would only scan
_FULL_PASS_EVERY_SECONDS = 1.0
_BLUR_SECONDS = 1.0  # after which a reading that comes back has to be agreed on anew
_FORGET_PILE_SECONDS = 15.0
_MIN_WHOLE_HAND = 9  # with fewer cards, the rest may lie outside the region of interest


class _Steady(NamedTuple):
    """The last summary on which scans agreed, and the times of the first and the last of them."""

    summary: object
    since: float
    until: float


class Watcher:
    """Reads the frames of one stream. `looks` counts those that the networks have scanned."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner, self.looks = scanner, 0
        self._pile_lengths, self._hand_lengths = cycle(_PILE_LENGTHS), cycle(_HAND_LENGTHS)
        self._augmentations = cycle(_AUGMENTATIONS)
        self._memory, self._augmentation = Memory(), next(self._augmentations)
        self._last: Reading | None = None
        self._last_hand: set[Card] = set()
        self._tracks: Tracks | None = None
        self._steady = _Steady(None, 0, 0)
        self._tracked_since = math.inf
        self._full_pass_at = self._agreed_since = self._pile_at = -math.inf

    def read(self, frame: Picture, time: float) -> Reading:
        """Return the reading of the frame at `time`, in seconds."""
        self._tracked_since = min(self._tracked_since, time)
        is_due = time - self._tracked_since >= _TRACK_SECONDS
        if self._tracks and not is_due and (followed := self._tracks.follow(frame)):
            return followed
        reading = self._scan(frame, time)
        summary = _summary(reading)
        self._agreed_since = self._since_when(summary, time)
        is_new = time - self._agreed_since < _CONFIRM_SECONDS
        if is_new or not reading.hand_sure or reading.pile is Pile.UNCLEAR:
            self._augmentation = next(self._augmentations)
        has_agreed = bool(reading.detections) and time - self._agreed_since >= _AGREE_SECONDS
        self._tracks = Tracks(reading, frame) if has_agreed else None
        if has_agreed:
            self._steady = _Steady(summary, self._agreed_since, time)
        self._last, self._tracked_since, self.looks = reading, math.inf, self.looks + 1
        return reading

    def _since_when(self, summary: object, time: float) -> float:
        """Return since when the scans have given this summary, passing over a blurred moment."""
        if self._last and summary == _summary(self._last):
            return self._agreed_since
        was, since, until = self._steady
        return since if summary == was and time - until < _BLUR_SECONDS else time

    def _scan(self, frame: Picture, time: float) -> Reading:
        last = self._last if self._last and self._last.size == frame.size else None
        memory = self._memory if last else Memory()
        if time - self._pile_at > _FORGET_PILE_SECONDS:
            memory = replace(memory, pile=None)
        if full_pass := self._full_pass(last, memory, time):
            self._full_pass_at = time
        scan = FrameScan(self._scanner, frame, memory)
        reading = scan.read(self._augmentation, full_pass)

        if pile := scan.pile_roi(reading):
            self._pile_at = time
        glyphs = memory.glyphs
        if len(reading.hand) >= _MIN_WHOLE_HAND:
            kept, self._last_hand = self._last_hand.intersection(reading.hand), set(reading.hand)
            is_new_deal = 2 * len(kept) < len(reading.hand)  # which may be with another deck
            glyphs = scan.clear_glyphs().union(() if is_new_deal else glyphs)
        is_showdown = 2 * len(reading.other_hand) > _MIN_WHOLE_HAND
        self._memory = Memory(scan.hand_roi(reading), pile or memory.pile, glyphs, is_showdown)
        return reading

    def _full_pass(self, last: Reading | None, memory: Memory, time: float) -> float | None:
        """Return the length of a pass over the whole frame, if this frame needs one.

        Only that finds cards in new places, and tells an empty or moved pile from a covered one.
        """
        if not last or not memory.hand:
            return next(self._hand_lengths)
        if memory.pile and last.pile is Pile.OUT_OF_VIEW:
            return next(self._pile_lengths)
        is_due = time - self._full_pass_at >= _FULL_PASS_EVERY_SECONDS
        is_lacking = last.pile is Pile.EMPTY or len(last.hand) < _MIN_WHOLE_HAND
        return _ROUTINE_LENGTH if is_due or is_lacking or last.other_hand else None


def _summary(reading: Reading) -> object:
    """Return the parts of a reading on which successive scans must agree."""
    sure = {seen.card for seen in reading.detections if seen.sure}
    return (
        sure.intersection(reading.hand),
        sure.intersection(reading.other_hand),
        reading.upcard,
        reading.pile,
    )
