"""Says in plain words why the solver ranks its moves as it does."""

from collections.abc import Iterator

from ginlens.phrases import counted, listed, meld_kind, spaced
from solver.cards import Card
from solver.melds import arrange
from solver.rules import PRESETS
from solver.situation import Situation
from solver.strategy import Action, Move


def headline(best: Move, situation: Situation) -> str:
    deadwood, limit = best.kept.deadwood, situation.rules.highest_knock
    if best.action is Action.BIG_GIN:
        return "No discard · deadwood 0 · big gin!"
    if best.action is Action.DRAW:
        opening = "Draw from the stock · deadwood" if situation.upcard else "Deadwood"
        outcome = "low enough to knock on your turn" if deadwood <= limit else "no knock yet"
        return f"{opening} {deadwood} · {outcome if deadwood else 'gin on your turn'}"
    steps = [f"discard {best.discard.label}"] if best.discard else []
    if situation.upcard:
        steps.insert(0, f"take {situation.upcard.label}")
    action = ", then ".join(steps)
    outcome = "you can knock" if deadwood <= limit else "no knock yet"
    return (
        f"{action[0].upper()}{action[1:]} · deadwood {deadwood} · {outcome if deadwood else 'gin!'}"
    )


def reasons(moves: list[Move], situation: Situation) -> Iterator[str]:
    best = moves[0]
    if situation.upcard:
        yield why(best, best, situation)
    elif not situation.has_drawn:
        yield _melds_held(best)
    elif best.ends_hand:
        yield why(best, best, situation)
    else:
        yield from _why_this_discard(moves, situation)
    yield from _about_knocking(best, situation)
    if best.action in (Action.DISCARD, Action.DRAW) and not _is_void(best, situation):
        yield _hopes(best, situation)
    if situation.taken:
        yield f"{situation.taken.label} was just taken from the pile, so it may not be discarded."


def why(move: Move, best: Move, situation: Situation) -> str:
    """One move's case, or for any but the best, what it loses."""
    deadwood, rules = move.kept.deadwood, situation.rules
    if situation.upcard:
        return (
            _why_take(move, best, situation.upcard, situation)
            if move.action is Action.TAKE
            else _why_draw(move, best, situation)
        )
    if move.discard is None:
        return f"All eleven cards meld: big gin scores {rules.big_gin_bonus} plus the opponent's deadwood."
    if move.action is Action.GIN:
        return (
            f"Without {move.discard.label}, every card is in a meld. Gin scores {rules.gin_bonus} "
            "plus the opponent's deadwood, and cannot be undercut."
        )
    if move.action is Action.KNOCK:
        compared = (
            "the least that this hand can show"
            if deadwood == best.kept.deadwood
            else f"{deadwood - best.kept.deadwood} more than it need be"
        )
        return f"Discarding {move.discard.label} knocks with deadwood {deadwood}, {compared}."
    if best.ends_hand:
        missed = "a knock" if best.action is Action.KNOCK else "gin"
        return f"Plays on with deadwood {deadwood}, and passes up {missed}."
    return _case_for_discard(move, move.discard, best)


def _case_for_discard(move: Move, card: Card, best: Move) -> str:
    broken = [meld for meld in best.kept.melds if card in meld and len(meld) == 3]
    breaks = broken and move.kept.deadwood > best.kept.deadwood
    opening = (
        f"Breaks the {meld_kind(broken[0])} {spaced(broken[0])} and leaves" if breaks else "Leaves"
    )
    gift = " It melds with cards that the opponent holds." if move.feeds_opponent else ""
    return (
        f"{opening} deadwood {move.kept.deadwood}, with "
        f"{counted(len(move.outlook.improvements), 'card')} to hope for: "
        f"{move.outlook.expected:.1f} on average after your next turn.{gift}"
    )


