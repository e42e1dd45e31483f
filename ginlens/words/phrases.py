"""Small pieces of English that the coach, the terminal and the page share."""

import re
from collections.abc import Iterable
from dataclasses import replace

from solver.cards.card import Card
from solver.cards.melds import Meld, is_run
from solver.game.rules import PRESETS, Rules

NO_PLAIN_CAUSE = "for no single reason"
CARD_LABEL = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
_QUOTED_OR_CODE = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")|\b((?:10|[2-9AJQK])[CDHS])\b""")


def with_labels(message: str) -> str:
    """Rewrite each card code in a message, `QH`, as `Q♥`. Quoted text is left as it was typed."""
    return _QUOTED_OR_CODE.sub(lambda found: found[1] or Card.parse(found[2]).label, message)


def spaced(cards: Iterable[Card]) -> str:
    """Write cards side by side: `7♠ 8♠ 9♠`."""
    return " ".join(card.label for card in cards)


def listed(cards: Iterable[Card], joiner: str) -> str:
    """Write one or more cards as a list: `7♠, 8♠ or 9♠`."""
    return joined((card.label for card in cards), joiner)


def joined(items: Iterable[str], joiner: str) -> str:
    """Write one or more items as a list: `a, b and c`."""
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def capitalised(words: str) -> str:
    """Raise the first letter, and leave the rest, which may name cards, as it is."""
    return words[:1].upper() + words[1:]


def counted(count: int, noun: str) -> str:
    """Write a count with its noun: `1 card`, `2 cards`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def meld_kind(meld: Meld) -> str:
    """Return `run` or `set`, for a meld or for two cards of one."""
    return "run" if is_run(meld) else "set"


def meld_name(meld: Meld) -> str:
    """Write a meld with its kind: `the run 7♠ 8♠ 9♠`."""
    return f"the {meld_kind(meld)} {spaced(meld)}"


def deadwood_sum(cards: Iterable[Card]) -> str:
    """Write out what cards count together: `10 + 4 = 14`."""
    points = [card.points for card in cards]
    return (
        f"{' + '.join(map(str, points))} = {sum(points)}" if len(points) > 1 else str(sum(points))
    )


def rules_title(rules: Rules) -> str:
    """The rules' name as a heading: the preset's, or `House rules` when a field is changed."""
    return rules.name.capitalize() if _is_preset(rules) else "House rules"


def rules_name(rules: Rules) -> str:
    """The rules' name within a sentence: `classic rules`, or `your house rules`."""
    return f"{rules.name} rules" if _is_preset(rules) else "your house rules"


def _is_preset(rules: Rules) -> bool:
    return replace(rules, first_upcard=None) == PRESETS.get(rules.name)


def knock_rule(rules: Rules) -> str:
    """The knock limit as a short label, such as `knock ≤ 9`."""
    if rules.knock_limit is None and rules.first_upcard is None:
        return "upcard sets knock"
    return f"knock ≤ {rules.highest_knock}" if rules.highest_knock else "gin only"


def spoken(words: str) -> str:
    """Rewrite a sentence to be read aloud, with `the queen of hearts` for `Q♥`."""
    return CARD_LABEL.sub(lambda card: f"the {Card.parse(card[0]).name}", words).replace(" ·", ".")


def percent(chance: float) -> str:
    """Write a chance as a whole percentage."""
    return f"{chance:.0%}"


def chance(estimate: float) -> str:
    """Write a forecast as a percentage. Only what is certain is called 100%, or 0%."""
    if estimate in (0, 1) or 0.005 < estimate < 0.995:
        return percent(estimate)
    return "under 1%" if estimate < 0.5 else "over 99%"


def signed(points: float) -> str:
    """Write points with a sign and one decimal, and never as `-0.0`."""
    return f"{round(points, 1) + 0.0:+.1f}"
