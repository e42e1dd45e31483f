"""Reads cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from solver.cards import Card, Rank, Suit
from solver.errors import InputError, RepeatedCardError, UnknownCardError
from solver.melds import SHORTEST_MELD, Meld, is_meld

Cards = str | Card | Iterable[str | Card]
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


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """The cards in the order given. Each may appear once."""
    found: list[Card] = []
    for item in cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]:
        for card, typed in _cards_in(item):
            if card in found:
                raise RepeatedCardError(
                    f"{typed!r} is given twice, but a deck has one {card.name}: "
                    "remove or correct one of them."
                )
            found.append(card)
    return tuple(found)


def parse_card(card: str | Card) -> Card:
    found = parse_cards(card)
    if len(found) != 1:
        raise UnknownCardError(f"{card!r} is not one card: give exactly one, such as QD.")
    return found[0]


def parse_melds(melds: str | Iterable[Cards]) -> list[Meld]:
    """Melds may be given one by one, or run together as in "5H 6H 7H JS JC JD"."""
    found: list[Meld] = []
    for group in [melds] if isinstance(melds, str) else melds:
        parts = re.split(r"[/|]", group) if isinstance(group, str) else [group]
        found += [cards for part in parts if (cards := parse_cards(part))]
    if found and min(map(len, found)) < SHORTEST_MELD and (joined := _split(sum(found, ()))):
        return joined  # the cards came one by one
    return [meld for cards in found for meld in _split(cards) or [cards]]


def _split(cards: Meld) -> list[Meld]:
    """`cards` cut into melds without changing their order, or nothing if that cannot be done."""
    if is_meld(cards):
        return [cards]
    for cut in range(SHORTEST_MELD, len(cards) - 2 if len(cards) <= 11 else 0):
        if is_meld(cards[:cut]) and (rest := _split(cards[cut:])):
            return [cards[:cut], *rest]
    return []


def _cards_in(item: object) -> Iterator[tuple[Card, str]]:
    if isinstance(item, Card):
        yield item, str(item)
        return
    if not isinstance(item, str):
        raise _unknown(repr(item))
    if len(item) > LONGEST_TEXT:
        raise InputError(
            f"That text is over {LONGEST_TEXT:,} characters long: give only the cards."
        )
    text, position = _plain(item), 0
    while (gap := _SEPARATORS.match(text, position)) and gap.end() < len(text):
        match = _CARD.match(text, gap.end())
        if match is None:
            raise _unknown(_WORD.findall(text, gap.end())[0])
        yield Card(_RANKS[match[1].lower()], _SUITS[match[2].lower()]), match[0]
        position = match.end()


def _plain(text: str) -> str:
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
