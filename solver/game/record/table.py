"""Where a deal stands after some moves, as far as its record tells."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solver.cards.card import DECK, Card
from solver.cards.melds import Meld, arrange
from solver.errors import IllegalMoveError
from solver.game.moves import Outcome
from solver.game.rules import Rules
from solver.game.scoring import Showdown
from solver.game.situation import FULL_STOCK, HAND_SIZE, VOID_STOCK, Turn

Hand = tuple[Card, ...]
_ALL_CARDS = frozenset(DECK)


class Phase(StrEnum):
    """What a deal is waiting for."""

    OFFER = "offer"  # the first upcard may be taken or passed
    DRAW = "draw"
    DISCARD = "discard"
    SHOWDOWN = "showdown"  # after a knock, while something that the score needs is not known
    OVER = "over"


class Result(NamedTuple):
    """Who won a hand, and the points."""

    winner: int | None  # None for a void hand
    points: int


@dataclass(frozen=True)
class Table:
    """The position of one deal. A card that is not known is None, or is left out of its hand."""

    rules: Rules  # with this deal's first upcard, once that is known
    phase: Phase
    turn: int | None = None  # after a knock, the knocker
    dealer: int | None = None
    hands: tuple[Hand, Hand] = ((), ())  # the cards that are known
    pile: tuple[Card | None, ...] = (None,)
    stock_bounds: tuple[int, int] = (FULL_STOCK, FULL_STOCK)  # its least and greatest size
    stock_order: tuple[Card, ...] = ()
    turns: tuple[Turn, ...] = ()  # as player 0 saw them
    taken: Card | None = None  # from the pile in this turn
    picked_up: frozenset[Card] = frozenset()  # taken from the pile, and not discarded since
    unsure: frozenset[Card] = frozenset()  # an unseen move may have shifted these
    is_joined: bool = False
    is_just_joined: bool = False  # so whoever is to move may have drawn already
    has_knocked: bool = False
    is_big_gin: bool = False
    melds: tuple[Meld, ...] | None = None
    showdown: Showdown | None = None
    result: Result | None = None
    is_scored_by_hand: bool = False  # the players gave the result, which overrules the cards
    stated_outcome: Outcome | None = None

    @staticmethod
    def dealt(rules: Rules) -> "Table":
        """Return the table just after the deal, with no card known."""
        return Table(rules, Phase.OFFER if rules.offer_first_upcard else Phase.DRAW)

    @property
    def is_in_play(self) -> bool:
        """Whether turns are still being played, so that nobody has knocked."""
        return self.phase not in (Phase.SHOWDOWN, Phase.OVER)

    @property
    def top(self) -> Card | None:
        """The top card of the pile, if there is one and it is known."""
        return self.pile[-1] if self.pile else None

    @property
    def stock(self) -> int | None:
        """The size of the stock, if it is known exactly."""
        least, most = self.stock_bounds
        return least if least == most else None

    @property
    def is_last_turn(self) -> bool:
        """Whether the player to move has drawn, and has their last chance to knock."""
        return self.phase is Phase.DISCARD and self.stock == VOID_STOCK

    @property
    def offers_fiftieth_card(self) -> bool:
        """Whether the player to move may only take the last discard to knock, or pass."""
        return self.rules.fiftieth_card and self.phase is Phase.DRAW and self.stock == VOID_STOCK

    @property
    def must_knock(self) -> bool:
        """Whether the player to move has taken the fiftieth card."""
        return self.rules.fiftieth_card and self.is_last_turn and bool(self.turns[-1].took)

    @cached_property
    def outcome(self) -> Outcome | None:
        """How the hand was won, as the players said or as the record shows, if either does."""
        if self.stated_outcome or self.result is None or self.result.winner is None:
            return self.stated_outcome
        if not self.has_knocked or self.turn is None:
            return None
        if self.result.winner != self.turn:
            return Outcome.UNDERCUT
        if self.is_big_gin:
            return Outcome.BIG_GIN
        if not self.knows_hand(self.turn):
            return None
        return Outcome.GIN if self.is_gin else Outcome.KNOCK

    @property
    def is_gin(self) -> bool:
        """Whether a player has knocked, and is known to have no deadwood."""
        if not self.has_knocked or self.turn is None or not self.knows_hand(self.turn):
            return False
        laid = self.showdown.knocker if self.showdown else arrange(self.hands[self.turn])
        return laid.deadwood == 0

    @property
    def both_passed(self) -> bool:
        """Whether both have passed the first upcard, so that the first player must draw."""
        return self.phase is Phase.DRAW and bool(self.turns) and self.turns[-1].is_pass

    @property
    def top_is_first_upcard(self) -> bool:
        """Whether the card turned up at the deal still lies on top of the pile."""
        untouched = all(turn.is_pass for turn in self.turns)
        return untouched and not self.is_joined and self.is_in_play

    @property
    def lacks_first_upcard(self) -> bool:
        """Whether the rules depend on the first upcard, and the record does not have it."""
        return self.rules.lacks_first_upcard

    def hand_size(self, player: int) -> int:
        """Return how many cards `player` has now, known or not."""
        has_drawn = self.phase is Phase.DISCARD or self.is_big_gin
        return HAND_SIZE + (has_drawn and player == self.turn)

    def sure_cards(self, player: int) -> Hand:
        """Return the cards that `player` is certain to hold."""
        return tuple(card for card in self.hands[player] if card not in self.unsure)

    def knows_hand(self, player: int) -> bool:
        """Return whether every card of `player`'s hand is known."""
        return len(self.sure_cards(player)) == self.hand_size(player)

    @cached_property
    def unplaced(self) -> frozenset[Card]:
        """The cards that may be in the stock, or in the unknown part of a hand."""
        return _ALL_CARDS.difference(*self.hands, self.pile, self.stock_order) | self.unsure

    def holding(self, player: int, cards: Iterable[Card]) -> "Table":
        """Return the table with `cards` as the known part of `player`'s hand."""
        first, second = self.hands
        return replace(self, hands=(first, tuple(cards)) if player else (tuple(cards), second))

    def claiming(self, cards: Iterable[Card], player: int | None = None) -> "Table":
        """Remove newly seen cards from wherever they were thought to be.

        They are about to go to `player`, or without one to the pile or the stock. Raises if one of
        them is certainly somewhere else.
        """
        claimed = frozenset(cards)
        places = {
            "in the pile": self.pile,
            "in the stock": self.stock_order,
            "in a hand" if player is None else "in that hand already": self.hands[player or 0],
            "in the other hand": self.hands[1 - (player or 0)],
        }
        for place, there in places.items():
            if clash := sorted(claimed.intersection(there) - self.unsure):
                raise IllegalMoveError(f"{clash[0]} is {place}: correct one of the two.")
        if claimed.isdisjoint(self.unsure):
            return self
        first, second = (tuple(c for c in hand if c not in claimed) for hand in self.hands)
        pile = tuple(card for card in self.pile if card not in claimed)
        return replace(self, hands=(first, second), pile=pile, unsure=self.unsure - claimed)

    def with_top(self, card: Card) -> "Table":
        """Return the table with `card` seen on top of the pile. Raises if another is there."""
        if self.top == card:
            return self
        if self.top or not self.pile:
            instead = f"{self.top} is" if self.top else "it is empty"
            raise IllegalMoveError(f"{card} is not on top of the pile ({instead}): correct it.")
        table = self.claiming([card])
        if self.top_is_first_upcard:
            table = table.with_first_upcard(card)
        return replace(table, pile=(*table.pile[:-1], card))

    def with_first_upcard(self, card: Card) -> "Table":
        """Return the table with `card` as its first upcard. Raises if another was."""
        if self.rules.first_upcard not in (None, card):
            raise IllegalMoveError(
                f"The first upcard was {self.rules.first_upcard}, not {card}: correct one of them."
            )
        return replace(self, rules=replace(self.rules, first_upcard=card))

    def with_stock(self, least: int, most: int) -> "Table":
        """Return the table with these bounds on the stock, narrowed by the size of the pile."""
        has_drawn = self.phase is Phase.DISCARD
        sure = sum(card is not None and card not in self.unsure for card in self.pile)
        most = min(most, len(DECK) - 2 * HAND_SIZE - has_drawn - sure)
        if least > most:
            raise IllegalMoveError(
                "The pile and the stock cannot both be that large: count them again."
            )
        return replace(self, stock_bounds=(least, most))
