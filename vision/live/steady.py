"""Makes one steady hand out of a stream of readings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from solver.cards.card import Card
from vision.reading import Detection, Reading

# In seconds.
_TO_JOIN, _TO_FORGET, _TO_LEAVE, _TO_REPLACE = 0.2, 0.5, 0.9, 0.5
_TO_SETTLE, _TO_SETTLE_IF_SHORT = 0.35, 0.6
_TO_FORGIVE = 3.0  # a card that the player took out may come back once it has been away this long
_LONGEST_STEP = 0.35  # the most that one frame can count for

_HAND_SIZE, _MOST_OF_A_HAND, _A_FEW = 10, 7, 3


@dataclass
class _Newcomer:
    first: float
    last: float
    frames: int = 0
    sure_frames: int = 0

    @property
    def is_proven(self) -> bool:
        often = self.sure_frames >= max(2, 0.6 * self.frames)
        return often and self.last - self.first >= _TO_JOIN - 1e-6


class SteadyHand:
    """`cards` changes only when the evidence has settled. `gathered` is the hand so far."""

    def __init__(self) -> None:
        self.cards: tuple[Card, ...] = ()
        self._time = 0.0
        self._start([])

    def _start(self, cards: Iterable[Card]) -> None:
        self.gathered = list(cards)
        self._newcomers: dict[Card, _Newcomer] = {}
        self._absent: dict[Card, float] = {}
        self._changed_at, self._clean_frames = self._time, 0
        self._on_table: set[Card] = set()
        # What the player has said against the camera.
        self._renamed: dict[Card, Card] = {}
        self._struck_out: dict[Card, float] = {}
        self._vouched_for: set[Card] = set()

    def mend(self, hand: Sequence[Card]) -> None:
        """The player's word on what the hand is. It holds while the camera says the same."""
        gone = [card for card in self.gathered if card not in hand]
        added = [card for card in hand if card not in self.gathered]
        if not hand or len(added) >= _A_FEW:
            self._start(hand)
        elif len(gone) == len(added) == 1:
            misread = next((k for k, name in self._renamed.items() if name == gone[0]), gone[0])
            self._renamed[misread] = added[0]
        else:
            self._struck_out |= dict.fromkeys(gone, 0.0)
            self._vouched_for |= set(added)
        self._struck_out = {c: away for c, away in self._struck_out.items() if c not in hand}
        self.gathered, self.cards, self._absent = list(hand), tuple(hand), {}

    def name_of(self, card: Card) -> Card:
        return self._renamed.get(card, card)

    def update(self, reading: Reading, time: float) -> bool:
        """Whether the steady hand has changed."""
        step, self._time = min(time - self._time, _LONGEST_STEP), time
        view = self._view(reading, step)
        is_clear = bool(view) and not any(concern.in_hand for concern in reading.concerns)
        is_clear &= all(seen.sure or card in self.gathered for card, seen in view.items())
        before = set(self.gathered)
        self._admit(view, is_clear)
        is_leaving = self._release(view, reading.size, step if is_clear else 0)
        if len(view) == len(self.gathered) and set(view) == set(self.gathered):
            self.gathered = list(view)
        if set(self.gathered) != before:
            self._changed_at, self._clean_frames = time, 0
        self._clean_frames += is_clear

        wait = _TO_SETTLE if len(self.gathered) >= _HAND_SIZE else _TO_SETTLE_IF_SHORT
        settled = time - self._changed_at >= wait - 1e-6 and self._clean_frames >= 2
        if not settled or is_leaving or self._newcomers or set(self.gathered) == set(self.cards):
            return False
        self.cards = tuple(self.gathered)
        return True

    def _view(self, reading: Reading, step: float) -> dict[Card, Detection]:
        """The cards of the hand in this frame, in the order in which they lie."""
        view = {self.name_of(d.card): d for d in reading.detections if d.card in reading.hand}
        if len(view) >= _MOST_OF_A_HAND:
            self._on_table = (self._on_table | set(reading.cards)) - set(reading.hand)
            self._struck_out = {
                card: 0 if card in view else away + step
                for card, away in self._struck_out.items()
                if away < _TO_FORGIVE
            }
        self._vouched_for -= set(view)
        # With the hand out of the picture, the upcard is the largest group in it.
        apart = self._on_table if len(view) < _A_FEW else set()
        return {c: seen for c, seen in view.items() if c not in self._struck_out and c not in apart}

    def _admit(self, view: dict[Card, Detection], is_clear: bool) -> None:
        strangers = [card for card in view if card not in self.gathered]
        held, total = len(self.gathered), len(self.gathered) + len(strangers)
        unrelated = len(strangers) == len(view) and held >= _HAND_SIZE
        if unrelated and len(view) < _A_FEW and total > _HAND_SIZE + 1:
            strangers = []
        for card in strangers:
            newcomer = self._newcomers.setdefault(card, _Newcomer(self._time, self._time))
            newcomer.last = self._time
            newcomer.sure_frames += view[card].sure
        for card, newcomer in list(self._newcomers.items()):
            newcomer.frames += bool(view)
            if self._time - newcomer.last > _TO_FORGET:
                del self._newcomers[card]
        proven = [card for card in strangers if self._newcomers[card].is_proven]

        mostly_new = len(view) >= _MOST_OF_A_HAND and 2 * len(strangers) > len(view)
        if held and total > _HAND_SIZE + 1 and (mostly_new or unrelated):
            lasting = [c for c in proven if self._time - self._newcomers[c].first >= _TO_REPLACE]
            if is_clear and 2 * len(lasting) > len(view):
                self._start(card for card in view if card in proven or card in self.gathered)
            return
        for card in proven:
            self.gathered.append(card)
            del self._newcomers[card]

    def _release(self, view: dict[Card, Detection], size: tuple[int, int], step: float) -> bool:
        """Drop the cards that the rest have been seen without. True while that is undecided."""
        missing = [c for c in self.gathered if c not in view and c not in self._vouched_for]
        self._absent = {card: self._absent.get(card, 0) for card in missing}
        joined = len(set(self.gathered) - set(self.cards)) if self.cards else 0
        # A turn or two may be played out of sight: a card goes for each that came.
        may_go = max(1, joined + (len(self.cards) == _HAND_SIZE + 1))
        is_whole = len(missing) == 1 or len(view) >= _HAND_SIZE
        if not missing or len(missing) > may_go or not is_whole or len(view) < 2:
            return False
        if any(self._may_be_out_of_frame(card, [*view.values()], size) for card in missing):
            return False
        for card in missing:
            self._absent[card] += step
            if self._absent[card] >= _TO_LEAVE - 1e-6:
                self.gathered.remove(card)
        return any(card in self.gathered for card in missing)

    def _may_be_out_of_frame(self, card: Card, row: list[Detection], size: tuple[int, int]) -> bool:
        if card not in (self.gathered[0], self.gathered[-1]):
            return False
        end, inner = row[:2] if card == self.gathered[0] else row[:-3:-1]
        beyond = (2 * np.array(end.box) - inner.box).reshape(2, 2)
        return bool((beyond[0] < 0).any() or (beyond[1] > size).any())
