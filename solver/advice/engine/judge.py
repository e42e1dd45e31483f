"""What the judge network is shown of the position that a move leaves.

Cards come in only by their points and by the scout's beliefs, so no suit is special. The factors
bring each input to a size of about 1.
"""

from solver.advice.engine import view as v
from solver.advice.engine.inputs import add, mark
from solver.advice.engine.next_draw import show_next_draw
from solver.advice.engine.scout import (
    DRAWN,
    GINS,
    HELD,
    JOINS,
    LOOSE,
    THROWN,
    WANTED,
    belief_in,
    show_habits,
    unseen_in,
)
from solver.advice.engine.view import Floats, Ints
from solver.cards.bits import (
    ALL_CARDS,
    ONE_RANK,
    beside,
    completing,
    count,
    extending,
    highest_card,
    kernel,
    points,
    ranks_in,
)
from solver.cards.search import Melding, best_melding
from solver.game.situation import FULL_STOCK, VOID_STOCK

SETTING, JUDGE_INPUTS = 75, 208  # the first inputs are the same for all of a position's moves
_BANDS, _BAND_INPUTS = 5, 8


@kernel
def show_setting(view: Ints, beliefs: Floats, whole: Floats, marks: Floats, row: Floats) -> None:
    """`marks` are the worths of the landmarks, scaled to a usual size of 1."""
    unseen, stock, limit = unseen_in(view), view[v.STOCK], view[v.LIMIT]
    at = add(row, 0, marks[:-1], 0.5)
    at = add(row, at, whole, 2.0)
    at = show_habits(view, row, at)
    at = mark(row, at, view[v.DETAIL], v.DETAILS, 1.0)
    at = mark(row, at, view[v.MEMORY], v.DETAILS, 1.0)
    at = add(row, at, (min(limit, 20) / 10, 1.0 * (limit == 0)), 1.0)
    at = add(row, at, (count(view[v.THEIRS]) / 2, count(unseen) / 16 - 2), 1.0)
    their_outs = 8 * belief_in(beliefs, WANTED, unseen), 16 * belief_in(beliefs, GINS, unseen)
    at = add(row, at, their_outs, 1 / count(unseen))
    if stock:
        used, late = FULL_STOCK - stock, max(14 - stock, 0) / 8
        at = add(row, at, (1.0, used / 16, min(used, 8) / 8, min(used, 3) / 3), 1.0)
        at = add(row, at, (1, stock % 2), late)
        mark(row, at, stock - VOID_STOCK, 6, 1.0)


@kernel
def show_move(view: Ints, beliefs: Floats, discard: int, row: Floats) -> None:
    """The inputs after the setting. To leave the upcard is to discard the card TAKEN."""
    melding, unseen = best_melding(view[v.HAND] ^ discard), unseen_in(view)
    phase = view[v.PHASE] if discard == view[v.TAKEN] else v.DRAWN
    offered = discard if phase in (v.DRAWN, v.FIRST_OFFER) else 0
    shown = (view[v.SHOWN] | view[v.TAKEN]) & ~discard
    outs = completing(melding.unmatched) & unseen
    size, danger = points(offered) / 8, 4 * belief_in(beliefs, WANTED, offered)
    gin, lay_off = 8 * belief_in(beliefs, GINS, offered), 4 * belief_in(beliefs, JOINS, offered)
    baited = 2 * belief_in(beliefs, LOOSE, outs & beside(offered))
    betrayed = 8 * belief_in(beliefs, DRAWN, outs & beside(shown))
    at = mark(row, SETTING, phase, v.PHASES, 1.0)
    at = add(row, at, (size, danger, gin, lay_off, size * danger), 1.0)
    at = add(row, at, (baited, count(shown) / 2, betrayed), 1.0)
    at = _show_shape(melding, view[v.LIMIT], row, at)
    at = _show_outs(view, beliefs, melding, row, at)
    at = _show_bands(beliefs, melding.unmatched, outs, row, at)
    at = _show_next_discards(beliefs, melding.unmatched, outs, row, at)
    show_next_draw(beliefs, melding, unseen | view[v.THEIRS], view[v.LIMIT], row[at:])


@kernel
def _show_shape(melding: Melding, limit: int, row: Floats, at: int) -> int:
    runs, sets, unmatched = melding
    dead = points(unmatched)
    at = mark(row, at, min(count(unmatched), 8), 9, 1.0)
    at = add(row, at, (dead / 32, min(dead, 32) / 16, min(dead, 18) / 8), 1.0)
    at = add(row, at, (min(dead, 10) / 4, min(dead, 5) / 3, min(dead, 2) / 2), 1.0)
    at = add(row, at, (1.0 * (dead <= limit), min(max(dead - limit, 0), 8) / 4), 1.0)
    at = add(row, at, (count(runs), count(sets)), 0.25)
    return add(row, at, (points(runs | sets) / 32, count(runs & ~(runs << 1)) / 2), 1.0)


