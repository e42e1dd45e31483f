"""Matches the nodes of a picture with its label, which gives what the network should answer."""

import math
from itertools import dropwhile
from typing import Any, NamedTuple

import numpy as np

from solver.cards.card import DECK
from vision.models.layout import MISSING_COUNTS, Array, Missing, Zone
from vision.photo import outlines
from vision.photo.corners import Corner
from vision.photo.evidence import Evidence
from vision.photo.features import Nodes

UNKNOWN = -1
LEAST_TRACE = 100  # pixels that must show of a card, for anyone to tell that it is there
_ZONES = {
    "hand": Zone.HAND,
    "other": Zone.OTHER_HAND,
    "pile": Zone.BURIED,
    "top": Zone.UPCARD,
    "aside": Zone.ASIDE,
}
_MATCH_GAPS = 0.75  # how far a corner may be from the index that it is taken for
HALF_SHOWN = 0.55  # of a rank. The detector answers for an index that shows more.
_REACH_GAPS = 2.2  # of the occlusion classifier's crop, from the rank

Label = dict[str, Any]


class Targets(NamedTuple):
    """The right answers for the `Logits` of one scene."""

    zones: Array
    named_right: Array
    missing_at: Array
    groups: Array  # a number for each group of cards that lie together
    missing: Array
    beneath: Array
    may_be_mid_deal: Array  # a camera that follows a game could have seen this


def targets_of(nodes: Nodes, evidence: Evidence, label: Label) -> Targets | None:
    """Return the targets, or None for a real photo whose label and candidates do not agree."""
    zones, named_right, groups = (np.full(len(nodes), n) for n in (Zone.NONE, UNKNOWN, UNKNOWN))
    missing_at, missing = np.zeros((len(nodes), len(Missing))), np.zeros(2, int)
    beneath = np.full(2, UNKNOWN)
    names = [str(DECK[candidate.best]) for candidate in nodes.candidates]
    if "placed" not in label:
        clear = {
            name for name, c in zip(names, nodes.candidates, strict=True) if c.confidence > 0.8
        }
        if clear != set(label["cards"]):
            return None
        firsts = [names.index(name) for name in clear]
        zones[firsts], named_right[firsts] = Zone.HAND, 1
        return Targets(zones, named_right, missing_at, groups, missing, beneath, np.array(False))

    placed, unfound = label["placed"], []
    matches = [_match(candidate.corners[0], placed) for candidate in nodes.candidates]
    for card in placed:
        if claims := [n for n, match in enumerate(matches) if match is card]:
            n, zone = claims[0], _ZONES[card["zone"]]  # the most confident stands for it
            zones[n], named_right[n] = zone, names[n] == card["card"]
            groups[n] = 100 * zone + card["group"] if zone < Zone.BURIED else UNKNOWN
        else:
            unfound.append(card)
    # Of cards that lie about, a covered one matters only beside ten, which would be advised on.
    is_heap = label["layout"] == "spread" and (zones == Zone.HAND).sum() != 10
    for card in unfound:
        is_shown = not is_heap or card["card"] in label["cards"]
        if is_shown and (zone := _ZONES[card["zone"]]) < Zone.BURIED:
            hand = zone - Zone.HAND
            missing[hand] += 1
            beneath[hand] = beneath[hand] != 0 and _is_beneath_another(card, label, unfound)
            if held := np.flatnonzero(zones == zone).tolist():
                n, where = _place_of(card, [nodes.leads[n] for n in held], evidence)
                missing_at[held[n], where] = 1

    shapes = np.reshape([card["outline"] for card in unfound], (-1, 4, 2))
    for n, region in enumerate(nodes.regions, len(nodes.candidates)):
        shares = outlines.holding(shapes, region.places).mean(axis=1)
        if region.is_face and shares.max(initial=0) > 0.5:
            zones[n] = _ZONES[unfound[np.flatnonzero(shares > 0.5)[-1]]["zone"]]
    held_count = sum(card["zone"] == "hand" for card in placed)
    in_play = label["layout"] not in ("spread", "bridge deal") and held_count in (0, 10, 11)
    missing = missing.clip(max=MISSING_COUNTS - 1)
    has_piles = label["backs"] or any(card["zone"] == "top" for card in placed)
    if has_piles and 0 < held_count < 10 and label["layout"] != "showdown":
        missing[0] = UNKNOWN  # in a game of gin so few cards are never the whole hand
    if missing[0] == 1 and hides_a_card_wholly(label):
        missing[0] = UNKNOWN
    return Targets(zones, named_right, missing_at, groups, missing, beneath, np.array(in_play))


def hides_a_card_wholly(label: Label) -> bool:
    """Return whether a held card lies within the picture, and still shows no trace of itself."""
    return any(
        card["zone"] == "hand"
        and card["pixels"] < LEAST_TRACE
        and all(0 < x < side for x, side in zip(card["outline"][0], label["size"], strict=True))
        for card in label["placed"]
    )


def _is_beneath_another(card: Label, label: Label, unfound: list[Label]) -> bool:
    """Return whether the occlusion classifier is asked about a card that was not found.

    It is if the card's index is covered, and lies close to that of the next card that was found.
    """
    later = dropwhile(lambda other: other is not card, label["placed"])
    cover = next((other for other in later if all(other is not one for one in unfound)), None)
    if not (cover and cover["indices"] and card["indices"]) or cover["zone"] != card["zone"]:
        return False
    return any(
        rank_seen < HALF_SHOWN
        and 0 < x < label["size"][0]
        and 0 < y < label["size"][1]
        and math.dist((x, y), over[:2]) < _REACH_GAPS * math.dist(over[:2], over[2:4])
        and over[4] > HALF_SHOWN
        for (x, y, _, _, rank_seen, _), over in zip(card["indices"], cover["indices"], strict=False)
    )


def _match(corner: Corner, placed: list[Label]) -> Label | None:
    """Return the card whose index `corner` is. Of indices that overlap, the one that shows."""
    costs, name = {}, str(DECK[corner.best])
    rank, pip = (complex(*point) for point in corner.points.tolist())
    for n, card in enumerate(placed):
        for x0, y0, x1, y1, rank_seen, pip_seen in card["indices"]:
            apart = abs(complex(x0, y0) - rank) + abs(complex(x1, y1) - pip)
            gaps = apart / 2 / abs(complex(x1 - x0, y1 - y0))
            if gaps < _MATCH_GAPS and rank_seen + pip_seen > 0.15:
                cost = gaps - (rank_seen + pip_seen) / 4 - (name == card["card"]) / 2
                costs[cost] = n
    return placed[costs[min(costs)]] if costs else None


def _place_of(card: Label, leads: list[Corner], evidence: Evidence) -> tuple[int, Missing]:
    """Return which of `leads` is nearest to a card that was not found, and on which side it is."""
    index = np.reshape(card["indices"][0][:4], (2, 2)) if card["indices"] else card["outline"][:1]
    place = np.mean(index, axis=0)
    n = int(np.linalg.norm([lead.centre - place for lead in leads], axis=1).argmin())
    if (np.less(index, 0) | np.greater(index, evidence.size)).any():
        return n, Missing.OFF_FRAME
    along = (place - leads[n].centre) @ (leads[n].down[::-1] * (1, -1))
    return n, Missing.AFTER if (along > 0) != evidence.mirrored else Missing.BEFORE
