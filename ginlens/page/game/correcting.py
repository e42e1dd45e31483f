"""Corrects a move of the record. A deal and a move are given by their numbers, from 0."""

from dataclasses import replace
from functools import partial
from typing import Literal

from ginlens.page.commands import LateTapError, command
from ginlens.page.state import State
from ginlens.page.view import Button, Chooser, Keys, chooser
from ginlens.words.moves import move_words
from solver.cards.card import DECK, Card
from solver.errors import InputError
from solver.game import corrections, moves
from solver.game.record.deal import Deal
from solver.game.tracker import ME, THEM


def deal_numbered(state: State, number: int) -> Deal:
    """Return a deal of the game at the table."""
    if not 0 <= number < len(state.match.game.deals):
        raise LateTapError
    return state.match.game.deals[number]


def put_deal(state: State, number: int, deal: Deal, words: str) -> None:
    """Put a corrected deal into the game. `words` name the step for Undo."""
    state.match.game = state.match.game.with_deal(deal, number)
    state.did(words, to_top=False)


def _move_at(state: State, number: int, index: int) -> moves.Move:
    if index >= len(deal_numbered(state, number).moves):
        raise LateTapError
    return deal_numbered(state, number).moves[index]


@command("mend")
def mend(
    state: State, number: int, index: int, kind: Literal["same", "draw", "take"], card: Card | None
) -> None:
    """Give a move another card, or make a draw of a take, or a take of a draw."""
    wrong = _move_at(state, number, index)
    right: moves.Move
    if isinstance(wrong, moves.Upcard | moves.FirstUpcard) and card:
        right = replace(wrong, card=card)
    elif isinstance(wrong, moves.CardPlay):
        kinds = {"same": type(wrong), "draw": moves.Draw, "take": moves.Take}
        right = kinds[kind](wrong.player, card)
    else:
        raise LateTapError
    try:
        deal = corrections.with_move(deal_numbered(state, number), index, right)
    except InputError as error:
        raise InputError(f"The other moves do not fit that. {error}") from None
    words = move_words(deal.moves[index], state.match.game)
    put_deal(state, number, deal, f"The correction: {words}")


@command("rename")
def rename(state: State, number: int, wrong: Card, right: Card) -> None:
    """Replace a card throughout a deal."""
    deal = corrections.renamed(deal_numbered(state, number), {wrong: right})
    state.camera.rename({wrong: right})
    put_deal(state, number, deal, f"{wrong.label} changed to {right.label}")


@command("forget")
def forget(state: State, number: int, index: int) -> None:
    """Make the card of a move unknown."""
    if (card := getattr(_move_at(state, number, index), "card", None)) is None:
        raise LateTapError
    deal = corrections.with_unseen(deal_numbered(state, number), [card], ME)
    put_deal(state, number, deal, f"Forgetting {card.label}")


@command("cut")
def cut(state: State, number: int, index: int) -> None:
    """Take back a move, and all that followed it."""
    move = move_words(_move_at(state, number, index), state.match.game)
    deal = deal_numbered(state, number).up_to(index)
    put_deal(state, number, deal, f"Going back to before “{move}”")


@chooser("choose-rename")
def choose_rename(state: State, number: int, card: Card) -> Chooser:
    """Ask what a card of a deal really was."""
    cards = deal_numbered(state, number).table.unplaced
    return Chooser(f"Change {card.label} to…", Keys(cards, partial(rename.tap, number, card)))


@chooser("choose-correction")
def choose_correction(state: State, number: int, index: int) -> Chooser:
    """Offer every way in which one move can be corrected."""
    move = _move_at(state, number, index)
    take_back = Button("Take back from here", cut.tap(number, index))
    if isinstance(move, moves.HandFact | moves.Pile):
        keys = Keys(move.cards, partial(choose_rename.tap, number))
        return Chooser("Which of these is wrong?", keys, [take_back])
    before = deal_numbered(state, number).up_to(index).table
    buttons, is_draw, card = [], False, getattr(move, "card", None)
    cards = set(before.unplaced) if isinstance(move, moves.CardPlay | moves.Upcard) else set()
    if isinstance(move, moves.FirstUpcard):
        cards = set(DECK)
    elif isinstance(move, moves.Discard | moves.Knock):
        known = set(before.hands[move.player]) - {before.taken}
        cards = known if before.knows_hand(move.player) else cards | known
    elif isinstance(move, moves.CardPlay):
        is_draw, cards = True, cards if move.player == ME else set()
        if not isinstance(move, moves.Draw) and move.player != ME:
            buttons.append(Button("It came from the stock", mend.tap(number, index, "draw", None)))
        if not isinstance(move, moves.Take):
            buttons.append(Button("It came from the pile", mend.tap(number, index, "take", None)))
    if card and (isinstance(move, moves.Upcard) or move == moves.Discard(THEM, card)):
        buttons.append(Button("I do not remember", forget.tap(number, index)))
    asked = " The card drawn was…" if is_draw else " It was…"
    keys = Keys(cards - {card}, lambda c: mend.tap(number, index, "draw" if is_draw else "same", c))
    title = f"{move_words(move, state.match.game)}.{asked if cards else ''}"
    return Chooser(title, keys, [*buttons, take_back])


@chooser("choose-not-listed")
def choose_not_listed(state: State) -> Chooser:
    """Offer the cards that the record has already placed, since one may be there by mistake."""
    table = deal_numbered(state, len(state.match.game.deals) - 1).table
    keys = Keys(set(DECK) - table.unplaced, choose_placed.tap)
    return Chooser("These were seen earlier. Tap it, and put that right", keys)


@chooser("choose-placed")
def choose_placed(state: State, card: Card) -> Chooser:
    """Offer to correct the move that put a card where the record has it."""
    number = len(state.match.game.deals) - 1
    for index, move in reversed([*enumerate(deal_numbered(state, number).moves)]):
        is_taken = isinstance(move, moves.Take)  # its card was noted when it was discarded
        if getattr(move, "card", None) == card and not is_taken:
            return choose_correction(state, number, index)
    return choose_rename(state, number, card)