@kernel
def _show_outs(view: Ints, beliefs: Floats, melding: Melding, row: Floats, at: int) -> int:
    """Where the cards that I need are, and which of mine the opponent needs."""
    runs, sets, unmatched = melding
    melded, unseen = runs | sets, unseen_in(view)
    ends, outs = extending(runs, sets), completing(unmatched)
    for cards in ends, outs & ~ends:
        drawn, held = belief_in(beliefs, DRAWN, cards), belief_in(beliefs, HELD, cards)
        thrown, loose = belief_in(beliefs, THROWN, cards), belief_in(beliefs, LOOSE, cards)
        at = add(row, at, (8 * drawn, held, 8 * thrown, 2 * loose), 1.0)
    laid_off = 0.0
    while ends:
        laid_off += belief_in(beliefs, LOOSE, ends & -ends) * points(ends & -ends)
        ends &= ends - 1
    at = add(row, at, (laid_off / 4, belief_in(beliefs, WANTED, melded)), 1.0)
    at = add(row, at, (belief_in(beliefs, GINS, melded), belief_in(beliefs, GINS, unmatched)), 4.0)
    any_outs, near = completing(melded | unmatched) & unseen, beside(unmatched)
    at = add(row, at, (points(outs & unseen) / 32, count(any_outs) / 8), 1.0)
    at = add(row, at, (count(near & melded), count(near & unmatched)), 0.25)
    return add(row, at, (count(outs & view[v.THEIRS]),), 1.0)


@kernel
def _show_bands(beliefs: Floats, unmatched: int, all_outs: int, row: Floats, start: int) -> int:
    """The unmatched cards, added up in bands of two points."""
    waiting = unmatched
    while waiting:
        card = waiting & -waiting
        waiting ^= card
        outs = all_outs & ~completing(unmatched ^ card)  # lost with this card
        drawn, thrown = belief_in(beliefs, DRAWN, outs), belief_in(beliefs, THROWN, outs)
        afresh, danger = _from_nothing(beliefs, card), belief_in(beliefs, WANTED, card)
        laid_off = belief_in(beliefs, JOINS, card) * points(card)
        at = mark(row, start + _BAND_INPUTS * ((points(card) - 1) >> 1), int(outs != 0), 2, 0.5)
        at = add(row, at, (8 * drawn, 8 * thrown, 128 * afresh * (outs == 0)), 1.0)
        add(row, at, (2 * danger, laid_off / 2, 64 * afresh * (outs != 0)), 1.0)
    return start + _BANDS * _BAND_INPUTS


@kernel
def _show_next_discards(beliefs: Floats, unmatched: int, outs: int, row: Floats, at: int) -> int:
    """The two highest unmatched cards, the highest that waits for nothing, and the safest."""
    waiting, idle, safest = unmatched, 0, unmatched & -unmatched
    while waiting:
        card = waiting & -waiting
        waiting ^= card
        idle |= 0 if outs & ~completing(unmatched ^ card) else card
        if belief_in(beliefs, WANTED, card) < belief_in(beliefs, WANTED, safest):
            safest = card
    highest = highest_card(unmatched)
    for card in highest, highest_card(unmatched ^ highest), highest_card(idle), safest:
        lost = belief_in(beliefs, DRAWN, outs & ~completing(unmatched ^ card))
        danger, gin = belief_in(beliefs, WANTED, card), belief_in(beliefs, GINS, card)
        at = add(row, at, (points(card) / 8, 4 * danger, 8 * gin, 8 * lost), 1.0)
    return at


@kernel
def _from_nothing(beliefs: Floats, card: int) -> float:
    """The chance that the next two cards of the stock both come to meld with this one."""
    below, above = belief_in(beliefs, DRAWN, card >> 1), belief_in(beliefs, DRAWN, card << 1)
    runs = below * (above + belief_in(beliefs, DRAWN, card >> 2))
    runs += above * belief_in(beliefs, DRAWN, card << 2 & ALL_CARDS)
    others, total, pairs = ranks_in(card) * ONE_RANK ^ card, 0.0, 0.0
    while others:
        chance = belief_in(beliefs, DRAWN, others & -others)
        pairs, total = pairs + total * chance, total + chance
        others &= others - 1
    return runs + pairs
