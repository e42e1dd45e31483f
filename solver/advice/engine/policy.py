"""How a simulated player takes a turn, by fitted weights."""

import numpy as np
from numpy.typing import NDArray

from solver.cards.bits import (
    ALL_CARDS,
    ONE_RANK,
    ONE_SUIT,
    beside,
    completing,
    count,
    extending,
    highest_points,
    kernel,
    points,
    ranks_in,
)
from solver.cards.search import Melding, deadwood_after_discard, melding_to_discard
from solver.game.situation import FULL_STOCK

Floats = NDArray[np.float64]

DISCARD_FEATURES, KNOCK_FEATURES = 10, 8
USUAL_STOCK = 22  # for a player who does not count it
_SIZE_CLASSES = 6
DISCARD_ROWS = 3 * _SIZE_CLASSES


@kernel
def discard_row(unmatched: int, stock: int) -> int:
    """What matters in a discard changes with the number of unmatched cards, and with time."""
    kept = count(unmatched) - 1
    size = max(kept - 1, 0) if kept < 5 else 4 if kept < 8 else 5
    return size + _SIZE_CLASSES * (0 if stock > 24 else 1 if stock > 16 else 2)


@kernel
def discard_features(
    card: int, unmatched: int, live: int, rival_known: int, pile: int, highest_knock: int
) -> tuple[int, ...]:
    kept, near = unmatched ^ card, beside(unmatched ^ card)
    outs, held = completing(kept) & live, live | rival_known
    in_reach = held | card
    run_starts = in_reach & in_reach >> 1 & in_reach >> 2 & (card | card >> 1 | card >> 2)
    same_rank = count(held & ranks_in(card) * ONE_RANK)
    return (
        points(kept),
        int(points(kept) <= highest_knock),
        count(outs),
        points(outs),
        int(outs != 0),
        count(near & live),
        count(near & kept),
        count(run_starts) + (same_rank * (same_rank - 1) >> 1),
        count(beside(card) & rival_known),
        count(beside(card) & pile),
    )


@kernel
def weighed(features: tuple[int, ...], weights: Floats, row: int) -> float:
    total = 0.0
    for column in range(len(features)):
        total += features[column] * weights[row, column]
    return total


@kernel
def knock_features(shown: Melding, live: int, stock: int) -> tuple[int, ...]:
    left, drawn = count(shown.unmatched), FULL_STOCK - stock
    for_gin = extending(shown.runs, shown.sets) if left == 1 else completing(shown.unmatched)
    outs = count(for_gin & live) if left <= 3 else 0
    late = max(0, 8 - stock)
    return 1, drawn, 120 // (drawn + 3), outs, int(outs > 0), points(shown.unmatched), left, late


@kernel
def would_take(hand: int, deadwood: int, upcard: int) -> bool:
    if not upcard & completing(hand):
        return False
    melding = melding_to_discard(hand | upcard)
    return not upcard & melding.unmatched and deadwood_after_discard(melding) < deadwood


@kernel
def highest_card(unmatched: int) -> int:
    highest = unmatched & ONE_RANK * (-1 << highest_points(unmatched) - 1 & ONE_SUIT)
    return highest & -highest


@kernel
def careful_discard(
    melding: Melding, rival_known: int, pile: int, stock: int, highest_knock: int, weights: Floats
) -> int:
    hand = melding.runs | melding.sets | melding.unmatched
    live = ALL_CARDS & ~(hand | pile | rival_known)
    row = discard_row(melding.unmatched, stock)
    best, most, waiting = 0, -1e9, melding.unmatched
    while waiting:
        card = waiting & -waiting
        waiting ^= card
        features = discard_features(card, melding.unmatched, live, rival_known, pile, highest_knock)
        worth = weighed(features, weights, row)
        if worth > most:
            best, most = card, worth
    return best
