"""What the player in seat 0 sees at one moment: evidence, with no decision about the game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solver.cards.card import Card

ME, THEM = 0, 1


class Source(StrEnum):
    """Where a hand came from."""

    STREAM = "stream"
    PHOTO = "photo"  # in which a card may be hidden
    TYPED = "typed"


class PileView(StrEnum):
    """How much of the discard pile shows."""

    HIDDEN = "hidden"
    EMPTY = "empty"
    LONE = "lone"  # one card, with none showing beneath it
    CARDS = "cards"


class SeenCard(NamedTuple):
    """One card in view: the chance of each name, and of each zone."""

    names: Mapping[Card, float]
    hand: float = 0
    other_hand: float = 0
    upcard: float = 0
    beneath: float = 0  # in the pile, and not on top


@dataclass(frozen=True)
class Observation:
    """The cards in view. A card that is not seen may still be there."""

    cards: tuple[SeenCard, ...] = ()
    pile: PileView = PileView.HIDDEN
    whole: float = 1  # the chance that no held card is missing
    unread: int = 0  # how many seem to be

    @staticmethod
    def of(hand: Iterable[Card], upcard: Card | None = None) -> "Observation":
        """Return the observation of cards that are certain."""
        cards = tuple(SeenCard({card: 1}, hand=1) for card in hand)
        if upcard is None:
            return Observation(cards)
        return Observation((*cards, SeenCard({upcard: 1}, upcard=1)), PileView.CARDS)

    @cached_property
    def in_hand(self) -> dict[Card, float]:
        """Each card's chance of being seen in the near hand."""
        return self._chances(seen.hand for seen in self.cards)

    @cached_property
    def in_other_hand(self) -> dict[Card, float]:
        """Each card's chance of being seen in the far hand."""
        return self._chances(seen.other_hand for seen in self.cards)

    @cached_property
    def in_pile(self) -> dict[Card, float]:
        """Each card's chance of being seen in the pile, on top or not."""
        return self._chances(seen.upcard + seen.beneath for seen in self.cards)

    def _chances(self, zone: Iterable[float]) -> dict[Card, float]:
        chances: dict[Card, float] = {}
        for seen, there in zip(self.cards, zone, strict=True):
            for card, named in seen.names.items() if there else ():
                chances[card] = max(chances.get(card, 0), named * there)
        return chances


def likely(chances: Mapping[Card, float], least: float = 0.5) -> frozenset[Card]:
    """Return the cards whose chance is `least` or more."""
    return frozenset(card for card, chance in chances.items() if chance >= least)
