"""Lists the legal moves, and ranks them by the points that they are expected to bring."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.advice.engine import bulk, policy, weights
from solver.advice.engine.race import Effort, Entry, Estimate, race
from solver.advice.stakes import Floats, win_chances
from solver.cards import search
from solver.cards.bits import bit_of, bits_of, cards_of, points
from solver.cards.card import Card
from solver.cards.melds import Arrangement
from solver.game.moves import Action
from solver.game.payoff import terms_of
from solver.game.rules import Rules
from solver.game.situation import Offer, Situation

_ENDINGS = (Action.BIG_GIN, Action.GIN, Action.KNOCK)
_NEGLIGIBLE = 0.3  # points
_USUAL_STOCK = 22


@dataclass(frozen=True)
class Move:
    """For taking the upcard, the rest describes what to do `then`."""

    action: Action
    then: Action
    discard: Card | None
    melding: search.Melding
    improving: tuple[Card, ...]
    estimate: Estimate
    merit: Estimate  # the same without a score; with one, the chance of the game as points
    win_chance: float | None

    @cached_property
    def kept(self) -> Arrangement:
        return Arrangement.of(self.melding)

    @cached_property
    def deadwood(self) -> int:
        return points(self.melding.unmatched)

    @property
    def ends_hand(self) -> bool:
        return self.then in _ENDINGS

    def loss_against(self, best: "Move") -> float:
        return max(0.0, best.merit.points - self.merit.points)

    def is_close_to(self, best: "Move") -> bool:
        if best.then in (Action.GIN, Action.BIG_GIN):
            return self.then is best.then
        error = max(self.merit.gap_error, best.merit.gap_error)
        return self.loss_against(best) <= max(_NEGLIGIBLE, 2 * error)


@dataclass(frozen=True)
class _Candidate:
    action: Action
    discard: Card | None
    melding: search.Melding
    entry: Entry


def rank_moves(situation: Situation, effort: Effort, seed: int) -> list[Move]:
    """Best first: every move of a hand of eleven, or for ten, taking the upcard and leaving it."""
    candidates = list(_candidates(situation))
    entries = [candidate.entry for candidate in candidates]
    estimates = race(entries, situation, effort, seed, np.zeros(0))
    merits = estimates
    chances: list[float | None] = [None] * len(entries)
    if situation.scores:
        worth, level, slope = _worth(situation.rules, situation.scores)
        merits = race(entries, situation, effort, seed, worth)
        chances = [min(1.0, max(0.0, level + slope * merit.points)) for merit in merits]
    hands = np.array([sum(candidate.melding) for candidate in candidates], np.int64)
    improving = np.zeros_like(hands)
    bulk.improving(hands, bits_of(situation.unseen), situation.rules.highest_knock, improving)
    moves = [
        Move(
            Action.TAKE if situation.upcard and c.action not in ("draw", "pass") else c.action,
            c.action,
            c.discard,
            c.melding,
            () if c.action in _ENDINGS else cards_of(cards),
            estimate,
            merit,
            chance,
        )
        for c, cards, estimate, merit, chance in zip(
            candidates, improving.tolist(), estimates, merits, chances, strict=True
        )
    ]
    moves.sort(key=_preference)
    if situation.upcard:
        other = next(move for move in moves if move.action is not moves[0].action)
        return [moves[0], other]
    return moves


def _worth(rules: Rules, scores: tuple[int, int]) -> tuple[Floats, float, float]:
    """Each number of net points as a chance of the game, less a level and over a slope."""
    most = (max(terms_of(rules)) + 100) * rules.multiplier + rules.hand_bonus
    net = np.concatenate([np.arange(most + 1), np.arange(-most, 0)])
    won, lost = ((sign * net - rules.hand_bonus).clip(0) for sign in (1, -1))
    chances = win_chances(rules, scores[0] + won, scores[1] + lost, 0.55)
    slope = max((chances[30] - chances[-30]) / 60, 1e-9)
    return (chances - chances[0]) / slope, float(chances[0]), float(slope)


def _preference(move: Move) -> tuple[float, ...]:
    """Gin is never passed up, and among equals the highest card goes."""
    certainty = {Action.BIG_GIN: 0, Action.GIN: 1}.get(move.then, 2)
    rank = move.discard.rank if move.discard else 0
    return certainty, -round(move.merit.points, 6), move.deadwood, -rank


def _candidates(situation: Situation) -> Iterator[_Candidate]:
    held, pile = bits_of(situation.hand), bits_of(situation.discards)
    taken = bits_of(filter(None, [situation.upcard or situation.taken]))
    hand, unseen = held | taken, bits_of(situation.unseen)
    known, limit = bits_of(situation.opponent_holds), situation.rules.highest_knock
    meldings = {
        card: search.melding_to_show(hand ^ bit_of(card), unseen | known)
        for card in cards_of(hand ^ taken if situation.upcard or situation.has_drawn else 0)
    }
    least = min((points(melding.unmatched) for melding in meldings.values()), default=0)
    whole = search.melding_to_discard(hand)
    worths = _discard_worths(whole.unmatched & ~taken, whole.unmatched, situation)
    for card, melding in meldings.items():
        bit, extra = bit_of(card), points(melding.unmatched) - least
        row = hand ^ bit, bit, 0, taken, pile, int(situation.drew_from_stock)
        if bit in worths:
            hunch, error = worths[bit], 1.3 - 0.3 * worths[bit]
        else:  # a card out of a meld, on which the simulated player has no opinion
            hunch, error = -4 - 0.4 * extra, 3.5 + 0.15 * extra
        yield _Candidate(Action.DISCARD, card, melding, Entry(row, hunch, error))
        if points(melding.unmatched) <= limit:
            action = Action.KNOCK if melding.unmatched else Action.GIN
            entry = Entry((*row[:2], 1, *row[3:]), (1 if least else 10) - 2.0 * extra, 10)
            yield _Candidate(action, card, melding, entry)
    if meldings and situation.rules.big_gin and not search.best_melding(hand).unmatched:
        entry = Entry((hand, 0, 1, taken, pile, 0), 16, 10)
        yield _Candidate(Action.BIG_GIN, None, search.best_melding(hand), entry)
    if not situation.has_drawn:
        now = search.melding_to_show(held, unseen | known)
        helps = policy.would_take(held, points(now.unmatched), taken)
        entry = Entry((held, 0, 0, 0, pile | taken, 0), -7 if helps else 5, 3.5)
        passes = situation.offer in (Offer.FIRST, Offer.SECOND)
        yield _Candidate(Action("pass" if passes else "draw"), None, now, entry)


def _discard_worths(cards: int, unmatched: int, situation: Situation) -> dict[int, float]:
    """The simulated player's opinion of each of `cards`, in points behind its favourite."""
    if not cards:
        return {}
    seen = bits_of(situation.unseen), bits_of(situation.opponent_holds), bits_of(situation.discards)
    row = policy.discard_row(unmatched, situation.stock or _USUAL_STOCK)
    bits = [bit_of(card) for card in cards_of(cards)]
    limit = situation.rules.highest_knock
    features = np.array([policy.discard_features(bit, unmatched, *seen, limit) for bit in bits])
    worths = features @ weights.fitted()[0].discard[row]
    return dict(zip(bits, (worths - worths.max()).tolist(), strict=True))
