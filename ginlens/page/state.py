"""Everything that the page remembers. The browser's tab stores it, as JSON."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ginlens import api
from ginlens.advice import Advice
from solver.notation import parse_cards
from solver.rules import Rules
from solver.situation import HAND_SIZES

VERSION = 1


@dataclass
class State:
    """Cards are kept as their codes."""

    hand: list[str] = field(default_factory=list)
    taken: str | None = None
    upcard: str | None = None
    discards: list[str] = field(default_factory=list)

    rules: str = "basic"
    big_gin: bool = False
    first_upcard: str | None = None

    # From the last photo. No advice is given while a doubt or a warning stands.
    doubts: dict[str, list[str]] = field(default_factory=dict)  # card → its runners-up
    warnings: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    photo: str | None = None  # the name under which the browser holds it
    photo_size: list[int] = field(default_factory=list)
    axes: dict[str, list[int]] = field(default_factory=dict)  # card → its rank and pip there
    unread_boxes: list[list[int]] = field(default_factory=list)
    played_on: bool = False  # the hand has moved on since the photo

    sheet: str | None = None  # the open card chooser
    editing: str | None = None

    @classmethod
    def from_json(cls, stored: Any) -> "State":
        """What cannot be understood starts an empty page."""
        try:
            values = dict(stored)
            if values.pop("version") != VERSION:
                return cls()
            state = cls(**values)
            parse_cards([*state.hand, *state.discards, *filter(None, [state.upcard])])
            state.rule_set()
        except (KeyError, TypeError, ValueError):
            return cls()
        return state

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION} | asdict(self)

    def fresh(self) -> "State":
        """No cards, under the same rules."""
        return State(rules=self.rules, big_gin=self.big_gin, first_upcard=self.first_upcard)

    def rule_set(self) -> Rules:
        return Rules.preset(self.rules, big_gin=self.big_gin, first_upcard=self.first_upcard)

    @property
    def needs_first_upcard(self) -> bool:
        return self.rule_set().knock_limit is None and self.first_upcard is None

    def advice(self) -> Advice | None:
        unsettled = self.doubts or self.warnings or self.needs_first_upcard
        if unsettled or len(self.hand) not in HAND_SIZES:
            return None
        return api.advise(
            self.hand, self.rule_set(), upcard=self.upcard, taken=self.taken, discards=self.discards
        )
