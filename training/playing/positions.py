"""Plays simulated hands, and records each position in which one player is to discard."""

import numba
import numpy as np

from solver.advice.engine.opponent import RECENT_DISCARDS, shuffle
from solver.advice.engine.playout import PATIENT, Ints, Table, Weights, their_discard
from solver.advice.engine.policy import would_take
from solver.advice.engine.trials import USUAL_STYLES, random_style
from solver.cards.bits import ALL_CARDS, bit_of, points
from solver.cards.card import DECK
from solver.cards.search import best_melding, melding_to_discard
from solver.game.payoff import Terms
from solver.game.situation import FULL_STOCK, VOID_STOCK

CARD_BITS = np.array([bit_of(card) for card in DECK])
# After the fields of a Table come the stock before the draw and the last discards, newest first.
STOCK_BEFORE, LAST_DISCARDS = 7, 8


@numba.njit
def table_at(position: Ints) -> Table:
    p = position
    return Table(p[0], p[1], p[2], p[3], p[4], p[5], p[6], ALL_CARDS)


@numba.njit
def fresh_luck() -> Ints:
    return np.random.randint(1 << 32, 1 << 62, 1)


@numba.njit
def cards_in(cards: int) -> Ints:
    found: Ints = CARD_BITS[CARD_BITS & cards != 0]
    shuffle(found, 0, fresh_luck())
    return found


@numba.njit
def record(wanted: int, seed: int, terms: Terms, weights: Weights) -> Ints:
    np.random.seed(seed)
    positions = np.zeros((wanted, LAST_DISCARDS + RECENT_DISCARDS), np.int64)
    recorded = 0
    while recorded < wanted:
        deck = cards_in(-1)
        hands, known = np.array([deck[32:42].sum(), deck[42:].sum()]), np.zeros(2, np.int64)
        styles = (PATIENT, random_style(fresh_luck(), USUAL_STYLES))
        pile, stock, me = [deck[FULL_STOCK]], FULL_STOCK, np.random.randint(2)
        while stock > VOID_STOCK and recorded < wanted:
            before, shown = stock, pile[::-1][:RECENT_DISCARDS]
            if would_take(hands[me], points(best_melding(hands[me]).unmatched), pile[-1]):
                known[me] |= pile[-1]
                hands[me] |= pile.pop()
            else:
                stock -= 1
                hands[me] |= deck[stock]
            if me == 0:
                row = positions[recorded]
                row[:4] = hands[0], hands[1], known[0], known[1]
                row[4:LAST_DISCARDS] = sum(pile), stock, styles[1], before
                row[LAST_DISCARDS : LAST_DISCARDS + len(shown)] = shown
                recorded += 1
            seen = Table(0, 0, known[1 - me], 0, sum(pile), stock, styles[me], ALL_CARDS)
            card, knocks = their_discard(melding_to_discard(hands[me]), seen, terms, weights)
            if knocks:
                break
            hands[me] ^= card
            known[me] &= ~card
            pile.append(card)
            me = 1 - me
    return positions
