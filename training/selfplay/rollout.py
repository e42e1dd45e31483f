"""Plays many games at once, so that the networks are asked about all of them in one batch.

What a player forgets cannot be learnt from their next state. So where the mover keeps no record,
the moves are also valued as if they did, and the returns are passed back through those values.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from solver.advice.engine import outcomes
from solver.advice.engine import state as s
from solver.advice.engine.outcomes import OUTCOMES
from training.selfplay import control_variates, features, games, opponents, policy
from training.selfplay.games import Choices, Decisions, Log
from training.selfplay.networks import Networks
from training.selfplay.parallel import DEVICE, for_each, on_device, zeroed_rows
from training.selfplay.rule_sets import RuleSets
from training.selfplay.table import NONE, TABLE

STEPS = 24  # decisions at each table, in one rollout
SHARES = torch.tensor(outcomes.SHARES, dtype=torch.float32, device=DEVICE)
_FIT = torch.tensor(outcomes.FIT, device=DEVICE)
_KNOCK_OUTCOMES = torch.tensor(outcomes.knock_outcomes(range(100)), device=DEVICE)


class Step(NamedTuple):
    """One decision at each table. A forecast is a chance for each support point, then a utility."""

    facts: Tensor
    inputs: Tensor  # of the move made, as a record shows it
    knocks: Tensor
    utility_scales: Tensor
    forecasts: Tensor  # of the move made
    regrets: Tensor  # the best move's forecast, less that
    # For the tables whose mover keeps no record: their numbers, the inputs of the move made and of
    # a runner-up as the mover saw them, and by how much the record puts the first ahead.
    unrecorded: Tensor
    pairs: Tensor
    leads: Tensor
    states: Tensor  # every mover's, and then the records of those who keep none


class Rollouts:
    """A set of tables, whose games go on from one rollout to the next."""

    def __init__(self, tables: int, rule_sets: RuleSets, seed: int) -> None:
        def ints(*shape: int) -> Tensor:
            return torch.zeros(tables, *shape, dtype=torch.int64, device=DEVICE)

        def floats(*shape: int) -> Tensor:
            return torch.zeros(tables, *shape, device=DEVICE)

        records = np.zeros(tables, TABLE)
        records["random"] = np.random.default_rng(seed).integers(1, 1 << 62, tables)
        self._tables = on_device(records)
        self._rule_sets = [torch.tensor(array, device=DEVICE) for array in rule_sets]
        self._decisions = {  # the fields of `Decisions`
            "states": ints(s.STATE_SIZE),
            "records": ints(s.STATE_SIZE),
            "facts": ints(games.FACTS),
            "utilities": zeroed_rows(tables, OUTCOMES),
            "discards": ints(games.MAX_MOVES),
            "deadwoods": ints(games.MAX_MOVES),
        }
        # These are `Log`'s fields. They hold what came of the latest rollout.
        self.events, self.final_utilities = ints(STEPS, games.EVENTS), floats(STEPS)
        self.luck, self.games = floats(STEPS, control_variates.MEASURES), ints(opponents.KINDS, 2)
        self._advance(0, ints(), ints(), floats(), floats())  # deals the first hands

    @torch.no_grad()
    def play(self, networks: Networks) -> list[Step]:
        """Make `STEPS` decisions at every table."""
        self.events.fill_(NONE)
        self.luck.zero_()
        steps = []
        for number in range(STEPS):
            step, discards = _decide(networks, **self._decisions)
            expected = step.forecasts[:, -1].contiguous()
            self._advance(number, discards, step.knocks.long(), expected, step.utility_scales)
            steps.append(step)
        return steps

    def shares_won(self) -> list[float]:
        """Return the first seat's share of the games since last asked, by the kind of opponent."""
        games = self.games.sum(0)
        self.games.zero_()
        return (games[:, 1] / games.sum(1).clamp(min=1)).tolist()

    def _advance(self, step: int, *choices: Tensor) -> None:
        log = self.events, self.final_utilities, self.luck, self.games
        parts = RuleSets._make(self._rule_sets), Choices._make(choices), Log._make(log)
        decisions = Decisions._make(self._decisions.values())
        for_each(games.advance, len(self.events), step, self._tables, *parts, decisions)


