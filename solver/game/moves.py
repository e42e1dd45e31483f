"""The entries of a game's record. Players are 0 and 1, and a card that was not seen is None."""

from dataclasses import dataclass
from enum import StrEnum

from solver.cards.card import Card
from solver.cards.melds import Meld


class Action(StrEnum):
    """A kind of move, as advice names it."""

    BIG_GIN = "big_gin"
    GIN = "gin"
    KNOCK = "knock"
    DISCARD = "discard"
    TAKE = "take"
    DRAW = "draw"
    PASS = "pass"


@dataclass(frozen=True)
class Pass:
    player: int


@dataclass(frozen=True)
class CardPlay:
    player: int
    card: Card | None = None


class Take(CardPlay):
    """From the pile."""


class Draw(CardPlay):
    """From the stock."""


class Get(CardPlay):
    """From the pile or from the stock: nobody saw which."""


class Discard(CardPlay):
    pass


class Knock(CardPlay):
    """Gin too. The card is the discard."""


@dataclass(frozen=True)
class BigGin:
    player: int


@dataclass(frozen=True)
class Dealer:
    player: int


@dataclass(frozen=True)
class Joined:
    """Any number of turns have gone unseen, and now `player` is to move."""

    player: int | None = None


@dataclass(frozen=True)
class HandFact:
    player: int
    cards: tuple[Card, ...]


class Holds(HandFact):
    """The whole hand, as its owner sees it."""


class Shows(HandFact):
    """The whole hand, at the showdown."""


class PickedUp(HandFact):
    """Cards taken from the pile in unseen turns, and still held."""


@dataclass(frozen=True)
class Upcard:
    card: Card


@dataclass(frozen=True)
class FirstUpcard:
    """For a deal that is joined when it has long been covered or taken."""

    card: Card


@dataclass(frozen=True)
class Pile:
    """Cards thrown in unseen turns, oldest first."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class StockSize:
    size: int


@dataclass(frozen=True)
class StockOrder:
    """Top first. Only a game that ginlens deals has it."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Melds:
    """What the knocker really laid down."""

    player: int
    melds: tuple[Meld, ...]


@dataclass(frozen=True)
class Scored:
    """The result as the players gave it. A void hand has no player."""

    player: int | None
    points: int = 0


Play = Pass | CardPlay | BigGin
TableFact = Upcard | FirstUpcard | Pile | StockSize | StockOrder
Fact = Dealer | Joined | HandFact | TableFact | Melds | Scored
Move = Play | Fact
