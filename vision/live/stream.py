"""Reads the frames of a camera. While nothing changes, it follows the cards between looks."""

import math
from dataclasses import replace
from itertools import cycle

from vision.live.glance import Glance, Spot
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
        self._hand: Spot | None = None
        self._pile: Spot | None = None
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
        hand = self._hand if last else None
        pile = self._pile if last and time - self._pile_at <= _TO_FORGET_THE_PILE else None
        # Only the whole frame can tell an empty pile, and one that has moved, from a hidden one.
        is_lost = last and (last.pile is Pile.EMPTY or (pile and last.pile is Pile.OUT_OF_VIEW))
        is_whole = hand and last and len(last.hand) >= _NEARLY_WHOLE
        survey = None
        if not is_whole or is_lost or time - self._surveyed_at >= _BETWEEN_SURVEYS:
            survey, self._surveyed_at = _SURVEY if hand else next(self._searches), time
        gap = _GAPS_IN_TURN[0] if not last or last.hand_sure else next(self._gaps)
        glance = Glance(self._scanner, frame)
        reading = glance.read(hand, pile, gap, survey)
        self._hand, self._pile = glance.hand_spot(reading), pile
        if spot := glance.pile_spot(reading):
            earlier = pile.cards.difference(reading.hand) if pile else frozenset()
            self._pile, self._pile_at = replace(spot, cards=spot.cards | earlier), time
        return reading


def _gist_of(reading: Reading) -> object:
    sure = {seen.card for seen in reading.detections if seen.sure}
    return sure.intersection(reading.hand), reading.upcard, reading.pile
