"""What the books teach. It settles moves that are too close to call."""

from collections.abc import Sequence

from solver.advice.moves import GINS, Move
from solver.game.situation import Situation

_EARLY_STOCK, _LATE_KNOCK = 16, 5
_A_CARD_TO_HOPE_FOR = 3  # is worth keeping this much deadwood
_DANGER = 20  # and so is not throwing a card that is sure to be melded
_FIRST_CHOICE, _NEXT_CHOICE = 0.75, 0.45  # points, and the share of them that each next one gets
_A_POINT_SHED = 0.07


def would_knock(deadwood: int, situation: Situation) -> bool:
    """Knock as soon as you can; late in a hand, only when you are low."""
    is_early = (situation.stock or situation.stock_sizes[-1]) >= _EARLY_STOCK
    return deadwood <= situation.rules.highest_knock and (is_early or deadwood <= _LATE_KNOCK)


def preference(move: Move, situation: Situation) -> tuple[float, ...]:
    """Lowest first: go gin, knock, take only what melds, and throw high, loose, safe cards."""
    knocks = move.ends_hand and would_knock(move.deadwood, situation)
    kind = 0 if move.then in GINS else 1 if knocks else 3 if move.ends_hand else 2
    if situation.upcard and move.discard and not move.ends_hand:
        kind = 3 if situation.upcard in move.kept.unmatched else 1
    hopes = 0 if move.is_void else len(move.improving)
    card = (-move.discard.rank, move.discard.suit) if move.discard else ()
    return (
        kind,
        -move.points if move.then in GINS else 0,
        move.deadwood - _A_CARD_TO_HOPE_FOR * hopes + _DANGER * move.danger,
        *card,
    )


def head_starts(moves: Sequence[Move], situation: Situation) -> list[float]:
    """In points. Without them, the luck of the samples would choose among close moves.

    Gin and a void have exact values, which need no such help.
    """
    if situation.is_last_turn or any(move.then in GINS for move in moves):
        return [0.0] * len(moves)
    order = sorted(range(len(moves)), key=lambda number: preference(moves[number], situation))
    return [
        _FIRST_CHOICE * _NEXT_CHOICE ** order.index(number)
        + (_A_POINT_SHED * move.discard.points if move.discard and situation.has_drawn else 0)
        for number, move in enumerate(moves)
    ]
