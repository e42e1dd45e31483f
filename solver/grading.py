"""Grades a player's own discard against the best move."""

from enum import StrEnum

from solver.cards import Card
from solver.errors import SituationError
from solver.situation import Situation
from solver.strategy import Action, Move


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The most points of deadwood that each grade may cost.
_GRADE_LIMITS = ((0.05, Grade.BEST), (2.0, Grade.GOOD), (8.0, Grade.MISTAKE))


def grade_discard(card: Card, moves: list[Move], situation: Situation) -> tuple[Grade, Move]:
    """The grade, and the best move among `moves` that discards `card`."""
    if not situation.has_drawn:
        raise SituationError(
            "Only a hand of 11 discards: add the card drawn, then check a discard."
        )
    if card == situation.taken:
        raise SituationError(f"{card} was just taken and may not be discarded: check another card.")
    if card not in situation.hand:
        raise SituationError(f"{card} is not in the hand: check one of its cards.")
    best, own = moves[0], next(move for move in moves if move.discard == card)
    if own.action is best.action:
        loss = own.cost - best.cost
    elif own.action is Action.GIN:
        return Grade.MISTAKE, own
    elif best.action is Action.KNOCK:
        loss = max(own.kept.deadwood - best.kept.deadwood, _GRADE_LIMITS[-1][0])
    else:
        return Grade.BLUNDER, own
    return next((grade for limit, grade in _GRADE_LIMITS if loss <= limit), Grade.BLUNDER), own
