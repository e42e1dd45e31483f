"""Draws a state as HTML. The templates escape everything that they are given."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ginlens import phrases
from ginlens.advice import Advice, Option
from ginlens.page import markup, photos
from ginlens.page.state import State
from ginlens.photo_words import size_problem
from solver.cards import DECK, Suit
from solver.notation import parse_card
from solver.rules import PRESETS
from solver.situation import HAND_SIZES

_CARD_LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")


def draw(state: State) -> str:
    advice = state.advice()
    return _TEMPLATES.get_template("page.html").render(
        state=state,
        rules=state.rule_set(),
        advice=advice,
        runner_up=advice and _next_best_discard(advice),
        size_problem=None if len(state.hand) in HAND_SIZES else size_problem(len(state.hand)),
        marks=markup.marks(state, advice),
        frame=markup.frame(state),
        samples=photos.samples(),
    )


def _next_best_discard(advice: Advice) -> Option | None:
    others = (option for option in advice.options if option.discard != advice.discard)
    return next(others, None) if advice.discard else None


def _with_named_cards(words: str) -> Markup:
    """Colours each card in a sentence, and gives it a name that a screen reader can say."""

    def named(match: re.Match[str]) -> str:
        card = parse_card(match[0])
        return (
            f'<b class="suit-{card.suit.code}" role="img" aria-label="{card.name}">{card.label}</b>'
        )

    return Markup(_CARD_LABEL.sub(named, str(escape(words))))


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"card": parse_card, "named": _with_named_cards}
_TEMPLATES.globals |= {
    "phrases": phrases,
    "presets": PRESETS,
    "meld_letters": markup.MELD_LETTERS,
    "suits": [[card for card in DECK if card.suit is suit] for suit in reversed(Suit)],
}
