"""The live view. The browser streams frames to `serving.live`, and each steady hand to here."""

from typing import Any

from ginlens.page import markup
from ginlens.page.editing import Actions
from ginlens.page.state import Held, State
from ginlens.page.views import hand
from ginlens.words.phrases import spoken
from solver.advice.engine.race import Effort
from solver.cards.card import Card, codes, parse_cards


def context(state: State) -> dict[str, Any]:
    is_deep = state.facts.effort == Effort.DEEP
    values = hand.context(state, Effort.DEEP if is_deep else Effort.QUICK)
    advice = values["advice"]
    live = {
        "hand": state.hand.cards,
        "roles": markup.roles(state.hand, advice),
        "words": spoken(advice.headline) if advice and state.speak else "",
    }
    return values | {"live": live}


def _steady(state: State, cards: list[str]) -> None:
    facts, before = state.facts, hand.history_of(state)
    upcard = Card.parse(facts.upcard) if facts.upcard else None
    after = before.followed_to(parse_cards(cards), upcard)
    if before.is_another_deal(after.hand):
        state.hold(Held())
    elif upcard in after.hand:
        facts.taken = facts.upcard
    state.hand = Held()
    hand.carry_on(state, after)


def _freeze(state: State, seen: dict[str, Any]) -> None:
    """What has been gathered, settled or not, for the player to check."""
    cards = codes(parse_cards([*seen["gathered"], *seen["doubts"]]))
    if cards and set(cards) != set(state.hand.cards):
        doubts = {card: codes(parse_cards(others)) for card, others in seen["doubts"].items()}
        state.hand = Held(cards, doubts, ["The picture was frozen before the hand had settled."])


ACTIONS: Actions = hand.ACTIONS | {
    "steady": _steady,
    "freeze": _freeze,
    "speak": lambda state, on: setattr(state, "speak", bool(on)),
}
