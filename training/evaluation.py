"""Compares readings with labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from solver.cards.card import Card
from training.photos import LabelledPhoto
from vision.photo.picture import Picture
from vision.photo.scanner import Scanner
from vision.reading import Reading


@dataclass
class Tally:
    photos: int = 0
    cards: int = 0
    found: int = 0
    false: int = 0
    exact: int = 0
    sure: int = 0
    sure_and_wrong: int = 0
    failures: list[str] = field(default_factory=list)

    def add(self, photo: LabelledPhoto, reading: Reading) -> None:
        missed = photo.cards - set(reading.cards)
        false = set(reading.cards) - photo.cards - photo.half_hidden
        self.photos += 1
        self.cards += len(photo.cards)
        self.found += len(photo.cards) - len(missed)
        self.false += len(false)
        self.sure += reading.sure
        if missed or false:
            self.sure_and_wrong += reading.sure
            self.failures.append(
                f"{photo.path.name}: missed {_listed(missed)}; false {_listed(false)}; "
                + ("SURE" if reading.sure else "not sure")
            )
        else:
            self.exact += 1

    def __str__(self) -> str:
        return (
            f"cards found {self.found}/{self.cards} ({self.found / max(self.cards, 1):.1%}), "
            f"false cards {self.false}, exact hands {self.exact}/{self.photos}, "
            f"sure {self.sure}, wrong while sure {self.sure_and_wrong}"
        )


def measure(photos: Sequence[LabelledPhoto], models: Path) -> Tally:
    scanner, tally = Scanner(models), Tally()
    for photo in photos:
        tally.add(photo, scanner.read(Picture(photo.path)))
    return tally


def _listed(cards: frozenset[Card] | set[Card]) -> str:
    return " ".join(map(str, sorted(cards))) or "none"
