"""The 52 cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from solver.cards.faces import Rank, Suit
from solver.cards.spelling import faces_in
from solver.errors import RepeatedCardError, UnknownCardError


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """`str(card)` is its code, such as `QD`."""

    rank: Rank
    suit: Suit

    @staticmethod
    def parse(text: "str | Card") -> "Card":
        found = parse_cards(text)
        if len(found) != 1:
            raise UnknownCardError(f"{text!r} is not one card: give exactly one, such as QD.")
        return found[0]

    @property
    def points(self) -> int:
        return min(int(self.rank), 10)

    @property
    def label(self) -> str:
        return self.rank.code + self.suit.symbol

    @property
    def name(self) -> str:
        return f"{self.rank.name} of {self.suit.name}".lower()

    def __str__(self) -> str:
        return self.rank.code + self.suit.code

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
Cards = str | Card | Iterable[str | Card]


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """The cards in the order given. Each may appear once."""
    found: list[Card] = []
    for item in cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]:
        faces = [(item.rank, item.suit, str(item))] if isinstance(item, Card) else faces_in(item)
        for rank, suit, typed in faces:
            if (card := Card(rank, suit)) in found:
                raise RepeatedCardError(
                    f"{typed!r} is given twice, but a deck has one {card.name}: "
                    "remove or correct one of them."
                )
            found.append(card)
    return tuple(found)


def codes(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
