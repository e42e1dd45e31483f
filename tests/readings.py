"""Made-up readings, for the tests of whatever follows a camera."""

from solver.cards.card import Card, parse_cards
from vision.reading import Alternative, Concern, Detection, Pile, Reading, Trouble

RATE = 10


def reading(
    hand, pile=None, *, unread=False, hidden=False, doubtful="", confidence=0.6, table="", twice="",
    left=300, or_else="",
):  # fmt: skip
    """`pile` has the cards that show, with the top one last. Without, it is out of view."""
    held, unsure, heap = _cards(hand), _cards(doubtful), _cards(pile or "")
    boxes = [(left + 30 * n, 100, left + 30 * n + 20, 140) for n in range(60)]
    others = tuple(Alternative(card, 1 - confidence) for card in _cards(or_else))
    detections = tuple(
        Detection(card, confidence if card in unsure else 1, box, others, card not in unsure, box)
        for card, box in zip(held + _cards(table) + heap, boxes, strict=False)
    )
    concerns = [Concern(Trouble.UNREAD)] * unread + [Concern(Trouble.HIDDEN)] * hidden
    concerns += [Concern(Trouble.REPEATED, near=(Card.parse(twice),))] if twice else []
    state = Pile.OUT_OF_VIEW if pile is None else Pile.CLEAR if heap else Pile.EMPTY
    upcard = heap[-1] if heap else None
    lies = upcard, state, len(heap) == 1, frozenset(heap)
    return Reading(None, (1280, 720), detections, held, tuple(concerns), *lies)


def readings_of(moments, rng):
    """With its time, each frame of a deal. An arm hides the pile, or makes it look empty."""
    frame = 0
    for moment in moments:
        pile = moment.pile[-2:] if moment.reacher is None else rng.choice([None, ()])
        for _ in range(round(RATE * moment.seconds)):
            frame += 1
            is_blurred = rng.random() < 0.08
            yield reading("") if is_blurred else reading(moment.hand, pile), frame / RATE


def _cards(cards):
    return tuple(parse_cards(cards) if isinstance(cards, str) else cards)
