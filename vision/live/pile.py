"""Makes a steady top of the pile out of a stream of readings."""

import math
from dataclasses import dataclass

from solver.cards.card import Card
from vision.reading import Pile, Reading

# In seconds. An arm over the top card can make it look taken, so that takes longer to believe.
_TO_SETTLE, _TO_SETTLE_IF_UNCOVERED, _TO_SETTLE_IF_EMPTY = 0.15, 0.6, 1.0
_TO_DOUBT = 0.7  # a newcomer that is not seen for this long was passing by
_LONGEST_GAP = 2.5  # out of sight for longer, a card could have come and gone
_TO_FORGET = 20.0
_LEAST_FRAMES = 2


@dataclass
class _Spell:
    """A stretch of time with one card on top, or none."""

    top: Card | None
    first: float
    last: float
    frames: int = 0
    lone_frames: int = 0
    shared_frames: int = 0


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
        self._lay_there_at = -math.inf  # the steady card, on top or not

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

    def update(self, reading: Reading, time: float) -> None:
        lying = {d.card: d.sure for d in reading.detections if d.card not in reading.hand}
        spell = self._spell_in(reading, lying, time)
        if spell:
            others = [card for card, is_sure in lying.items() if is_sure and card != spell.top]
            spell.last = time
            spell.frames += 1
            spell.shared_frames += bool(others)
            spell.lone_frames += reading.is_upcard_alone or all(c.in_hand for c in reading.concerns)
        if self._steady and (spell is self._steady or self._steady.top in lying):
            self._lay_there_at = time

        if spell and spell is self._steady:
            self.tops, self._rival = self.tops or (spell.top,), None
            self._known.update(card for card, is_sure in lying.items() if is_sure and spell.top)
        elif spell and self._has_lasted(spell):
            self._crown(spell)
        elif self._rival and time - self._rival.last > _TO_DOUBT:
            self._rival = None

        unseen_until = self._rival.first if self._rival else time
        unseen = unseen_until - self._steady.last if self._steady else math.inf
        if unseen > _LONGEST_GAP:
            self.tops = ()
        if unseen > _TO_FORGET:
            self._steady, self._known = None, set()
        self.is_settled = spell is self._steady if self.tops else self._rival is None

    def _spell_in(self, reading: Reading, lying: dict[Card, bool], time: float) -> _Spell | None:
        top = reading.upcard
        if reading.pile is Pile.UNCLEAR and self._known:
            # One picture may not show which card is uppermost, but a newcomer must be.
            awaited = self._rival.top if self._rival else None
            new = [c for c in lying.keys() - self._known if lying[c] or c == awaited]
            top = new[0] if len(new) == 1 else None
        if top is None and reading.pile is not Pile.EMPTY:
            return None
        if self._steady and self._steady.top == top:
            return self._steady
        if not self._rival or self._rival.top != top:
            self._rival = _Spell(top, time, time)
        return self._rival

    def _has_lasted(self, spell: _Spell) -> bool:
        wait = _TO_SETTLE_IF_UNCOVERED if spell.top in self._known else _TO_SETTLE
        wait = wait if spell.top else _TO_SETTLE_IF_EMPTY
        return spell.frames >= _LEAST_FRAMES and spell.last - spell.first >= wait - 1e-6

    def _crown(self, spell: _Spell) -> None:
        before = self._steady
        follows = before and spell.first - self._lay_there_at <= _LONGEST_GAP
        self.tops = (before.top, spell.top) if before and follows else (spell.top,)
        if spell.top is None:
            self._known = set()
        else:
            taken = {before.top} if before and spell.top in self._known else set()
            self._known = {card for card in self._known if card not in taken} | {spell.top}
        self._steady, self._rival, self._lay_there_at = spell, None, spell.last
