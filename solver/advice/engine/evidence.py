"""Turns what a player knows into clues to the opponent's hand, and to how they play."""

from typing import NamedTuple

import numpy as np

from solver.advice.engine import weights
from solver.advice.engine.luck import luck_from
from solver.advice.engine.opponent import KNOCKABLE, RECENT_DISCARDS, Clues
from solver.advice.engine.playout import Ints, Weights
from solver.advice.engine.policy import Floats
from solver.advice.engine.trials import USUAL_STYLES, Styles, read_hands
from solver.cards.bits import ALL_CARDS, SUIT_WIDTH, bit_of, bits_of
from solver.cards.card import Card
from solver.cards.search import deadwood_after_discard, melding_to_discard
from solver.game.situation import Ending, Situation

_WHOLE_PILE_ODDS = 30  # that a player who names discards has named them all
_EARLY_TURNS = 4
# How much likelier each ending is from one who holds out for gin than from one who knocks at once.
_GIN, _LATE_KNOCK, _CAUGHT_WAITING = 6.0, 0.15, 15.0
_LEAST_SURE, _SUREST = 0.04, 0.92  # people change their ways
_READINGS = 24  # runs of imagined hands, for the map of the deck


class Evidence(NamedTuple):
    cards: Ints  # those unseen
    clues: Clues
    styles: Styles
    my_memory: int
    weights: Weights
    stock_chances: Floats  # of each size before my draw
    fullest_stock: int

    def stocks(self, samples: int, rng: np.random.Generator) -> Ints:
        total = self.stock_chances.cumsum()
        return np.array(total.searchsorted(rng.random(samples) * total[-1], "right"), np.int64)


def evidence_in(situation: Situation) -> Evidence:
    patient, fitted = _patience(situation), weights.fitted()[0]
    others = (1 - patient) / (1 - USUAL_STYLES.patient)
    opponent = fitted.opponent.copy()  # only the patient sit on a hand that could knock
    opponent[:, KNOCKABLE] += np.log(patient / USUAL_STYLES.patient)
    return Evidence(
        np.array([bit_of(card) for card in situation.unseen], np.int64),
        _clues(situation),
        Styles(USUAL_STYLES.hasty * others, patient),
        ALL_CARDS if situation.knows_the_table else 0,
        fitted._replace(opponent=opponent),
        _stock_chances(situation),
        situation.stock_sizes[-1] + situation.drew_from_stock,
    )


def holdings_and_dangers(situation: Situation) -> tuple[dict[Card, float], dict[Card, float]]:
    """The chance that the opponent holds each unseen card, and would meld each of mine."""
    known, rng = evidence_in(situation), np.random.default_rng(0)
    mine, shares = [*filter(None, [*situation.hand, situation.upcard])], np.zeros(4 * SUIT_WIDTH)
    read_hands(
        luck_from(rng), bits_of(mine), known.cards, known.stocks(_READINGS, rng),
        known.fullest_stock, known.clues, known.weights.opponent, shares,
    )  # fmt: skip
    held, dangers = (
        {card: float(shares[bit_of(card).bit_length() - 1]) for card in cards}
        for cards in (situation.unseen, mine)
    )
    return held, dangers


def _patience(situation: Situation) -> float:
    """The chance that this opponent holds out for gin, from how their earlier hands ended."""
    chance, limit = USUAL_STYLES.patient, situation.rules.highest_knock
    for ending in situation.endings if limit else ():
        odds = chance / (1 - chance) * _odds_from(ending, limit)
        chance = min(max(odds / (1 + odds), _LEAST_SURE), _SUREST)
    return chance


def _odds_from(ending: Ending, limit: int) -> float:
    """Everyone knocks in the first turns, so that says nothing."""
    knocked, deadwood, turns = ending
    if deadwood is None or deadwood > limit or (turns is not None and turns < _EARLY_TURNS):
        return 1.0
    return _CAUGHT_WAITING if not knocked else _LATE_KNOCK if deadwood else _GIN


def _clues(situation: Situation) -> Clues:
    """Without a record, the players are taken to have thrown the pile's cards in turn."""
    top = situation.upcard or situation.taken
    newest = [bit_of(card) for card in (*situation.discards, top) if card][::-1]
    theirs = [turn for turn in situation.turns if not turn.is_mine and not turn.is_pass]
    thrown = [bit_of(turn.threw) for turn in reversed(theirs) if turn.threw]
    last, before_last, *_ = *(thrown if theirs and theirs[-1].threw else newest[::2]), 0, 0
    recent, taken_by_me = sum(newest[:RECENT_DISCARDS]), bits_of(situation.known_to_opponent)
    return Clues(
        bits_of(situation.opponent_holds),
        recent,
        (sum(newest) | taken_by_me) & ~recent,
        last,
        before_last,
        situation.rules.highest_knock,
        int(any(turn.is_pass and not turn.is_mine for turn in situation.turns)),
    )


def _stock_chances(situation: Situation) -> Floats:
    """When the stock is not given, my own hand tells how late it is."""
    deadwood = deadwood_after_discard(melding_to_discard(bits_of(situation.hand)))
    usual = weights.fitted()[1][np.searchsorted(weights.DEADWOOD_CLASS_ENDS, deadwood)]
    sizes = situation.stock_sizes if situation.stock is None else [situation.stock]
    before = np.array(sizes) + situation.drew_from_stock
    chances = np.zeros(len(usual) + 1)
    chances[before] = usual[before.clip(max=len(usual) - 1)] + 1e-4
    if situation.discards:
        chances[before[-1]] *= _WHOLE_PILE_ODDS
    return chances
