"""The fields of the rules, in a player's words."""

from solver.game.rules import Rules, overrides_of, parse_overrides

# Each heading, with its fields and their labels.
GROUPS = {
    "Knocking and points": {
        "knock_limit": "Most deadwood that may knock",
        "gin_bonus": "Gin bonus",
        "undercut_bonus": "Undercut bonus",
        "clean_undercut_bonus": "Undercut with no deadwood",
        "big_gin": "Play big gin",
        "big_gin_bonus": "Big gin bonus",
        "spade_upcard_doubles": "A spade as first upcard doubles the hand",
    },
    "Dealing and play": {
        "next_dealer": "Who deals next",
        "offer_first_upcard": "The first upcard is offered to each player",
        "fiftieth_card": "Fiftieth card: the last discard may be taken to knock",
    },
    "The end of the game": {
        "game_points": "A game goes to",
        "game_bonus": "Bonus for winning it",
        "hand_bonus": "Box: bonus for each hand won",
        "gin_boxes": "Extra boxes for a gin",
        "undercut_boxes": "Extra boxes for an undercut",
        "shutout_bonus": "Bonus for a shutout",
        "shutout_doubles": "A shutout doubles the game instead",
        "hollywood": "Hollywood: three games at once",
    },
}
LABELS = {field: label for group in GROUPS.values() for field, label in group.items()}


def changes_from_preset(rules: Rules) -> str:
    """Return a sentence for each field in which `rules` differ from their preset, if any does."""
    fields = parse_overrides(overrides_of(rules))
    return " ".join(_setting(field, getattr(rules, field)) for field in fields)


def _setting(field: str, value: object) -> str:
    label = LABELS[field].partition(":")[0]
    if isinstance(value, bool):
        return f"{label}." if value else f"{label}: no."
    return f"{label}: {'by the upcard' if value is None else value}."
