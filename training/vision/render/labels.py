"""The detector's targets for a rendered table, and which of its cards are legible."""

import cv2
import numpy as np

from training.vision.dataset import LABEL_COLUMNS, Region
from training.vision.render.table import Role, SeenCard, SeenIndex, Table
from vision.io.picture import Floats, Pixels
from vision.models.classifier import UNREADABLE_GLYPH, UNREADABLE_SUIT
from vision.models.crops import gap_of

_REGIONS = {
    Role.HAND: Region.FACE | Region.FAN,
    Role.LOOSE: Region.FACE,
    Role.PILE: Region.FACE | Region.PILE,
    Role.STOCK: Region.BACK | Region.STOCK,
    Role.FACE_DOWN: Region.BACK,
}
LEGIBLE_RANK = 0.4
LEAST_EDGE = 0.1  # of a hidden card that shows, in square gaps
LEGIBLE_GAP = 11  # pixels from the middle of a rank to the middle of its suit
_SMALLEST_GAP = 9  # at which an edge can be told from its neighbour


def scene_labels(table: Table) -> tuple[Floats, Floats, Pixels]:
    """Return the labels, the hidden cards and the regions, as a `Scene` holds them."""
    cards, regions = table.cards(), np.zeros(256, np.uint8)
    for place, card in enumerate(cards):
        regions[card.number] = _REGIONS[card.role]
        if card.indices and is_on_top(card, cards[place + 1 :]):
            regions[card.number] |= Region.TOP
    labels = [
        _label(index, int(regions[card.number]))
        for card in cards
        for index in card.indices
        if _is_findable(index)
    ]
    hidden = [hidden_spot(card, table) for card in cards if card.role is Role.HAND and card.indices]
    return (
        np.reshape(labels, (-1, LABEL_COLUMNS)),
        np.reshape([spot for spot in hidden if spot], (-1, 4)),
        np.asarray(cv2.LUT(table.owner, regions)),
    )


def is_legible(card: SeenCard) -> bool:
    """Return whether some index of `card` is three quarters in view, and large enough to read."""
    return any(
        min(index.rank_seen, index.pip_seen) > 0.75 and gap_of(index.centres) >= LEGIBLE_GAP
        for index in card.indices
    )


def is_hidden(card: SeenCard) -> bool:
    """Return whether every index of `card` is too far covered for anyone to name it."""
    return all(index.rank_seen < LEGIBLE_RANK for index in card.indices)


def is_on_top(card: SeenCard, later: list[SeenCard]) -> bool:
    """Return whether none of the `later` cards of its zone lies on `card`."""
    own = card.outline.astype(np.float32)
    return not any(
        other.zone is card.zone
        and cv2.intersectConvexConvex(own, other.outline.astype(np.float32))[0] > 0
        for other in later
    )


def _is_findable(index: SeenIndex) -> bool:
    """Return whether the detector should find `index`, as it should one that is half covered."""
    return index.rank_seen >= 0.25 and index.rank_seen + index.pip_seen >= 0.6


def _label(index: SeenIndex, region: int) -> list[float]:
    glyph = index.glyph if index.rank_seen >= LEGIBLE_RANK else UNREADABLE_GLYPH
    suit = index.suit if index.pip_seen >= 0.25 or index.suit < 0 else UNREADABLE_SUIT
    return [*index.centres.ravel(), *index.outline.ravel(), glyph, suit, region]


def hidden_spot(card: SeenCard, table: Table) -> list[float] | None:
    """Return a row of `Scene.hidden` for a card whose leading index is covered, or else None.

    The place is the card's visible pixel nearest to that corner. It is marked to be ignored where
    nobody could tell, or where another corner names the card.
    """
    index = card.leading
    in_frame = ((index.centres > 0) & (index.centres < table.size)).all()
    if not in_frame or (index.rank_seen > 0.6 and index.pip_seen > 0.3):
        return None
    gap = float(gap_of(index.centres))
    showing = cv2.findNonZero((table.owner == card.number).astype(np.uint8))
    if showing is None:
        return [*index.outline[0], gap, 0]
    points = showing.reshape(-1, 2)
    spot = points[np.linalg.norm(points - index.outline[0], axis=1).argmin()]
    area = (np.linalg.norm(points - spot, axis=1) < 3 * gap).sum() / gap**2
    is_plain = area > LEAST_EDGE and gap > _SMALLEST_GAP and index.rank_seen < LEGIBLE_RANK
    return [*spot, gap, is_plain and not card.is_readable(0.5)]
