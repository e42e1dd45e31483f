"""Tries several moves on the same imagined deals."""

from typing import NamedTuple

from solver.advice.engine.entry import entry
from solver.advice.engine.luck import Luck, chance
from solver.advice.engine.opponent import (
    SETTLING_SWAPS,
    SWAPS_BETWEEN_DEALS,
    Clues,
    imagine,
    opponent_row,
    shuffle,
)
from solver.advice.engine.playout import (
    CAREFUL,
    GIN,
    HASTY,
    PATIENT,
    PLANS,
    UNDERCUT,
    WON,
    Ints,
    Table,
    Weights,
    count_ending,
    play_out,
)
from solver.advice.engine.policy import Floats, would_take
from solver.cards.bits import bit_length, count, kernel, points
from solver.cards.search import best_melding, melding_to_show
from solver.game.payoff import Terms, knock_value
from solver.game.situation import FULL_STOCK

DEALS_A_SAMPLE = 8  # they share one run of swaps, so only whole samples are independent
_HANDS_A_READING = 100


class Trial(NamedTuple):
    """A move keeps a hand and discards a card, or with no discard it draws."""

    kept: int
    discard: int
    knocks: int
    shown: int  # what the opponent saw me take
    pile: int
    drawn: int = 0  # cards from the stock, this turn
    offered: int = 0  # the first upcard, which they may take before I draw


class Styles(NamedTuple):
    """The chances of two styles of opponent. The rest are careful."""

    hasty: float
    patient: float


USUAL_STYLES = Styles(0.5, 0.25)


@kernel
def random_style(luck: Luck, styles: Styles) -> int:
    roll = chance(luck)
    return HASTY if roll < styles.hasty else PATIENT if roll > 1 - styles.patient else CAREFUL


@kernel
def _row(stock: int, fullest_stock: int, clues: Clues) -> int:
    """A pass tells as much as a turn in which the upcard is left."""
    return opponent_row(min(stock, FULL_STOCK - clues.has_passed), fullest_stock - stock <= 1)


@entry
def try_moves(
    luck: Luck,
    moves: Ints,
    cards: Ints,
    stocks: Ints,
    fullest_stock: int,
    clues: Clues,
    styles: Styles,
    my_memory: int,
    terms: Terms,
    weights: Weights,
    results: Floats,
    tallies: Floats,
) -> None:
    """One sample for each of `stocks`, the size before my draw. `cards` are those unseen.

    Each of `moves` is a `Trial`, and has a tally. `results` is sample by move by column.
    `fullest_stock` is the size if the whole pile is known.
    """
    hidden, unseen = 10 - count(clues.known), clues.known
    for place in range(len(cards)):
        unseen |= cards[place]
    for sample in range(len(stocks)):
        row = _row(stocks[sample], fullest_stock, clues)
        shuffle(cards, 0, luck)
        for deal in range(DEALS_A_SAMPLE):
            swaps = SWAPS_BETWEEN_DEALS if deal else SETTLING_SWAPS
            theirs = imagine(cards, hidden, swaps, clues, weights.opponent, row, luck)
            shuffle(cards, hidden, luck)
            deadwood = points(best_melding(theirs).unmatched)
            # Whoever could have knocked and did not is holding out for gin.
            style = PATIENT if deadwood <= terms.highest_knock else random_style(luck, styles)
            for number in range(len(moves)):
                m, result, tally = moves[number], results[sample, number], tallies[number]
                kept, top, knocks, shown, pile, drawn, offered = (
                    m[0], m[1], m[2], m[3], m[4], m[5], m[6]
                )  # fmt: skip
                if knocks:
                    melding = melding_to_show(kept, unseen)
                    value, undercut = knock_value(melding, theirs, top == 0, terms)
                    kind = UNDERCUT if undercut else WON if melding.unmatched else GIN
                    for plan in range(len(PLANS)):
                        count_ending(plan, kind, value, weights.worth, result, tally)
                else:
                    if would_take(theirs, deadwood, offered):
                        top, pile = offered, pile ^ offered
                    stock = stocks[sample] - drawn
                    table = Table(kept, theirs, shown, clues.known, pile, stock, style, my_memory)
                    play_out(table, top, cards[hidden:], terms, weights, result, tally)


@entry
def read_hands(
    luck: Luck,
    mine: int,
    cards: Ints,
    stocks: Ints,
    fullest_stock: int,
    clues: Clues,
    weights: Floats,
    shares: Floats,
) -> None:
    """By each card's bit: how often they hold it, or would meld it if it is `mine`."""
    hidden, share = 10 - count(clues.known), 1 / (len(stocks) * _HANDS_A_READING)
    for sample in range(len(stocks)):
        row = _row(stocks[sample], fullest_stock, clues)
        shuffle(cards, 0, luck)
        for number in range(_HANDS_A_READING):
            swaps = SWAPS_BETWEEN_DEALS if number else SETTLING_SWAPS
            theirs = imagine(cards, hidden, swaps, clues, weights, row, luck)
            deadwood, waiting = points(best_melding(theirs).unmatched), theirs | mine
            while waiting:
                card = waiting & -waiting
                waiting ^= card
                if card & theirs or would_take(theirs, deadwood, card):
                    shares[bit_length(card) - 1] += share
