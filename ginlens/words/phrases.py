"""Small pieces of English that the coach, the terminal and the page share."""

import re
from collections.abc import Iterable
from dataclasses import replace

from solver.cards.card import Card
from solver.cards.melds import Meld, is_run
from solver.game.rules import PRESETS, Rules

CARD_LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
_QUOTED_OR_CODE = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")|\b((?:10|[2-9AJQK])[CDHS])\b""")


def with_labels(message: str) -> str:
    """Q♥ for each QH, except in what the user typed, which is quoted."""
    return _QUOTED_OR_CODE.sub(lambda found: found[1] or Card.parse(found[2]).label, message)


def spaced(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def listed(cards: Iterable[Card], joiner: str) -> str:
    *first, last = (card.label for card in cards)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def meld_kind(meld: Meld) -> str:
    return "run" if is_run(meld) else "set"


def deadwood_sum(cards: Iterable[Card]) -> str:
    points = [card.points for card in cards]
    return (
        f"{' + '.join(map(str, points))} = {sum(points)}" if len(points) > 1 else str(sum(points))
    )


def rules_title(rules: Rules) -> str:
    is_preset = replace(rules, first_upcard=None) == PRESETS.get(rules.name)
    return rules.name.capitalize() if is_preset else "House rules"


def knock_rule(rules: Rules) -> str:
    if rules.knock_limit is None and rules.first_upcard is None:
        return "upcard sets knock"
    return f"knock ≤ {rules.highest_knock}" if rules.highest_knock else "gin only"


def spoken(words: str) -> str:
    return CARD_LABEL.sub(lambda card: f"the {Card.parse(card[0]).name}", words).replace(" ·", ".")


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def signed(points: float) -> str:
    return f"{round(points, 1) + 0.0:+.1f}"
