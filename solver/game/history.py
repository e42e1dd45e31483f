"""Follows a hand from turn to turn, knowing only what it held before and holds now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.cards.card import DECK, Card
from solver.cards.melds import arrange
from solver.game.situation import FULL_STOCK, HAND_SIZE, HAND_SIZES, VOID_STOCK

MOST_DISCARDS = 27  # any more would leave no stock to draw from
_AS_DEALT = 30  # a hand with less deadwood was probably first seen in the middle of play


class Turn(NamedTuple):
    drew: Card | None
    discarded: Card | None


@dataclass(frozen=True)
class History:
    """`stock` is an estimate, which takes the opponent to draw from it on every turn."""

    hand: tuple[Card, ...] = ()
    turns: tuple[Turn, ...] = ()
    discards: tuple[Card, ...] = ()
    stock: int | None = None

    def after_draw(self, card: Card, *, from_stock: bool = True) -> "History":
        return History(
            (*self.hand, card),
            (*self.turns, Turn(card, None)),
            tuple(other for other in self.discards if other != card),
            self._stock_less(from_stock),
        )

    def after_discard(self, card: Card) -> "History":
        *earlier, last = self.turns or [Turn(None, None)]
        turns = (
            [*self.turns, Turn(None, card)] if last.discarded else [*earlier, Turn(last.drew, card)]
        )
        return History(
            tuple(held for held in self.hand if held != card),
            tuple(turns),
            (*self.discards, card)[-MOST_DISCARDS:],
            self._stock_less(1),
        )

    def is_another_deal(self, hand: Sequence[Card]) -> bool:
        return 2 * len(set(hand) - set(self.hand)) > len(hand)

    def followed_to(self, hand: Sequence[Card], upcard: Card | None = None) -> "History":
        """A change that no turn explains is a correction."""
        came = [card for card in hand if card not in self.hand]
        went = [card for card in self.hand if card not in hand]
        if self.is_another_deal(hand):
            return History(tuple(hand))
        history = self
        is_play = {len(hand), len(self.hand)} <= set(HAND_SIZES) and max(len(came), len(went)) == 1
        if is_play:
            if not self.turns and self.stock is None and arrange(self.hand).deadwood >= _AS_DEALT:
                history = replace(self, stock=FULL_STOCK - (len(self.hand) > HAND_SIZE))
            if went and len(self.hand) > HAND_SIZE:
                history = history.after_discard(went.pop())
            if came:
                history = history.after_draw(came[0], from_stock=came[0] != upcard)
            if went:
                history = history.after_discard(went.pop())
        discards = tuple(card for card in history.discards if card not in hand)
        return replace(history, hand=tuple(hand), discards=discards)

    def stock_that_fits(self) -> int | None:
        """`stock`, but no more than the cards that have been seen leave room for."""
        room = len(DECK) - HAND_SIZE - len(self.hand) - len(self.discards)
        return None if self.stock is None else min(self.stock, room)

    def _stock_less(self, drawn: int) -> int | None:
        # An estimate is never allowed to call the hand void.
        return None if self.stock is None else max(self.stock - drawn, VOID_STOCK + 1)
