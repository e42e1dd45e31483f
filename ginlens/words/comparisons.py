"""What one discard gives up against another. Only differences that were measured are named."""

from ginlens.words.phrases import listed, meld_kind, percent, spaced
from solver.advice.ranking import Move
from solver.cards.card import Card
from solver.cards.melds import is_meld
from solver.game.situation import Situation

_NOTABLE_DANGER = 0.05


def drawbacks(move: Move, best: Move, situation: Situation) -> str:
    """Words to follow "it", or nothing when no simple measure tells the two apart."""
    faults = []
    broken = [meld for meld in best.kept.melds if move.discard in meld and len(meld) == 3]
    if broken and len(move.kept.unmatched) > len(best.kept.unmatched):
        faults.append(f"breaks the {meld_kind(broken[0])} {spaced(broken[0])}")
    if move.deadwood > best.deadwood:
        faults.append(f"leaves deadwood {move.deadwood} instead of {best.deadwood}")
    if not broken and len(move.improving) < len(best.improving) and not situation.is_last_turn:
        faults.append(
            f"cuts the cards to hope for from {len(best.improving)} to {len(move.improving)}"
        )
    danger, safer = move.estimate.danger, best.estimate.danger
    if not broken and danger > safer + _NOTABLE_DANGER and not situation.is_last_turn:
        faults.append(
            f"is more likely to fit the opponent's hand "
            f"({percent(danger)} against {percent(safer)})"
        )
    return ", and ".join(faults)


def kept_combination(rival: Move, best: Move, situation: Situation) -> str:
    """The pair that `rival` would break up and `best` keeps, if there is one."""
    card, loose = rival.discard, best.kept.unmatched
    if card is None or card not in loose or situation.is_last_turn:
        return ""
    hopes: dict[Card, list[Card]] = {
        partner: [out for out in best.improving if is_meld((card, partner, out))]
        for partner in loose
        if partner != card
    }
    partner = max(hopes, key=lambda other: len(hopes[other]), default=None)
    if partner is None or not (outs := hopes[partner]):
        return ""
    pair = tuple(sorted((card, partner)))
    wanted = f"either {listed(outs, 'or')}" if len(outs) == 2 else listed(outs, "or")
    unseen = "neither has been seen" if len(outs) == 2 else "it has not been seen"
    return f"Keep {spaced(pair)}: {wanted} makes a {meld_kind(pair)}, and {unseen}."
