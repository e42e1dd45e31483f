"""Plays one imagined hand to its end."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.advice.engine.policy import (
    USUAL_STOCK,
    Floats,
    careful_discard,
    highest_card,
    knock_features,
    weighed,
    would_take,
)
from solver.cards.bits import ALL_CARDS, kernel, points
from solver.cards.search import Melding, best_melding, deadwood_after_discard, melding_to_discard
from solver.game.payoff import Terms, knock_value
from solver.game.situation import VOID_STOCK

Ints = NDArray[np.int64]

# Opponents: a hasty one discards its highest card, and a patient one holds out for gin.
HASTY, CAREFUL, PATIENT = 0, 1, 2
_EARLY_STOCK = 25  # a patient opponent still knocks while the stock is as large as this

# A plan knocks when the fitted gain from knocking passes its threshold. The cards fall the same
# under every plan, so one play-out scores them all, and the rules in force pick the best.
PLANS = (1e9, 9.0, 5.0, 2.0, -1.0, -5.0, -10.0, -1e9)
# A result has a column of merit for each plan, and then one of points for each.
RESULT_COLUMNS = 2 * len(PLANS)
# A tally is plan by kind of ending by column.
WON, GIN, UNDERCUT, LOST, VOID, ENDINGS = range(6)
COUNT, POINTS, GAMES_WON, TALLY_COLUMNS = range(4)


class Table(NamedTuple):
    mine: int
    theirs: int
    my_known: int  # what each was seen to take
    their_known: int
    pile: int
    stock: int
    style: int
    my_memory: int  # all the cards, or none if I do not keep track of the table


class Weights(NamedTuple):
    discard: Floats
    knock: Floats
    opponent: Floats
    worth: Floats  # of each number of net points: the game is won in the middle, and losses follow


@kernel
def their_discard(
    melding: Melding, table: Table, terms: Terms, weights: Weights
) -> tuple[int, bool]:
    """The card, and whether they knock with it. There is no card when all eleven meld."""
    least = deadwood_after_discard(melding)
    willing = table.style != PATIENT or table.stock >= _EARLY_STOCK or least == 0
    if willing and least <= terms.highest_knock:
        return highest_card(melding.unmatched) if melding.unmatched else 0, True
    if table.style == HASTY:
        return highest_card(melding.unmatched), False
    limit = terms.highest_knock
    card = careful_discard(melding, table.my_known, table.pile, table.stock, limit, weights.discard)
    return card, False


@kernel
def count_ending(
    plan: int, ending: int, net: int, worth: Floats, result: Floats, tally: Floats
) -> None:
    merit = worth[net] if len(worth) else float(net)
    result[plan] += merit
    result[len(PLANS) + plan] += net
    tally[plan, ending, COUNT] += 1
    tally[plan, ending, POINTS] += net
    if len(worth) and net > 0 and merit == worth[len(worth) >> 1]:
        tally[plan, ending, GAMES_WON] += 1


@kernel
def without(melding: Melding, card: int) -> Melding:
    return Melding(melding.runs, melding.sets, melding.unmatched & ~card)


@kernel
def play_out(
    table: Table,
    top: int,
    cards: Ints,
    terms: Terms,
    weights: Weights,
    result: Floats,
    tally: Floats,
) -> None:
    """From my discard of `top`, or from my drawing when it is 0. Adds to `result` and `tally`.

    The players draw from opposite ends of `cards`. So taking an upcard does not swap their
    draws, and the moves that are being compared meet the same luck.
    """
    mine, theirs, my_known, their_known, pile, stock, style, my_memory = table
    my_deadwood = points(best_melding(mine).unmatched)
    their_deadwood = points(best_melding(theirs).unmatched)
    my_draws, their_draws, open_plans, value, ending = 0, 0, len(PLANS), 0, VOID
    while stock > VOID_STOCK:
        if top:
            if would_take(theirs, their_deadwood, top):
                theirs, their_known = theirs | top, their_known | top
            else:
                their_draws += 1
                theirs, pile, stock = theirs | cards[-their_draws], pile | top, stock - 1
            melding = melding_to_discard(theirs)
            now = Table(mine, theirs, my_known, their_known, pile, stock, style, my_memory)
            top, knocks = their_discard(melding, now, terms, weights)
            if knocks:
                is_big = top == 0 and terms.big_gin > terms.gin
                value, undercut = knock_value(without(melding, top), mine, is_big, terms)
                value, ending = -value, WON if undercut else LOST
                break
            theirs, their_known = theirs ^ top, their_known & ~top
            their_deadwood = points(melding.unmatched ^ top)
            if stock == VOID_STOCK:
                break

        if top and would_take(mine, my_deadwood, top):
            mine, my_known = mine | top, my_known | top
        else:
            mine, pile, stock = mine | cards[my_draws], pile | top, stock - 1
            my_draws += 1
        melding = melding_to_discard(mine)
        least = deadwood_after_discard(melding)
        if least == 0:
            is_big = melding.unmatched == 0 and terms.big_gin > terms.gin
            value = knock_value(without(melding, melding.unmatched), theirs, is_big, terms)[0]
            ending = GIN
            break
        gone, held = pile & my_memory, their_known & my_memory
        counted = stock if my_memory else USUAL_STOCK
        if least <= terms.highest_knock and open_plans > 1:
            shown = without(melding, highest_card(melding.unmatched))
            live = ALL_CARDS & ~(mine | gone | held)
            gain = weighed(knock_features(shown, live, counted), weights.knock, 0)
            if gain > PLANS[open_plans - 1]:
                knocked, undercut = knock_value(shown, theirs, False, terms)
                kind = UNDERCUT if undercut else WON
                while gain > PLANS[open_plans - 1]:
                    open_plans -= 1
                    count_ending(open_plans, kind, knocked, weights.worth, result, tally)
        top = careful_discard(melding, held, gone, counted, terms.highest_knock, weights.discard)
        mine, my_known = mine ^ top, my_known & ~top
        my_deadwood = points(melding.unmatched ^ top)
    for plan in range(open_plans):
        count_ending(plan, ending, value, weights.worth, result, tally)
