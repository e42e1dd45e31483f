"""Grades a player's own move against the best one."""

from enum import StrEnum

from solver.advice.ranking import Move
from solver.cards.card import Card
from solver.errors import SituationError
from solver.game.moves import Action
from solver.game.situation import Situation


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_AS_GOOD, _SLIGHT, _GRAVE = 0.05, 1.0, 5.0  # in expected points


def grade(own: Move, best: Move) -> Grade:
    loss = own.loss_against(best)
    if own.is_close_to(best):
        return Grade.BEST if loss <= _AS_GOOD else Grade.GOOD
    if best.then in (Action.GIN, Action.BIG_GIN):
        return Grade.MISTAKE if own.then is Action.GIN else Grade.BLUNDER
    return Grade.GOOD if loss <= _SLIGHT else Grade.MISTAKE if loss <= _GRAVE else Grade.BLUNDER


def check_discard(card: Card, situation: Situation) -> None:
    if not situation.has_drawn:
        raise SituationError(
            "Only a hand of 11 discards: add the card drawn, then check a discard."
        )
    if card == situation.taken:
        raise SituationError(f"{card} was just taken and may not be discarded: check another card.")
    if card not in situation.hand:
        raise SituationError(f"{card} is not in the hand: check one of its cards.")
