"""Deals the cards that a position leaves hidden, so that it can be played on from."""

from dataclasses import replace
from random import Random

from ginlens.board.position import OPPONENT, from_situation
from solver.advice.positions import sample_opponent_hand
from solver.errors import SituationError
from solver.game.moves import Holds, StockOrder
from solver.game.record import Game
from solver.game.situation import HAND_SIZE, Offer


def deal_hidden_cards(position: Game, rng: Random) -> Game:
    """Return the position with the opponent's whole hand and the stock's order in its record.

    What the record already has stays. The rest of the opponent's hand is drawn from the opponent
    model, so it fits their play so far. A stock of unknown size gets every card that is left.
    """
    seen = position.situation()
    if not (seen.has_drawn or seen.upcard or seen.offer is Offer.LAPSED):
        raise SituationError("A hand of ten needs an upcard to play on from: choose one.")
    if position.deals[-1].table.unsure:  # moves went unseen, so the record cannot be completed
        position = from_situation(seen)
    table = position.deals[-1].table
    theirs, free = table.hands[OPPONENT], sorted(table.unplaced)
    if missing := HAND_SIZE - len(theirs):
        if table.stock_order:  # their cards are among those that are not in it
            theirs = (*theirs, *rng.sample(free, missing))
        else:
            theirs = sample_opponent_hand(replace(seen, opponent_holds=theirs), rng)
        position = position.after(Holds(OPPONENT, theirs))
    if table.stock_order:
        return position
    free = [card for card in free if card not in theirs]
    return position.after(
        StockOrder(tuple(rng.sample(free, min(table.stock_bounds[1], len(free)))))
    )
