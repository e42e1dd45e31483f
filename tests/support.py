"""Hands, sample pictures and slow but plain oracles that the tests share."""

import json
import os
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st

from solver.cards.card import DECK, parse_cards

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = {
    ROOT / "sample_images" / entry["file"]: entry["cards"]
    for entry in json.loads((ROOT / "sample_images/labels.json").read_text())
}
KNOCK = ROOT / "sample_images/knock.jpg"
TEN_CARDS = ROOT / "sample_images/ten-cards.jpg"


def unavailable(reason):
    (pytest.fail if os.environ.get("GINLENS_REQUIRE_ALL") else pytest.skip)(reason)


def codes(cards):
    return [str(card) for card in cards]


def card_set(text):
    return set(parse_cards(text))


def dense_cards(rng, count):
    """From a few neighbouring ranks, so that melds overlap."""
    span = rng.randint(-(-count // 4), -(-count // 4) + 2)
    lowest = rng.randint(1, 14 - span)
    return rng.sample([card for card in DECK if lowest <= card.rank < lowest + span], count)


def hands(count):
    def dealt(seed):
        rng = Random(seed)
        return tuple(dense_cards(rng, count) if seed % 2 else rng.sample(DECK, count))

    return st.integers(0, 2**32).map(dealt)


def makes_meld(cards):
    ranks = sorted(card.rank for card in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(cards) >= 3 and (
        len(set(ranks)) == 1 or (in_a_row and len({card.suit for card in cards}) == 1)
    )


def points(cards):
    return sum(min(card.rank, 10) for card in cards)


def leftovers(cards):
    """What is left after each possible choice of melds, by brute force."""
    melds = [
        frozenset(group)
        for size in (3, 4, 5)
        for group in combinations(cards, size)
        if makes_meld(group)
    ]

    @cache
    def after(left):
        return {left}.union(*(after(left - meld) for meld in melds if meld <= left))

    return after(frozenset(cards))


def least_deadwood(cards):
    return min(map(points, leftovers(cards)))
