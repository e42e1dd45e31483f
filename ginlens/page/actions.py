"""What each tap does to the state."""

from collections.abc import Callable
from typing import Any

from ginlens.page.state import State
from ginlens.photo_words import NO_CARDS, concern_words
from solver.errors import InputError
from solver.notation import parse_card, parse_cards
from solver.rules import Rules
from solver.situation import HAND_SIZE
from vision.reading import Reading

_REMEMBERED_DISCARDS = 24  # more could not lie in a pile and leave a stock to draw from


def apply(state: State, action: str, value: Any) -> State:
    if action == "type":
        return _typed(state, value)
    if action == "clear":
        state = state.fresh()
        state.first_upcard = None
    elif action == "pick-new":
        state = state.fresh()
        state.sheet = "pick"
    elif action in _CARD_ACTIONS:
        _CARD_ACTIONS[action](state, str(parse_card(value)))
        if action not in ("toggle", "edit"):
            _open(state, None)
    elif action in _OTHER_ACTIONS:
        _OTHER_ACTIONS[action](state, value)
    _tidy(state)
    return state


def from_reading(state: State, reading: Reading, photo: str) -> State:
    concerns = [concern_words(concern) for concern in reading.concerns if concern.in_hand]
    if not reading.cards:
        raise InputError(" ".join(dict.fromkeys([NO_CARDS, *concerns])))
    state = state.fresh()
    state.hand = [str(card) for card in reading.hand]
    state.left_out = [str(card) for card in reading.cards if card not in reading.hand]
    state.doubts = {
        str(detection.card): [str(other.card) for other in detection.alternatives]
        for detection in reading.detections
        if not detection.sure and detection.card in reading.hand
    }
    state.warnings = list(dict.fromkeys(concerns))
    state.photo, state.photo_size = photo, list(reading.size)
    state.axes = {str(detection.card): list(detection.axis) for detection in reading.detections}
    state.unread_boxes = [list(c.box) for c in reading.concerns if c.box and c.in_hand]
    return state


def _typed(state: State, text: str) -> State:
    cards = parse_cards(text)
    if not cards:
        raise InputError("No cards were typed: write them as in AS 2S 3S 10H QD.")
    state = state.fresh()
    state.hand = [str(card) for card in cards]
    return state


def _tidy(state: State) -> None:
    """Drop the facts that the last change has made untrue."""
    hand, placed = state.hand, {*state.hand, state.upcard}
    if state.taken not in hand or len(hand) <= HAND_SIZE:
        state.taken = None
    if state.upcard in hand or len(hand) > HAND_SIZE:
        state.upcard = None
    state.discards = [card for card in state.discards if card not in placed][-_REMEMBERED_DISCARDS:]
    state.left_out = [card for card in state.left_out if card not in placed]
    state.doubts = {card: others for card, others in state.doubts.items() if card in hand}


def _add(state: State, card: str) -> None:
    if card not in state.hand:
        state.hand.append(card)


def _remove(state: State, card: str) -> None:
    state.hand = [held for held in state.hand if held != card]


def _toggle(state: State, card: str) -> None:
    (_remove if card in state.hand else _add)(state, card)


def _correct(state: State, wrong: str | None, right: str) -> None:
    if wrong not in state.hand or (right != wrong and right in state.hand):
        return
    state.hand[state.hand.index(wrong)] = right
    state.doubts.pop(wrong, None)
    if wrong in state.axes:
        state.axes[right] = state.axes.pop(wrong)
    if state.taken == wrong:
        state.taken = right


def _settle(state: State, pair: str) -> None:
    wrong, right = (str(parse_card(card)) for card in pair.split())
    _correct(state, wrong, right)


def _confirm(state: State, _: object) -> None:
    state.doubts, state.warnings, state.unread_boxes = {}, [], []


def _discard(state: State, card: str) -> None:
    if card in state.hand and card != state.taken:
        state.hand.remove(card)
        state.discards.append(card)
        state.played_on = True


def _draw(state: State, card: str) -> None:
    if card == state.upcard:
        state.taken = card
    elif state.upcard:
        state.discards.append(state.upcard)
    _add(state, card)
    state.upcard, state.played_on = None, True


def _mark_taken(state: State, card: str) -> None:
    state.taken = None if state.taken == card else card


def _offer(state: State, card: str) -> None:
    state.upcard = None if state.upcard == card else card


def _edit(state: State, card: str) -> None:
    state.sheet, state.editing = "edit", card


def _open(state: State, sheet: str | None) -> None:
    state.sheet, state.editing = sheet or None, None


def _choose_rules(state: State, name: str) -> None:
    state.rules = Rules.preset(name).name


_CARD_ACTIONS: dict[str, Callable[[State, str], None]] = {
    "add": _add,
    "remove": _remove,
    "toggle": _toggle,
    "edit": _edit,
    "correct": lambda state, card: _correct(state, state.editing, card),
    "discard": _discard,
    "draw": _draw,
    "taken": _mark_taken,
    "upcard": _offer,
    "first-upcard": lambda state, card: setattr(state, "first_upcard", card),
}
_OTHER_ACTIONS: dict[str, Callable[[State, Any], None]] = {
    "open": _open,
    "settle": _settle,
    "confirm": _confirm,
    "rules": _choose_rules,
    "big-gin": lambda state, on: setattr(state, "big_gin", bool(on)),
}
