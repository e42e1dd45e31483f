"""Advice as a value: the solver's ranked moves, put into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ginlens import coach
from solver.cards import Card
from solver.grading import Grade, grade_discard
from solver.melds import Meld, arrange
from solver.outlook import Improvement
from solver.rules import Rules
from solver.situation import Situation
from solver.strategy import Action, draw_from_stock, rank_discards, rank_draws


@dataclass(frozen=True)
class Option:
    action: Action
    discard: Card | None
    deadwood: int
    why: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action.value,
            "discard": self.discard and str(self.discard),
            "deadwood": self.deadwood,
            "why": self.why,
        }


@dataclass(frozen=True)
class Check:
    grade: Grade
    why: str


@dataclass(frozen=True)
class Advice:
    hand: tuple[Card, ...]
    rules: Rules
    action: Action | None
    discard: Card | None
    melds: tuple[Meld, ...]
    unmatched: tuple[Card, ...]
    deadwood: int
    lowest_deadwood: int
    improvements: tuple[Improvement, ...]
    options: tuple[Option, ...]
    headline: str
    reasons: tuple[str, ...]
    check: Check | None

    @property
    def can_knock(self) -> bool:
        return self.lowest_deadwood <= self.rules.highest_knock

    @property
    def can_gin(self) -> bool:
        return self.lowest_deadwood == 0

    def to_dict(self) -> dict[str, Any]:
        check = self.check and {"grade": self.check.grade.value, "why": self.check.why}
        return {
            "hand": _codes(self.hand),
            "rules": self.rules.name,
            "action": self.action and self.action.value,
            "discard": self.discard and str(self.discard),
            "melds": [_codes(meld) for meld in self.melds],
            "unmatched": _codes(self.unmatched),
            "deadwood": self.deadwood,
            "lowest_deadwood": self.lowest_deadwood,
            "can_knock": self.can_knock,
            "can_gin": self.can_gin,
            "improvements": [
                {"card": str(better.card), "deadwood": better.deadwood}
                for better in self.improvements
            ],
            "options": [option.to_dict() for option in self.options],
            "headline": self.headline,
            "reasons": list(self.reasons),
        } | ({"check": check} if check else {})


def advice_for(situation: Situation, check: Card | None = None) -> Advice:
    if situation.has_drawn:
        moves = rank_discards(situation)
    elif situation.upcard:
        moves = rank_draws(situation, situation.upcard)
    else:
        moves = [draw_from_stock(situation)]
    best, has_choice = moves[0], len(moves) > 1
    kept = best.kept if situation.has_drawn else arrange(situation.hand)
    # With ten cards, what is shown and hoped for is the hand as it stands.
    hoping = best if situation.has_drawn else next(m for m in moves if m.action is Action.DRAW)
    graded = None
    if check:
        grade, own = grade_discard(check, moves, situation)
        graded = Check(grade, coach.why(own, best, situation))
    return Advice(
        hand=situation.hand,
        rules=situation.rules,
        action=best.action if has_choice else None,
        discard=best.discard if situation.has_drawn else None,
        melds=kept.melds,
        unmatched=kept.unmatched,
        deadwood=kept.deadwood,
        lowest_deadwood=min(m.kept.deadwood for m in moves)
        if situation.has_drawn
        else kept.deadwood,
        improvements=() if hoping.ends_hand else hoping.outlook.improvements,
        options=tuple(
            Option(move.action, move.discard, move.kept.deadwood, coach.why(move, best, situation))
            for move in moves
            if has_choice
        ),
        headline=coach.headline(best, situation),
        reasons=tuple(coach.reasons(moves, situation)),
        check=graded,
    )


def _codes(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
