"""Everything that the page remembers. The browser stores it, as JSON, with cards as their codes."""

from dataclasses import asdict, dataclass, field
from typing import Any

from solver.cards.card import parse_cards
from solver.game.rules import Rules

VERSION = 1
VIEWS = ("hand", "live", "score", "learn", "practice")


@dataclass
class Held:
    """A hand, and what its photo left open. It is not used while a doubt or a warning stands."""

    cards: list[str] = field(default_factory=list)
    doubts: dict[str, list[str]] = field(default_factory=dict)  # card → its runners-up
    warnings: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    photo: str | None = None  # the name under which the browser holds it
    photo_size: list[int] = field(default_factory=list)
    axes: dict[str, list[int]] = field(default_factory=dict)  # card → its rank and pip there
    unread_boxes: list[list[int]] = field(default_factory=list)
    played_on: bool = False  # the hand has moved on since the photo

    @property
    def is_settled(self) -> bool:
        return not self.doubts and not self.warnings


@dataclass
class Facts:
    """About the player's own hand."""

    taken: str | None = None
    upcard: str | None = None
    discards: list[str] = field(default_factory=list)
    opponent_holds: list[str] = field(default_factory=list)
    stock: int | None = None
    turns: list[list[str | None]] = field(default_factory=list)  # the card drawn, and the discard
    # These three last until the cards change.
    effort: str = "normal"
    guess: str | None = None
    hints: int = 0


@dataclass
class Scoring:
    hands: list[Held] = field(default_factory=lambda: [Held(), Held()])  # knocker, defender
    knocker: int = 0  # which player
    names: list[str] = field(default_factory=lambda: ["Player 1", "Player 2"])
    results: list[list[Any]] = field(default_factory=list)  # the winner or null, and the points


@dataclass
class Learning:
    progress: dict[str, int] = field(default_factory=dict)  # lesson → right answers
    lesson: str | None = None
    seed: int = 0
    picked: list[str] = field(default_factory=list)
    answered: bool = False
    shown: list[Any] = field(default_factory=list)  # whether the real cards were right, and why


@dataclass
class Practice:
    """A game keeps the rules that it began under. The player is number 0."""

    level: str | None = None
    rules: str = "basic"
    big_gin: bool = False
    seed: int | None = None
    results: list[list[Any]] = field(default_factory=list)
    deck: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)  # such as "draw" and "knock 7H"
    selected: str | None = None
    coached: bool = False
    review: list[dict[str, Any]] | None = None


@dataclass
class State:
    view: str = "hand"
    rules: str = "basic"
    big_gin: bool = False
    first_upcard: str | None = None
    guess_first: bool = False
    speak: bool = False

    hand: Held = field(default_factory=Held)
    facts: Facts = field(default_factory=Facts)
    scoring: Scoring = field(default_factory=Scoring)
    learning: Learning = field(default_factory=Learning)
    practice: Practice = field(default_factory=Practice)

    sheet: str | None = None  # the open card chooser
    editing: str | None = None
    side: int = 0  # which of the two hands to be scored was last touched

    @classmethod
    def from_json(cls, stored: Any) -> "State":
        """What cannot be understood starts an empty page."""
        try:
            values = dict(stored)
            if values.pop("version") != VERSION:
                return cls()
            for name, part in _PARTS.items():
                values[name] = part(**values.get(name, {}))
            state = cls(**values)
            hands = state.scoring.hands
            state.scoring.hands = [Held(**h) if isinstance(h, dict) else h for h in hands]
            parse_cards([*state.hand.cards, *state.facts.discards, *state.facts.opponent_holds])
            state.rule_set()
        except (KeyError, TypeError, ValueError):
            return cls()
        return state if state.view in VIEWS else cls()

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION} | asdict(self)

    @property
    def held(self) -> Held:
        """The hand that a tap on a card is about."""
        return self.scoring.hands[self.side] if self.view == "score" else self.hand

    def hold(self, held: Held) -> None:
        """A new hand in place of `held`."""
        if self.view == "score":
            self.scoring.hands[self.side] = held
        else:
            self.hand, self.facts = held, Facts()

    def rule_set(self) -> Rules:
        first_upcard = self.first_upcard if Rules.preset(self.rules).knock_limit is None else None
        return Rules.preset(self.rules, big_gin=self.big_gin, first_upcard=first_upcard)

    @property
    def needs_first_upcard(self) -> bool:
        return self.rule_set().knock_limit is None and self.first_upcard is None


_PARTS = {
    "hand": Held,
    "facts": Facts,
    "scoring": Scoring,
    "learning": Learning,
    "practice": Practice,
}
