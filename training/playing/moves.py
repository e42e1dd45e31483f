"""Fits the discard and knock weights: each move is played out, and its points are regressed."""

import numba
import numpy as np

from solver.advice.engine import policy
from solver.advice.engine.playout import (
    ENDINGS,
    PLANS,
    RESULT_COLUMNS,
    TALLY_COLUMNS,
    Ints,
    Table,
    Weights,
    play_out,
    without,
)
from solver.advice.engine.policy import DISCARD_FEATURES, DISCARD_ROWS, KNOCK_FEATURES, Floats
from solver.cards.bits import ALL_CARDS, count
from solver.cards.search import deadwood_after_discard, melding_to_discard
from solver.game.payoff import Terms, knock_value
from training.playing.positions import cards_in, table_at

_EVEN_PLAN = PLANS.index(2.0)
_RIDGE = 30.0


def fit_moves(positions: Ints, terms: Terms, weights: Weights) -> tuple[Floats, Floats]:
    discard_sums, knock_sums = _products(positions, terms, weights)
    return _least_squares(discard_sums), _least_squares(knock_sums)


def _least_squares(sums: Floats) -> Floats:
    """Each of `sums` holds the products of the features, with the points as a last feature."""
    ridged = sums[:, :-1, :-1] + _RIDGE * np.eye(sums.shape[1] - 1)
    return np.asarray(np.linalg.solve(ridged, sums[:, :-1, -1:])[..., 0])


@numba.njit
def _add_products(sums: Floats, row: Floats) -> None:
    for i in range(len(row)):
        for j in range(len(row)):
            sums[i, j] += row[i] * row[j]


@numba.njit
def _products(positions: Ints, terms: Terms, weights: Weights) -> tuple[Floats, Floats]:
    discard_sums = np.zeros((DISCARD_ROWS, DISCARD_FEATURES + 1, DISCARD_FEATURES + 1))
    knock_sums = np.zeros((1, KNOCK_FEATURES + 1, KNOCK_FEATURES + 1))
    tally = np.zeros((len(PLANS), ENDINGS, TALLY_COLUMNS))
    for position in positions:
        mine, theirs, my_known, their_known, pile, stock, style, memory = table_at(position)
        melding = melding_to_discard(mine)
        if count(melding.unmatched) < 2:
            continue
        live, limit = ALL_CARDS & ~(mine | pile | their_known), terms.highest_knock
        cards, discards = cards_in(live & ~theirs), cards_in(melding.unmatched)
        chosen = policy.careful_discard(melding, their_known, pile, stock, limit, weights.discard)
        rows = np.zeros((len(discards), DISCARD_FEATURES + 1))
        for number, card in enumerate(discards):
            result = np.zeros(RESULT_COLUMNS)
            table = Table(
                mine ^ card, theirs, my_known & ~card, their_known, pile, stock, style, memory
            )
            play_out(table, card, cards, terms, weights, result, tally)
            rows[number, :-1] = policy.discard_features(
                card, melding.unmatched, live, their_known, pile, limit
            )
            rows[number, -1] = result[_EVEN_PLAN]
            if card == chosen and deadwood_after_discard(melding) <= limit:
                shown = without(melding, policy.highest_card(melding.unmatched))
                row = np.zeros(KNOCK_FEATURES + 1)
                row[:-1] = policy.knock_features(shown, live, stock)
                row[-1] = knock_value(shown, theirs, False, terms)[0] - result[_EVEN_PLAN]
                _add_products(knock_sums[0], row)
        # Only the differences between one position's discards say anything about them.
        for row in rows - rows.sum(axis=0) / len(rows):
            _add_products(discard_sums[policy.discard_row(melding.unmatched, stock)], row)
    return discard_sums, knock_sums
