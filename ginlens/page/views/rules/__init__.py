"""The rules form: a preset, or any field changed."""

from dataclasses import replace
from typing import Any

from ginlens.page.commands import LateTapError, command
from ginlens.page.rules_in_view import change_rules, rules_in_view
from ginlens.page.state import State
from ginlens.page.view import View
from ginlens.words.phrases import rules_title
from ginlens.words.rules import GROUPS, LABELS, changes_from_preset
from solver.errors import RulesError
from solver.game.rules import Rules, check_playable, parse_overrides

_PRESET_NOTES = {
    "basic": "Knock under 10. Gin 25, undercut 20.",
    "standard": "Knock on 10. Gin 25, undercut 25.",
    "classic": "Knock on 10. Gin 20, undercut 10, and bonuses at the end.",
    "oklahoma": "The first upcard sets the knock. Spades double. To 150.",
    "straight": "Gin only.",
}


def _context(state: State) -> dict[str, Any]:
    in_view = rules_in_view(state)
    return {
        "in_view": in_view,
        "rules": in_view.for_this_hand,
        "groups": GROUPS,
        "notes": _PRESET_NOTES,
        "changes": changes_from_preset,
    }


def _use(state: State, rules: Rules) -> None:
    """Change the rules in view, and go back to the view that the form was opened from."""
    change_rules(state, rules)
    state.did(f"The change of rules, to {rules_title(rules).lower()}")
    if state.screen.view == "rules":
        state.screen.view = state.screen.came_from.pop() if state.screen.came_from else "hand"


@command("save-rules")
def save(state: State, /, **form: str) -> None:
    """Use the form's rules. A box that is not ticked is not sent."""
    rules = rules_in_view(state).rules
    form |= {"knock_limit": "upcard"} if "limit_by_upcard" in form else {}
    for field, label in LABELS.items():
        is_switch = isinstance(getattr(rules, field), bool)
        text = str(field in form) if is_switch else form.get(field, "")
        try:
            rules = replace(rules, **parse_overrides([f"{field}={text}"]))
        except RulesError:
            raise RulesError(
                f"“{label}” cannot be {text[:20]!r}: type a whole number up to 10,000."
            ) from None
    check_playable(rules)
    _use(state, rules)
    if (rules.gin_boxes or rules.undercut_boxes) and not rules.hand_bonus:
        state.reply.notices.append("A box is worth 0 in these rules, so extra boxes add nothing.")


@command("rules")
def use_preset(state: State, name: str) -> None:
    """Use a preset."""
    _use(state, Rules.preset(name))


@command("earlier-rules")
def use_earlier(state: State, number: int) -> None:
    """Use house rules that the table had before."""
    if not 0 <= number < len(state.table.other_rules):
        raise LateTapError
    _use(state, state.table.other_rules[number])


VIEW = View(_context)
