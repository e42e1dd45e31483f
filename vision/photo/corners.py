"""Joins the indices that belong to one card, and names each card once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from vision.photo.picture import Floats
from vision.photo.sighting import Sighting

CLEARLY_READ, _STRONG_CLAIM = 0.9, 0.75
_COMPATIBLE = 0.004  # the least chance that two readings are of the same card


@dataclass(eq=False)
class SeenCard:
    """`corners` starts with the index that is read best. `barred` cards were seen elsewhere."""

    corners: list[Sighting]
    barred: set[int] = field(default_factory=set)
    disputed: bool = False

    @cached_property
    def chances(self) -> Floats:
        if len(self.corners) == 1:
            return self.corners[0].chances.copy()
        # A corner may be misread outright, so none is allowed to veto the others.
        joint = np.prod([(one.chances + 1e-4) ** one.presence for one in self.corners], axis=0)
        return np.asarray(joint / joint.sum())

    def join(self, other: "SeenCard", ranked: list[Sighting]) -> None:
        differ = self.best != other.best and min(self.confidence, other.confidence) > 0.5
        self.disputed |= other.disputed or differ
        self.corners = sorted(self.corners + other.corners, key=ranked.index)
        del self.chances

    def bar(self, card: int) -> None:
        self.barred.add(card)
        self.chances[card] = 0

    @property
    def best(self) -> int:
        return int(self.chances.argmax())

    @property
    def presence(self) -> float:
        return 1 - float(np.prod([1 - corner.presence for corner in self.corners]))

    @property
    def confidence(self) -> float:
        return min(self.presence * float(self.chances.max()), 0.6 if self.disputed else 1)

    @property
    def is_joker(self) -> bool:
        return self.corners[0].is_joker


def join_corners(sightings: Sequence[Sighting], *, mirrored: bool) -> list[SeenCard]:
    ranked = sorted(sightings, key=lambda sighting: -sighting.confidence)
    fits = [(a, b, fit) for a, b in combinations(ranked, 2) if (fit := _fit(a, b, mirrored))]
    fits = [
        (a, b, fit) for a, b, fit in fits if fit.corner != "beside" or not _in_one_row(a, b, ranked)
    ]
    agreeing = [fit for a, b, fit in fits if a.best == b.best and b.confidence > CLEARLY_READ]
    four_indices = any(fit.corner != "opposite" for fit in agreeing)

    card_of = {sighting: SeenCard([sighting]) for sighting in ranked}
    filled: set[tuple[Sighting, str]] = set()
    fits.sort(key=lambda entry: entry[2].error - np.log(_agreement(entry[0], entry[1]) + 1e-3))
    for a, b, fit in fits:
        first, second = card_of[a], card_of[b]
        if first is second:
            filled |= {(a, fit.corner), (b, fit.corner)}
            continue
        same_name = a.best == b.best and b.confidence > 0.5
        if {(a, fit.corner), (b, fit.corner)} & filled or len(first.corners + second.corners) > 4:
            continue
        if fit.corner != "opposite" and not (four_indices or same_name):
            continue
        if not (same_name or _may_be_one(first, second, fit)):
            continue
        first.join(second, ranked)
        card_of |= dict.fromkeys(second.corners, first)
        filled |= {(a, fit.corner), (b, fit.corner)}
    return list(dict.fromkeys(card_of.values()))


def name_once(cards: Sequence[SeenCard]) -> None:
    """A deck holds each card once, so of two claims the one with a likelier runner-up yields."""
    waiting = [card for card in cards if not card.is_joker]
    while waiting:
        surest = max(waiting, key=lambda card: card.confidence)
        if surest.confidence < 0.5:
            return
        claimants = [c for c in waiting if c.best == surest.best and c.confidence > _STRONG_CLAIM]
        keeper = min(claimants or [surest], key=lambda card: float(np.sort(card.chances)[-2]))
        waiting.remove(keeper)
        for claimant in claimants if len(claimants) > 1 else ():
            claimant.disputed = True  # either may be the wrong one
        for rival in waiting:
            rival.bar(keeper.best)


@dataclass(frozen=True)
class _Fit:
    corner: str
    error: float  # 1 is about as far off as perspective and small keypoint errors explain


def _fit(a: Sighting, b: Sighting, mirrored: bool) -> _Fit | None:
    """Which corner of `a`'s card `b` could be."""
    step = b.points[0] - a.points[0]
    length = float(np.hypot(*step)) / ((a.gap + b.gap) / 2)
    size_error = abs(np.log(a.gap / b.gap)) / 0.25
    if not 2 < length < 19 or size_error > 2:
        return None
    alignment = float(a.down @ b.down)
    down = a.down + b.down * np.sign(alignment)
    across = float(step @ (down[1], -down[0])) * (-1 if mirrored else 1)
    bearing = float(np.degrees(np.arctan2(across, step @ down)))
    twist_error = float(np.degrees(np.arccos(min(abs(alignment), 1)))) / 12
    if alignment > 0:
        corner, bearing_error = "beside", (abs(bearing) - 90) / 15
        if length > 10:
            return None
    elif length < 4:
        return None
    elif abs(bearing) < 13:
        corner, bearing_error = "below", bearing / 7
    else:
        # The top right index of a four-index card has its opposite to the left.
        corner, bearing_error = "opposite", (abs(bearing) - 33) / 12
    error = float(np.linalg.norm([size_error, twist_error, bearing_error]))
    is_usual_way = corner != "opposite" or bearing > 0
    return _Fit(corner if is_usual_way else "opposite-left", error) if error < 2.6 else None


def _in_one_row(a: Sighting, b: Sighting, sightings: Sequence[Sighting]) -> bool:
    """With other indices all the way between them, two indices are not the top of one card."""
    width = a.offset_to(b)[0]
    offsets = [a.offset_to(s) for s in sightings if s.presence > 0.5 and s not in (a, b)]
    thirds = {
        int(3 * right / width) for right, below in offsets if abs(below) < 0.6 and right / width > 0
    }
    return {0, 1, 2} <= thirds


def _agreement(a: Sighting, b: Sighting) -> float:
    return 1.0 if a.is_joker and b.is_joker else float(a.chances @ b.chances)


def _may_be_one(first: SeenCard, second: SeenCard, fit: _Fit) -> bool:
    if first.is_joker or second.is_joker:
        return first.is_joker == second.is_joker
    if min(first.confidence, second.confidence) < CLEARLY_READ:
        return fit.error < 1.8 and float(first.chances @ second.chances) > _COMPATIBLE
    # Two clear but different readings are one card only if they sit right and half agree. It is
    # the suit that is usually misread, where its small symbol is half covered.
    same_rank, same_suit = (
        first.best % 13 == second.best % 13,
        first.best // 13 == second.best // 13,
    )
    return fit.corner == "opposite" and fit.error < (1.3 if same_rank else 0.5 if same_suit else 0)
