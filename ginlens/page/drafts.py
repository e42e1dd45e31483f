"""Making and mending a hand that is not yet in the record, for the views that take one."""

from collections.abc import Iterable

from ginlens.page.state.match import Caution, Draft
from ginlens.page.view import Button, Chooser, Keys, LateTapError
from ginlens.words.photo import NO_CARDS, concern_words
from solver.cards.card import DECK, Card, parse_cards
from solver.errors import InputError
from solver.game.following import Source
from vision.reading import Reading, Trouble

_MAY_BE_A_CARD = Trouble.UNREAD, Trouble.HIDDEN, Trouble.OFF_FRAME


def photographed(reading: Reading) -> Draft:
    cautions = [
        Caution(concern_words(c), c.trouble in _MAY_BE_A_CARD, c.box)
        for c in reading.concerns
        if c.in_hand
    ]
    if not reading.cards:
        raise InputError(" ".join(dict.fromkeys([NO_CARDS, *(c.words for c in cautions)])))
    doubtful = [d for d in reading.detections if not d.sure and d.card in reading.hand]
    doubts = {d.card: [other.card for other in d.alternatives] for d in doubtful}
    return Draft(list(reading.hand), doubts, cautions, reading.upcard, Source.PHOTO)


def typed(text: str) -> Draft:
    if not (cards := parse_cards(text)):
        raise InputError("No cards were typed: write them as in AS 2S 3S 10H QD.")
    return Draft(list(cards))


def edit(draft: Draft, change: str) -> dict[Card, Card]:
    """Does `add C`, `remove C`, `change C D`, `set C...` or `confirm`. Gives any renaming."""
    verb, *words = change.split()
    cards = [Card.parse(word) for word in words]
    if verb in ("remove", "change") and cards[0] not in draft.cards:
        raise LateTapError
    match verb, cards:
        case "add", [card]:
            _set(draft, dict.fromkeys([*draft.cards, card]))
        case "remove", [card]:
            _set(draft, (held for held in draft.cards if held != card))
        case "set", _:
            _set(draft, cards)
        case "change", [wrong, right]:
            draft.cards = list(dict.fromkeys(right if c == wrong else c for c in draft.cards))
            draft.doubts.pop(wrong, None)
            return {wrong: right}
        case "confirm", []:
            draft.doubts, draft.cautions = {}, []
        case _:
            raise KeyError(change)
    return {}


def card_chooser(draft: Draft, card: Card, action: str, prefix: str = "") -> Chooser:
    """`action` gets `prefix`, and then a change for `edit`."""
    if card not in draft.cards:
        raise LateTapError
    change = f"{prefix}change {card} "
    rivals = [other for other in draft.doubts.get(card, ()) if other not in draft.cards]
    buttons = [Button("It is right", action, f"{change}{card}")] if card in draft.doubts else []
    buttons += [Button(other.label, action, f"{change}{other}") for other in rivals]
    buttons.append(Button("Remove it", action, f"{prefix}remove {card}"))
    keys = Keys(action, set(DECK).difference(draft.cards), change)
    return Chooser(f"Change {card.label} to…", keys, buttons)


def _set(draft: Draft, cards: Iterable[Card]) -> None:
    before, draft.cards = draft.cards, list(cards)
    draft.doubts = {card: others for card, others in draft.doubts.items() if card in draft.cards}
    unread = [caution for caution in draft.cautions if caution.is_unread_card]
    for caution in unread[: max(0, len(draft.cards) - len(before))]:
        draft.cautions.remove(caution)
