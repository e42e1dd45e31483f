"""Builds the networks' inputs for many states at once, with the kernels that real advice uses."""

import torch
from torch import Tensor

from solver.advice.engine import opponent_model, value_inputs
from solver.advice.engine.arrays import Floats, Ints, Singles
from solver.advice.engine.opponent_model import BELIEFS, SUIT_INPUTS, TABLE_INPUTS
from solver.advice.engine.outcomes import SUPPORT_POINTS
from solver.advice.engine.state import CARD_BITS
from solver.advice.engine.value_inputs import MOVE_INPUTS, POSITION_INPUTS
from solver.cards.bits import kernel
from training.selfplay.parallel import DEVICE, for_each, zeroed_rows


def opponent_inputs(states: Tensor) -> tuple[Tensor, Tensor]:
    """Return the opponent model's inputs: by suit, and for the whole table."""
    suits = torch.zeros(len(states), 4, SUIT_INPUTS, device=DEVICE)
    table = zeroed_rows(len(states), TABLE_INPUTS)
    for_each(_write_opponent_inputs, len(states), states, suits, table)
    return suits, table


def move_inputs(
    states: Tensor, read: tuple[Tensor, Tensor], utilities: Tensor, owners: Tensor, discards: Tensor
) -> Tensor:
    """Return the value network's inputs for each discard, whose state `owners` gives.

    `read` are the opponent model's chances for each state, and `utilities` are by support point.
    """
    beliefs = torch.empty(len(states), BELIEFS, CARD_BITS, device=DEVICE)
    positions = zeroed_rows(len(states), POSITION_INPUTS)
    rows = zeroed_rows(len(discards), POSITION_INPUTS + MOVE_INPUTS)
    for_each(_write_position, len(states), states, *read, utilities, beliefs, positions)
    moves = owners.contiguous(), discards
    for_each(_write_move, len(discards), states, beliefs, positions, *moves, rows)
    return rows


def utilities_in(inputs: Tensor) -> Tensor:
    """Return the support points' utilities. A row of inputs begins with them, halved."""
    return 2 * inputs[..., :SUPPORT_POINTS]


@kernel
def _write_opponent_inputs(number: int, states: Ints, suits: Singles, table: Singles) -> None:
    opponent_model.write_inputs(states[number], suits[number], table[number])


@kernel
def _write_position(
    number: int,
    states: Ints,
    cards: Singles,
    hands: Singles,
    utilities: Floats,
    beliefs: Floats,
    rows: Singles,
) -> None:
    state, own = states[number], beliefs[number]
    opponent_model.write_beliefs(state, cards[number], own)
    value_inputs.write_position(state, own, hands[number], utilities[number], rows[number])


@kernel
def _write_move(
    number: int,
    states: Ints,
    beliefs: Floats,
    positions: Singles,
    owners: Ints,
    discards: Ints,
    rows: Singles,
) -> None:
    owner, row = owners[number], rows[number]
    for column in range(POSITION_INPUTS):
        row[column] = positions[owner, column]
    value_inputs.write_move(states[owner], beliefs[owner], discards[number], row[POSITION_INPUTS:])
