"""Imagines the opponent's hand: as good as hands are by now, and true to what they have shown.

Cards are swapped in and out of a random hand, and a swap stands with a chance set by fitted
weights (the Metropolis rule).
"""

from typing import NamedTuple

import numpy as np

from solver.advice.engine.luck import Luck, chance
from solver.advice.engine.playout import Ints
from solver.advice.engine.policy import Floats, weighed
from solver.cards.bits import (
    ALL_CARDS,
    ONE_RANK,
    beside,
    completing,
    count,
    extending,
    kernel,
    points,
)
from solver.cards.search import best_melding
from solver.game.situation import FULL_STOCK

HAND_FEATURES, KNOCKABLE = 15, 2
RECENT_DISCARDS = 4
SETTLING_SWAPS, SWAPS_BETWEEN_DEALS = 240, 14
_STAGE_ENDS = (0, 1, 3, 5, 8, 11, 15, 20)  # in cards drawn from the stock
STAGES = len(_STAGE_ENDS) + 1
_TENS = ONE_RANK * 0b1111 << 9


class Clues(NamedTuple):
    """The opponent threw away, or did not take, every card in the pile."""

    known: int
    recent: int  # the top of the pile
    older: int
    last: int  # their last discard
    before_last: int
    highest_knock: int
    has_passed: int  # on the first upcard


@kernel
def opponent_row(stock: int, pile_is_known: bool) -> int:
    """`stock` is the size before my draw."""
    stage = 0
    while stage < len(_STAGE_ENDS) and FULL_STOCK - stock > _STAGE_ENDS[stage]:
        stage += 1
    return stage if pile_is_known else STAGES + stage


@kernel
def _worth_more_than(card: int) -> int:
    return ALL_CARDS & ~(ONE_RANK * ((1 << points(card)) - 1)) if 0 < points(card) < 10 else 0


@kernel
def hand_features(hand: int, clues: Clues) -> tuple[int, ...]:
    """The first is whether the hand is gin, which it cannot be while the game goes on."""
    runs, sets, unmatched = best_melding(hand)
    outs, pile = completing(unmatched), clues.recent | clues.older
    wanted, deadwood = outs | extending(runs, sets), points(unmatched)
    return (
        int(deadwood == 0),
        deadwood,
        int(deadwood <= clues.highest_knock),
        count(unmatched),
        int(count(unmatched) == 1),
        count(unmatched & _TENS),
        count(sets),
        points(runs | sets),
        count(outs & ~pile),
        count(wanted & clues.recent),
        count(wanted & clues.older),
        count(hand & beside(pile)),
        count(unmatched & clues.known),
        count(unmatched & _worth_more_than(clues.last)),
        count(unmatched & _worth_more_than(clues.before_last)),
    )


@kernel
def shuffle(cards: Ints, start: int, luck: Luck) -> None:
    for place in range(start, len(cards) - 1):
        other = place + int(chance(luck) * (len(cards) - place))
        cards[place], cards[other] = cards[other], cards[place]


@kernel
def imagine(
    cards: Ints, hidden: int, swaps: int, clues: Clues, weights: Floats, row: int, luck: Luck
) -> int:
    """The first `hidden` of `cards` are in their hand. Swaps them about, and gives the hand."""
    hand = clues.known
    for place in range(hidden):
        hand |= cards[place]
    likeliness = weighed(hand_features(hand, clues), weights, row)
    for _ in range(swaps if hidden else 0):
        spot = chance(luck) * hidden
        held = int(spot)
        other = hidden + int((spot - held) * (len(cards) - hidden))
        swapped = hand ^ cards[held] ^ cards[other]
        proposed = weighed(hand_features(swapped, clues), weights, row)
        change = proposed - likeliness
        if change > 0 or (change > -9 and chance(luck) < np.exp(change)):
            hand, likeliness = swapped, proposed
            cards[held], cards[other] = cards[other], cards[held]
    return hand
