"""Tries several moves on the same imagined deals."""

from solver.advice.engine.entry import entry
from solver.advice.engine.luck import Luck, chance
from solver.advice.engine.opponent import (
    SETTLING_SWAPS,
    SWAPS_BETWEEN_DEALS,
    Clues,
    imagine,
    opponent_row,
    shuffle,
)
from solver.advice.engine.playout import (
    CAREFUL,
    HASTY,
    PATIENT,
    PLANS,
    UNDERCUT,
    Ints,
    Table,
    Weights,
    play_out,
    worth_of,
)
from solver.advice.engine.policy import Floats
from solver.cards.bits import count, kernel, points
from solver.cards.search import best_melding, melding_to_show
from solver.game.payoff import Terms, knock_value

DEALS_A_SAMPLE = 8  # they share one run of swaps, so only whole samples are independent
# The columns of a move. It keeps a hand and discards a card, or with no discard it draws.
KEPT, DISCARD, KNOCKS, SHOWN, PILE, DRAWN = range(6)
HASTY_SHARE, PATIENT_SHARE = 0.5, 0.25


@kernel
def random_style(luck: Luck) -> int:
    roll = chance(luck)
    return HASTY if roll < HASTY_SHARE else PATIENT if roll > 1 - PATIENT_SHARE else CAREFUL


@entry
def try_moves(
    luck: Luck,
    moves: Ints,
    cards: Ints,
    stocks: Ints,
    fullest_stock: int,
    clues: Clues,
    terms: Terms,
    weights: Weights,
    results: Floats,
) -> None:
    """One sample for each of `stocks`, the size before my draw. `cards` are those unseen.

    `results` is sample by move by column. `fullest_stock` is the size if the whole pile is known.
    """
    hidden, unseen = 10 - count(clues.known), clues.known
    for place in range(len(cards)):
        unseen |= cards[place]
    for sample in range(len(stocks)):
        row = opponent_row(stocks[sample], fullest_stock - stocks[sample] <= 1)
        shuffle(cards, 0, luck)
        for deal in range(DEALS_A_SAMPLE):
            swaps = SWAPS_BETWEEN_DEALS if deal else SETTLING_SWAPS
            theirs = imagine(cards, hidden, swaps, clues, weights.opponent, row, luck)
            shuffle(cards, hidden, luck)
            # Whoever could have knocked and did not is holding out for gin.
            held_back = points(best_melding(theirs).unmatched) <= terms.highest_knock
            style = PATIENT if held_back else random_style(luck)
            for number in range(len(moves)):
                move, result = moves[number], results[sample, number]
                if move[KNOCKS]:
                    shown = melding_to_show(move[KEPT], unseen)
                    value, undercut = knock_value(shown, theirs, move[DISCARD] == 0, terms)
                    for plan in range(len(PLANS)):
                        result[plan] += worth_of(value, weights)
                    result[UNDERCUT] += undercut
                else:
                    stock = stocks[sample] - move[DRAWN]
                    table = Table(
                        move[KEPT], theirs, move[SHOWN], clues.known, move[PILE], stock, style
                    )
                    play_out(table, move[DISCARD], cards[hidden:], terms, weights, result)


@entry
def imagine_hands(
    luck: Luck, cards: Ints, row: int, clues: Clues, weights: Floats, found: Ints
) -> None:
    for number in range(len(found)):
        found[number] = imagine(cards, 10 - count(clues.known), 20, clues, weights, row, luck)
