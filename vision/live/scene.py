"""Says when the hand and the pile, taken together, have come to rest in a new state."""

from dataclasses import dataclass, replace

from solver.cards.card import Card
from vision.live.pile import SteadyPile
from vision.live.steady import SteadyHand
from vision.reading import Concern, Reading, Trouble

_TO_BE_AWAY = 1.5  # seconds after which a change in the pile no longer waits for the hand


@dataclass(frozen=True)
class Scene:
    """`hand` is empty while that is out of view. `tops` and `is_lone` are those of `SteadyPile`."""

    hand: tuple[Card, ...]
    tops: tuple[Card | None, ...] = ()
    is_lone: bool = False


class SteadyScene:
    """The two settle at different speeds, and half of a change would tell a false story."""

    def __init__(self) -> None:
        self.hand, self.pile = SteadyHand(), SteadyPile()
        self._told = Scene(())
        self._told_hand: tuple[Card, ...] = ()
        self._kept: set[Card] = set()  # held, and not seen on top of the pile since

    @property
    def so_far(self) -> Scene:
        """The best guess at this moment, settled or not."""
        tops = self.pile.tops if self.pile.is_settled else ()
        return Scene(self.hand.so_far, tops, self.pile.is_lone)

    def update(self, reading: Reading, time: float) -> Scene | None:
        hand, pile, told = self.hand, self.pile, self._told
        earlier = Scene((), pile.tops, pile.is_lone)
        missing = set(hand.cards) - set(reading.hand)
        pile.update(reading, time, missing if len(missing) == 1 else ())
        hand.update(self._for_the_hand(reading, time), time, pile.top if pile.is_settled else None)
        is_new_hand = hand.cards != self._told_hand
        is_new_top = bool(pile.tops) and pile.tops[-1:] != told.tops[-1:]
        is_here = hand.is_settled and (is_new_hand or hand.seen_at == time)
        is_away = time - hand.seen_at > _TO_BE_AWAY
        is_back = bool(told.tops) and not told.hand
        is_overtaken = len(pile.tops) == len(earlier.tops) == 2 and pile.tops != earlier.tops
        if is_overtaken and earlier.tops[-1:] != told.tops[-1:]:
            self._told = earlier  # it was waiting for the hand, and would be lost
        elif not pile.is_settled:
            return None
        elif is_here and (is_new_hand or is_new_top or is_back):
            self._told, self._told_hand = Scene(hand.cards, pile.tops, pile.is_lone), hand.cards
        elif is_away and is_new_top:
            self._told = Scene((), pile.tops, pile.is_lone)
        else:
            return None
        return self._told

    def _for_the_hand(self, reading: Reading, time: float) -> Reading:
        """An end card can pass for part of a pile that is near. It could only get in by the top."""
        self._kept |= set(self.hand.cards).intersection(reading.hand)
        self._kept = self._kept - {self.pile.top} if self.pile.tops else set()
        buried = self.pile.buried(time) - self._kept
        doubts = (Concern(Trouble.MIXED),) if self._kept & reading.piled else ()
        held = tuple(card for card in reading.hand if card not in buried)
        return replace(reading, hand=held, concerns=reading.concerns + doubts)
