"""The live view. The browser streams frames to its host's tracker, and each steady hand to here."""

from typing import Any

from ginlens.page.state import State
from ginlens.page.state.match import Caution, Draft
from ginlens.page.view import View
from ginlens.page.views.hand import answer, marks
from ginlens.page.views.hand.entering import held, offer
from ginlens.words.phrases import spoken
from solver.cards.card import Card, codes, parse_cards
from solver.game.following import Source
from solver.game.situation import HAND_SIZES


def _context(state: State) -> dict[str, Any]:
    values = answer.context(state)
    advice, hand = values["advice"], values["hand"]
    speaks = advice and state.settings.speak and not values["is_discreet"]
    live = {
        "hand": codes(hand.cards),
        "roles": {str(card): role for card, role in marks.roles(hand, advice).items()},
        "words": spoken(advice.headline) if speaks else "",
    }
    return values | {"live": live}


def _steady(state: State, seen: list[str]) -> None:
    cards = list(parse_cards(seen))
    if len(cards) in HAND_SIZES or not state.match.game.table_in_play:
        state.match.photo = None
        offer(state, Draft(cards, source=Source.STREAM), "What the camera saw")
        state.reply.to_top = False


def _freeze(state: State, seen: dict[str, Any]) -> None:
    """What has been gathered, settled or not, for the player to check."""
    cards = list(parse_cards([*seen["gathered"], *seen["doubts"]]))
    if cards and set(cards) != set(held(state.match).cards):
        doubts = {Card.parse(c): list(parse_cards(others)) for c, others in seen["doubts"].items()}
        caution = Caution("The picture was frozen before the hand had settled.")
        offer(state, Draft(cards, doubts, [caution], source=Source.STREAM), "The frozen picture")


VIEW = View(_context, {"steady": _steady, "freeze": _freeze})
