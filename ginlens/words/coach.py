"""Says in plain words why the solver ranks its moves as it does."""

from collections.abc import Iterator, Sequence

from ginlens.words import drawing, knocking
from ginlens.words.comparisons import drawbacks
from ginlens.words.holdings import combination_of, why_safe
from ginlens.words.phrases import counted, listed, meld_kind, percent, spaced
from solver.advice.moves import GINS, SAFE, Move
from solver.advice.ranking import Ranking
from solver.cards.card import Card
from solver.cards.melds import Arrangement
from solver.game.moves import Action
from solver.game.situation import Situation

NO_PLAIN_CAUSE = "does worse when played out"
_LAST_DRAW = "The next card drawn from the stock is the last: then it is a knock, or a void."
_VOID = "With two cards left in the stock and no knock, the hand is a void: nobody scores."


def reasons_while_waiting(
    held: Arrangement, improving: Sequence[Card], situation: Situation
) -> Iterator[str]:
    """For ten cards and no upcard, when there is nothing to choose."""
    if held.unmatched:
        melds = " and ".join(f"the {meld_kind(meld)} {spaced(meld)}" for meld in held.melds)
        have = f"You have {melds}" if melds else "You have no meld yet"
        yield f"{have}. The cards left over are your deadwood, and count {held.deadwood}."
        yield from knocking.distance(held.deadwood, situation.rules)
        yield _hopes(improving, situation)
    else:
        yield "Every card is in a meld. On your turn, draw a card and discard it for gin."


def reasons(ranking: Ranking, situation: Situation) -> Iterator[str]:
    moves, best = ranking.moves, ranking.moves[0]
    if best.action is not Action.DISCARD:
        yield why(best, ranking, situation)
    if choice := ranking.knock_or_play_on:
        yield from (knocking.for_knocking if best.ends_hand else knocking.against_knocking)(
            *choice, situation
        )
    elif best.is_void:
        yield _VOID
    if best.action is Action.DISCARD and not best.is_void:
        yield from _why_this_discard(ranking, situation)
    if not best.ends_hand and not best.is_void:
        if not choice:
            yield from knocking.distance(best.deadwood, situation.rules)
        yield _LAST_DRAW if situation.has_one_draw_left else _hopes(best.improving, situation)
    close = [move for move in moves[1:3] if move.is_close_to(best) and not move.is_void]
    if close and best.then not in GINS and not best.is_void:
        names = " or ".join(_name(move, situation) for move in close)
        yield f"It is too close to call: {names} may be as good."
    if situation.taken:
        yield f"{situation.taken.label} was just taken from the pile, so it may not be discarded."


def why(move: Move, ranking: Ranking, situation: Situation) -> str:
    """One move's case, and for any but the best, what it loses."""
    best, case = ranking.moves[0], _case(move, ranking, situation)
    if move is best or (move.cost == 0 and (move.then in GINS or move.is_void)):
        return case
    if move.is_close_to(best) or move.cost == 0:
        return f"{case} Too close to call."
    if move.win_chance is not None and best.win_chance is not None:
        after, before = f"{move.win_chance:.1%}", f"{best.win_chance:.1%}"
        lowers = f" It lowers your chance of winning the game from {before} to {after}."
        return case + lowers * (after != before)
    return f"{case} It costs about {move.cost:.1f} points."


def _case(move: Move, ranking: Ranking, situation: Situation) -> str:
    best = ranking.moves[0]
    if not situation.has_drawn:
        return drawing.case_for(move, ranking.moves, situation)
    if move.ends_hand:
        case = knocking.case_for(move, situation.rules)
        if best.ends_hand and best.deadwood < move.deadwood:
            return f"{case} You could show deadwood {best.deadwood} instead."
        if not best.ends_hand and not best.is_void:
            gin = knocking.chance(best.prospect.gin)
            return f"{case} It gives up playing on, which reaches gin in {gin} of hands."
        return case
    if move.is_void:
        return _VOID
    if best.ends_hand:
        missed = "a knock" if best.action is Action.KNOCK else "gin"
        return f"Plays on with deadwood {move.deadwood}, and passes up {missed}."
    if move is not best and (faults := _faults(move, ranking, situation)):
        return f"It {faults}."
    hopes = counted(len(move.improving), "card")
    return f"Leaves deadwood {move.deadwood}, and {hopes} to hope for."


def _faults(move: Move, ranking: Ranking, situation: Situation) -> str:
    """Nothing, when the move is as good as the best for all that can be told."""
    best = ranking.moves[0]
    return drawbacks(move, best, situation, ranking) or NO_PLAIN_CAUSE * (
        not move.is_close_to(best)
    )


def _why_this_discard(ranking: Ranking, situation: Situation) -> Iterator[str]:
    best, *others = (move for move in ranking.moves if move.action is Action.DISCARD)
    lowest = min([best, *others], key=lambda move: move.deadwood)
    rival = others[0] if lowest is best else lowest
    assert best.discard
    assert rival.discard
    card, other = best.discard.label, rival.discard.label
    if lowest is best:
        yield f"Discarding {card} leaves the least deadwood, {best.deadwood}."
    else:
        faults = _faults(rival, ranking, situation)
        verdict = f"it {faults}" if faults else "the two are about level"
        yield f"Discarding {other} leaves less deadwood ({rival.deadwood}), but {verdict}."
    if kept := combination_of(rival.discard, best):
        yield f"Keep {kept.name}: {listed(kept.outs, 'or')} would make it a meld."
    if best.danger < SAFE and (cause := why_safe(best.discard, situation)):
        yield f"{card} is a safe card, with a {percent(best.danger)} risk of fitting: {cause}."


def _hopes(cards: Sequence[Card], situation: Situation) -> str:
    if not cards:
        return "No one card would add to your melds and lower the deadwood."
    many = len(cards) > 8
    named = f"{spaced(cards[:6])} and {len(cards) - 6} more" if many else listed(cards, "or")
    unseen = len(situation.unseen)
    return f"Hope for {named}: {len(cards)} of the {unseen} cards that you have not seen."


def _name(move: Move, situation: Situation) -> str:
    if situation.upcard:
        names = {Action.TAKE: f"taking {situation.upcard.label}", Action.PASS: "passing"}
        return names.get(move.action, "drawing")
    card = move.discard.label if move.discard else ""
    if move.ends_hand:
        return f"knocking with {card}"
    could_knock = move.deadwood <= situation.rules.highest_knock
    return f"discarding {card}{' and playing on' if could_knock else ''}"
