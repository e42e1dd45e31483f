"""Turns sightings into a reading, and decides what in it can be trusted."""

from collections.abc import Sequence

import numpy as np

from solver.cards.card import DECK
from vision.photo import layout, strays
from vision.photo.corners import SeenCard, join_corners, name_once
from vision.photo.picture import Picture
from vision.photo.sighting import Sighting, in_one_alphabet
from vision.reading import Alternative, Box, Concern, Detection, Reading, Trouble

# How these were set is in models/README.md.
SURE = 0.95  # the confidence at which a card needs no second look from the player
_NAMED = 0.5  # below this a card is not named at all
_NAMED_ALONE, _NAMED_IF_DISPUTED = 0.8, 0.1
_SUSPECTED = 0.3  # the presence at which something unread spoils a reading
_NOISE = 0.05
_RUNNERS_UP = 3


def judge(
    sightings: Sequence[Sighting], picture: Picture, *, mirrored: bool
) -> tuple[Reading, list[list[Sighting]]]:
    """The reading, and the named cards' indices row by row."""
    likely = in_one_alphabet([s for s in sightings if s.presence > _NOISE])
    seen = join_corners(strays.without_clutter(likely, mirrored=mirrored), mirrored=mirrored)
    name_once(seen)
    named = [card for card in seen if _can_be_named(card)]
    leads = layout.leading_corners(named)
    rows = layout.in_rows(leads, mirrored=mirrored)
    fan = [leads[card] for row in rows if len(row) >= strays.SHORTEST_FAN for card in row]
    if fan:
        rows = [row for row in rows if len(row) > 1 or _stands_alone(row[0], fan)]
    ordered = [card for row in rows for card in row]
    hand, is_clear = layout.choose_hand(ordered)

    concerns = [
        _concern(card, ordered, hand, picture.size)
        for card in seen
        if card not in ordered and card.presence >= _SUSPECTED
    ]
    if not is_clear:
        concerns.append(Concern(Trouble.MIXED))
    reading = Reading(
        file=picture.name,
        size=picture.size,
        detections=tuple(_detection(card, leads[card], picture.size) for card in ordered),
        hand=tuple(DECK[card.best] for card in ordered if card in hand),
        concerns=tuple(concerns),
    )
    return reading, [[leads[card] for card in row] for row in rows]


def _can_be_named(card: SeenCard) -> bool:
    """A card that is disputed between two names has its confidence split, and is still a card."""
    return not card.is_joker and card.confidence >= (
        _NAMED_IF_DISPUTED if card.disputed else _NAMED
    )


def _stands_alone(card: SeenCard, fan: list[Sighting]) -> bool:
    """Beside a fan, one index by itself is more often a mistake than a card."""
    if len(card.corners) > 1:
        return True
    return card.confidence >= _NAMED_ALONE and not strays.is_on_a_card(card.corners[0], fan)


def _detection(card: SeenCard, lead: Sighting, size: tuple[int, int]) -> Detection:
    chances, best = card.chances, card.best
    others = [n for n in np.argsort(-chances, kind="stable") if n != best and chances[n] > 0]
    return Detection(
        card=DECK[best],
        confidence=round(card.confidence, 4),
        box=_inside(lead.box, size),
        alternatives=tuple(
            Alternative(DECK[n], round(min(float(chances[n]) * card.presence, card.confidence), 4))
            for n in others[:_RUNNERS_UP]
        ),
        sure=card.confidence >= SURE,
        axis=_inside(lead.points.ravel().round().tolist(), size),
    )


def _concern(
    unread: SeenCard, named: list[SeenCard], hand: set[SeenCard], size: tuple[int, int]
) -> Concern:
    index = unread.corners[0]
    nearest = sorted(named, key=lambda card: layout.distance(unread, card))[:2]
    near = [DECK[c.best] for c in named if c in nearest and layout.distance(unread, c) < 4]
    if unread.is_joker:
        trouble = Trouble.JOKER
    elif index.best in unread.barred and index.confidence > 0.9:
        trouble, near = Trouble.REPEATED, [DECK[index.best]]
    else:
        trouble = Trouble.UNREAD
    is_apart = strays.is_of_another_size(index, [card.corners[0] for card in hand])
    in_hand = layout.is_near(unread, hand) and not is_apart
    return Concern(trouble, _inside(index.box, size), tuple(near), in_hand)


def _inside(box: Sequence[float], size: tuple[int, int]) -> Box:
    x0, y0, x1, y1 = (int(v) for v in np.clip(box, 0, size * 2))
    return x0, y0, x1, y1
