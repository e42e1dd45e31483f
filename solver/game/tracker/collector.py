"""Adds up the cards of a hand over the frames of a stream, knowing nothing of the game."""

from collections.abc import Mapping
from dataclasses import dataclass

from solver.cards.card import Card
from solver.game.situation import HAND_SIZE
from solver.game.tracker import settings
from solver.game.tracker.observation import likely


@dataclass
class _Track:
    first_seen: float
    last_seen: float
    evidence: float = 0  # in seconds of sure readings
    is_confirmed: bool = False


class Collector:
    """The cards that have been seen in one zone, though no frame may show them all."""

    def __init__(self) -> None:
        self._tracks: dict[Card, _Track] = {}
        self._now = self._changed_at = self._seen_at = 0.0
        self._size = 0.0  # the running mean of how many cards the frames say that there are

    @property
    def cards(self) -> tuple[Card, ...]:
        """The confirmed cards, in the order in which they lay when they were last all seen."""
        return tuple(card for card, track in self._tracks.items() if track.is_confirmed)

    @property
    def size(self) -> int:
        """How many cards the hand seems to have, read or not."""
        return max(round(self._size), len(self.cards))

    @property
    def seconds_unchanged(self) -> float:
        """For how long the confirmed cards have been the same."""
        return self._now - self._changed_at

    @property
    def is_settled(self) -> bool:
        """Whether the cards have stopped changing, and none seems to be missing."""
        is_at_rest = self.seconds_unchanged >= settings.SETTLE_SECONDS - 1e-6
        return is_at_rest and bool(self.cards) and self.size == len(self.cards)

    def first_seen(self, card: Card) -> float:
        """Return when a collected card came into view."""
        return self._tracks[card].first_seen

    def in_view(self) -> frozenset[Card]:
        """Return the confirmed cards that have been seen lately."""
        since = self._now - settings.STALE_SECONDS
        return frozenset(card for card in self.cards if self._tracks[card].last_seen > since)

    def update(
        self, chances: Mapping[Card, float], unread: int, now: float, seconds: float
    ) -> None:
        """Take in one frame: each card's chance of being in the zone, and how many are unread."""
        before, seen, self._now = set(self.cards), likely(chances), now
        if now - self._seen_at > settings.AWAY_SECONDS:
            self._tracks, self._size = {}, 0
        if seen:
            self._seen_at = now
            self._forget(seen, unread, seconds)
        for card in (card for card in chances if card in seen):
            track = self._tracks.setdefault(card, _Track(now, now))
            least = settings.MIN_CONFIRMING_CHANCE
            gain = seconds * (chances[card] - least) / (1 - least)
            evidence = track.evidence + (max(gain, 0) if track.is_confirmed else gain)
            track.evidence, track.last_seen = min(max(evidence, 0), settings.FORGET_SECONDS), now
            track.is_confirmed |= track.evidence >= settings.CONFIRM_SECONDS - 1e-6
        if seen == set(self._tracks):
            self._tracks = {card: self._tracks[card] for card in chances if card in seen}
        if len(seen) >= min(settings.MIN_SIZING, len(self.cards)) > 0:
            share = min(seconds / settings.FORGET_SECONDS, 1) if self._size else 1
            self._size += share * (len(seen) + unread - self._size)
        if set(self.cards) != before:
            self._changed_at = now

    def _forget(self, seen: frozenset[Card], unread: int, seconds: float) -> None:
        """Drop the cards that a whole hand lacks, and old ones that new ones leave no room for."""
        cards = set(self.cards)
        is_whole = not unread and len(seen) >= HAND_SIZE
        is_crowded = len(seen - cards) > 1 and len(seen | cards) > HAND_SIZE + 1
        for card in self._tracks.keys() - seen:
            track = self._tracks[card]
            if is_whole or not track.is_confirmed:
                track.evidence -= seconds
            is_stale = self._now - track.last_seen > settings.STALE_SECONDS
            if track.evidence <= 0 or (is_crowded and is_stale):
                del self._tracks[card]
