"""Turns the evidence of a picture into a reading: the cards, their zones, and what is in doubt."""

from collections.abc import Collection, Sequence

import numpy as np

from solver.cards.card import DECK, Card
from vision import settings
from vision.models.detector import STOCK
from vision.models.layout import Layout, Zone, predict
from vision.photo import outlines
from vision.photo.doubts import Doubts, clipped
from vision.photo.evidence import Evidence
from vision.photo.features import Nodes, graph_of
from vision.photo.missing import with_occlusion
from vision.photo.naming import ZonedCard, name_once
from vision.photo.order import in_rows
from vision.reading import Alternative, Detection, Pile, Reading, Zones

_RUNNERS_UP = 3


def interpret(evidence: Evidence, file: str | None = None) -> Reading:
    """Return the reading of a picture from what the passes over it found."""
    nodes = Nodes.of(evidence)
    if not len(nodes):
        return Reading(file, evidence.size, (), (), (), hand_chance=0)
    return reading_of(evidence, nodes, predict(graph_of(nodes, evidence)), file)


def reading_of(evidence: Evidence, nodes: Nodes, layout: Layout, file: str | None) -> Reading:
    """Return the reading that follows from the layout network's chances for `nodes`."""
    layout = with_occlusion(layout, nodes.leads)
    cards = _zoned(nodes, layout)
    named = [card for card in cards if card.is_named]
    rows = in_rows([card.lead for card in named], mirrored=evidence.mirrored)
    named = [named[n] for row in rows for n in row]
    hand, other, pile = (
        [card for card in named if card.zone is zone]
        for zone in (Zone.HAND, Zone.OTHER_HAND, Zone.BURIED)
    )
    upcard, on_pile = _upcard(pile, layout), layout.zones[:, Zone.BURIED : Zone.ASIDE].sum()
    state = Pile.CLEAR if upcard else Pile.UNCLEAR if on_pile > 0.5 else _bare(evidence)
    is_in_play = state is not Pile.OUT_OF_VIEW and bool(hand) and not other
    doubts = Doubts(cards, named, nodes, layout, evidence, is_in_play=is_in_play)
    hand_chance = doubts.weigh(Zone.HAND)
    if other:
        doubts.weigh(Zone.OTHER_HAND)
    doubts.add_unread_elsewhere()

    return Reading(
        file=file,
        size=evidence.size,
        detections=tuple(_detection(card, doubts.cards, evidence.size) for card in named),
        hand=_names(hand),
        concerns=tuple(doubts.concerns),
        upcard=upcard,
        pile=state,
        is_upcard_alone=bool(upcard and on_pile < 1.5),
        piled=frozenset(_names(pile)),
        other_hand=_names(other),
        groups=tuple(group for side in (hand, other) for group in _groups(side, layout)),
        hand_chance=round(hand_chance, 4) if hand else 0,
        unread=doubts.unread_count(),
    )


def _zoned(nodes: Nodes, layout: Layout) -> list[ZonedCard]:
    said = zip(
        nodes.candidates, nodes.leads, layout.zones, layout.named_right.tolist(), strict=False
    )
    cards = [
        ZonedCard(one, lead, n, zones, one.chances.copy(), named_right, one.is_disputed)
        for n, (one, lead, zones, named_right) in enumerate(said)
    ]
    name_once(cards)
    return cards


def _names(cards: Sequence[ZonedCard]) -> tuple[Card, ...]:
    return tuple(card.card for card in cards)


def _groups(cards: Sequence[ZonedCard], layout: Layout) -> list[tuple[Card, ...]]:
    """Split one hand into the groups that lie together."""
    nodes = np.array([card.node for card in cards], int)
    groups = outlines.connected(layout.together[np.ix_(nodes, nodes)] > 0.5)
    return [_names([cards[n] for n in group]) for group in groups]


def _upcard(pile: Sequence[ZonedCard], layout: Layout) -> Card | None:
    """Return the top card of the pile, if both its place and its name are sure."""
    total = max(1, layout.zones[:, Zone.UPCARD].sum())  # only one card can be on top
    for card in pile:
        is_on_top = card.zones[Zone.UPCARD] / total >= settings.SURE_UPCARD
        if is_on_top and card.confidence >= settings.SURE_CARD:
            return card.card
    return None


def _bare(evidence: Evidence) -> Pile:
    """Return the state of a pile of which no card shows."""
    least = settings.MIN_STOCK_MID_DEAL if evidence.is_mid_deal else settings.MIN_STOCK
    has_stock = any(region.kinds[STOCK] > least for region in evidence.regions)
    return Pile.EMPTY if has_stock else Pile.OUT_OF_VIEW


def _detection(card: ZonedCard, doubted: Collection[ZonedCard], size: tuple[int, int]) -> Detection:
    runners_up = np.argsort(-card.chances, kind="stable")[1 : 1 + _RUNNERS_UP].tolist()
    chances = (card.chances * card.presence).clip(max=card.confidence).tolist()
    _, hand, other, buried, top, _ = card.zones.tolist()
    return Detection(
        card=card.card,
        confidence=round(card.confidence, 4),
        box=clipped(card.lead.box, size),
        alternatives=tuple(
            Alternative(DECK[n], round(chances[n], 4)) for n in runners_up if chances[n] > 0
        ),
        sure=card.confidence >= settings.SURE_CARD and card not in doubted,
        axis=clipped(card.lead.points.ravel().round().tolist(), size),
        zones=Zones(*(round(chance, 4) for chance in (hand, other, buried + top, top))),
    )
