"""Works out which draws help the ten cards that a move keeps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ginlens.words.phrases import listed
from solver.advice.moves import Candidate
from solver.cards import search
from solver.cards.bits import bit_of, bits_of, count, points, ways_to_meld
from solver.cards.card import Card
from solver.game.situation import Situation

_MOST_NAMED = 4


@dataclass(frozen=True)
class Hopes:
    """The unseen cards that would leave fewer loose cards, each with the deadwood it would save."""

    savings: dict[Card, int]
    deadwood: int  # before any of them

    @cached_property
    def for_gin(self) -> tuple[Card, ...]:
        """The draws that would leave no deadwood."""
        return tuple(card for card in self.savings if not self.after(card))

    def after(self, draw: Card) -> int:
        """Return the deadwood that a draw would leave, if it is one of these."""
        return self.deadwood - self.savings.get(draw, 0)


def hopes_of(move: Candidate) -> Hopes:
    """Return the draws that would add to the melds that `move` keeps, and lower the deadwood."""
    return _hopes(move.melding, move.improving)


def still_to_come(cards: Iterable[Card], held: Mapping[Card, float]) -> float:
    """Return how many cards are expected in the stock. `held` has the opponent's chance of each."""
    return sum(1 - held[card] for card in cards)


def more_ways(card: Card, other: Card, situation: Situation) -> str:
    """Say that more pairs of cards could still meld with `card` than with `other`, or return ""."""
    reach = bits_of((*situation.unseen, *situation.hand))
    has_more = ways_to_meld(bit_of(card), reach) > ways_to_meld(bit_of(other), reach)
    return f"has more ways left to join a meld than {other.label}" if has_more else ""


def any_of(cards: Iterable[Card]) -> str:
    """Write `4♦ or 7♦`, or `any of 6 cards` when there are too many to name."""
    found = sorted(cards)
    return listed(found, "or") if len(found) <= _MOST_NAMED else f"any of {len(found)} cards"


def kind_of_meld(card: Card, outs: Iterable[Card]) -> str:
    """Return `set` or `run` if that is what each of `outs` makes with `card`, and else `meld`."""
    kinds = {"set" if out.rank == card.rank else "run" for out in outs}
    return kinds.pop() if len(kinds) == 1 else "meld"


@lru_cache(maxsize=256)  # each other move is compared with the best one
def _hopes(kept: search.Melding, improving: tuple[Card, ...]) -> Hopes:
    savings, deadwood = {}, points(kept.unmatched)
    for card in improving:
        melding = search.melding_to_discard(sum(kept) | bit_of(card))
        saving = deadwood - search.deadwood_after_discard(melding)
        # A card that melds only by breaking another meld is not one that a player waits for.
        if count(melding.unmatched) <= count(kept.unmatched) or saving == deadwood:
            savings[card] = saving
    return Hopes(savings, deadwood)
