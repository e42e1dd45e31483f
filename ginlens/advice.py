"""Advice as a value: the solver's ranked moves, put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ginlens.words import coach
from solver.advice.engine.race import Effort, holdings
from solver.advice.grading import Grade, check_discard, grade
from solver.advice.ranking import Move, rank_moves
from solver.cards.card import Card, codes
from solver.cards.melds import Meld, arrange, deadwood_after_drawing, improving_cards
from solver.game.moves import Action
from solver.game.rules import Rules
from solver.game.situation import Offer, Situation


@dataclass(frozen=True)
class Option:
    """docs/api.md says what each figure means."""

    action: Action
    discard: Card | None
    deadwood: int
    why: str
    improving: tuple[Card, ...]
    improve_chance: float
    danger: float
    undercut_chance: float | None
    expected_points: float
    uncertainty: float
    win_chance: float | None
    cost: float
    too_close: bool
    grade: Grade
    move: str

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "action": self.action.value,
            "discard": self.discard and str(self.discard),
            "improving": codes(self.improving),
            "grade": self.grade.value,
        }


@dataclass(frozen=True)
class Improvement:
    """A card worth hoping for, and the deadwood after drawing it and discarding."""

    card: Card
    deadwood: int


@dataclass(frozen=True)
class Check:
    grade: Grade
    why: str
    cost: float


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
    lead: str
    detail: str
    reasons: tuple[str, ...]
    check: Check | None
    opponent: Mapping[Card, float] = field(hash=False)

    @property
    def headline(self) -> str:
        return f"{self.lead} · {self.detail}"

    @property
    def move(self) -> str | None:
        return self.options[0].move if self.options else None

    @property
    def win_chance(self) -> float | None:
        return self.options[0].win_chance if self.options else None

    @property
    def can_knock(self) -> bool:
        return self.lowest_deadwood <= self.rules.highest_knock

    @property
    def can_gin(self) -> bool:
        return self.lowest_deadwood == 0

    def to_dict(self) -> dict[str, Any]:
        check = self.check and vars(self.check) | {"grade": self.check.grade.value}
        return {
            "hand": codes(self.hand),
            "rules": self.rules.name,
            "action": self.action and self.action.value,
            "discard": self.discard and str(self.discard),
            "melds": [codes(meld) for meld in self.melds],
            "unmatched": codes(self.unmatched),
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
            "move": self.move,
            "win_chance": self.win_chance,
            "opponent": {str(card): chance for card, chance in self.opponent.items()},
        } | ({"check": check} if check else {})


def advice_for(
    situation: Situation, effort: Effort, seed: int, check: Card | None = None
) -> Advice:
    if check:
        check_discard(check, situation)
    has_choice = situation.has_drawn or situation.upcard or situation.offer is Offer.LAPSED
    moves = rank_moves(situation, effort, seed) if has_choice else []
    best = moves[0] if moves else None
    if best and situation.has_drawn:
        kept, improving = best.kept, best.improving
        lowest = min(move.deadwood for move in moves)
    else:  # with ten cards, what is shown and hoped for is the hand as it stands
        kept = arrange(situation.hand)
        improving = improving_cards(situation.hand, situation.unseen, situation.rules.highest_knock)
        lowest = kept.deadwood
    discard = best.discard if best and situation.has_drawn else None
    options = tuple(_option(move, moves[0], situation) for move in moves)
    own = next((option for option in options if check and option.discard == check), None)
    return Advice(
        hand=situation.hand,
        rules=situation.rules,
        action=best.action if best else None,
        discard=discard,
        melds=kept.melds,
        unmatched=kept.unmatched,
        deadwood=kept.deadwood,
        lowest_deadwood=lowest,
        improvements=_improvements([c for c in situation.hand if c != discard], improving),
        options=options,
        lead=coach.lead(best, kept.deadwood, situation),
        detail=coach.detail(best, kept.deadwood, lowest, situation),
        reasons=tuple(
            coach.reasons(moves, situation)
            if moves
            else coach.reasons_while_waiting(kept, improving, situation)
        ),
        check=Check(own.grade, own.why, own.cost) if own else None,
        opponent={card: round(chance, 3) for card, chance in holdings(situation).items()},
    )


def option_name(option: Option) -> str:
    if option.action == "pass":
        return "Pass"
    if option.action in (Action.TAKE, Action.DRAW):
        return "Take the upcard" if option.action is Action.TAKE else "Draw from the stock"
    if option.discard is None:
        return "Big gin"
    link = "" if option.action is Action.DISCARD else " with"
    return f"{option.action.capitalize()}{link} {option.discard.label}"


def _option(move: Move, best: Move, situation: Situation) -> Option:
    estimate = move.estimate
    return Option(
        action=move.action,
        discard=move.discard,
        deadwood=move.deadwood,
        why=coach.why(move, best, situation),
        improving=move.improving,
        improve_chance=round(len(move.improving) / len(situation.unseen), 3),
        danger=round(estimate.danger, 3),
        undercut_chance=round(estimate.undercut, 3) if move.then is Action.KNOCK else None,
        expected_points=round(estimate.points, 2),
        uncertainty=round(2 * estimate.error, 2),
        win_chance=None if move.win_chance is None else round(move.win_chance, 4),
        cost=round(move.loss_against(best), 2),
        too_close=move is not best and move.is_close_to(best),
        grade=grade(move, best),
        move=_in_the_record(move, situation),
    )


def _in_the_record(move: Move, situation: Situation) -> str:
    if not situation.has_drawn:
        return {"take": f"takes {situation.upcard}", "draw": "draws"}.get(move.action, "passes")
    if move.discard is None:
        return "goes big gin"
    return f"{'knocks with' if move.ends_hand else 'discards'} {move.discard}"


def _improvements(hand: Sequence[Card], cards: Sequence[Card]) -> tuple[Improvement, ...]:
    found = [Improvement(card, deadwood_after_drawing(hand, card)) for card in cards]
    return tuple(sorted(found, key=lambda improvement: improvement.deadwood))
