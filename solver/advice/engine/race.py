"""Shares a number of samples out among moves: those that are clearly behind drop out early."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from solver.advice.engine import playout
from solver.advice.engine.evidence import evidence_in
from solver.advice.engine.luck import luck_from
from solver.advice.engine.playout import PLANS, Ints
from solver.advice.engine.policy import Floats
from solver.advice.engine.trials import DEALS_A_SAMPLE, Trial, try_moves
from solver.game.payoff import terms_of
from solver.game.situation import Situation


class Effort(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    DEEP = "deep"


class _Budget(NamedTuple):
    rounds: tuple[tuple[int, int], ...]  # samples, and the most moves that may take part
    margin: float  # a move drops out when it is this many standard errors behind
    usual_rounds: int = 99  # any after these only decide between knocking and playing on


_BUDGETS = {
    Effort.QUICK: _Budget(((2, 99), (8, 3), (40, 2)), 1.0, 2),
    Effort.NORMAL: _Budget(
        ((16, 99), (48, 5), (64, 4), (128, 3), (256, 3), (512, 2), (1024, 2)), 1.6
    ),
    Effort.DEEP: _Budget(((128, 99), (256, 10), (512, 6), (1024, 4), (4096, 3), (8192, 3)), 3.0),
}
_TRIFLE = 0.15  # points that are not worth more samples
_USUAL_VARIANCE = 30.0  # of one sample's difference, which a few samples cannot show
_SHOWN_ROUNDS = 3  # that the best knock and the best other move get, to be set side by side


class Entry(NamedTuple):
    """A move, and what it is thought to be worth before any sample."""

    trial: Trial
    hunch: float
    hunch_error: float
    head_start: float = 0.0  # counts towards winning the race, and not towards its figures


@dataclass(frozen=True)
class Estimate:
    ends: Floats  # its tally, under the best plan
    merit: float
    points: float  # net points for this hand
    error: float  # the standard error of `points`
    gap_error: float  # and that of the difference in merit from the best move, on the same deals


def race(
    entries: Sequence[Entry], situation: Situation, effort: Effort, worth: Floats, seed: int
) -> list[Estimate]:
    """`worth` is the merit of each number of net points, or is empty if they are the aim."""
    moves = np.array([entry.trial for entry in entries], np.int64)
    knocks = np.array([bool(entry.trial.knocks) for entry in entries])
    hunches = np.array([entry.hunch for entry in entries])
    head_starts = np.array([entry.head_start for entry in entries])
    doubts = np.array([entry.hunch_error for entry in entries]) ** 2
    known, terms, budget = evidence_in(situation), terms_of(situation.rules), _BUDGETS[effort]
    rng = np.random.default_rng(seed % 2**64)

    most = sum(samples for samples, _ in budget.rounds)
    results = np.zeros((most, len(moves), playout.RESULT_COLUMNS))
    tallies = np.zeros((len(moves), len(PLANS), playout.ENDINGS, playout.TALLY_COLUMNS))
    tried, running = np.zeros(len(moves), np.int64), np.arange(len(moves))
    for number, (samples, _) in enumerate(budget.rounds):
        fresh = np.zeros((samples, len(running), playout.RESULT_COLUMNS))
        try_moves(
            luck_from(rng), moves[running], known.cards.copy(), known.stocks(samples, rng),
            known.fullest_stock, known.clues, known.styles, known.my_memory, terms,
            known.weights._replace(worth=worth), fresh, tallied := tallies[running],
        )  # fmt: skip
        done, tallies[running] = tried.max(), tallied
        results[done : done + samples, running] = fresh / DEALS_A_SAMPLE
        tried[running] += samples
        if number == 0 or not knocks[running].all():
            plan = results[: done + samples, running, : len(PLANS)].sum(axis=(0, 1)).argmax()
        scores = results[: done + samples, :, plan]
        leader = running[0] if number else int(hunches.argmax())
        gaps, errors = _gaps(scores, tried, leader, hunches, doubts)
        if (ahead := running[(gaps + head_starts)[running].argmax()]) != leader:
            leader = ahead
            gaps, errors = _gaps(scores, tried, leader, hunches, doubts)
        reach = gaps + head_starts - head_starts[leader] + budget.margin * errors
        hopes = np.where(running == leader, np.inf, reach[running])
        rivals = knocks[running] != knocks[leader]
        if number + 1 < _SHOWN_ROUNDS and rivals.any():
            hopes[np.where(rivals, gaps[running], -np.inf).argmax()] = np.finfo(float).max
        places = budget.rounds[number + 1][1] if number + 1 < len(budget.rounds) else 1
        # The best two always get a second round, so that their figures are worth showing.
        hopeful = max((hopes > _TRIFLE).sum(), 1 if number else 2)
        running = running[np.argsort(-hopes, kind="stable")[: min(places, hopeful)]]
        knock_is_open = 0 < knocks[running].sum() < len(running)
        is_settled = len(running) == 1 and (number + 1 >= _SHOWN_ROUNDS or not knocks[leader])
        if is_settled or (number + 1 >= budget.usual_rounds and not knock_is_open):
            break

    points = results[: len(scores), :, len(PLANS) + plan]
    points_behind, points_errors = _gaps(points, tried, leader, hunches, doubts)
    level_error = points[:, leader].std() / np.sqrt(len(points) - 1)
    figures = np.transpose(
        [
            scores[:, leader].mean() + gaps,
            points[:, leader].mean() + points_behind,
            np.hypot(level_error, points_errors),
            errors,
        ]
    )
    return [Estimate(tallies[n, plan], *row) for n, row in enumerate(figures.tolist())]


def _gaps(
    scores: Floats, tried: Ints, leader: int, hunches: Floats, doubts: Floats
) -> tuple[Floats, Floats]:
    """Each move's lead over `leader` and its error, from the samples and the hunches together."""
    took_part = np.arange(len(scores))[:, None] < tried
    differences = (scores - scores[:, leader, None]) * took_part
    seen = differences.sum(axis=0) / tried
    squares = (differences**2).sum(axis=0) - tried * seen**2
    noise = (squares + 2 * _USUAL_VARIANCE) / (tried + 1) / tried
    doubt = np.maximum(doubts, doubts[leader])
    trust = doubt / (doubt + noise)
    errors = np.sqrt(trust * noise)
    errors[leader] = 0
    return trust * seen + (1 - trust) * (hunches - hunches[leader]), errors
