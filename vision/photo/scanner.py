"""Reads a photo: one look as a rule, and more only while something is in doubt."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.models.crops import gap_of
from vision.models.finder import Finder
from vision.models.reader import INDEX_SCORE, MIRROR_SCORE, Reader
from vision.photo import layout
from vision.photo.cover import covered_places
from vision.photo.picture import Floats, Picture, Pixels
from vision.photo.sighting import Sighting, merge_repeats
from vision.photo.verdict import judge
from vision.reading import Concern, Reading, Trouble, index_box

# A look is named by the length in pixels to which the photo's longer side is scaled.
_FIRST_LOOK = 640
_SEARCH_LOOKS = (1400, 280, 2800, 130)  # for when nothing has been found to go by
_SHORTEST_LOOK, _LONGEST_LOOK = 96, 3000
_MOST_ZOOM = 2.2  # beyond this there is only grain to see
_BEST_GAP = 21  # the size of index that the finder sees best
_EASY_GAPS = (14, 36)
_FIRST_DETAIL = 1000
_LEAST_FOUND = 0.08
_VACANCY_FOUND = 0.15  # the finder's score that is assumed where only the row suggests an index
_DARK, _SMALL_GAP = 70, 11
_SYMMETRIC = (0, 7)  # an ace and an eight look the same in a mirror


class Scanner:
    def __init__(self, models: Path) -> None:
        self.finder, self.reader = Finder(models), Reader(models)

    def read(self, picture: Picture) -> Reading:
        return Scan(self, picture).run()


class Scan:
    """The looks taken at one photo so far. Points are in pixels of the whole upright photo."""

    def __init__(self, scanner: Scanner, picture: Picture) -> None:
        self._finder, self._reader, self._picture = scanner.finder, scanner.reader, picture
        self._longest = max(picture.size)
        self._pyramid: list[Pixels] = [picture.pixels(_FIRST_DETAIL)]
        self._looks: list[float] = []
        self._raw: list[Sighting] = []
        self.mirrored = False

    @property
    def sightings(self) -> list[Sighting]:
        return merge_repeats(self._raw)

    def run(self) -> Reading:
        self.look(_FIRST_LOOK)
        for length in _SEARCH_LOOKS:
            if not self._clear_gaps() and length <= _MOST_ZOOM * self._longest:
                self.look(length)
        if gaps := self._clear_gaps():
            easy = np.clip(gaps, *(np.array(_EASY_GAPS) * self._longest / self._looks[-1]))
            for gap, comfortable in zip(gaps, easy, strict=True):
                if gap != comfortable:
                    self.look(_BEST_GAP * self._longest / gap)
        reading = self._judge()
        if gaps and not (reading.sure and len(reading.hand) >= 10):
            for share in (1.3, 0.85):
                self.look(share * _BEST_GAP * self._longest / float(np.mean(gaps)))
            reading = self._judge()
        return self._with_causes(reading)

    def glance(self, length: float) -> Reading:
        """One look only, for a frame of a stream."""
        self.look(length)
        return self._with_causes(self._judge())

    def _clear_gaps(self) -> list[float]:
        """The size of the smaller and of the larger indices that have been seen clearly."""
        gaps = [s.gap for s in self._raw if s.confidence > 0.7]
        return np.percentile(gaps, [20, 80]).tolist() if gaps else []

    def look(self, length: float) -> None:
        length = float(
            np.clip(length, _SHORTEST_LOOK, min(_LONGEST_LOOK, _MOST_ZOOM * self._longest))
        )
        if any(abs(np.log(length / earlier)) < 0.15 for earlier in self._looks):
            return
        self._looks.append(length)
        pixels = self._picture.pixels(round(1.25 * length))
        if pixels is not self._pyramid[0]:
            self._pyramid = [pixels]
        points, found = self._finder.find(pixels, length / max(pixels.shape[:2]), _LEAST_FOUND)
        self._raw += self.read_at(points * self._scale, found)
        telling = [s for s in self._raw if s.presence > 0.7 and s.best % 13 not in _SYMMETRIC]
        votes = [np.clip(sighting.scores[MIRROR_SCORE], -3, 3) for sighting in telling]
        if not self.mirrored and sum(votes) > 2.5:
            self.mirrored = True
            earlier = self._raw
            self._raw = self.read_at(
                np.array([s.points for s in earlier]), np.array([s.found for s in earlier])
            )

    @property
    def _scale(self) -> float:
        return self._longest / int(max(self._pyramid[0].shape[:2]))

    def read_at(self, points: Floats, found: Floats) -> list[Sighting]:
        """Read each place, and read again where the reader would have aimed differently."""
        first = self._reader.read(self._pyramid, points / self._scale, mirrored=self.mirrored)
        sightings = [
            Sighting(*row)
            for row in zip(first.points * self._scale, found, first.scores, strict=True)
        ]
        moved = np.linalg.norm(first.points * self._scale - points, axis=2).max(axis=1) / gap_of(
            points
        )
        again = [
            n
            for n, sighting in enumerate(sightings)
            if sighting.scores[INDEX_SCORE] > -4 and (moved[n] > 0.12 or sighting.confidence < 0.98)
        ]
        second = self._reader.read(self._pyramid, first.points[again], mirrored=self.mirrored)
        for n, scores, aimed in zip(again, second.scores, second.points, strict=True):
            # A second reading can lock on to any blot, so the first keeps a say.
            weight = 0.5 if moved[n] < 0.15 else 0.75
            mixed = weight * scores + (1 - weight) * first.scores[n]
            sightings[n] = Sighting(aimed * self._scale, found[n], mixed)
        return [sighting for sighting in sightings if sighting.scores[INDEX_SCORE] > -4]

    def _judge(self) -> Reading:
        """Judge what has been seen, after probing each fan for an index that the finder missed."""
        known = self.sightings
        reading, rows = judge(known, self._picture, mirrored=self.mirrored)
        places = np.concatenate([np.empty((0, 2, 2)), *map(layout.vacancies, rows)])
        missed = [
            probe
            for probe in self.read_at(places, np.full(len(places), _VACANCY_FOUND))
            if probe.presence > 0.3
            and all(probe.distance_to(s) > 0.4 for s in known if s.presence > 0.3)
        ]
        if missed:
            self._raw += missed
            reading, rows = judge(self.sightings, self._picture, mirrored=self.mirrored)
        return replace(reading, concerns=(*reading.concerns, *self._covered(reading, rows)))

    def _covered(self, reading: Reading, rows: list[list[Sighting]]) -> Iterator[Concern]:
        first = 0
        for row in rows:
            for number, place in covered_places(row, self._pyramid, self._scale):
                near = reading.cards[first + number : first + number + 2]
                box = index_box(place.ravel().tolist())
                yield Concern(Trouble.UNREAD, box, near, near[0] in reading.hand)
            first += len(row)

    def _with_causes(self, reading: Reading) -> Reading:
        """Add what about the photo as a whole made it hard to read."""
        if reading.hand_sure:
            return reading
        gaps = self._clear_gaps()
        causes = {
            Trouble.DARK: np.percentile(self._pyramid[0][::8, ::8], 98) < _DARK,
            Trouble.SMALL: bool(gaps) and gaps[1] < _SMALL_GAP,
        }
        found = tuple(Concern(trouble) for trouble, holds in causes.items() if holds)
        return replace(reading, concerns=reading.concerns + found)
