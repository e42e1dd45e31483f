"""A second thought on a move: every card that may be drawn next is tried, and played as judged.

The judge's first thought has errors that go with the shape of a hand. What it says of the same
hand a draw later, on average, shows them up.
"""

import numpy as np

from solver.advice.engine import bulk, scout
from solver.advice.engine import view as v
from solver.advice.engine.forecasting import Report, judged
from solver.advice.engine.outcomes import AT_LANDMARKS, SHARES, VOID, knock_outcomes
from solver.advice.engine.view import Floats, Ints
from solver.game.situation import VOID_STOCK

_BITS = 1 << np.arange(v.PLACES - 1, dtype=np.int64)


def second_thought(report: Report, discard: int, worths: Floats) -> Floats:
    """What to add to the move's weight for each outcome."""
    before, after = _around_my_draw(report, _before_my_draw(report.view, discard), worths)
    return after - before


def last_draw(report: Report, worths: Floats) -> Floats:
    """The weights for drawing the card after which there is only a knock or a void."""
    return _around_my_draw(report, _before_my_draw(report.view, report.view[v.TAKEN]), worths)[1]


def _around_my_draw(report: Report, waiting: Ints, worths: Floats) -> tuple[Floats, Floats]:
    draws = np.flatnonzero(report.beliefs[scout.DRAWN])
    hands, sensible = waiting[v.HAND] | _BITS[draws], np.zeros(len(draws), np.int64)
    bulk.sensible_discards(hands, sensible)
    draw_of, places = np.nonzero(sensible[:, None] & _BITS)
    deadwoods = np.zeros(len(places), np.int64)
    bulk.deadwoods(hands[draw_of] ^ _BITS[places], deadwoods)

    # A row for each draw and discard, and a last one for the hand before the draw.
    views = np.tile(waiting, (len(places) + 1, 1))
    views[:-1, v.HAND], views[:-1, v.PHASE] = hands[draw_of], v.DRAWN
    views[:-1, v.STOCK] -= waiting[v.STOCK] > 0
    landmarks, defences = judged(report, views, np.append(_BITS[places], 0), worths)
    if views[0, v.STOCK] == VOID_STOCK:
        landmarks[:-1] = SHARES[VOID]
    playing_on = landmarks[:-1] @ (AT_LANDMARKS @ worths)
    knocking = (defences[:-1] * worths[knock_outcomes(deadwoods)]).sum(axis=1)
    knocking[deadwoods > waiting[v.LIMIT]], knocking[deadwoods == 0] = -np.inf, np.inf

    best_first = np.lexsort((-np.maximum(playing_on, knocking), draw_of))
    best = best_first[np.unique(draw_of[best_first], return_index=True)[1]]
    chances, knocks = report.beliefs[scout.DRAWN, draws], knocking[best] > playing_on[best]
    after = (chances * ~knocks) @ landmarks[best] @ AT_LANDMARKS
    np.add.at(after, knock_outcomes(deadwoods[best]), (chances * knocks)[:, None] * defences[best])
    return landmarks[-1] @ AT_LANDMARKS, after


def _before_my_draw(view: Ints, discard: int) -> Ints:
    """As if the opponent had drawn, and shown nothing new."""
    later, draws_now = view.copy(), discard == view[v.TAKEN] and view[v.PHASE] == v.MAY_DRAW
    later[v.HAND], later[v.PILE] = view[v.HAND] ^ discard, view[v.PILE] | discard
    later[v.SHOWN], later[v.TAKEN] = (view[v.SHOWN] | view[v.TAKEN]) & ~discard, 0
    later[v.PHASE] = v.MAY_DRAW
    later[v.STOCK] -= view[v.STOCK] > 0 and not draws_now
    return later


def has_a_next_draw(view: Ints) -> bool:
    return not 0 < view[v.STOCK] <= VOID_STOCK + 2
