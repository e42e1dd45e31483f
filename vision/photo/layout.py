"""How the cards lie: in which order, and which of them are the player's hand."""

from collections.abc import Sequence
from itertools import pairwise, permutations

import numpy as np

from vision.photo.corners import SeenCard
from vision.photo.picture import Floats
from vision.photo.sighting import Sighting

_HAND_SIZE = 10
# Distances between indices, in gaps. A card is about 7 wide and 9 long.
_OVERLAPPING, _TIGHT_LINK, _LOOSE_LINK = 3.0, 5.0, 15.0
SAME_DEPTH = 1.45  # indices that differ more in size lie at different distances from the lens


def leading_corners(cards: Sequence[SeenCard]) -> dict[SeenCard, Sighting]:
    """The index to point at for each card: the one in line with its neighbours, or the top one."""

    centres = [corner.centre for card in cards for corner in card.corners]
    middle = np.sum(centres, axis=0) / max(len(centres), 1)

    def remoteness(card: SeenCard, corner: Sighting) -> float:
        neighbours = [
            corner.distance_to(other.corners[0] if len(other.corners) == 1 else rival)
            + len(other.corners) / 4
            for other in cards
            if other is not card
            for rival in other.corners
            if corner.down @ rival.down > 0.7
        ]
        nearest = max(min([_TIGHT_LINK, *neighbours]), _OVERLAPPING)
        # A four-index deck shows a second row of indices, nearer to the fan's middle.
        outward = min(float(np.linalg.norm(corner.centre - middle)) / corner.gap, 8) / 6
        return nearest - outward - float(corner.down[1]) / 2 - 2 * corner.confidence

    return {
        card: card.corners[0]
        if len(card.corners) == 1
        else min(card.corners, key=lambda c: remoteness(card, c))
        for card in cards
    }


def in_rows(leads: dict[SeenCard, Sighting], *, mirrored: bool) -> list[list[SeenCard]]:
    """Fans and rows, each from the holder's left to their right, the topmost first."""
    links = []
    for a, b in permutations(leads, 2):
        if leads[a].down @ leads[b].down > 0.6 and leads[a].distance_to(leads[b]) < 11:
            (right, below), (left, above) = (
                leads[a].offset_to(leads[b]),
                leads[b].offset_to(leads[a]),
            )
            along, aside = (right - left) / (-2 if mirrored else 2), abs(below - above) / 2
            if along > 0.15 and aside < 1.2 + 0.25 * along:
                links.append((along + aside / 3, a, b))
    row_of = {card: [card] for card in leads}
    for _, a, b in sorted(links, key=lambda link: link[0]):
        if row_of[a] is not row_of[b] and row_of[a][-1] is a and row_of[b][0] is b:
            row_of[a] += row_of[b]
            row_of |= dict.fromkeys(row_of[b], row_of[a])
    rows = [row for card, row in row_of.items() if row[0] is card]
    band = 4 * float(np.median([lead.gap for lead in leads.values()])) if leads else 1
    return sorted(rows, key=lambda row: (leads[row[0]].centre[1] // band, leads[row[0]].centre[0]))


def choose_hand(cards: Sequence[SeenCard]) -> tuple[set[SeenCard], bool]:
    """The player's hand among `cards`, and whether that choice is clear."""
    if len(cards) < 2:
        return set(cards), True
    apart = np.array([[distance(a, b) for b in cards] for a in cards])
    sizes = np.log([card.corners[0].gap for card in cards])
    apart[np.abs(sizes[:, None] - sizes) > np.log(SAME_DEPTH)] += _LOOSE_LINK
    usual = float(np.median(np.sort(apart, axis=1)[:, 1]))

    def largest_first(groups: list[list[int]]) -> list[list[int]]:
        return sorted(groups, key=lambda group: -len(group) * np.exp(sizes[group].mean()))

    tight = largest_first(_groups(apart, max(_TIGHT_LINK, 2.5 * usual)))
    if usual < _OVERLAPPING and len(tight[0]) >= _HAND_SIZE:
        rivalled = len(tight) > 1 and len(tight[1]) >= _HAND_SIZE - 1
        nearer = rivalled and sizes[tight[0]].mean() - sizes[tight[1]].mean() > np.log(SAME_DEPTH)
        return {cards[n] for n in tight[0]}, not rivalled or bool(nearer)
    loose = largest_first(_groups(apart, max(_LOOSE_LINK, 2.5 * usual)))[0]
    # A fan one or two short, with a card lying near: that may be the upcard and a card hidden.
    topped_up = usual < _OVERLAPPING and _HAND_SIZE - 2 <= len(tight[0]) < len(loose)
    return {cards[n] for n in loose}, not topped_up


def distance(a: SeenCard, b: SeenCard) -> float:
    return min(one.distance_to(other) for one in a.corners for other in b.corners)


def is_near(card: SeenCard, hand: set[SeenCard]) -> bool:
    """Whether something unread lies close enough to be part of the hand."""
    reach = _TIGHT_LINK if len(hand) > _HAND_SIZE else _LOOSE_LINK * 0.7
    return not hand or any(distance(card, held) < reach for held in hand)


def vacancies(row: Sequence[Sighting]) -> Floats:
    """Where an index would be if one were missed: in each wide step of a row, and past its ends."""
    steps = [a.distance_to(b) for a, b in pairwise(row)]
    places: list[Floats] = []
    if len(steps) >= 3 and (usual := float(np.median(steps))) < _OVERLAPPING:
        for (a, b), step in zip(pairwise(row), steps, strict=True):
            if step > min(1.4 * usual, usual + 0.4):
                shares = np.linspace(0, 1, min(int(step / 0.5), 8) + 2)[1:-1]
                places += [a.points + (b.points - a.points) * share for share in shares]
        for end, inner in ((row[0], row[1]), (row[-1], row[-2])):
            outward = (end.points - inner.points) / end.distance_to(inner)
            places += [end.points + outward * usual * share for share in (0.7, 1.2)]
    return np.array(places).reshape(-1, 2, 2)


def _groups(apart: Floats, link: float) -> list[list[int]]:
    """The cards that chains of steps no longer than `link` connect."""
    group_of = np.arange(len(apart))
    for a, b in np.argwhere(apart <= link):
        group_of[group_of == group_of[b]] = group_of[a]
    return [np.flatnonzero(group_of == group).tolist() for group in np.unique(group_of)]
