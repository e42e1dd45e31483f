"""What an exercise is: cards to look at, a question, and every answer that is right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ginlens.words.phrases import meld_kind
from solver.cards.card import Card
from solver.cards.melds import Arrangement


class Row(NamedTuple):
    label: str
    cards: Sequence[Card]
    tappable: bool = False


@dataclass(frozen=True)
class Exercise:
    """An answer is a set of card codes, or one of `choices`."""

    prompt: str
    rows: Sequence[Row]
    answers: Sequence[frozenset[str]]
    explanation: str
    choices: Sequence[str] = ()
    several: bool = False  # cards are tapped, and then checked together
    why_not: dict[str, str] = field(default_factory=dict)


def one_of(answers: Iterable[object]) -> list[frozenset[str]]:
    return [frozenset([str(answer)]) for answer in answers]


def all_of(cards: Iterable[Card]) -> frozenset[str]:
    return frozenset(map(str, cards))


def numbers_around(right: int, rng: Random, *slips: int) -> list[str]:
    """Four choices, with the likely `slips` among them."""
    others = [*slips, *rng.sample(range(right - 6, right + 7), 13)]
    chosen = list(dict.fromkeys(number for number in (right, *others) if number >= 0))[:4]
    return [str(number) for number in sorted(chosen)]


def arranged_rows(
    arrangement: Arrangement, owner: str = "", *, tappable: bool = False
) -> list[Row]:
    rows = [
        Row(f"{owner} {meld_kind(meld)}".strip().capitalize(), meld) for meld in arrangement.melds
    ]
    if arrangement.unmatched:
        rows.append(
            Row(f"{owner} loose cards".strip().capitalize(), arrangement.unmatched, tappable)
        )
    return rows
