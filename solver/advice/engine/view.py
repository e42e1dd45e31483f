"""What a player knows, as one row of integers. Self-play and real advice both fill it in here."""

import numpy as np
from numpy.typing import NDArray

from solver.cards.bits import SUIT_WIDTH, bit_length, kernel

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

PLACES = 4 * SUIT_WIDTH  # a table by card has one for each bit

# Sets of cards. The hand includes an upcard that is on offer, which is then also TAKEN.
HAND, TAKEN, PILE, THEIRS, SHOWN, THREW, LEFT, LAST_THROWN = range(8)
# The stock is 0 when it is not known. MEMORY is the detail that later turns will be played on.
STOCK, LIMIT, PHASE, DETAIL, MEMORY, THEIR_TURNS = range(8, 14)
# How often the opponent ended an earlier hand in each way.
HABITS, HABIT_KINDS = 14, 8
_EARLY_KNOCK, _HIGH_KNOCK, _LOW_KNOCK, _GIN, _WAITING_HIGH, _WAITING_LOW, _BEHIND, _FAR_BEHIND = (
    range(HABIT_KINDS)
)
WHEN = HABITS + HABIT_KINDS  # by card: the turn on which they last took, left or threw it
VIEW_SIZE = WHEN + PLACES

DRAWN, MAY_DRAW, FIRST_OFFER, SECOND_OFFER, PHASES = range(5)
PHOTO, TABLE, RECORD, DETAILS = range(4)

_EARLY_TURNS, _LOW, _FAR = 3, 5, 25


@kernel
def place_of(card: int) -> int:
    return bit_length(card) - 1


@kernel
def note_their_turn(view: Ints, offered: int, took: bool, threw: int) -> None:
    """A card that went unseen is 0, and so is the discard of a pass."""
    view[THEIR_TURNS] += 1
    if offered:
        view[LEFT] |= 0 if took else offered
        view[WHEN + place_of(offered)] = view[THEIR_TURNS]
    if threw:
        view[THREW] |= threw
        view[WHEN + place_of(threw)] = view[THEIR_TURNS]
    view[LAST_THROWN] = threw


@kernel
def note_pile(view: Ints, pile: Ints) -> None:
    """Without a record, the players are taken to have thrown in turn, the opponent last."""
    for number in range((len(pile) + 1) & 1, len(pile), 2):
        note_their_turn(view, pile[number - 1] if number else 0, False, pile[number])


@kernel
def note_ending(view: Ints, they_knocked: bool, deadwood: int, turns: int) -> None:
    """Nearly everyone knocks in the first turns, so those say little."""
    if deadwood > view[LIMIT]:
        habit = _FAR_BEHIND if deadwood >= _FAR else _BEHIND
    elif not they_knocked:
        habit = _WAITING_LOW if deadwood <= _LOW else _WAITING_HIGH
    elif deadwood == 0:
        habit = _GIN
    elif turns <= _EARLY_TURNS:
        habit = _EARLY_KNOCK
    else:
        habit = _LOW_KNOCK if deadwood <= _LOW else _HIGH_KNOCK
    view[HABITS + habit] += 1
