"""The main view: one hand, what is known about the table, and the advice."""

from typing import Any

from ginlens.advice import Advice, Option
from ginlens.page import markup, photos
from ginlens.page.editing import Actions, on_card, toggled
from ginlens.page.setup import SETUP
from ginlens.page.state import State
from ginlens.page.thinking import advice_on
from ginlens.words import coach
from ginlens.words.photo import size_problem
from solver.advice.engine.race import Effort
from solver.advice.grading import check_discard
from solver.cards.card import Card, codes, parse_cards
from solver.cards.melds import arrange
from solver.errors import InputError
from solver.game.history import MOST_DISCARDS, History, Turn
from solver.game.situation import HAND_SIZE, HAND_SIZES, Situation

_ALL_HINTS, _CANDIDATES = 3, 3


def context(state: State, effort: Effort | None = None) -> dict[str, Any]:
    held, facts, situation = state.hand, state.facts, _situation(state)
    is_waiting = situation is not None and not SETUP.compiled.is_set()
    advice = None
    if situation and not is_waiting:
        advice = advice_on(situation, effort or Effort(facts.effort))
    may_guess = state.guess_first and state.view == "hand" and advice and advice.discard
    is_guessing = bool(may_guess and not facts.guess and facts.hints < _ALL_HINTS)
    options = advice.options if advice else ()
    discards = list(dict.fromkeys(option.discard for option in options if option.discard))
    marks = markup.marks(held, None if is_guessing else advice)
    return {
        "advice": advice,
        "is_waiting": is_waiting,
        "is_guessing": is_guessing,
        "whole_hand": is_guessing and arrange(parse_cards(held.cards)),
        "candidates": sorted(discards[:_CANDIDATES]),
        "guessed": next((o for o in options if may_guess and str(o.discard) == facts.guess), None),
        "runner_up": _next_best_discard(advice),
        "standard_would_knock": advice and _standard_would_knock(advice),
        "size_problem": None if len(held.cards) in HAND_SIZES else size_problem(len(held.cards)),
        "stock_sizes": situation.stock_sizes if situation else (),
        "marks": marks,
        "frame": markup.frame(held.photo_size, marks),
        "samples": photos.samples(),
    }


def tidy(state: State, cards_before: list[str]) -> None:
    """Drop the facts that the last change has made untrue."""
    held, facts = state.hand, state.facts
    if facts.taken not in held.cards or len(held.cards) <= HAND_SIZE:
        facts.taken = None
    if facts.upcard in held.cards or len(held.cards) > HAND_SIZE:
        facts.upcard = None
    placed = {*held.cards, facts.upcard}
    facts.discards = [card for card in facts.discards if card not in placed]
    facts.opponent_holds = [card for card in facts.opponent_holds if card not in placed]
    held.left_out = [card for card in held.left_out if card not in placed]
    if set(held.cards) != set(cards_before):
        facts.effort, facts.guess, facts.hints = Effort.NORMAL.value, None, 0
    if facts.stock is not None and (situation := _situation(state, with_stock=False)):
        facts.stock = max(min(facts.stock, situation.stock_sizes[-1]), situation.stock_sizes[0])


def history_of(state: State) -> History:
    facts = state.facts
    turns = (Turn(*(Card.parse(card) if card else None for card in turn)) for turn in facts.turns)
    return History(
        parse_cards(state.hand.cards), tuple(turns), parse_cards(facts.discards), facts.stock
    )


def carry_on(state: State, history: History) -> None:
    facts = state.facts
    state.hand.cards, state.hand.played_on = codes(history.hand), True
    facts.discards, facts.stock = codes(history.discards), history.stock
    facts.turns = [[str(card) if card else None for card in turn] for turn in history.turns]


def _situation(state: State, *, with_stock: bool = True) -> Situation | None:
    held, facts = state.hand, state.facts
    if not held.is_settled or state.needs_first_upcard or len(held.cards) not in HAND_SIZES:
        return None
    return Situation(
        parse_cards(held.cards),
        state.rule_set(),
        Card.parse(facts.upcard) if facts.upcard else None,
        Card.parse(facts.taken) if facts.taken else None,
        parse_cards(facts.discards),
        parse_cards(facts.opponent_holds),
        facts.stock if with_stock else None,
    )


def _next_best_discard(advice: Advice | None) -> Option | None:
    if advice is None or advice.discard is None:
        return None
    return next(option for option in advice.options if option.discard != advice.discard)


def _standard_would_knock(advice: Advice) -> bool:
    return coach.knocks_only_if_standard(advice.lowest_deadwood, advice.rules)


def _discard(state: State, card: str) -> None:
    if card in state.hand.cards and card != state.facts.taken:
        carry_on(state, history_of(state).after_discard(Card.parse(card)))


def _draw(state: State, card: str) -> None:
    facts = state.facts
    if card in state.hand.cards:
        return
    if card == facts.upcard:
        facts.taken = card
    elif facts.upcard:
        facts.discards = [*facts.discards, facts.upcard][-MOST_DISCARDS:]
    carry_on(state, history_of(state).after_draw(Card.parse(card), from_stock=card != facts.upcard))


def _mark_taken(state: State, card: str) -> None:
    state.facts.taken = None if state.facts.taken == card else card


def _offer(state: State, card: str) -> None:
    state.facts.upcard = None if state.facts.upcard == card else card


def _mark_in_pile(state: State, card: str) -> None:
    facts = state.facts
    facts.discards = toggled(facts.discards, card)
    facts.opponent_holds = [other for other in facts.opponent_holds if other != card]
    if len(facts.discards) > MOST_DISCARDS:
        raise InputError("That many discards would leave no stock: tap only those in the pile.")


def _mark_picked_up(state: State, card: str) -> None:
    facts = state.facts
    facts.opponent_holds = toggled(facts.opponent_holds, card)
    facts.discards = [other for other in facts.discards if other != card]
    if len(facts.opponent_holds) > HAND_SIZE:
        raise InputError(f"Your opponent holds only {HAND_SIZE} cards: untick one first.")


def _guess(state: State, card: str) -> None:
    if situation := _situation(state):
        check_discard(Card.parse(card), situation)
        state.facts.guess = card


def _forget_turn(state: State, number: str) -> None:
    facts = state.facts
    _, discarded = facts.turns.pop(int(number))
    facts.discards = [card for card in facts.discards if card != discarded]
    facts.stock = facts.stock and facts.stock + 2


ACTIONS: Actions = {
    "discard": on_card(_discard),
    "draw": on_card(_draw),
    "taken": on_card(_mark_taken),
    "upcard": on_card(_offer),
    "in-pile": on_card(_mark_in_pile, closes=False),
    "opponent-holds": on_card(_mark_picked_up, closes=False),
    "stock": lambda state, size: setattr(state.facts, "stock", int(size) if size else None),
    "forget-turn": _forget_turn,
    "think-harder": lambda state, _: setattr(state.facts, "effort", Effort.DEEP.value),
    "guess-first": lambda state, on: setattr(state, "guess_first", bool(on)),
    "guess": on_card(_guess),
    "hint": lambda state, step: setattr(state.facts, "hints", int(step)),
}
