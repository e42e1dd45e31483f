"""What the player can add about a deal that was joined part-way: the pile, pick-ups, the stock."""

from collections.abc import Callable
from typing import Any

from ginlens.page.commands import LateTapError, Tap, command
from ginlens.page.game.playing import deal_in_play, rewrite
from ginlens.page.state import State
from ginlens.page.view import Chooser, Picker, chooser
from solver.cards.card import Card
from solver.game import corrections
from solver.game.moves import PickedUp, Pile
from solver.game.record import knowledge
from solver.game.record.deal import Deal
from solver.game.tracker import THEM


def context(deal: Deal) -> dict[str, Any]:
    """Return the known pile and pick-ups, and the sizes that the stock could have."""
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


def _picker(state: State, kind: type[Pile | PickedUp], done: Callable[[list[Card]], Tap]) -> Picker:
    deal = _joined_deal(state)
    cards = {*deal.table.unplaced, *_told(deal, Pile), *_told(deal, PickedUp)}
    return Picker(cards, _told(deal, kind), done)


def _tell(state: State, fact: Pile | PickedUp, words: str) -> None:
    rewrite(state, corrections.with_background(_joined_deal(state), fact), words, to_top=False)


@command("pile")
def set_pile(state: State, cards: list[Card]) -> None:
    """Note the cards that were in the pile before the deal was joined."""
    _tell(state, Pile(tuple(cards)), "The cards in the pile")


@command("picked-up")
def set_picked_up(state: State, cards: list[Card]) -> None:
    """Note the cards that the opponent had taken before the deal was joined."""
    _tell(state, PickedUp(THEM, tuple(cards)), "Their pick-ups")


@command("stock")
def set_stock(state: State, size: str) -> None:
    """Note the size of the stock, or with an empty text forget it."""
    deal = corrections.with_stock(deal_in_play(state), int(size) if size else None)
    rewrite(state, deal, "The count of the stock", to_top=False)


@chooser("choose-pile")
def choose_pile(state: State) -> Chooser:
    """Ask for the pile's earlier cards."""
    picker = _picker(state, Pile, set_pile.tap)
    return Chooser("Earlier cards in the pile, oldest first", picker=picker)


@chooser("choose-picked-up")
def choose_picked_up(state: State) -> Chooser:
    """Ask for the opponent's earlier pick-ups."""
    return Chooser("What had they picked up?", picker=_picker(state, PickedUp, set_picked_up.tap))
