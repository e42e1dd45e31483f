"""The exact meld search.

A hand is a bit set of four 13-bit suits. Once the sets are chosen, the best runs follow at once,
since every card in a sequence of three or more is melded. So only the sets are searched.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from solver.cards import DECK, Card, Rank

_SUIT = (1 << 13) - 1
_ONE_RANK = 1 | 1 << 13 | 1 << 26 | 1 << 39

Meld = tuple[Card, ...]


@dataclass(frozen=True)
class Arrangement:
    melds: tuple[Meld, ...]
    unmatched: tuple[Card, ...]

    @property
    def deadwood(self) -> int:
        return sum(card.points for card in self.unmatched)


def arrange(cards: Iterable[Card]) -> Arrangement:
    """The melds that leave the least deadwood, with the unmatched cards highest first."""
    hand = _bits(cards)
    in_sets = min(_set_choices(hand), key=lambda sets: _deadwood_outside_runs(hand ^ sets))
    rest = hand ^ in_sets
    in_runs = sum(_runs(rest >> shift & _SUIT) << shift for shift in (0, 13, 26, 39))
    melds = [_cards(in_sets & _ONE_RANK << rank) for rank in range(13)]
    # Along a run, rank and position rise together, so their difference names the run.
    for _, run in groupby(enumerate(_cards(in_runs)), lambda p: (p[1].suit, p[1].rank - p[0])):
        melds.append(tuple(card for _, card in run))
    unmatched = sorted(_cards(rest ^ in_runs), reverse=True)
    return Arrangement(tuple(sorted(filter(None, melds))), tuple(unmatched))


def deadwood_after_each_discard(cards: Iterable[Card]) -> dict[Card, int]:
    held = list(cards)
    hand = _bits(held)
    return {card: _least_deadwood(hand ^ _bit(card)) for card in held}


def is_run(meld: Meld) -> bool:
    return meld[0].suit == meld[1].suit


def _least_deadwood(hand: int) -> int:
    return min(_deadwood_outside_runs(hand ^ sets) for sets in _set_choices(hand))


def _set_choices(hand: int) -> list[int]:
    """Every choice of cards to put into sets, starting with none."""
    c, d, h, s = hand & _SUIT, hand >> 13 & _SUIT, hand >> 26 & _SUIT, hand >> 39
    choices = [0]
    for rank in _single_bits(c & d & (h | s) | h & s & (c | d)):
        held = hand & _ONE_RANK * rank
        sets = [0, held]
        if held.bit_count() == 4:
            sets += [held ^ spare for spare in _single_bits(held)]
        choices = [chosen | more for chosen in choices for more in sets]
    return choices


def _deadwood_outside_runs(hand: int) -> int:
    return (
        _suit_deadwood(hand & _SUIT)
        + _suit_deadwood(hand >> 13 & _SUIT)
        + _suit_deadwood(hand >> 26 & _SUIT)
        + _suit_deadwood(hand >> 39)
    )


@cache
def _suit_deadwood(suit: int) -> int:
    return sum(card.points for card in _cards(suit ^ _runs(suit)))


def _runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _bit(card: Card) -> int:
    return 1 << 13 * card.suit + card.rank - Rank.ACE


def _bits(cards: Iterable[Card]) -> int:
    return sum(map(_bit, cards))


def _cards(bits: int) -> tuple[Card, ...]:
    return tuple(DECK[bit.bit_length() - 1] for bit in _single_bits(bits))


def _single_bits(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest
