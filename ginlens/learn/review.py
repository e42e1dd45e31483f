"""Looks back over a practice hand for the decisions that cost most."""

from collections.abc import Callable, Iterable
from typing import Any

from ginlens.advice import Advice, option_name
from solver.advice.players import Play
from solver.cards.card import codes
from solver.game.moves import Action
from solver.game.situation import Situation

_MOST_SHOWN = 3


def costliest(
    decisions: Iterable[tuple[Situation, Play]], advise: Callable[[Situation], Advice]
) -> list[dict[str, Any]]:
    """A move that is too close to call is never listed."""
    found: list[dict[str, Any]] = []
    turn = 1
    for situation, (action, card) in decisions:
        advice = advise(situation)
        own = next(
            option
            for option in advice.options
            if (option.action is action or (option.action, action) == (Action.GIN, Action.KNOCK))
            and (option.discard == card or not situation.has_drawn)
        )
        if own is not advice.options[0] and not own.too_close:
            found.append(
                {
                    "turn": turn,
                    "hand": codes(sorted(situation.hand, key=lambda c: (c.suit, c.rank))),
                    "upcard": situation.upcard and str(situation.upcard),
                    "played": option_name(own),
                    "better": option_name(advice.options[0]),
                    "why": own.why,
                    "cost": own.cost,
                }
            )
        turn += situation.has_drawn
    return sorted(found, key=lambda decision: -decision["cost"])[:_MOST_SHOWN]
