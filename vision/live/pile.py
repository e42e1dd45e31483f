"""Makes a steady top of the pile out of a stream of readings."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from solver.cards.card import Card
from vision.live.newcomers import Newcomers
from vision.reading import Detection, Pile, Reading

# In seconds. An arm over the top card can make it look taken, so that takes longer to believe.
_TO_SETTLE, _TO_SETTLE_IF_UNCOVERED, _TO_SETTLE_IF_EMPTY = 0.15, 0.6, 1.0
_TO_SETTLE_IF_REREAD = 0.8  # for a like card that is there with nothing having passed
_TO_DOUBT = 0.7  # a newcomer that is not seen for this long was passing by
_LONGEST_GAP = 2.5  # out of sight for longer, a card could have come and gone
_TO_SHOW_ALL = 1.0  # what lies beneath a new top card
_TO_FORGET = 20.0
_LEAST_FRAMES = 2
_POSSIBLE = 0.02  # the least confidence in a runner-up


@dataclass
class _Spell:
    """A stretch of time with one card on top, or none."""

    top: Card | None
    first: float
    last: float
    wait: float
    frames: int = 0
    lone_frames: int = 0
    shared_frames: int = 0

    @property
    def has_lasted(self) -> bool:
        return self.frames >= _LEAST_FRAMES and self.last - self.first >= self.wait - 1e-6


class SteadyPile:
    """`tops` has what lay on top before, and what does now. None stands for an empty pile.

    It has only the second if the pile was out of sight between the two, and neither while it is.
    """

    def __init__(self) -> None:
        self.tops: tuple[Card | None, ...] = ()
        self.is_settled = True  # nothing says that `tops` is out of date
        self._steady: _Spell | None = None
        self._rival: _Spell | None = None
        self._known: set[Card] = set()  # seen to lie in the pile
        self._glimpsed: set[Card] = set()  # seen there only later, and so perhaps misread
        self._newcomers = Newcomers[Card]()
        self._lay_there_at: dict[Card | None, float] = {}  # on top or not

    @property
    def top(self) -> Card | None:
        return self.tops[-1] if self.tops else None

    @property
    def is_lone(self) -> bool:
        """No other card has shown beneath the top one."""
        spell = self._steady
        if not (spell and spell.top and self.tops):
            return False
        return spell.lone_frames >= spell.frames / 3 > spell.shared_frames

    def buried(self, time: float) -> set[Card]:
        """The cards that have lately shown beneath the top one, which nobody can take."""
        beneath = self._known - {self._steady.top} if self._steady else set()
        return {card for card in beneath if time - self._lay_there_at[card] <= _LONGEST_GAP}

    def update(self, reading: Reading, time: float, expected: Collection[Card] = ()) -> None:
        """`expected` cards have just left the hand, so a doubtful reading of one is enough."""
        lying = self._lying_in(reading, time, expected)
        spell = self._spell_in(reading, lying, time, expected)
        if spell:
            others = [card for card, is_sure in lying.items() if is_sure and card != spell.top]
            spell.last = time
            spell.frames += 1
            spell.shared_frames += bool(others)
            spell.lone_frames += reading.is_upcard_alone or all(c.in_hand for c in reading.concerns)
        self._lay_there_at |= dict.fromkeys([*lying, spell.top] if spell else lying, time)

        if spell and spell is self._steady:
            self.tops, self._rival = self.tops or (spell.top,), None
            shown = self._known if time - spell.first < _TO_SHOW_ALL else self._glimpsed
            shown.update(card for card, is_sure in lying.items() if is_sure and spell.top)
        elif spell and spell.has_lasted:
            self._crown(spell)
        elif self._rival and time - self._rival.last > _TO_DOUBT:
            self._rival = None

        unseen_until = self._rival.first if self._rival else time
        unseen = unseen_until - self._steady.last if self._steady else math.inf
        if unseen > _LONGEST_GAP:
            self.tops = ()
        if unseen > _TO_FORGET:
            self._steady, self._known, self._glimpsed = None, set(), set()
        self.is_settled = spell is self._steady if self.tops else self._rival is None

    def _lying_in(
        self, reading: Reading, time: float, expected: Collection[Card]
    ) -> dict[Card, bool]:
        """The cards of the pile in this frame, and whether each is believed."""
        piled = {
            card: seen
            for seen in reading.detections
            if seen.card in reading.piled and (card := self._name_of(seen, reading, expected))
        }
        if reading.upcard:  # what is in doubt beside it lies beneath it, and is half covered
            self._newcomers = Newcomers()
        self._newcomers.update(piled, time, {self.top} - piled.keys(), is_in_view=bool(piled))
        return {
            card: seen.sure or card in expected or self._newcomers.is_proven(card)
            for card, seen in piled.items()
        }

    def _name_of(
        self, seen: Detection, reading: Reading, expected: Collection[Card]
    ) -> Card | None:
        """A doubtful newcomer is the expected card if it may be, and none if it may be the top."""
        if seen.sure or seen.card in self._known or seen.card in expected:
            return seen.card
        possible = {one.card for one in seen.alternatives if one.confidence >= _POSSIBLE}
        possible -= reading.piled
        if thrown := possible.intersection(expected):
            return min(thrown)
        return None if self.top in possible else seen.card

    def _spell_in(
        self, reading: Reading, lying: dict[Card, bool], time: float, expected: Collection[Card]
    ) -> _Spell | None:
        top = reading.upcard
        is_only_card = len(lying) == 1 and all(concern.in_hand for concern in reading.concerns)
        if reading.pile is Pile.UNCLEAR and (self._known or is_only_card):
            # One picture may not show which card is uppermost, but a newcomer must be.
            awaited = self._rival.top if self._rival else None
            unknown = lying.keys() - self._known - (self._glimpsed - {awaited, *expected})
            new = [card for card in unknown if lying[card] or card == awaited]
            top = new[0] if len(new) == 1 else None
            if self._steady and self._steady.top in lying and not unknown:
                return self._steady  # nothing has come, and the top card has not gone
        if top is None and reading.pile is not Pile.EMPTY:
            return None
        if self._steady and self._steady.top == top:
            return self._steady
        if not self._rival or self._rival.top != top:
            self._rival = _Spell(top, time, time, self._wait_for(top, lying))
        return self._rival

    def _wait_for(self, top: Card | None, lying: Collection[Card]) -> float:
        if top is None:
            return _TO_SETTLE_IF_EMPTY
        if top in self._known:
            return _TO_SETTLE_IF_UNCOVERED
        old = self.top if self.is_settled else None  # as it was in the very last frame
        is_alike = old and old not in lying and (old.rank == top.rank or old.suit == top.suit)
        return _TO_SETTLE_IF_REREAD if is_alike else _TO_SETTLE

    def _crown(self, spell: _Spell) -> None:
        before = self._steady
        follows = before and spell.first - self._lay_there_at[before.top] <= _LONGEST_GAP
        is_reread = spell.wait == _TO_SETTLE_IF_REREAD
        if before and is_reread and before.last - before.first < _TO_SETTLE_IF_REREAD:
            self.tops = (*self.tops[:-1], spell.top)  # it is the earlier reading that was wrong
        else:
            self.tops = (before.top, spell.top) if before and follows else (spell.top,)
        if spell.top is None:
            self._known, self._glimpsed = set(), set()
        else:
            is_gone = is_reread or spell.top in self._known
            gone = {before.top} if before and is_gone else set()
            self._known = {card for card in self._known if card not in gone} | {spell.top}
        self._steady, self._rival = spell, None
