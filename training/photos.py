"""A folder of labelled photos: pictures, and a `labels.json` that lists their cards."""

import json
from dataclasses import dataclass
from pathlib import Path

from solver.cards.card import Card, parse_cards

FORMAT_VERSION = 1
CardBox = tuple[Card, float, float, float, float]


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    cards: frozenset[Card]
    half_hidden: frozenset[Card] = frozenset()
    index_boxes: tuple[CardBox, ...] = ()
    card_boxes: tuple[CardBox, ...] = ()


def labelled_photos(folder: Path) -> list[LabelledPhoto]:
    """The photos of every `labels.json` in `folder` or below it."""
    photos = [photo for file in sorted(folder.rglob("labels.json")) for photo in _listed_in(file)]
    if not photos:
        raise SystemExit(f"{folder} has no labels.json that lists photos: see docs/training.md.")
    return photos


def _listed_in(file: Path) -> list[LabelledPhoto]:
    try:
        entries = json.loads(file.read_bytes())
        if any(entry.get("version", 1) > FORMAT_VERSION for entry in entries):
            raise SystemExit(f"{file} was written by a newer ginlens: update this one.")
        return [
            LabelledPhoto(
                file.parent / entry["file"],
                frozenset(parse_cards(entry["cards"])),
                frozenset(parse_cards(entry.get("half_hidden", ()))),
                *(
                    tuple(
                        (Card.parse(card), x0, y0, x1, y1)
                        for card, x0, y0, x1, y1 in entry.get(key, ())
                    )
                    for key in ("index_boxes", "card_boxes")
                ),
            )
            for entry in entries
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise SystemExit(
            f'{file} must be a list of {{"file": ..., "cards": [...]}}, but: {error}'
        ) from None