def _decide(
    networks: Networks,
    states: Tensor,
    records: Tensor,
    facts: Tensor,
    utilities: Tensor,
    discards: Tensor,
    deadwoods: Tensor,
) -> tuple[Step, Tensor]:
    """Choose a move at each table. Returns what is kept for learning, and the discards."""
    tables = torch.arange(len(states), device=DEVICE)
    at_support = utilities.double() @ _FIT.T
    scales = at_support.square().mean(1, keepdim=True).sqrt() + 1e-12
    at_support, scales = (at_support / scales).float(), scales.float()

    # Value every move from every state, which gives a row for each.
    unrecorded = (states[:, s.DETAIL] != s.RECORD).nonzero()[:, 0]
    all_states, table_of = torch.cat([states, records[unrecorded]]), torch.cat([tables, unrecorded])
    recorded = tables.index_put((unrecorded,), len(tables) + tables[: len(unrecorded)])
    is_move = deadwoods != NONE
    owners, slots = is_move[table_of].nonzero().T
    row_of = (is_move[table_of].flatten().cumsum(0) - 1).view(-1, games.MAX_MOVES)
    cards, hands = networks.opponent(*features.opponent_inputs(all_states))
    read, thrown = (cards.sigmoid(), hands.sigmoid()), discards[table_of[owners], slots]
    inputs = features.move_inputs(all_states, read, at_support[table_of], owners, thrown)
    endings, defences = (logs.exp() for logs in networks.value(inputs))
    values = (endings * at_support[table_of[owners]]).sum(1)

    declines = discards == states[:, s.TAKEN, None]
    may_knock = is_move & ~declines & (deadwoods <= states[:, s.KNOCK_LIMIT, None])
    may_play_on = is_move & (declines | (facts[:, games.MUST_KNOCK, None] == 0))
    own_rows = row_of[: len(tables)]
    knocking = torch.full_like(may_knock, -torch.inf, dtype=values.dtype)

    def of_knocks(at: Tensor, slots: Tensor, rows: Tensor) -> Tensor:
        """Return the forecasts of knocks, by their tables, their slots and their rows of inputs."""
        results, chances = _KNOCK_OUTCOMES[deadwoods[at, slots]], defences[rows]
        utility = (chances * utilities[at[:, None], results]).sum(1, keepdim=True) / scales[at]
        return torch.cat([(chances[:, None] @ SHARES[results])[:, 0], utility], 1)

    at, slots = may_knock.nonzero().T
    knocking[may_knock] = of_knocks(at, slots, own_rows[may_knock])[:, -1]
    playing_on = values[own_rows].masked_fill(~may_play_on, -torch.inf)
    move = policy.explore(playing_on, knocking, declines, deadwoods, facts)

    def forecast(of: policy.Move, seen_as: Tensor) -> Tensor:
        rows, knocks = row_of[seen_as, of.slots], of.knocks
        found = torch.cat([endings[rows], values[rows, None]], 1)
        found[knocks] = of_knocks(tables[knocks], of.slots[knocks], rows[knocks])
        return found

    pair = torch.stack([move.slots, policy.runner_up(playing_on, move.slots)], 1)[unrecorded]
    on_record = values[row_of[recorded[unrecorded, None], pair]]
    step = Step(
        facts=facts.clone(),
        inputs=inputs[row_of[recorded, move.slots]],
        knocks=move.knocks,
        utility_scales=scales.flatten(),
        forecasts=forecast(move, recorded),
        regrets=forecast(policy.best_move(playing_on, knocking), tables) - forecast(move, tables),
        unrecorded=unrecorded,
        pairs=inputs[row_of[unrecorded[:, None], pair]],
        leads=on_record[:, 0] - on_record[:, 1],
        states=all_states,
    )
    return step, discards[tables, move.slots]
