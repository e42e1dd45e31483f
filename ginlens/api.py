"""The public functions."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ginlens import paths
from ginlens.advice import Advice, advice_for
from ginlens.photo_words import doubts_about_hand
from solver.cards import Card
from solver.errors import InputError
from solver.notation import Cards, parse_card, parse_cards
from solver.rules import Rules
from solver.situation import Situation
from vision.reading import Reading

if TYPE_CHECKING:
    from vision.picture import Source
    from vision.scanner import Scanner

EFFORTS = ("quick", "normal", "deep")
Folder = str | os.PathLike[str]


class UnsureHandError(InputError):
    """A reading was given for advice, but its hand may be misread."""


def read(photo: "Source", *, models: Folder | None = None) -> Reading:
    """Name the cards in a photo, given as a path, bytes or a Pillow image."""
    from vision.picture import Picture  # advice on typed cards starts faster without it

    picture = Picture(photo)
    return scanner(models).read(picture)


def advise(
    cards: Cards | Reading,
    rules: str | Rules = "basic",
    *,
    upcard: str | Card | None = None,
    taken: str | Card | None = None,
    discards: Cards | Reading = (),
    opponent_holds: Cards | Reading = (),
    stock: int | None = None,
    effort: str = "normal",
    seed: int = 0,
    check: str | Card | None = None,
    first_upcard: str | Card | None = None,
) -> Advice:
    """Advise on ten or eleven cards.

    The look-ahead counts every possible draw, so `effort` and `seed` do not change the answer.
    """
    if effort not in EFFORTS:
        raise InputError(f"There is no effort {effort!r}: choose {', '.join(EFFORTS)}.")
    if not isinstance(seed, int):
        raise InputError(f"The seed cannot be {seed!r}: give a whole number.")
    rules = rules if isinstance(rules, Rules) else Rules.preset(rules)
    if first_upcard is not None:
        rules = replace(rules, first_upcard=parse_card(first_upcard))
    situation = Situation(
        _cards(cards),
        rules,
        _optional_card(upcard),
        _optional_card(taken),
        _cards(discards),
        _cards(opponent_holds),
        stock,
    )
    return advice_for(situation, _optional_card(check))


def scanner(models: Folder | None) -> "Scanner":
    return _scanner_in(Path(models or paths.MODELS).absolute())


@lru_cache(maxsize=2)
def _scanner_in(folder: Path) -> "Scanner":
    from vision.scanner import Scanner

    return Scanner(folder)


def _cards(cards: Cards | Reading) -> tuple[Card, ...]:
    if not isinstance(cards, Reading):
        return parse_cards(cards)
    if not cards.hand_sure:
        raise UnsureHandError(
            " ".join(["The hand was not read for sure.", *doubts_about_hand(cards)])
        )
    return cards.hand


def _optional_card(card: str | Card | None) -> Card | None:
    return None if card is None else parse_card(card)
