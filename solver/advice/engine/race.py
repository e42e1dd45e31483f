"""Shares a number of samples out among moves: those that are clearly behind drop out early."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from solver.advice.engine import playout, weights
from solver.advice.engine.luck import luck_from
from solver.advice.engine.opponent import RECENT_DISCARDS, Clues, opponent_row
from solver.advice.engine.playout import PLANS, Ints
from solver.advice.engine.policy import Floats
from solver.advice.engine.trials import DEALS_A_SAMPLE, KNOCKS, imagine_hands, try_moves
from solver.cards.bits import bit_of, bits_of
from solver.cards.card import Card
from solver.cards.search import deadwood_after_discard, melding_to_discard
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
    Effort.NORMAL: _Budget(((16, 99), (48, 5), (64, 4), (128, 3), (256, 3), (512, 2)), 1.6),
    Effort.DEEP: _Budget(((128, 99), (256, 10), (512, 6), (1024, 4), (4096, 3), (8192, 3)), 3.0),
}
_TRIFLE = 0.15  # points that are not worth more samples
_USUAL_VARIANCE = 30.0  # of one sample's difference, which a few samples cannot show
_WHOLE_PILE_ODDS = 30  # that a player who names discards has named them all


class Entry(NamedTuple):
    """A row for `trials.try_moves`, and what the move is thought to be worth before any sample."""

    row: tuple[int, int, int, int, int, int]
    hunch: float
    hunch_error: float


@dataclass(frozen=True)
class Estimate:
    points: float  # net points for this hand
    error: float  # the standard error of `points`
    gap_error: float  # and that of its difference from the best move, on the same deals
    danger: float  # the chance that the opponent melds the discard
    undercut: float  # for a knock
    gin: float  # the chance of getting there first by holding out for it


def race(
    entries: Sequence[Entry], situation: Situation, effort: Effort, seed: int, worth: Floats
) -> list[Estimate]:
    moves = np.array([entry.row for entry in entries])
    hunches = np.array([entry.hunch for entry in entries])
    doubts = np.array([entry.hunch_error for entry in entries]) ** 2
    clues, terms, budget = _clues(situation), terms_of(situation.rules), _BUDGETS[effort]
    cards = np.array([bit_of(card) for card in situation.unseen])
    rng = np.random.default_rng(seed % 2**64)
    chances = _stock_chances(situation).cumsum()

    most = sum(samples for samples, _ in budget.rounds)
    results = np.zeros((most, len(moves), playout.RESULT_COLUMNS))
    tried, running = np.zeros(len(moves), int), np.arange(len(moves))
    for number, (samples, _) in enumerate(budget.rounds):
        stocks = np.searchsorted(chances, rng.random(samples) * chances[-1], side="right")
        fresh = np.zeros((samples, len(running), playout.RESULT_COLUMNS))
        try_moves(
            luck_from(rng), moves[running], cards.copy(), stocks, _fullest(situation),
            clues, terms, weights.fitted()[0]._replace(worth=worth), fresh,
        )  # fmt: skip
        done = tried.max()
        results[done : done + samples, running] = fresh / DEALS_A_SAMPLE
        tried[running] += samples
        plan = results[: done + samples, running, : len(PLANS)].sum(axis=(0, 1)).argmax()
        scores = results[: done + samples, :, plan]
        leader = running[0] if number else int(hunches.argmax())
        gaps, errors = _gaps(scores, tried, leader, hunches, doubts)
        if (ahead := running[gaps[running].argmax()]) != leader:
            leader = ahead
            gaps, errors = _gaps(scores, tried, leader, hunches, doubts)
        hopes = np.where(running == leader, np.inf, (gaps + budget.margin * errors)[running])
        places = budget.rounds[number + 1][1] if number + 1 < len(budget.rounds) else 1
        # The best two always get a second round, so that their figures are worth showing.
        hopeful = max((hopes > _TRIFLE).sum(), 1 if number else 2)
        running = running[np.argsort(-hopes, kind="stable")[: min(places, hopeful)]]
        knock_is_open = 0 < moves[running, KNOCKS].sum() < len(running)
        if len(running) == 1 or (number + 1 >= budget.usual_rounds and not knock_is_open):
            break

    level, level_error = (
        scores[:, leader].mean(),
        scores[:, leader].std() / np.sqrt(len(scores) - 1),
    )
    shares = results[: len(scores), :, playout.TAKEN :].sum(axis=0) / tried[:, None]
    columns = level + gaps, np.hypot(level_error, errors), errors, *shares.T
    return [Estimate(*row) for row in np.transpose(columns).tolist()]


def holdings(situation: Situation) -> dict[Card, float]:
    """For each unseen card, the chance that the opponent holds it."""
    cards, found = np.array([bit_of(card) for card in situation.unseen]), np.zeros(500, np.int64)
    row = opponent_row(int(_stock_chances(situation).argmax()), bool(situation.discards))
    luck = luck_from(np.random.default_rng(0))
    imagine_hands(luck, cards, row, _clues(situation), weights.fitted()[0].opponent, found)
    return {card: float((found & bit_of(card) > 0).mean()) for card in situation.unseen}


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


def _clues(situation: Situation) -> Clues:
    top = situation.upcard or situation.taken
    newest = [bit_of(card) for card in (*situation.discards, top) if card][::-1]
    last, _, before_last, *_ = *newest, 0, 0, 0
    return Clues(
        bits_of(situation.opponent_holds),
        sum(newest[:RECENT_DISCARDS]),
        sum(newest[RECENT_DISCARDS:]),
        last,
        before_last,
        situation.rules.highest_knock,
    )


def _fullest(situation: Situation) -> int:
    return situation.stock_sizes[-1] + situation.drew_from_stock


def _stock_chances(situation: Situation) -> Floats:
    """Of each size before my draw. When it is not given, my own hand tells how late it is."""
    deadwood = deadwood_after_discard(melding_to_discard(bits_of(situation.hand)))
    usual = weights.fitted()[1][np.searchsorted(weights.DEADWOOD_CLASS_ENDS, deadwood)]
    sizes = situation.stock_sizes if situation.stock is None else [situation.stock]
    before = np.array(sizes) + situation.drew_from_stock
    chances = np.zeros(len(usual) + 1)
    chances[before] = usual[before.clip(max=len(usual) - 1)] + 1e-4
    if situation.discards:
        chances[before[-1]] *= _WHOLE_PILE_ODDS
    return chances
