"""Lists the legal moves, and plays them out to find what each is worth."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.advice import books
from solver.advice.engine import bulk, policy, weights
from solver.advice.engine.race import Effort, Entry, Estimate, race
from solver.advice.engine.trials import Trial
from solver.advice.moves import Move
from solver.advice.prospects import VOID, Prospect, prospect_of
from solver.advice.stakes import Stakes
from solver.cards import search
from solver.cards.bits import bit_of, bits_of, cards_of, points
from solver.cards.card import Card
from solver.game.moves import Action
from solver.game.situation import Offer, Situation

_NO_HUNCH = 1000.0


class _Candidate(NamedTuple):
    action: Action
    discard: Card | None
    melding: search.Melding
    entry: Entry


def weighed(
    situation: Situation, effort: Effort, stakes: Stakes, danger: dict[Card, float], seed: int
) -> list[Move]:
    """Every way to end the turn with the upcard or the card drawn; then drawing, or passing."""
    candidates = [*_endings_of_the_turn(situation), *_declining(situation)]
    hands = np.array([sum(candidate.melding) for candidate in candidates], np.int64)
    improving = np.zeros_like(hands)
    bulk.improving(hands, bits_of(situation.unseen), situation.rules.highest_knock, improving)
    moves = [
        _move(candidate, cards_of(hopes), danger, situation)
        for candidate, hopes in zip(candidates, improving.tolist(), strict=True)
    ]
    entries = {
        number: candidates[number].entry._replace(head_start=head_start)
        for number, head_start in enumerate(books.head_starts(moves, situation))
        if not moves[number].is_void
    }
    estimates = race([*entries.values()], situation, effort, stakes.merits, seed) if entries else []
    for (number, entry), estimate in zip(entries.items(), estimates, strict=True):
        moves[number] = _estimated(moves[number], estimate, entry.head_start)
    return moves


def _move(
    candidate: _Candidate, hopes: tuple[Card, ...], danger: dict[Card, float], situation: Situation
) -> Move:
    """As yet it is worth nothing, as a void always is."""
    action, discard, melding, entry = candidate
    if entry.trial.knocks:
        return Move(action, action, discard, melding, (), 0.0, Prospect(), 0.0, 0.0)
    if situation.is_last_turn:
        return Move(action, action, discard, melding, hopes, 0.0, VOID, 0.0, 0.0)
    risk = danger[discard] if discard else 0.0
    return Move(action, action, discard, melding, hopes, risk, Prospect(), 0.0, 0.0)


def _estimated(move: Move, estimate: Estimate, head_start: float) -> Move:
    return replace(
        move,
        prospect=prospect_of(estimate.ends),
        points=estimate.points,
        merit=estimate.merit,
        head_start=head_start,
        error=estimate.error,
        gap_error=estimate.gap_error,
    )


def _endings_of_the_turn(situation: Situation) -> Iterator[_Candidate]:
    if not situation.has_drawn and not situation.upcard:
        return
    taken = bits_of(filter(None, [situation.upcard or situation.taken]))
    hand, pile = bits_of(situation.hand) | taken, bits_of(situation.discards)
    shown, limit = bits_of(situation.known_to_opponent) | taken, situation.rules.highest_knock
    hidden = _out_of_sight(situation)
    meldings = {
        card: search.melding_to_show(hand ^ bit_of(card), hidden) for card in cards_of(hand ^ taken)
    }
    least = min(points(melding.unmatched) for melding in meldings.values())
    worths = _discard_worths(search.melding_to_discard(hand).unmatched, taken, situation)
    for card, melding in meldings.items():
        bit, extra = bit_of(card), points(melding.unmatched) - least
        trial = Trial(hand ^ bit, bit, 0, shown & ~bit, pile, int(situation.drew_from_stock))
        if bit in worths:
            hunch, error = worths[bit], 1.3 - 0.3 * worths[bit]
        else:  # a card out of a meld, on which the simulated player has no opinion
            hunch, error = -4 - 0.4 * extra, 3.5 + 0.15 * extra
        yield _Candidate(Action.DISCARD, card, melding, Entry(trial, hunch, error))
        if not melding.unmatched:
            entry = Entry(trial._replace(knocks=1), 10, _NO_HUNCH)
            yield _Candidate(Action.GIN, card, melding, entry)
        elif points(melding.unmatched) <= limit:
            entry = Entry(trial._replace(knocks=1), 1 - 2.0 * extra, 10)
            yield _Candidate(Action.KNOCK, card, melding, entry)
    if situation.rules.big_gin and not (whole := search.best_melding(hand)).unmatched:
        entry = Entry(Trial(hand, 0, 1, shown, pile), 10, _NO_HUNCH)
        yield _Candidate(Action.BIG_GIN, None, whole, entry)


def _declining(situation: Situation) -> Iterator[_Candidate]:
    if situation.has_drawn:
        return
    hand, upcard = bits_of(situation.hand), bits_of(filter(None, [situation.upcard]))
    shown, pile = bits_of(situation.known_to_opponent), bits_of(situation.discards)
    action, trial = Action.DRAW, Trial(hand, 0, 0, shown, pile | upcard)
    if situation.offer is Offer.FIRST:
        action, trial = Action.PASS, trial._replace(offered=upcard)
    elif situation.offer is Offer.SECOND:  # it is then their turn, as after a discard
        action, trial = Action.PASS, trial._replace(discard=upcard, pile=pile)
    melding = search.melding_to_show(hand, _out_of_sight(situation))
    helps = policy.would_take(hand, points(melding.unmatched), upcard)
    hunch = -7 if helps else 2 if situation.offer is Offer.SECOND else 5
    yield _Candidate(action, None, melding, Entry(trial, hunch, 3.5))


def _out_of_sight(situation: Situation) -> int:
    return bits_of((*situation.unseen, *situation.opponent_holds))


def _discard_worths(unmatched: int, taken: int, situation: Situation) -> dict[int, float]:
    """The simulated player's opinion of each loose card, in points behind its favourite."""
    if not (cards := [bit_of(card) for card in cards_of(unmatched & ~taken)]):
        return {}
    seen = bits_of(situation.unseen), bits_of(situation.opponent_holds), bits_of(situation.discards)
    row = policy.discard_row(unmatched, situation.stock or policy.USUAL_STOCK)
    limit = situation.rules.highest_knock
    features = np.array([policy.discard_features(card, unmatched, *seen, limit) for card in cards])
    worths = features @ weights.fitted()[0].discard[row]
    return dict(zip(cards, (worths - worths.max()).tolist(), strict=True))
