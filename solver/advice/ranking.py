"""Ranks the moves by what they are expected to bring: points, or with a score, the game."""

from dataclasses import dataclass, replace
from itertools import takewhile

from solver.advice import books
from solver.advice.engine.evidence import holdings_and_dangers
from solver.advice.engine.race import Effort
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
    after_taking: tuple[Move, ...]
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
    after_taking: tuple[Move, ...] = ()
    if situation.upcard:
        *moves, declining = moves
        after_taking = _ranked(moves, situation, stakes)
        taking = replace(after_taking[0], action=Action.TAKE)
        if _is_going_round(situation) and not taking.ends_hand:
            behind = min(taking.merit, declining.merit - SLIGHT)
            taking = replace(taking, merit=behind, head_start=0.0)
        moves = [taking, declining]
    return Ranking(_ranked(moves, situation, stakes), after_taking, held, danger)


def _is_going_round(situation: Situation) -> bool:
    """I took this card before, and nobody has drawn since: two such players would never stop."""
    since_a_draw = takewhile(lambda turn: turn.took is not False, reversed(situation.turns))
    return any(t.is_mine and t.took and t.offered == situation.upcard for t in since_a_draw)


def _ranked(moves: list[Move], situation: Situation, stakes: Stakes) -> tuple[Move, ...]:
    """Merits are rounded as they are shown, so that moves which look level are level.

    Gin is never passed up, and no move is shown above the one that is chosen.
    """
    choices = [move for move in moves if move.then in GINS] or moves
    best = max(
        sorted(choices, key=lambda move: books.preference(move, situation)),
        key=lambda move: round(move.merit + move.head_start, 6),
    )
    ranked = []
    for move in moves:
        merit = round(min(move.merit, best.merit), 1) + 0.0
        points = round(move.points, 1) + 0.0 if situation.scores else merit
        is_sure = move.then in GINS and move.prospect.ends_game > 1 - 1e-9
        ranked.append(
            replace(
                move,
                points=points,
                prospect=move.prospect.averaging(points),
                merit=merit,
                win_chance=1.0 if is_sure else stakes.win_chance(merit),
                cost=round(round(best.merit, 1) - merit, 1),
            )
        )
    first = ranked.pop(moves.index(best))
    return first, *sorted(ranked, key=lambda move: (move.cost, books.preference(move, situation)))