def _why_this_discard(moves: list[Move], situation: Situation) -> Iterator[str]:
    best = moves[0]
    lowest = min(moves, key=lambda move: move.kept.deadwood)
    if best.discard is None or lowest.discard is None:
        return
    if lowest.kept.deadwood < best.kept.deadwood:
        drawback = (
            "it melds with cards that the opponent holds"
            if lowest.feeds_opponent
            else f"after your next turn it averages {lowest.outlook.expected:.1f}, against "
            f"{best.outlook.expected:.1f} for discarding {best.discard.label}"
        )
        yield (
            f"Discarding {lowest.discard.label} would leave less deadwood now "
            f"({lowest.kept.deadwood}), but {drawback}."
        )
        return
    yield f"Discarding {best.discard.label} leaves the least deadwood, {best.kept.deadwood}."
    tied = [move for move in moves[1:] if move.kept.deadwood == best.kept.deadwood]
    weaker = [
        m.discard for m in tied if m.discard and m.outlook.expected > best.outlook.expected + 1e-9
    ]
    if weaker:
        yield (
            f"Discarding {listed(weaker, 'or')} leaves the same, "
            "but with less to gain from your next draw."
        )


def _why_take(move: Move, best: Move, upcard: Card, situation: Situation) -> str:
    meld = next((meld for meld in move.kept.melds if upcard in meld), None)
    use = f"goes into the {meld_kind(meld)} {spaced(meld)}" if meld else "makes no meld"
    then = f"discarding {move.discard.label}" if move.discard else "with no discard, big gin"
    knocks = move.kept.deadwood <= situation.rules.highest_knock
    outcome = f", enough {'to knock' if move.kept.deadwood else 'for gin'}" if knocks else ""
    link = "but" if move is best and not meld else "and"
    return (
        f"{upcard.label} {use}, {link} {then} then leaves deadwood {move.kept.deadwood}{outcome}."
    )


def _why_draw(move: Move, best: Move, situation: Situation) -> str:
    average = f"A card from the stock leaves deadwood {move.outlook.after_stock:.1f} on average"
    if move is not best or situation.upcard is None:
        return f"{average}."
    melds = situation.upcard not in arrange((*situation.hand, situation.upcard)).unmatched
    fault = "does too little for your deadwood" if melds else "adds nothing to your melds"
    return f"{situation.upcard.label} {fault}. {average}, and shows the opponent nothing."


def _melds_held(move: Move) -> str:
    if not move.kept.unmatched:
        return "Every card is in a meld."
    melds = " and ".join(f"the {meld_kind(meld)} {spaced(meld)}" for meld in move.kept.melds)
    held = f"You have {melds}" if melds else "You have no meld yet"
    return f"{held}. The cards left over are your deadwood, and count {move.kept.deadwood}."


def _about_knocking(best: Move, situation: Situation) -> Iterator[str]:
    deadwood, rules = best.kept.deadwood, situation.rules
    limit = rules.highest_knock
    if best.action is Action.KNOCK:
        yield (
            f"Under {rules.name} rules you may knock on {limit} or less. You win the difference, "
            "unless the opponent is as low after laying off, which is an undercut."
        )
    elif deadwood > limit:
        needed = f"{limit} or less" if limit else "gin"
        if rules.name == "basic" and deadwood == limit + 1 == PRESETS["standard"].highest_knock:
            yield (
                f"Deadwood {deadwood} cannot knock under basic rules, which need {needed}. "
                "It could under standard rules, which most tables play."
            )
        else:
            yield f"A knock needs {needed} under {rules.name} rules: {deadwood - limit} to go."
    if _is_void(best, situation):
        yield "Two cards are left in the stock, so without a knock this hand is void."


def _is_void(best: Move, situation: Situation) -> bool:
    return situation.is_last_turn and not best.ends_hand


def _hopes(move: Move, situation: Situation) -> str:
    cards = [improvement.card for improvement in move.outlook.improvements]
    if not cards:
        return "No one card would add to your melds and lower the deadwood."
    named = (
        listed(cards, "or") if len(cards) <= 8 else f"{spaced(cards[:6])} and {len(cards) - 6} more"
    )
    return f"Hope for {named}: {len(cards)} of the {len(situation.unseen)} cards that you have not seen."
