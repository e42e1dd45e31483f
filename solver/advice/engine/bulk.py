"""The meld search, for many hands in one call."""

from solver.advice.engine.entry import entry
from solver.advice.engine.view import Ints
from solver.cards import search
from solver.cards.bits import points


@entry
def improving(hands: Ints, unseen: int, highest_knock: int, found: Ints) -> None:
    for number in range(len(hands)):
        found[number] = search.improving(hands[number], unseen, highest_knock)


@entry
def deadwoods(hands: Ints, found: Ints) -> None:
    for number in range(len(hands)):
        found[number] = points(search.best_melding(hands[number]).unmatched)


@entry
def sensible_discards(hands: Ints, found: Ints) -> None:
    for number in range(len(hands)):
        found[number] = search.sensible_discards(hands[number])
