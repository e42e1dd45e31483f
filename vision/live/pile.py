"""Makes a steady top of the pile out of a stream of readings."""

from dataclasses import dataclass

from solver.cards.card import Card
from vision.reading import Pile, Reading

# In seconds. A hand that reaches over the pile can make it look empty, so that takes longer.
_TO_SETTLE, _TO_SETTLE_IF_EMPTY = 0.2, 1.0
_LONGEST_GAP = 2.5  # out of sight for longer, a card could have come and gone
_LEAST_FRAMES = 2


@dataclass
class _Spell:
    """A stretch of time with one card on top, or none."""

    top: Card | None
    first: float
    last: float
    frames: int = 0
    lone_frames: int = 0


class SteadyPile:
    """`tops` has what lay on top before, and what does now. None stands for an empty pile.

    It has only the second if the pile was out of sight between the two, and neither while it is.
    """

    def __init__(self) -> None:
        self.tops: tuple[Card | None, ...] = ()
        self.is_settled = True  # nothing says that `tops` is out of date
        self._steady: _Spell | None = None
        self._rival: _Spell | None = None

    @property
    def top(self) -> Card | None:
        return self.tops[-1] if self.tops else None

    @property
    def is_lone(self) -> bool:
        """No other card has shown beneath the top one."""
        spell = self._steady
        return bool(spell and spell.top and spell.lone_frames > 0.8 * spell.frames)

    def update(self, reading: Reading, time: float) -> None:
        if self._rival and time - self._rival.last > _TO_SETTLE_IF_EMPTY / 2:
            self._rival = None
        spell = self._spell_of(reading, time) if reading.pile in (Pile.CLEAR, Pile.EMPTY) else None
        if spell and spell is self._rival and _has_lasted(spell):
            self.tops = (*self.tops[-1:], spell.top)
            self._steady, self._rival = spell, None
        unseen_until = self._rival.first if self._rival else time
        if self._steady and unseen_until - self._steady.last > _LONGEST_GAP:
            self.tops, self._steady = (), None
        is_first_sight = self._steady is None and self._rival is not None
        self.is_settled = spell is self._steady or not (self._steady or is_first_sight)

    def _spell_of(self, reading: Reading, time: float) -> _Spell:
        if self._steady and self._steady.top == reading.upcard:
            spell, self._rival = self._steady, None
        elif self._rival and self._rival.top == reading.upcard:
            spell = self._rival
        else:
            spell = self._rival = _Spell(reading.upcard, time, time)
        spell.last = time
        spell.frames += 1
        spell.lone_frames += _lies_alone(reading)
        return spell


def _has_lasted(spell: _Spell) -> bool:
    wait = _TO_SETTLE if spell.top else _TO_SETTLE_IF_EMPTY
    return spell.frames >= _LEAST_FRAMES and spell.last - spell.first >= wait - 1e-6


def _lies_alone(reading: Reading) -> bool:
    others = set(reading.cards).difference(reading.hand, [reading.upcard])
    return not others and all(concern.in_hand for concern in reading.concerns)
