"""Reads ranks and suits as people type them."""

import re
import unicodedata
from collections.abc import Iterator

from solver.cards.faces import Rank, Suit
from solver.errors import InputError, UnknownCardError

LONGEST_TEXT = 5000

_RANKS = {word.lower(): rank for rank in Rank for word in (rank.code, rank.name)} | {
    "t": Rank.TEN,
    "deuce": Rank.TWO,
}
_SUITS = {
    word.lower(): suit
    for suit in Suit
    for word in (suit.code, suit.symbol, "♧♢♡♤"[suit], suit.name, suit.name[:-1])
} | {"❤": Suit.HEARTS}
_RANK, _SUIT = ("|".join(sorted(words, key=len, reverse=True)) for words in (_RANKS, _SUITS))
# A symbol ends a card by itself ("Q♦K♠"); a letter needs a separator after it.
_CARD = re.compile(rf"(?ai:({_RANK})(?: *of +| *)({_SUIT}))(?:(?<![a-zA-Z])|(?![^\s,;]))")
_SEPARATORS = re.compile(r"[\s,;]*")
_WORD = re.compile(r"[^\s,;]+(?: +of +[^\s,;]+)?", re.IGNORECASE)
_EMOJI_SELECTORS = "\ufe0e\ufe0f"


def faces_in(item: object) -> Iterator[tuple[Rank, Suit, str]]:
    """Each card's rank and suit, and how it was typed."""
    if not isinstance(item, str):
        raise _unknown(repr(item))
    if len(item) > LONGEST_TEXT:
        raise InputError(
            f"That text is over {LONGEST_TEXT:,} characters long: give only the cards."
        )
    text, position = plain(item), 0
    while (gap := _SEPARATORS.match(text, position)) and gap.end() < len(text):
        match = _CARD.match(text, gap.end())
        if match is None:
            raise _unknown(_WORD.findall(text, gap.end())[0])
        yield _RANKS[match[1].lower()], _SUITS[match[2].lower()], match[0]
        position = match.end()


def plain(text: str) -> str:
    """Without what keyboards and editors add unseen: byte-order marks, odd spaces, selectors."""
    return "".join(
        " " if character == "\t" else character
        for character in unicodedata.normalize("NFKC", text)
        if unicodedata.category(character) != "Cf" and character not in _EMOJI_SELECTORS
    )


def _unknown(word: str) -> UnknownCardError:
    shown = word if len(word) <= 40 else word[:40] + "..."
    return UnknownCardError(
        f"{shown!r} is not a card: write the rank and then the suit, "
        "as in AS, 10H or queen of diamonds."
    )
