"""Ranks the moves by what they are expected to bring: points, or with a score, the game."""

import math
from dataclasses import dataclass, replace
from itertools import takewhile

from solver.advice import books
from solver.advice.engine.evidence import holdings_and_dangers
from solver.advice.engine.race import Effort
from solver.advice.forecasts import forecast
from solver.advice.moves import GINS, SLIGHT, Move
from solver.advice.stakes import Stakes, stakes_in
from solver.advice.weighing import weighed
from solver.cards.card import Card
from solver.game.moves import Action
from solver.game.situation import Offer, Situation

__all__ = ["Effort", "Ranking", "rank_moves"]


@dataclass(frozen=True)
class Ranking:
    """Best first: every move of a hand of eleven, or for ten, taking the upcard and leaving it."""

    moves: tuple[Move, ...]
    after_taking: tuple[Move, ...]  # only when that is the best move
    held: dict[Card, float]  # for each unseen card, the chance that the opponent has it
    danger: dict[Card, float]  # for each of mine, the chance that they would meld it

    @property
    def lowest_deadwood(self) -> int:
        return min(move.deadwood for move in self._this_turn)

    @property
    def knock_or_play_on(self) -> tuple[Move, Move] | None:
        """The best of each, when that is the choice."""
        knock = next((move for move in self._this_turn if move.ends_hand), None)
        if knock is None or knock.then in GINS:
            return None
        return knock, next(move for move in self._this_turn if not move.ends_hand)

    @property
    def _this_turn(self) -> tuple[Move, ...]:
        """The ways to end the turn that the best move begins."""
        action = self.moves[0].action if self.moves else None
        if action in (Action.DRAW, Action.PASS):
            return self.moves[:1]
        return self.after_taking if action is Action.TAKE else self.moves


def rank_moves(situation: Situation, effort: Effort, seed: int = 0) -> Ranking:
    held, danger = holdings_and_dangers(situation)
    if not situation.has_drawn and not situation.upcard and situation.offer is not Offer.LAPSED:
        return Ranking((), (), held, danger)
    stakes = stakes_in(situation)
    moves = weighed(situation, effort, stakes, danger, seed)
    if not situation.upcard:
        return Ranking(_ranked(moves, situation, stakes), (), held, danger)
    *moves, declining = moves
    taking = replace(_chosen(moves, situation), action=Action.TAKE)
    if _is_going_round(situation) and not taking.ends_hand:
        taking = replace(taking, merit=min(taking.merit, declining.merit - SLIGHT), head_start=0.0)
    if _chosen([taking, declining], situation) is declining:
        return Ranking(_ranked([taking, declining], situation, stakes), (), held, danger)
    # What follows is weighed as it will be once the card is taken, so that the advice holds.
    taken = situation.after_taking()
    moves = weighed(taken, effort, stakes, danger, seed)
    then = replace(_chosen(moves, taken), action=Action.TAKE, head_start=math.inf)
    declining = replace(
        declining,
        merit=declining.merit + then.merit - taking.merit,
        points=declining.points + then.points - taking.points,
    )
    after = _ranked(moves, taken, stakes)
    return Ranking(_ranked([then, declining], situation, stakes), after, held, danger)


def _is_going_round(situation: Situation) -> bool:
    """I took this card before, and nobody has drawn since: two such players would never stop."""
    since_a_draw = takewhile(lambda turn: turn.took is not False, reversed(situation.turns))
    return any(t.is_mine and t.took and t.offered == situation.upcard for t in since_a_draw)


def _chosen(moves: list[Move], situation: Situation) -> Move:
    """Gin is never passed up."""
    choices = [move for move in moves if move.then in GINS] or moves
    return max(
        sorted(choices, key=lambda move: books.preference(move, situation)),
        key=lambda move: round(move.merit + move.head_start, 6),
    )


def _ranked(moves: list[Move], situation: Situation, stakes: Stakes) -> tuple[Move, ...]:
    """Figures are rounded as they are shown, and none is shown above that of the move chosen."""
    first = moves.index(_chosen(moves, situation))
    forecasts = [round(forecast(move, situation), 1) + 0.0 for move in moves]
    merits = [round(move.merit, 1) for move in moves] if situation.scores else forecasts
    ranked = []
    for move, points, merit in zip(moves, forecasts, merits, strict=True):
        shown = min(merit, merits[first])
        expected = points if situation.scores else shown
        is_sure = move.then in GINS and move.prospect.ends_game > 1 - 1e-9
        ranked.append(
            replace(
                move,
                points=expected,
                prospect=move.prospect.averaging(expected),
                merit=shown,
                win_chance=1.0 if is_sure else stakes.win_chance(shown),
                cost=round(merits[first] - shown, 1),
            )
        )
    best = ranked.pop(first)
    return best, *sorted(ranked, key=lambda move: (move.cost, books.preference(move, situation)))
