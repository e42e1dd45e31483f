"""Looks one draw ahead from a hand of ten, over every card that could come."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from solver.cards import Card
from solver.melds import arrange, deadwood_after_each_discard


@dataclass(frozen=True)
class Improvement:
    """A card worth hoping for, and the deadwood after drawing it and discarding."""

    card: Card
    deadwood: int
    melds: bool


@dataclass(frozen=True)
class Outlook:
    improvements: tuple[Improvement, ...]
    after_stock: float  # the mean deadwood after a draw from the stock
    expected: float  # the same, when the next upcard may be taken if it is an improvement


def look_ahead(hand: Sequence[Card], unseen: Sequence[Card], highest_knock: int) -> Outlook:
    """An improvement lowers the deadwood by melding, or brings it down to a knock."""
    now = arrange(hand).deadwood
    after, improvements = [], []
    for card in unseen:
        left = deadwood_after_each_discard([*hand, card])
        discard = min(left, key=left.__getitem__)
        after.append(left[discard])
        if left[discard] < now:
            melds = card not in arrange(held for held in left if held != discard).unmatched
            if melds or left[discard] <= highest_knock < now:
                improvements.append(Improvement(card, left[discard], melds))
    after_stock = fmean(after)
    upcard_gain = sum(max(after_stock - i.deadwood, 0) for i in improvements) / len(unseen)
    improvements.sort(key=lambda improvement: (improvement.deadwood, improvement.card))
    return Outlook(tuple(improvements), after_stock, after_stock - upcard_gain)
