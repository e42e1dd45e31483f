"""Says what is wrong with a reading, where, and what to do about it."""

from collections.abc import Sequence

from ginlens.words.phrases import counted, listed
from solver.cards.card import Card
from solver.game.situation import HAND_SIZE
from vision.reading import Concern, Reading, Trouble

_WHOLE_PHOTO = {
    Trouble.MIXED: "It is not clear which of these cards are your hand: photograph it on its own.",
    Trouble.DARK: "The photo is too dark: add light.",
    Trouble.SMALL: "The cards are very small in the photo: move closer.",
    Trouble.GREY: "The photo is black and white, which makes the suits alike: take it in colour.",
    Trouble.OFF_FRAME: "The hand runs off the edge of the photo: show all of it.",
}
_LIVE_HINTS = {
    Trouble.DARK: "More light, please.",
    Trouble.SMALL: "Move closer.",
    Trouble.JOKER: "Take the joker out.",
    Trouble.MIXED: "Keep each hand apart from other cards.",
    Trouble.HIDDEN: "Spread the cards: one is behind another.",
    Trouble.UNREAD: "Spread the cards, and hold still.",
    Trouble.OFF_FRAME: "Show the rest of your hand.",
}
NO_CARDS = "No cards were found: fan them so that each top corner shows, and fill the frame."
NO_HAND = "The cards in that photo seem to be the pile, and no hand: photograph the cards you hold."


def concern_words(concern: Concern, reading: Reading) -> str:
    """Return one sentence that gives the cause and the cure of one of a reading's concerns."""
    if concern.trouble is Trouble.JOKER:
        return "There is a joker, which does not belong in Gin Rummy: take it out."
    if concern.trouble is Trouble.REPEATED:
        return f"{concern.near[0].label} seems to be there twice: use cards of one deck."
    if concern.trouble is Trouble.MIXED and reading.other_hand:
        return "It is not clear whose cards are whose: move the two hands and the pile apart."
    if concern.trouble in _WHOLE_PHOTO:
        return _WHOLE_PHOTO[concern.trouble]
    if not concern.near:
        return "Something like a card could not be read: show its whole corner."
    fault = "seems to be hidden" if concern.trouble is Trouble.HIDDEN else "could not be read"
    where = "between" if len(concern.near) > 1 else "beside"
    return f"A card {fault}: spread the cards {where} {listed(concern.near, 'and')}."


def doubts_about_hand(reading: Reading) -> list[str]:
    """Return a sentence for each reason why the hand is not sure."""
    return _doubts(reading, whole_photo=False)


def doubts_about_photo(reading: Reading) -> list[str]:
    """Return a sentence for each doubt about any card of the photo."""
    return _doubts(reading, whole_photo=True)


def live_hint(reading: Reading, gathered: Sequence[Card]) -> str:
    """Return the one thing that would help most. It names no card, so that it seldom changes."""
    troubles = {concern.trouble for concern in reading.concerns if concern.in_hand}
    if any(
        not d.sure and d.card in reading.hand and d.card not in gathered for d in reading.detections
    ):
        troubles.add(Trouble.UNREAD)
    if len(reading.hand) + max(reading.unread, 1) <= len(gathered):  # earlier frames showed them
        troubles.discard(Trouble.HIDDEN)
    fallback = "" if reading.hand else "Hold your cards up, close to the camera."
    return next((hint for trouble, hint in _LIVE_HINTS.items() if trouble in troubles), fallback)


def size_problem(count: int) -> str:
    """Say how many cards to add to or remove from a hand that has neither ten nor eleven."""
    if count < HAND_SIZE:
        return (
            f"A hand has 10 cards, or 11 after drawing: add {counted(HAND_SIZE - count, 'card')}."
        )
    return f"A hand has at most 11 cards: remove {counted(count - HAND_SIZE - 1, 'card')}."


def _doubts(reading: Reading, *, whole_photo: bool) -> list[str]:
    lines = [] if reading.cards else [NO_CARDS]
    for detection in reading.detections:
        if not detection.sure and (whole_photo or detection.card in reading.hand):
            rivals = [
                other.card for other in detection.alternatives[:1] if other.confidence > 0.005
            ]
            doubt = f"might be {rivals[0].label}" if rivals else "is in doubt"
            lines.append(
                f"{detection.card.label} {doubt}: take a clearer photo, or type the cards."
            )
    lines += [concern_words(c, reading) for c in reading.concerns if whole_photo or c.in_hand]
    return list(dict.fromkeys(lines))
