"""One corner index as the two models saw it, and what that makes of each card's chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.models import reader
from vision.models.crops import gap_of
from vision.models.finder import group_by_place
from vision.photo.picture import Floats
from vision.reading import Box, index_box

_ENGLISH = reader.GLYPHS[:13]
_ALPHABETS = (  # the glyph for each rank, and how common such decks are
    (_ENGLISH, 0.9),
    (("1", *_ENGLISH[1:10], "V", "D", "R"), 0.04),
    (("A", *_ENGLISH[1:10], "V", "D", "R"), 0.01),
    (("A", *_ENGLISH[1:10], "B", "D", "K"), 0.05),
)
RANK_OF_GLYPH = {glyph: rank for glyphs, _ in _ALPHABETS for rank, glyph in enumerate(glyphs)}
_GLYPH_TO_RANK = np.vstack(
    [np.eye(13)[[RANK_OF_GLYPH[g] for g in reader.GLYPHS]], np.full(13, 1 / 13), np.zeros(13)]
)
_GLYPH_TO_SUIT = np.vstack([np.eye(4), np.full(4, 1 / 4)])
_IN_ALPHABET = np.array(
    [[glyph in glyphs for glyph in reader.GLYPHS] + [True, True] for glyphs, _ in _ALPHABETS]
)


@dataclass(frozen=True, eq=False)
class Sighting:
    points: Floats  # the centres of the rank and of the pip
    found: float  # the finder's score
    scores: Floats  # the reader's, before any softmax

    @cached_property
    def gap(self) -> float:
        return max(float(gap_of(self.points)), 1e-3)

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.points.mean(axis=0))

    @cached_property
    def down(self) -> Floats:
        return np.asarray((self.points[1] - self.points[0]) / self.gap)

    @cached_property
    def right(self) -> Floats:
        return np.array([self.down[1], -self.down[0]])

    @cached_property
    def presence(self) -> float:
        """The chance that this is an index at all, from the odds that each model gives."""
        found = np.clip(self.found, 0.01, 0.9)
        odds = min(self.scores[reader.INDEX_SCORE], 6) + 1.5 * np.log(found / (1 - found))
        return float(1 / (1 + np.exp(-max(odds, -30))))

    @cached_property
    def glyphs(self) -> Floats:
        return _softmax(self.scores[reader.GLYPH_SCORES])

    @cached_property
    def chances(self) -> Floats:
        """For each card in the order of `DECK`, if this is an index. A joker has the remainder."""
        suits = _softmax(self.scores[reader.SUIT_SCORES]) @ _GLYPH_TO_SUIT
        return np.outer(suits, self.glyphs @ _GLYPH_TO_RANK).ravel()

    @cached_property
    def best(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def confidence(self) -> float:
        return self.presence * float(self.chances.max())

    @property
    def is_joker(self) -> bool:
        return bool(self.glyphs[reader.JOKER] > 0.5)

    @property
    def box(self) -> Box:
        return index_box(self.points.ravel().tolist())

    def offset_to(self, other: "Sighting") -> tuple[float, float]:
        """How far `other`'s rank lies to the right of this one's and below it, in gaps."""
        step = (other.points[0] - self.points[0]) / ((self.gap + other.gap) / 2)
        return float(step @ self.right), float(step @ self.down)

    def distance_to(self, other: "Sighting") -> float:
        return float(np.linalg.norm(other.centre - self.centre)) / ((self.gap + other.gap) / 2)


def merge_repeats(sightings: Sequence[Sighting]) -> list[Sighting]:
    """One sighting for each place, from all the looks that found something there."""
    ranked = sorted(sightings, key=lambda sighting: -sighting.presence)
    merged = []
    for group in group_by_place(np.array([sighting.points for sighting in ranked])):
        members = [ranked[n] for n in group]
        weights = [member.presence + 1e-9 for member in members]
        merged.append(
            Sighting(
                np.average([member.points for member in members], axis=0, weights=weights),
                max(member.found for member in members),
                np.average([member.scores for member in members], axis=0, weights=weights),
            )
        )
    return _without_shared_ink(merged)


def _without_shared_ink(sightings: list[Sighting]) -> list[Sighting]:
    """Part of an index, or its rank with another pip, can pass for an index at the wrong size."""
    kept: list[Sighting] = []
    for sighting in sorted(
        sightings, key=lambda sighting: -sighting.presence - sighting.confidence
    ):
        if not any(other.presence > 0.5 and _share_ink(sighting, other) for other in kept):
            kept.append(sighting)
    return kept


def _share_ink(a: Sighting, b: Sighting) -> bool:
    if np.abs(a.centre - b.centre).max() > a.gap + b.gap:
        return False
    spines = [np.array([*sighting.points, sighting.centre]) for sighting in (a, b)]
    nearest = np.linalg.norm(spines[0][:, None] - spines[1], axis=2).min()
    return bool(nearest < 0.22 * max(a.gap, b.gap))


def in_one_alphabet(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Beside a J and a Q, what might be a German B is far more likely to be an 8."""
    belief = np.array([share for _, share in _ALPHABETS])
    for sighting in sightings:
        belief *= (
            0.01 + 1 - sighting.presence + sighting.presence * (_IN_ALPHABET @ sighting.glyphs)
        )
        belief /= belief.sum()
    shift = np.zeros(reader.OFFSETS.stop)
    shift[reader.GLYPH_SCORES] = np.log((belief @ _IN_ALPHABET).clip(0.03))
    return [replace(sighting, scores=sighting.scores + shift) for sighting in sightings]


def _softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())
