"""Ranks the legal moves: gin, then a knock, then the discard with the best next turn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

from solver.cards import Card
from solver.melds import Arrangement, arrange
from solver.outlook import Outlook, look_ahead
from solver.situation import Situation


class Action(StrEnum):
    BIG_GIN = "big_gin"
    GIN = "gin"
    KNOCK = "knock"
    DISCARD = "discard"
    TAKE = "take"
    DRAW = "draw"


_ENDINGS = (Action.BIG_GIN, Action.GIN, Action.KNOCK)


@dataclass(frozen=True)
class Move:
    action: Action
    discard: Card | None
    kept: Arrangement
    outlook: Outlook
    feeds_opponent: bool = False  # the discard melds with cards that the opponent is known to hold

    @property
    def ends_hand(self) -> bool:
        return self.action in _ENDINGS

    @property
    def cost(self) -> float:
        """In points of deadwood. Only comparable between moves with the same action."""
        if self.ends_hand:
            return self.kept.deadwood
        gift = self.discard.points if self.discard and self.feeds_opponent else 0
        return self.outlook.expected + gift


def rank_discards(situation: Situation) -> list[Move]:
    """Every legal move of a hand of eleven, best first."""
    limit = situation.rules.highest_knock
    moves = []
    for card in situation.hand:
        if card == situation.taken:
            continue
        kept = [held for held in situation.hand if held != card]
        outlook = look_ahead(kept, situation.unseen, limit)
        move = Move(Action.DISCARD, card, arrange(kept), outlook, _feeds_opponent(card, situation))
        moves.append(move)
        if move.kept.deadwood <= limit:
            moves.append(replace(move, action=Action.KNOCK if move.kept.deadwood else Action.GIN))
    whole = arrange(situation.hand)
    if situation.rules.big_gin and not whole.unmatched:
        moves.append(Move(Action.BIG_GIN, None, whole, Outlook((), 0, 0)))
    return sorted(moves, key=lambda move: _preference(move, situation))


def draw_from_stock(situation: Situation) -> Move:
    outlook = look_ahead(situation.hand, situation.unseen, situation.rules.highest_knock)
    return Move(Action.DRAW, None, arrange(situation.hand), outlook)


def rank_draws(situation: Situation, upcard: Card) -> list[Move]:
    """Taking the upcard and leaving it, the better first."""
    holding = replace(situation, hand=(*situation.hand, upcard), upcard=None, taken=upcard)
    then, draw = rank_discards(holding)[0], draw_from_stock(situation)
    if then.action in (Action.GIN, Action.BIG_GIN):
        worth_taking = True
    elif then.action is Action.KNOCK:
        could_knock_anyway = draw.kept.deadwood <= situation.rules.highest_knock
        worth_taking = not could_knock_anyway or then.kept.deadwood < draw.outlook.after_stock
    else:
        # A card that only replaces a higher one shows the opponent a card and builds nothing.
        worth_taking = upcard not in then.kept.unmatched and then.kept.deadwood < draw.kept.deadwood
    take = replace(then, action=Action.TAKE)
    return [take, draw] if worth_taking else [draw, take]


def _preference(move: Move, situation: Situation) -> tuple[float, ...]:
    kind = list(Action).index(move.action)
    if move.discard is None:
        return (kind,)
    danger = len(_partners(move.discard, (*situation.unseen, *situation.opponent_holds)))
    card = move.discard
    return kind, round(move.cost, 9), move.kept.deadwood, danger, -card.rank, card.suit


def _feeds_opponent(card: Card, situation: Situation) -> bool:
    return bool(_partners(card, situation.opponent_holds))


def _partners(card: Card, others: tuple[Card, ...]) -> list[tuple[Card, Card]]:
    """The pairs among `others` that make a meld with `card`."""
    near = [
        other
        for other in others
        if other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) < 3)
    ]
    return [pair for pair in combinations(near, 2) if arrange((card, *pair)).melds]
