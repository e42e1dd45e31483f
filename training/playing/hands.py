"""Fits the opponent's weights, until imagined hands have the features of real ones on average."""

import numba
import numpy as np
from tqdm import trange

from solver.advice.engine import opponent
from solver.advice.engine.opponent import HAND_FEATURES, RECENT_DISCARDS, STAGES, Clues
from solver.advice.engine.playout import Ints
from solver.advice.engine.policy import Floats
from solver.advice.engine.weights import DEADWOOD_CLASS_ENDS
from solver.cards.bits import ALL_CARDS, count
from solver.cards.search import deadwood_after_discard, melding_to_discard
from solver.game.situation import FULL_STOCK, VOID_STOCK
from training.playing.positions import LAST_DISCARDS, STOCK_BEFORE, cards_in, fresh_luck, table_at

_NEVER = -30.0
_USUAL_SWAPS = opponent.SETTLING_SWAPS + 4 * opponent.SWAPS_BETWEEN_DEALS


def fit_opponent(positions: Ints, highest_knock: int, rounds: int) -> Floats:
    weights = np.zeros((2 * STAGES, HAND_FEATURES))
    weights[:, 0] = _NEVER
    stages = np.array([opponent.opponent_row(stock, True) for stock in range(FULL_STOCK + 1)])
    by_stage = [positions[stages[positions[:, STOCK_BEFORE]] == n] for n in range(STAGES)]
    rng = np.random.default_rng(0)
    for number in trange(rounds, desc="opponent"):
        for row in range(2 * STAGES):
            drawn = rng.choice(by_stage[row % STAGES], 1500 if number < rounds - 3 else 6000)
            gaps = _feature_gaps(drawn, highest_knock, weights, row)[:, 1:]
            # Newton's step, damped: the gaps' covariance is about twice the features'.
            curvature = np.cov(gaps.T) + 0.02 * np.eye(HAND_FEATURES - 1)
            weights[row, 1:] += np.linalg.solve(curvature, gaps.mean(axis=0))
    return weights


def stock_chances(positions: Ints) -> Floats:
    """For each class of deadwood, how often the stock has each size before the draw."""
    deadwoods = [deadwood_after_discard(melding_to_discard(int(p))) for p in positions[:, 0]]
    counts = np.ones((len(DEADWOOD_CLASS_ENDS) + 1, FULL_STOCK + 1))
    counts[:, : VOID_STOCK + 1] = 0
    np.add.at(
        counts, (np.searchsorted(DEADWOOD_CLASS_ENDS, deadwoods), positions[:, STOCK_BEFORE]), 1
    )
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


@numba.njit
def _feature_gaps(positions: Ints, highest_knock: int, weights: Floats, row: int) -> Floats:
    """The real hand's features less an imagined one's."""
    gaps = np.zeros((len(positions), HAND_FEATURES))
    for number, position in enumerate(positions):
        table, newest = table_at(position), position[LAST_DISCARDS:].copy()
        pile, known = table.pile, table.their_known
        if row >= STAGES:  # the player has named only the last few discards, or none
            newest[np.random.randint(RECENT_DISCARDS + 1) * np.random.randint(2) :] = 0
            pile, known = pile & newest.sum(), known * np.random.randint(2)
        recent = newest.sum()
        clues = Clues(known, recent, pile & ~recent, newest[0], newest[2], highest_knock, 0)
        cards = cards_in(ALL_CARDS & ~(table.mine | pile | known))
        imagined = opponent.imagine(
            cards, 10 - count(known), _USUAL_SWAPS, clues, weights, row, fresh_luck()
        )
        gaps[number] = opponent.hand_features(table.theirs, clues)
        gaps[number] -= np.array(opponent.hand_features(imagined, clues))
    return gaps
