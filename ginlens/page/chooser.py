"""The sheet of 52 cards, and what a tap on one of them means at the moment."""

from dataclasses import dataclass

from ginlens.page.state import State
from solver.cards.card import DECK, Card, codes

_EVERY_CARD = frozenset(codes(DECK))


@dataclass(frozen=True)
class Chooser:
    action: str
    title: str
    usable: frozenset[str]
    chosen: list[str] | None = None  # for a chooser that stays open, to tick several


def chooser_for(state: State) -> Chooser | None:
    cards, facts = state.held.cards, state.facts
    free = _EVERY_CARD.difference(cards)
    off_table = free - {facts.upcard}
    edited = Card.parse(state.editing).label if state.editing else ""
    choosers = {
        "edit": Chooser("correct", f"Change {edited} to…", free),
        "add": Chooser("add", "Add a card", free),
        "pick": Chooser("toggle", f"Pick the cards: {len(cards)} so far", _EVERY_CARD, cards),
        "draw": Chooser("draw", "Which card did you draw?", free),
        "discard": Chooser(
            "discard", "Which card did you discard?", frozenset(cards) - {facts.taken}
        ),
        "upcard": Chooser("upcard", "Which card is on top of the pile?", free),
        "first-upcard": Chooser("first-upcard", "Which card was turned up first?", _EVERY_CARD),
        "discards": Chooser(
            "in-pile", "Tap the cards in the pile, oldest first", off_table, facts.discards
        ),
        "opponent-holds": Chooser(
            "opponent-holds", "Which has your opponent picked up?", off_table, facts.opponent_holds
        ),
    }
    return choosers.get(state.sheet or "")
