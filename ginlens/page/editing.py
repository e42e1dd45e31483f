"""The taps that every view shares: getting a hand, correcting it, and choosing the rules."""

from collections.abc import Callable
from typing import Any

from ginlens.page.state import VIEWS, Facts, Held, State
from ginlens.words.photo import NO_CARDS, concern_words
from solver.cards.card import Card, codes, parse_cards
from solver.errors import InputError
from solver.game.rules import Rules
from vision.reading import Reading

Actions = dict[str, Callable[[State, Any], object]]


def on_card(
    action: Callable[[State, str], object], *, closes: bool = True
) -> Callable[[State, str], None]:
    """An action whose value is a card. Unless told otherwise it closes the chooser."""

    def act(state: State, value: str) -> None:
        action(state, str(Card.parse(value)))
        if closes:
            _open(state, None)

    return act


def use_reading(state: State, reading: Reading, photo: str) -> None:
    concerns = [concern_words(concern) for concern in reading.concerns if concern.in_hand]
    if not reading.cards:
        raise InputError(" ".join(dict.fromkeys([NO_CARDS, *concerns])))
    doubtful = [d for d in reading.detections if not d.sure and d.card in reading.hand]
    held = Held(
        cards=codes(reading.hand),
        doubts={str(d.card): codes(other.card for other in d.alternatives) for d in doubtful},
        warnings=list(dict.fromkeys(concerns)),
        left_out=codes(card for card in reading.cards if card not in reading.hand),
        photo=photo,
        photo_size=list(reading.size),
        axes={str(detection.card): list(detection.axis) for detection in reading.detections},
        unread_boxes=[list(c.box) for c in reading.concerns if c.box and c.in_hand],
    )
    state.hold(held)


def toggled(cards: list[str], card: str) -> list[str]:
    return [other for other in cards if other != card] if card in cards else [*cards, card]


def _type(state: State, form: dict[str, str]) -> None:
    cards = parse_cards(form["cards"])
    if not cards:
        raise InputError("No cards were typed: write them as in AS 2S 3S 10H QD.")
    state.hold(Held(codes(cards)))


def _clear(state: State, _: object) -> None:
    state.hold(Held())
    state.first_upcard = None


def _resume(state: State, _: object) -> None:
    """A new tab keeps the rules, the score sheet, the lessons and the game, but not the hand."""
    state.hand, state.facts = Held(), Facts()
    state.view = "hand" if state.view == "live" else state.view
    _open(state, None)


def _pick_new(state: State, _: object) -> None:
    state.hold(Held())
    _open(state, "pick")


def _toggle(state: State, card: str) -> None:
    held = state.held
    held.cards = toggled(held.cards, card)
    held.doubts.pop(card, None)
    held.left_out = [other for other in held.left_out if other != card]


def _add(state: State, card: str) -> None:
    if card not in state.held.cards:
        _toggle(state, card)


def _remove(state: State, card: str) -> None:
    if card in state.held.cards:
        _toggle(state, card)


def _correct(state: State, wrong: str | None, right: str) -> None:
    held = state.held
    if wrong not in held.cards or (right != wrong and right in held.cards):
        return
    held.cards[held.cards.index(wrong)] = right
    held.doubts.pop(wrong, None)
    held.left_out = [other for other in held.left_out if other != right]
    if wrong in held.axes:
        held.axes[right] = held.axes.pop(wrong)
    if held is state.hand and state.facts.taken == wrong:
        state.facts.taken = right


def _settle(state: State, pair: str) -> None:
    wrong, right = (str(Card.parse(card)) for card in pair.split())
    _correct(state, wrong, right)


def _confirm(state: State, _: object) -> None:
    state.held.doubts, state.held.warnings, state.held.unread_boxes = {}, [], []


def _edit(state: State, card: str) -> None:
    state.sheet, state.editing = "edit", card


def _open(state: State, sheet: str | None) -> None:
    state.sheet, state.editing = sheet or None, None


def _go_to(state: State, view: str) -> None:
    state.view = view if view in VIEWS else state.view
    _open(state, None)


ACTIONS: Actions = {
    "view": _go_to,
    "open": _open,
    "resume": _resume,
    "clear": _clear,
    "type": _type,
    "pick-new": _pick_new,
    "add": on_card(_add),
    "remove": on_card(_remove),
    "toggle": on_card(_toggle, closes=False),
    "edit": on_card(_edit, closes=False),
    "correct": on_card(lambda state, card: _correct(state, state.editing, card)),
    "settle": _settle,
    "confirm": _confirm,
    "rules": lambda state, name: setattr(state, "rules", Rules.preset(name).name),
    "big-gin": lambda state, on: setattr(state, "big_gin", bool(on)),
    "first-upcard": on_card(lambda state, card: setattr(state, "first_upcard", card)),
}
