"""Brings a move's points down to what they come to against good opponents.

They hold less deadwood than the imagined ones, most of all when little is known of the table. The
fit is to the arena. It keeps the order of the moves, and leaves a void at 0.
"""

from solver.advice.moves import GINS, Move
from solver.game.moves import Action
from solver.game.situation import Situation

# The share that is lost, of the points above a floor.
_INFORMED, _BLIND = (0.2, 5.0), (0.45, -3.0)


def forecast(move: Move, situation: Situation) -> float:
    """A bonus that is sure to be paid loses nothing."""
    rules = situation.rules
    share, floor = _INFORMED if situation.knows_the_table else _BLIND
    if move.then in GINS:
        bonus = rules.big_gin_bonus if move.then is Action.BIG_GIN else rules.gin_bonus
        floor = bonus * rules.multiplier
    return move.points - share * max(0.0, move.points - floor - rules.hand_bonus)
