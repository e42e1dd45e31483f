"""Why to take the upcard, or why to leave it."""

from collections.abc import Sequence
from itertools import islice

from ginlens.words.holdings import combination_of
from ginlens.words.phrases import listed, meld_kind, percent, spaced
from solver.advice.moves import Move
from solver.cards.card import Card
from solver.cards.melds import Meld, arrange, deadwood_after_drawing
from solver.game.moves import Action
from solver.game.situation import Offer, Situation


def case_for(move: Move, moves: Sequence[Move], situation: Situation) -> str:
    upcard, is_best = situation.upcard, move is moves[0]
    if upcard is None:
        return "You both passed the first upcard, so you must draw from the stock."
    taking, leaving = sorted(moves, key=lambda move: move.action is not Action.TAKE)
    use = _use(upcard, taking, leaving.deadwood, situation)
    if move is taking:
        before, after = len(leaving.improving), len(taking.improving)
        if is_best and upcard in taking.kept.unmatched and after > before:
            hopes = f"It is worth taking, to raise the cards to hope for from {before} to {after}."
            return f"{upcard.label} {use}. {hopes}"
        if is_best:
            return f"{upcard.label} {use}."
        lost = (
            "" if leaving.action is Action.PASS else f", and gives up {_draw(leaving, situation)}"
        )
        return f"{upcard.label} {use}. Taking it shows the opponent one of your cards{lost}."
    if move.action is Action.DRAW:
        gain = f" That hides your plans, and gets you {_draw(move, situation)}." * is_best
        if is_best and taking.then is Action.KNOCK:
            gain = " The knock that it allows risks an undercut, and a draw may do better."
        return f"Leaves {upcard.label}, which {use}.{gain}"
    then = "may take it" if situation.offer is Offer.FIRST else "must then draw from the stock"
    return f"Passes on {upcard.label}, which {use}. The opponent {then}."


def _use(upcard: Card, taking: Move, now: int, situation: Situation) -> str:
    """What the card would do for the hand."""
    melded = taking.kept if upcard not in taking.kept.unmatched else None
    melds = (melded or arrange((*situation.hand, upcard))).melds
    if meld := next((meld for meld in melds if upcard in meld), None):
        use = f"goes into the {meld_kind(meld)} {spaced(meld)}"
        spoilt = (old for old in arrange(situation.hand).melds if _is_spoilt(old, melds))
        use += "".join(f" at the cost of a {meld_kind(old)}" for old in islice(spoilt, 1))
    elif pair := combination_of(upcard, taking):
        use = f"makes no meld, only {pair.name}, which waits for {listed(pair.outs, 'or')}"
    else:
        use = "adds to no meld"
    least = deadwood_after_drawing(situation.hand, upcard)
    if least == now == 0:
        return f"{use}, and leaves you a discard for gin"
    if least >= now:
        return f"{use}, {'but' if meld else 'and'} does not lower your deadwood"
    enough = f", enough {'to knock' if least else 'for gin'}"
    enough *= least <= situation.rules.highest_knock
    return f"{use}, {'and' if meld else 'but'} can bring deadwood from {now} to {least}{enough}"


def _is_spoilt(meld: Meld, melds: Sequence[Meld]) -> bool:
    """No two of its cards are together any more."""
    return all(len(set(meld) & set(other)) < 2 for other in melds)


def _draw(move: Move, situation: Situation) -> str:
    helps = len(move.improving) / len(situation.unseen)
    return f"a draw that helps {percent(helps)} of the time" if helps else "a look at a new card"
