"""Makes and edits a draft: a hand that is not yet in the record."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ginlens.page.commands import LateTapError, Tap
from ginlens.page.state.match import Caution, Draft
from ginlens.page.view import Button, Chooser, Keys
from ginlens.words.photo import NO_CARDS, NO_HAND, concern_words
from solver.cards.card import DECK, Card, parse_cards
from solver.errors import InputError
from solver.game.tracker import Source
from vision.reading import Pile, Reading, Trouble

_MAY_BE_A_CARD = Trouble.UNREAD, Trouble.HIDDEN, Trouble.OFF_FRAME


@dataclass(frozen=True)
class Add:
    """Add one card."""

    added: Card


@dataclass(frozen=True)
class Remove:
    """Remove one card."""

    removed: Card


@dataclass(frozen=True)
class Change:
    """Put `right` in place of `wrong`. The same card twice confirms a doubtful one."""

    wrong: Card
    right: Card


@dataclass(frozen=True)
class Replace:
    """Put these cards in place of all the others."""

    cards: list[Card]


@dataclass(frozen=True)
class Confirm:
    """Accept the draft as it is."""


Edit = Add | Remove | Change | Replace | Confirm


def photographed(reading: Reading) -> Draft:
    """Return a reading's hand as a draft, with all that is doubtful in it."""
    cautions = [
        Caution(concern_words(c, reading), c.trouble in _MAY_BE_A_CARD, c.box)
        for c in reading.concerns
        if c.in_hand
    ]
    if not reading.cards:
        raise InputError(" ".join(dict.fromkeys([NO_CARDS, *(c.words for c in cautions)])))
    if not reading.hand:
        raise InputError(NO_HAND)
    doubtful = [d for d in reading.detections if not d.sure and d.card in reading.hand]
    doubts = {d.card: [other.card for other in d.alternatives] for d in doubtful}
    is_pile_empty = reading.pile is Pile.EMPTY
    return Draft(list(reading.hand), doubts, cautions, reading.upcard, Source.PHOTO, is_pile_empty)


def combined(first: Draft | None, second: Draft) -> Draft:
    """Return the second photo of a hand, with the cards that only the first one showed.

    Both must have had cards hidden, and the second must have room for those of the first.
    """
    if first is None or first.source is not Source.PHOTO or not _hidden_in(second):
        return second
    sure = [card for card in first.cards if card not in (*first.doubts, *second.cards)]
    new = [card for card in second.cards if card not in first.cards]
    if len(sure) <= _hidden_in(second) and 0 < len(new) <= _hidden_in(first):
        _set(second, [*second.cards, *sure])
    return second


def _hidden_in(draft: Draft) -> int:
    return sum(caution.is_unread_card for caution in draft.cautions)


def typed(text: str) -> Draft:
    """Return typed cards as a draft."""
    if not (cards := parse_cards(text)):
        raise InputError("No cards were typed: write them as in AS 2S 3S 10H QD.")
    return Draft(list(cards))


def apply(draft: Draft, edit: Edit) -> dict[Card, Card]:
    """Edit the draft in place. Return the new name of any card that was renamed."""
    match edit:
        case Remove(card) | Change(card, _) if card not in draft.cards:
            raise LateTapError
        case Add(card):
            _set(draft, dict.fromkeys([*draft.cards, card]))
        case Remove(card):
            _set(draft, (held for held in draft.cards if held != card))
        case Replace(cards):
            _set(draft, cards)
        case Change(wrong, right):
            draft.cards = list(dict.fromkeys(right if c == wrong else c for c in draft.cards))
            draft.doubts.pop(wrong, None)
            return {wrong: right}
        case Confirm():
            draft.doubts, draft.cautions = {}, []
    return {}


def card_chooser(draft: Draft, card: Card, send: Callable[[Edit], Tap]) -> Chooser:
    """Return the chooser that changes or removes one card. `send` makes a tap of an edit."""
    if card not in draft.cards:
        raise LateTapError
    rivals = [other for other in draft.doubts.get(card, ()) if other not in draft.cards]
    buttons = [Button("It is right", send(Change(card, card)))] if card in draft.doubts else []
    buttons += [Button(other.label, send(Change(card, other))) for other in rivals]
    buttons.append(Button("Remove it", send(Remove(card))))
    keys = Keys(set(DECK).difference(draft.cards), lambda right: send(Change(card, right)))
    return Chooser(f"Change {card.label} to…", keys, buttons)


def adding_chooser(draft: Draft, send: Callable[[Edit], Tap]) -> Chooser:
    """Return the chooser that adds one card."""
    return Chooser("Add a card", Keys(set(DECK).difference(draft.cards), lambda c: send(Add(c))))


def _set(draft: Draft, cards: Iterable[Card]) -> None:
    """Give the draft these cards. Each one gained answers one warning of an unread card."""
    before, draft.cards = draft.cards, list(cards)
    draft.doubts = {card: others for card, others in draft.doubts.items() if card in draft.cards}
    unread = [caution for caution in draft.cautions if caution.is_unread_card]
    for caution in unread[: max(0, len(draft.cards) - len(before))]:
        draft.cautions.remove(caution)
