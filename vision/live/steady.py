"""Makes one steady hand out of a stream of readings. It knows how large a hand is, and no more."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from solver.cards.card import Card
from vision.live.newcomers import Newcomers
from vision.reading import Detection, Reading, Trouble

# In seconds.
_TO_LEAVE, _TO_REPLACE = 0.9, 0.5
_TO_SETTLE, _TO_SETTLE_IF_SHORT = 0.35, 0.6
_BETWEEN_PARTS = 8.0  # cards that are shown longer apart than this are not of one hand
_LONGEST_STEP = 0.35  # the most that one frame can count for
_TO_GO_STALE = 2.0  # for a card that is not seen, though the rest are
_TO_SUSPECT, _MOST_SUSPECTED = 0.4, 2.0  # by which frames with a hidden card outlast those without

_WHOLE, _LARGEST, _MOST, _A_FEW = 10, 11, 7, 3


class _Face(NamedTuple):
    """A misread card can make a name appear twice."""

    card: Card
    is_repeat: bool = False


_View = dict[_Face, Detection]


class SteadyHand:
    """`cards` changes only when the evidence has settled."""

    def __init__(self) -> None:
        self.cards: tuple[Card, ...] = ()
        self.is_settled = False
        self.seen_at = -np.inf  # when most of it was last in view, with no other card
        self._time = self._glimpsed_at = self._suspected = 0.0
        self._view: _View = {}
        self._on_table: set[Card] = set()
        self._gathered: list[_Face]
        self._start([])

    @property
    def so_far(self) -> tuple[Card, ...]:
        """The best guess at this moment, settled or not."""
        strangers = [face for face in self._view if face not in self._gathered]
        is_all_in_view = len(self._view) >= _WHOLE or self._is_another_hand(strangers)
        return _cards_of(self._view if is_all_in_view else [*self._gathered, *strangers])

    def is_proven(self, card: Card) -> bool:
        return _Face(card) in self._gathered

    def update(self, reading: Reading, time: float, elsewhere: Card | None = None) -> bool:
        """Whether the steady hand has changed. `elsewhere` is known to lie on the table."""
        step, self._time = min(time - self._time, _LONGEST_STEP), time
        view = self._view = self._in_view(reading, elsewhere)
        if len(self._gathered) < _WHOLE - 1 and time - self._glimpsed_at > _BETWEEN_PARTS:
            self._start([])
        self._glimpsed_at = time if view else self._glimpsed_at

        troubles = {concern.trouble for concern in reading.concerns if concern.in_hand}
        if len(view) < _WHOLE:
            troubles.discard(Trouble.OFF_FRAME)  # it is being shown a few cards at a time
        if len(view) >= _MOST:  # a frame that misses a hidden card does not undo those that saw it
            more = step if Trouble.HIDDEN in troubles else -step
            self._suspected = min(max(self._suspected + more, 0), _MOST_SUSPECTED)
        is_clear = bool(view) and troubles <= {Trouble.REPEATED}
        is_clear &= len(view) < _MOST or self._suspected < _TO_SUSPECT
        is_clear &= all(seen.sure or face in self._gathered for face, seen in view.items())
        before = set(self._gathered)
        self._admit(view, is_clear)
        self._gathered = [face for face in self._gathered if face in view or face.card != elsewhere]
        is_leaving = self._release(view, reading.size, step if is_clear else 0)
        is_stale = self._has_a_stale_card(view, reading.size, step)
        if set(view) == set(self._gathered):
            self._gathered = list(view)
        if set(self._gathered) != before:
            self._changed_at, self._clean_frames = time, 0
        self._clean_frames += is_clear
        if len(view) >= _MOST and all(face in self._gathered for face in view):
            self.seen_at = time

        wait = _TO_SETTLE if len(self._gathered) >= _WHOLE else _TO_SETTLE_IF_SHORT
        has_lasted = time - self._changed_at >= wait - 1e-6
        has_lasted &= not is_leaving and not self._has_a_disputed_draw()
        is_plain = self._clean_frames >= 2 and not self._newcomers and not is_stale
        is_whole = Trouble.MIXED not in troubles and self._has_only_gained()
        self.is_settled = has_lasted and (is_plain or is_whole or self._has_only_lost(elsewhere))
        if not self.is_settled or sorted(_cards_of(self._gathered)) == sorted(self.cards):
            return False
        self.cards = _cards_of(self._gathered)
        return True

    def _has_a_disputed_draw(self) -> bool:
        """Clear frames have lacked the new card, and one that shows less cannot settle that."""
        lacked = {face.card for face, seconds in self._absent.items() if seconds}
        return len(self._gathered) > _WHOLE and bool(lacked.difference(self.cards))

    def _has_only_gained(self) -> bool:
        """Ten cards and one more leave no room for whatever else is suspected among them."""
        is_all_in_view = set(self._gathered) == {f for f, seen in self._view.items() if seen.sure}
        has_kept = len(self.cards) >= _WHOLE and set(self.cards) <= set(_cards_of(self._gathered))
        return len(self._gathered) == _LARGEST and has_kept and is_all_in_view

    def _has_only_lost(self, card: Card | None) -> bool:
        """Eleven cards, less the one that lies on the table, are whole whatever else is seen."""
        is_all_in_view = all(face in self._view for face in self._gathered)
        kept = set(self.cards) - {card} == set(_cards_of(self._gathered))
        return card in self.cards and len(self.cards) == _LARGEST and kept and is_all_in_view

    def _start(self, faces: Iterable[_Face]) -> None:
        self._gathered = list(faces)
        self._newcomers = Newcomers[_Face]()
        self._absent: dict[_Face, float] = {}  # seconds in clear frames
        self._unseen: dict[_Face, float] = {}  # seconds in any that show most of the hand
        self._changed_at, self._clean_frames = self._time, 0
        self._last_part: tuple[list[_Face], float] = [], self._time

    def _in_view(self, reading: Reading, elsewhere: Card | None) -> _View:
        """The cards of the hand in this frame, in the order in which they lie."""
        view = {_Face(d.card): d for d in reading.detections if d.card in reading.hand}
        for concern in reading.concerns:
            is_repeat = concern.trouble is Trouble.REPEATED and concern.in_hand
            if is_repeat and (first := view.get(_Face(concern.near[0]))):
                view[_Face(first.card, is_repeat=True)] = first
        if len(view) >= _MOST:
            self._on_table = (self._on_table | set(reading.cards)) - set(reading.hand)
        if len(view) >= _A_FEW:
            return view
        # With the hand out of the picture, the upcard is the largest group in it.
        return {f: seen for f, seen in view.items() if f.card not in {*self._on_table, elsewhere}}

    def _admit(self, view: _View, is_clear: bool) -> None:
        strangers = [face for face in view if face not in self._gathered]
        is_too_many = len(self._gathered) + len(strangers) > _LARGEST
        if is_too_many and len(strangers) == len(view) < _A_FEW:
            strangers = []
        missing = [face.card for face in self._gathered if face not in view]
        seen = {face: view[face] for face in strangers}
        self._newcomers.update(seen, self._time, missing, is_in_view=bool(view))
        proven = [face for face in strangers if self._newcomers.is_proven(face)]

        if self._is_another_hand(strangers):
            lasting = [face for face in proven if self._newcomers.is_proven(face, _TO_REPLACE)]
            if is_clear and 2 * len(lasting) > len(strangers):
                part, shown_at = self._last_part
                is_of_this_hand = len(view) < _MOST and self._time - shown_at < _BETWEEN_PARTS
                known = [face for face in view if face in proven or face in self._gathered]
                self._start(dict.fromkeys([*(part if is_of_this_hand else ()), *known]))
            return
        if proven and len(self._gathered) >= _WHOLE:
            # A few cards with one new one among them may turn out to be the start of another hand.
            self._last_part = list(view) if len(view) < _MOST else [], self._time
        for face in proven:
            self._gathered.append(face)
            self._newcomers.remove(face)

    def _is_another_hand(self, strangers: list[_Face]) -> bool:
        """Then only what is seen from now on counts, however many cards the two hands share."""
        return len(strangers) > 1 and len(strangers) + len(self._gathered) > max(
            _LARGEST, len(self._view)
        )

    def _release(self, view: _View, size: tuple[int, int], step: float) -> bool:
        """Drops the cards that the rest have been seen without. True while that is undecided."""
        missing = [face for face in self._gathered if face not in view]
        # Print on the table can pass for a card now and then, so a doubtful sight clears no more
        # than one frame without it.
        self._absent = {
            face: max(self._absent.get(face, 0) - step * (face in view), 0)
            for face in self._gathered
            if face not in view or not view[face].sure
        }
        if not missing or len(view) < 2 or (len(missing) > 1 and len(view) < _WHOLE):
            return False
        if any(self._may_be_out_of_frame(face, [*view.values()], size) for face in missing):
            return False
        for face in missing:
            self._absent[face] += step
            if self._absent[face] >= _TO_LEAVE - 1e-6:
                self._gathered.remove(face)
        return any(face in self._gathered for face in missing)

    def _has_a_stale_card(self, view: _View, size: tuple[int, int], step: float) -> bool:
        """It may have gone while no frame was clear enough to drop it."""
        missing = [face for face in self._gathered if face not in view]
        self._unseen = {face: self._unseen.get(face, 0) for face in missing}
        for face in missing if len(view) >= _MOST else ():
            if not self._may_be_out_of_frame(face, [*view.values()], size):
                self._unseen[face] += step
        return any(seconds > _TO_GO_STALE for seconds in self._unseen.values())

    def _may_be_out_of_frame(
        self, face: _Face, row: list[Detection], size: tuple[int, int]
    ) -> bool:
        if face not in (self._gathered[0], self._gathered[-1]):
            return False
        end, inner = row[:2] if face == self._gathered[0] else row[:-3:-1]
        beyond = (2 * np.array(end.box) - inner.box).reshape(2, 2)
        return bool((beyond[0] < 0).any() or (beyond[1] > size).any())


def _cards_of(faces: Iterable[_Face]) -> tuple[Card, ...]:
    return tuple(face.card for face in faces)
