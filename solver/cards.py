"""The 52 cards."""

from dataclasses import dataclass
from enum import IntEnum

_RANK_CODES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SYMBOLS = "♣♦♥♠"


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def code(self) -> str:
        return _RANK_CODES[self]


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def code(self) -> str:
        return self.name[0]

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """`str(card)` is its code, such as `QD`."""

    rank: Rank
    suit: Suit

    @staticmethod
    def parse(text: str) -> "Card":
        from solver.notation import parse_card  # notation builds on this module

        return parse_card(text)

    @property
    def points(self) -> int:
        return min(int(self.rank), 10)

    @property
    def label(self) -> str:
        return _RANK_CODES[self.rank] + _SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        return f"{self.rank.name} of {self.suit.name}".lower()

    def __str__(self) -> str:
        return self.rank.code + self.suit.code

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
