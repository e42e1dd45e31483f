"""A player's words for cards: pairs and triangles, dead cards, and what the opponent showed."""

from typing import NamedTuple

from ginlens.words.phrases import listed, spaced
from solver.advice.moves import Move
from solver.cards.bits import beside, bit_of, ways_to_meld
from solver.cards.card import Card
from solver.cards.melds import completing_cards
from solver.game.situation import Situation


class Combination(NamedTuple):
    """Loose cards that one more card would make into a meld."""

    cards: tuple[Card, ...]
    outs: tuple[Card, ...]

    @property
    def name(self) -> str:
        return f"the {'pair' if len(self.cards) == 2 else 'triangle'} {spaced(self.cards)}"


def combination_of(card: Card, move: Move) -> Combination | None:
    """The best that `card` is part of after `move`. A triangle can go into a run or a set."""
    if card not in move.kept.unmatched:
        return None
    live = {
        other: outs
        for other in move.kept.unmatched
        if other != card
        and (outs := [out for out in completing_cards((card, other)) if out in move.improving])
    }
    partners = [
        max(kind, key=lambda other: len(live[other]))
        for same_rank in (True, False)
        if (kind := [other for other in live if (other.rank == card.rank) == same_rank])
    ]
    hopes = sorted({out for partner in partners for out in live[partner]})
    return Combination(tuple(sorted([card, *partners])), tuple(hopes)) if partners else None


def dead_pair(card: Card, move: Move, situation: Situation) -> str:
    """A pair with `card` that has lost a card that it needs, and which card that is."""
    gone = {*situation.discards, *situation.opponent_holds}
    for other in move.kept.unmatched if card in move.kept.unmatched else ():
        outs = completing_cards({card, other})
        if dead := [out for out in outs if out in gone]:
            are = "is" if len(dead) == 1 else "are"
            return f"{spaced(sorted((card, other)))}, for which {listed(dead, 'and')} {are} dead"
    return ""


def why_wanted(card: Card, situation: Situation) -> str:
    near = [held for held in situation.opponent_holds if _could_meld(held, card)]
    return f"they took {listed(near, 'and')}" if near else ""


def why_safe(card: Card, situation: Situation) -> str:
    if not ways_to_meld(bit_of(card), situation.out_of_sight):
        return f"you have seen a card of every meld that {card.label} could be in"
    near = beside(bit_of(card))
    for turn in reversed([turn for turn in situation.turns if not turn.is_mine]):
        if turn.threw and bit_of(turn.threw) & near:
            return f"they threw {turn.threw.label}"
        if turn.offered and turn.took is False and bit_of(turn.offered) & near:
            return f"they refused {turn.offered.label}"
    dead = [other for other in situation.discards if bit_of(other) & near]
    return f"{dead[-1].label} lies in the pile" if dead else ""


def _could_meld(one: Card, other: Card) -> bool:
    return bool(completing_cards((one, other)))
