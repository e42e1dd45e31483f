"""Works out the chance that a hand is right, and the concerns that keep it from being sure.

A hand is right if several things all hold: no card of it is missing, and each candidate is in it or
not as it was judged, under the right name. The chance is the product of theirs, calibrated. While
that is too low, the least likely of them is reported and left out of the product.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from solver.cards.card import DECK, Card
from vision import settings
from vision.io.picture import Floats
from vision.models.layout import Layout, Missing, Zone, calibrated
from vision.photo.evidence import Evidence
from vision.photo.features import Nodes
from vision.photo.naming import ZonedCard
from vision.photo.off_frame import beside_the_frame
from vision.reading import Box, Concern, Trouble

_NEAR_GAPS = 4  # within which a card is named as lying beside something unread
_Factor = tuple[float, Callable[[], object]]  # a chance that all is well, and how to report it


class Doubts:
    """Collects a reading's `concerns`, and the `cards` whose names are in question."""

    def __init__(
        self,
        cards: Sequence[ZonedCard],
        named: Sequence[ZonedCard],
        nodes: Nodes,
        layout: Layout,
        evidence: Evidence,
        *,
        is_in_play: bool,
    ) -> None:
        """`named` are those of `cards` that are reported, in the order in which they lie.

        A hand `is_in_play` if a stock or a pile shows, and then has at least ten cards.
        """
        self._named, self._nodes, self._layout = named, nodes, layout
        self._evidence, self._size = evidence, evidence.size
        self._unnamed = [card for card in cards if card not in named]
        held = sum(card.zone is Zone.HAND and card.presence > 0.5 for card in cards)
        self._shortfall = max(0, settings.HAND_SIZE - held) if is_in_play else 0
        self._has_room = held <= settings.HAND_SIZE  # for another card in the hand
        self._reported: set[ZonedCard] = set()
        self.concerns: list[Concern] = []
        self.cards: set[ZonedCard] = set()

    def weigh(self, zone: Zone) -> float:
        """Return the chance that the hand in `zone` is right, and report why if it is not sure."""
        factors = sorted(self._factors(zone), key=lambda factor: factor[0])
        chances = [chance for chance, _ in factors]
        for n, (_, report) in enumerate(factors):
            if calibrated(math.prod(chances[n:])) >= settings.SURE_HAND:
                break
            report()
        return calibrated(math.prod(chances))

    def add_unread_elsewhere(self) -> None:
        """Report the likely cards outside the hand that could not be named."""
        for card in self._unnamed:
            if card.presence > settings.MIN_UNREAD:
                self._report_unnamed(card, card.zone)
        first = len(self._nodes.candidates)
        for region, zones in zip(self._nodes.regions, self._layout.zones[first:], strict=True):
            is_unread = zones[Zone.OTHER_HAND :].sum() > 0.5
            if is_unread and not region.is_cut(self._size):
                box = clipped(region.box.ravel().tolist(), self._size)
                self._add(Trouble.UNREAD, Zone(int(zones.argmax())), box)

    def unread_count(self) -> int:
        """Return the likeliest number of held cards that the hand lacks."""
        unnamed = sum(card.zones[Zone.HAND] > 0.5 for card in self._unnamed)
        is_whole = self._none_missing(Zone.HAND) > 0.5
        missing = 0 if is_whole else 1 + int(self._layout.missing[0, 1:].argmax())
        return int(unnamed) + max(missing, self._shortfall)

    def _none_missing(self, zone: Zone) -> float:
        """Return the chance that every card of the hand in `zone` has a candidate."""
        is_short = zone is Zone.HAND and self._shortfall
        return 0 if is_short else float(self._layout.missing[zone - Zone.HAND, 0])

    def _factors(self, zone: Zone) -> Iterator[_Factor]:
        yield self._none_missing(zone), partial(self._report_missing, zone)
        held = {card.lead: card.card for card in self._named if card.zone is zone}
        has_room = zone is Zone.HAND and self._has_room
        for lead in islice(beside_the_frame([*held], self._evidence), int(has_room)):
            box = clipped(lead.box, self._size)
            yield 0.5, partial(self._add, Trouble.OFF_FRAME, zone, box, (held[lead],))
        for card in self._unnamed:
            yield 1 - card.zones[zone], partial(self._report_unnamed, card, zone)
        # A card or two in no pile and no other hand may have been drawn, or laid down to be sorted.
        aside = [card for card in self._named if card.zone is Zone.ASIDE]
        strays = aside if zone is Zone.HAND and len(aside) <= settings.MAX_STRAYS else []
        for card in self._named:
            is_mixed = partial(self._add, Trouble.MIXED, zone)
            if card.zone is zone:
                yield card.confidence, partial(self.cards.add, card)
                yield card.zones[zone] / card.presence, is_mixed
            else:
                least = settings.STRAY_IS_HELD * (card in strays)
                yield 1 - max(card.zones[zone], least), is_mixed

    def _report_unnamed(self, card: ZonedCard, zone: Zone) -> None:
        if card in self._reported:
            return
        self._reported.add(card)
        trouble, near = Trouble.UNREAD, self._beside(card.lead.centre)
        if card.candidate.is_joker:
            trouble = Trouble.JOKER
        elif card.is_repeat:
            trouble, near = Trouble.REPEATED, (DECK[card.candidate.best],)
        self._add(trouble, zone, clipped(card.lead.box, self._size), near)

    def _report_missing(self, zone: Zone) -> None:
        """Report the likeliest place of a card that has no candidate, and any other likely one."""
        held = [card for card in self._named if card.zone is zone]
        places = self._layout.missing_at[[card.node for card in held]]
        if not held:
            if self._none_missing(zone) < 0.5:
                self._add(Trouble.UNREAD, zone)
            return
        for n, where in np.argwhere(places >= min(places.max(), 0.5)).tolist():
            lead, other = held[n].lead, n - 1 if where == Missing.BEFORE else n + 1
            if where == Missing.OFF_FRAME:
                self._add(Trouble.OFF_FRAME, zone, clipped(lead.box, self._size), (held[n].card,))
                continue
            outwards = lead.down[::-1] * (-1, 1) * lead.side * (n - other)
            place, pair = lead.centre + outwards * lead.gap * 0.7, [n]
            if 0 <= other < len(held):
                neighbour = held[other].lead.centre
                if math.dist(neighbour, lead.centre) < 2 * _NEAR_GAPS * lead.gap:
                    place, pair = (lead.centre + neighbour) / 2, sorted([n, other])
            box = clipped([*(place - 0.7 * lead.gap), *(place + 0.7 * lead.gap)], self._size)
            self._add(Trouble.HIDDEN, zone, box, tuple(held[m].card for m in pair))

    def _add(
        self, trouble: Trouble, zone: Zone, box: Box | None = None, near: tuple[Card, ...] = ()
    ) -> None:
        concern = Concern(trouble, box, near, zone is Zone.HAND, zone in (Zone.BURIED, Zone.UPCARD))
        if concern not in self.concerns:
            self.concerns.append(concern)

    def _beside(self, place: Floats) -> tuple[Card, ...]:
        """Return the one or two cards whose indices are nearest, in the order in which they lie."""
        apart = {card: math.dist(card.lead.centre, place) / card.lead.gap for card in self._named}
        nearest = sorted(apart, key=apart.__getitem__)[:2]
        return tuple(c.card for c in self._named if c in nearest and apart[c] < _NEAR_GAPS)


def clipped(box: Sequence[float], size: tuple[int, int]) -> Box:
    """Return x0, y0, x1, y1 as whole numbers inside a picture of this size."""
    x0, y0, x1, y1 = (int(min(max(v, 0), most)) for v, most in zip(box, size * 2, strict=True))
    return x0, y0, x1, y1
