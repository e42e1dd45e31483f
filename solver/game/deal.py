"""One hand of Gin Rummy, from the deal to the showdown. Each move gives a new `Deal`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from solver.cards.card import DECK, Card
from solver.errors import IllegalMoveError
from solver.game.moves import Action
from solver.game.rules import Rules
from solver.game.scoring import Showdown, show_down
from solver.game.situation import HAND_SIZE, VOID_STOCK, Situation

Cards = tuple[Card, ...]


class Phase(StrEnum):
    OFFER = "offer"  # the first upcard may be taken or passed
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


@dataclass(frozen=True)
class Deal:
    """Players are 0 and 1. When it is over, `turn` is the knocker; a void hand has no showdown."""

    rules: Rules
    hands: tuple[Cards, Cards]
    stock: Cards
    pile: Cards
    turn: int
    phase: Phase
    picked_up: frozenset[Card] = frozenset()
    taken: Card | None = None
    passes: int = 0
    showdown: Showdown | None = None

    @staticmethod
    def from_deck(deck: Sequence[Card], dealer: int, rules: Rules) -> "Deal":
        first, second = tuple(deck[:HAND_SIZE]), tuple(deck[HAND_SIZE : 2 * HAND_SIZE])
        upcard, *stock = deck[2 * HAND_SIZE :]
        return Deal(
            replace(rules, first_upcard=upcard),
            (first, second) if dealer else (second, first),
            tuple(stock),
            (upcard,),
            1 - dealer,
            Phase.OFFER if rules.offer_first_upcard else Phase.DRAW,
        )

    @staticmethod
    def shuffled(rng: Random, dealer: int, rules: Rules) -> "Deal":
        return Deal.from_deck(rng.sample(DECK, len(DECK)), dealer, rules)

    @property
    def winner(self) -> int | None:
        if self.showdown is None:
            return None
        return self.turn if self.showdown.knocker_wins else 1 - self.turn

    def situation(self) -> Situation:
        """All that the player to move can see."""
        drawing = self.phase is not Phase.DISCARD
        return Situation(
            self.hands[self.turn],
            self.rules,
            upcard=self.pile[-1] if drawing else None,
            taken=self.taken,
            discards=self.pile[:-1] if drawing else self.pile,
            opponent_holds=tuple(sorted(self.picked_up.intersection(self.hands[1 - self.turn]))),
            stock=len(self.stock),
        )

    def play(self, action: Action, card: Card | None = None) -> "Deal":
        """`DRAW` passes while the first upcard is on offer."""
        if self.phase is Phase.OVER:
            raise IllegalMoveError("This hand is over: deal the next one.")
        if action in (Action.TAKE, Action.DRAW):
            if self.phase is Phase.DISCARD:
                raise IllegalMoveError("You have drawn already: discard a card.")
            return self._take() if action is Action.TAKE else self._draw()
        if self.phase is not Phase.DISCARD:
            raise IllegalMoveError("You have not drawn yet: take the upcard, or draw.")
        if action is Action.BIG_GIN:
            return self._knock()
        return self._discard(card, knocks=action is not Action.DISCARD)

    def _take(self) -> "Deal":
        card = self.pile[-1]
        return replace(
            self,
            hands=self._holding((*self.hands[self.turn], card)),
            pile=self.pile[:-1],
            phase=Phase.DISCARD,
            picked_up=self.picked_up | {card},
            taken=card,
        )

    def _draw(self) -> "Deal":
        if self.phase is Phase.OFFER:
            passed = replace(self, turn=1 - self.turn, passes=self.passes + 1)
            # When both have passed, the first player may not take the upcard after all.
            return replace(passed, phase=Phase.DRAW)._draw() if self.passes else passed
        hands = self._holding((*self.hands[self.turn], self.stock[0]))
        return replace(self, hands=hands, stock=self.stock[1:], phase=Phase.DISCARD)

    def _discard(self, card: Card | None, *, knocks: bool) -> "Deal":
        hand = self.hands[self.turn]
        if card is None or card not in hand:
            raise IllegalMoveError(f"{card} is not in your hand: discard one of its cards.")
        if card == self.taken:
            raise IllegalMoveError(f"{card.label} was just taken: discard another card.")
        hands = self._holding(tuple(held for held in hand if held != card))
        after = replace(self, hands=hands, pile=(*self.pile, card), taken=None)
        if knocks:
            return after._knock()
        phase = Phase.OVER if len(self.stock) == VOID_STOCK else Phase.DRAW
        return replace(after, turn=1 - self.turn, phase=phase)

    def _knock(self) -> "Deal":
        showdown = show_down(self.hands[self.turn], self.hands[1 - self.turn], self.rules)
        return replace(self, phase=Phase.OVER, showdown=showdown)

    def _holding(self, hand: Cards) -> tuple[Cards, Cards]:
        return (self.hands[0], hand) if self.turn else (hand, self.hands[1])
