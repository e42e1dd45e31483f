"""The judge's inputs that look one card ahead, to every one that may come."""

from solver.advice.engine.inputs import add, mark
from solver.advice.engine.scout import DRAWN, THROWN, belief_in
from solver.advice.engine.view import Floats
from solver.cards.bits import beside, completing, count, extending, highest_points, kernel, points
from solver.cards.search import Melding, deadwood_after_discard, melding_to_discard

# Where the inputs for each sort of card begin, after those for any card.
_MELDING, _PAIRING, _LAST = 7, 21, 23
_USUAL_POINTS = 6


@kernel
def show_next_draw(beliefs: Floats, now: Melding, coming: int, limit: int, row: Floats) -> None:
    hand, deadwood = now.runs | now.sets | now.unmatched, points(now.unmatched)
    melding_cards, highest = completing(hand), highest_points(now.unmatched)
    pairing_cards = beside(now.unmatched) | now.unmatched << 2 | now.unmatched >> 2
    while coming:
        card = coming & -coming
        coming ^= card
        drawn, size = belief_in(beliefs, DRAWN, card), points(card)
        after = deadwood + min(size - highest, 0)
        if card & melding_cards:
            then = melding_to_discard(hand | card)
            after = deadwood_after_discard(then)
            if not card & then.unmatched:
                _show_melding(beliefs, now, then, card, limit, row)
        elif card & pairing_cards:
            new_outs = completing(now.unmatched | card) & ~completing(now.unmatched)
            add(row, _PAIRING, (32, 6 * size), drawn * belief_in(beliefs, DRAWN, new_outs))
        at = add(row, 0, (after == 0,), 16 * drawn)
        at = add(row, at, (after <= 2, after <= 5, after <= limit), 4 * drawn)
        at = add(row, at, (after <= 16,), 2 * drawn)
        add(row, at, (deadwood - after, max(limit + 1 - after, 0)), drawn / 3)
        at = add(row, _LAST, (min(after, 14) / 8, 4.0 * (after <= limit < deadwood)), drawn)
        add(row, at, ((size - _USUAL_POINTS) / 2, 2.0 * (after < deadwood)), drawn)


@kernel
def _show_melding(
    beliefs: Floats, now: Melding, then: Melding, card: int, limit: int, row: Floats
) -> None:
    drawn, thrown = belief_in(beliefs, DRAWN, card), belief_in(beliefs, THROWN, card)
    after, left = deadwood_after_discard(then), count(then.unmatched)
    gain, fewer = points(now.unmatched) - after, count(now.unmatched) - left + 1
    at = mark(row, _MELDING, min(max(fewer, 0), 4), 5, 8 * drawn)
    at = add(row, at, (drawn * gain, thrown * max(gain, 0)), 1.0)
    at = add(row, at, (8 * (fewer > 0), 16 * (after == 0), 8 * (after <= limit)), thrown)
    outs = extending(then.runs, then.sets) if left <= 2 else completing(then.unmatched)
    mark(row, at, min(left >> 1, 3), 4, 64 * drawn * belief_in(beliefs, DRAWN, outs))
