"""Which buttons tell the page of a move at the table."""

from solver.game import moves


def buttons_for(move, table, is_offered, name_of):
    """`table` is as it stood before the move, and `is_offered` looks for a button by its name."""
    name = name_of(move.card) if getattr(move, "card", None) else ""
    key = [move.card.name] if name else []
    match move:
        case moves.Pass(seat):
            return ["They passed" if seat else "I passed"]
        case moves.Take(1):
            is_mine = not table.top_is_first_upcard
            return [f"They took {'your ' if is_mine else ''}{name}"]
        case moves.Take(0):
            return [f"I took {name}"]
        case moves.Knock(1) | moves.BigGin(1):
            return ["They knocked"]
        case moves.BigGin(0):
            return ["I went big gin"]
        case moves.Knock(0):
            advised = [f"I {verb} with {name}" for verb in ("knocked", "went gin")]
            return [*filter(is_offered, advised)] or ["I knocked with…", *key]
        case moves.Discard(0) if is_offered(f"I discarded {name}"):
            return [f"I discarded {name}"]
    return key
