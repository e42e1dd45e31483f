"""The players that ginlens is measured against. Each sees only its `Situation`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import numpy as np

import ginlens
from solver.advice.engine import compiled
from solver.advice.engine.playout import Ints
from solver.advice.players import Play
from solver.cards.bits import bit_of, bits_of, completing, points
from solver.cards.card import DECK, Card
from solver.cards.melds import melding_pairs
from solver.cards.search import best_melding
from solver.game.moves import Action
from solver.game.situation import Situation

Player = Callable[[Situation, int, Random], Play]  # the int counts the player's own turns, from 1


@dataclass(frozen=True)
class Adviser:
    """The public `advise`. Without `history` it is told only what one photo could show."""

    effort: str
    history: bool = True

    def __call__(self, seen: Situation, turn: int, rng: Random) -> Play:
        facts: dict[str, Any] = {"upcard": seen.upcard, "taken": seen.taken}
        if self.history:
            facts |= {
                "discards": seen.discards,
                "opponent_holds": seen.opponent_holds,
                "stock": seen.stock,
            }
        advice = ginlens.advise(seen.hand, seen.rules, effort=self.effort, **facts)
        return advice.action or Action.DRAW, advice.discard


@dataclass(frozen=True)
class Simple:
    """The EAAI-21 baseline. After `last_knock_turn` it only goes gin."""

    last_knock_turn: int = 1000

    def __call__(self, seen: Situation, turn: int, rng: Random) -> Play:
        if seen.upcard:
            melds = bit_of(seen.upcard) & completing(bits_of(seen.hand))
            return Action.TAKE if melds else Action.DRAW, None
        left = _deadwood_after_each_discard(seen.hand, seen.taken)
        least = min(left.values())
        card = rng.choice([card for card in left if left[card] == least])
        knocks = least <= (seen.rules.highest_knock if turn <= self.last_knock_turn else 0)
        return Action.KNOCK if knocks else Action.DISCARD, card


@dataclass(frozen=True)
class Champion:
    """After MARJJ, which won EAAI-21. With these weights it beats `Simple` about as often."""

    hope: float = 18.0
    decay: float = 0.9
    live_danger: float = 1.0
    known_danger: float = 6.0

    def __call__(self, seen: Situation, turn: int, rng: Random) -> Play:
        hand = bits_of(seen.hand)
        if seen.upcard:
            left = _deadwood_after_each_discard((*seen.hand, seen.upcard), seen.upcard)
            best, upcard = min(left, key=left.__getitem__), bit_of(seen.upcard)
            melds = not upcard & best_melding(hand ^ upcard ^ bit_of(best)).unmatched
            lowers = left[best] < points(best_melding(hand).unmatched)
            return Action.TAKE if melds and lowers else Action.DRAW, None
        left = _deadwood_after_each_discard(seen.hand, seen.taken)
        lowest = min(left, key=left.__getitem__)
        if left[lowest] <= (seen.rules.highest_knock if turn <= 3 else 0):
            return Action.KNOCK, lowest
        unseen, known = bits_of(seen.unseen), bits_of(seen.opponent_holds)
        kept = np.array([hand ^ bit_of(card) for card in left])
        drawn = kept[:, None] | np.array([bit_of(card) for card in seen.unseen])
        hopes = np.sort(_deadwoods(drawn), axis=1)[:, :7].mean(axis=1)
        dangers = [self._danger(card, unseen, known) for card in left]
        costs = np.array([*left.values()]) + self.hope * self.decay ** (turn - 1) * hopes + dangers
        return Action.DISCARD, list(left)[int(costs.argmin())]

    def _danger(self, card: Card, unseen: int, known: int) -> float:
        return sum(
            self.live_danger + self.known_danger * (pair & known).bit_count()
            for pair in _partners(card)
            if not pair & ~(unseen | known)
        )


@cache
def _partners(card: Card) -> list[int]:
    return [bits_of(pair) for pair in melding_pairs(card, DECK)]


def _deadwood_after_each_discard(hand: tuple[Card, ...], taken: Card | None) -> dict[Card, int]:
    cards, held = [card for card in hand if card != taken], bits_of(hand)
    left = _deadwoods(np.array([held ^ bit_of(card) for card in cards]))
    return dict(zip(cards, left.tolist(), strict=True))


def _deadwoods(hands: Ints) -> Ints:
    found = np.zeros(hands.size, np.int64)
    compiled.deadwoods(hands.ravel(), found)
    return found.reshape(hands.shape)


PLAYERS: dict[str, Player] = {
    "quick": Adviser("quick"),
    "normal": Adviser("normal"),
    "deep": Adviser("deep"),
    "quick-blind": Adviser("quick", history=False),
    "normal-blind": Adviser("normal", history=False),
    "simple": Simple(),
    "gin-only": Simple(last_knock_turn=0),
    "early-knock": Simple(last_knock_turn=3),
    "champion": Champion(),
}
