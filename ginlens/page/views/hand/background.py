"""What the player can add about a deal that was joined part-way: the pile, pick-ups, the stock."""

from typing import Any

from ginlens.page.state import State
from ginlens.page.view import Actions, Chooser, Keys, LateTapError
from ginlens.page.views.hand.playing import deal_in_play, rewrite
from solver.cards.card import Card, parse_cards
from solver.game import corrections
from solver.game.following import THEM
from solver.game.moves import PickedUp, Pile
from solver.game.record import knowledge
from solver.game.record.deal import Deal


def context(deal: Deal) -> dict[str, Any]:
    least, most = corrections.with_stock(deal, None).table.stock_bounds
    return {
        "pile": knowledge.pile_of(deal.table),
        "picked_up": knowledge.picked_up_by(deal.table, THEM),
        "stock_sizes": range(most, least - 1, -1) if least < most else (),
    }


def _told(deal: Deal, kind: type[Pile | PickedUp]) -> list[Card]:
    return [card for move in deal.moves if isinstance(move, kind) for card in move.cards]


def _joined_deal(state: State) -> Deal:
    if not (deal := deal_in_play(state)).table.is_joined:
        raise LateTapError
    return deal


def _chooser(state: State, title: str, action: str, kind: type[Pile | PickedUp]) -> Chooser:
    deal = _joined_deal(state)
    cards = {*deal.table.unplaced(), *_told(deal, Pile), *_told(deal, PickedUp)}
    return Chooser(title, Keys(action, cards), ticked=_told(deal, kind))


def _tell(state: State, fact: Pile | PickedUp, words: str) -> None:
    rewrite(state, corrections.with_background(_joined_deal(state), fact), words, to_top=False)


def _count(state: State, size: str) -> None:
    deal = corrections.with_stock(deal_in_play(state), int(size) if size else None)
    rewrite(state, deal, "The count of the stock", to_top=False)


ACTIONS: Actions = {
    "pile": lambda state, cards: _tell(state, Pile(parse_cards(cards)), "The cards in the pile"),
    "picked-up": lambda state, cards: _tell(
        state, PickedUp(THEM, parse_cards(cards)), "Their pick-ups"
    ),
    "stock": _count,
}
CHOOSERS = {
    "pile": lambda state, _: _chooser(
        state, "Earlier cards in the pile, oldest first", "pile", Pile
    ),
    "picked-up": lambda state, _: _chooser(
        state, "What had they picked up?", "picked-up", PickedUp
    ),
}
