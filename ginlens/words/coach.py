"""Says in plain words why the solver ranks its moves as it does."""

from collections.abc import Iterator, Sequence

from ginlens.words.comparisons import drawbacks, kept_combination
from ginlens.words.phrases import counted, listed, meld_kind, percent, signed, spaced
from solver.advice.ranking import Move
from solver.cards.card import Card
from solver.cards.melds import Arrangement, arrange
from solver.game.moves import Action
from solver.game.rules import PRESETS, Rules
from solver.game.situation import Situation


def lead(best: Move | None, deadwood: int, situation: Situation) -> str:
    """The headline's first part: the move, or with nothing to choose, the deadwood."""
    if best is None:
        return f"Deadwood {deadwood}"
    if best.action is Action.DRAW:
        return "Draw from the stock"
    if situation.upcard and best.action is not Action.TAKE:
        return f"Pass on {situation.upcard.label}"
    card = best.discard.label if best.discard else "all eleven"
    verbs = {Action.DISCARD: "Discard", Action.KNOCK: "Knock with"}
    step = f"{verbs.get(best.then, 'Gin with')} {card}"
    if situation.upcard:
        return f"Take {situation.upcard.label}, then {step[0].lower()}{step[1:]}"
    return step


def detail(best: Move | None, deadwood: int, lowest: int, situation: Situation) -> str:
    """The rest of it. `deadwood` is that of the hand shown, and `lowest` the least it could be."""
    limit = situation.rules.highest_knock
    parts = [f"deadwood {best.deadwood}"] if best else []
    if best is None or not (best.discard or best.ends_hand):
        outcome = "low enough to knock on your turn" if deadwood <= limit else "no knock yet"
        parts.append(outcome if deadwood else "gin on your turn")
    elif best.ends_hand:
        parts += ["big gin"] if best.then is Action.BIG_GIN else []
    elif best.deadwood <= limit:
        parts.append("you can knock, but play on")
    else:
        parts.append(
            f"you can knock on {lowest}, but play on" if lowest <= limit else "no knock yet"
        )
    if best and best.win_chance is not None:
        sure = best.ends_hand and best.win_chance > 0.995
        parts.append(
            "this wins the game" if sure else f"{percent(best.win_chance)} to win the game"
        )
    return " · ".join(parts)


def reasons_while_waiting(
    held: Arrangement, improving: Sequence[Card], situation: Situation
) -> Iterator[str]:
    """For ten cards and no upcard, when there is nothing to choose."""
    if held.unmatched:
        melds = " and ".join(f"the {meld_kind(meld)} {spaced(meld)}" for meld in held.melds)
        have = f"You have {melds}" if melds else "You have no meld yet"
        yield f"{have}. The cards left over are your deadwood, and count {held.deadwood}."
        yield from _distance_to_knock(held.deadwood, situation.rules)
        yield _hopes(improving, situation)
    else:
        yield "Every card is in a meld. On your turn, draw a card and discard it for gin."


def reasons(moves: Sequence[Move], situation: Situation) -> Iterator[str]:
    best, rules = moves[0], situation.rules
    knock = next((move for move in moves if move.action is Action.KNOCK), None)
    if best.action is Action.DISCARD:
        if knock:
            yield _why_play_on(best, knock, rules)
        yield from _why_this_discard(moves, situation)
    else:
        yield why(best, best, situation)
    if best.action is Action.KNOCK:
        waiting = next(move for move in moves if move.action is Action.DISCARD)
        yield (
            f"Under {rules.name} rules you may knock on {rules.highest_knock} or less. "
            f"Knocking is worth about {signed(best.estimate.points)} points, "
            f"and playing on {signed(waiting.estimate.points)}."
        )
    if best.action is not Action.DISCARD or not knock:
        lowest = min(move.deadwood for move in moves) if situation.has_drawn else best.deadwood
        yield from _distance_to_knock(lowest, rules)
    if situation.is_last_turn and not best.ends_hand:
        yield "Two cards are left in the stock, so without a knock this hand is void."
    elif not best.ends_hand:
        yield _hopes(best.improving, situation)
    close = [move for move in moves[1:4] if move.is_close_to(best)]
    if close and best.then not in (Action.GIN, Action.BIG_GIN):
        names = " or ".join(_name(move, situation) for move in close[:2])
        yield f"It is too close to call: {names} may be as good."
    if situation.taken:
        yield f"{situation.taken.label} was just taken from the pile, so it may not be discarded."


def why(move: Move, best: Move, situation: Situation) -> str:
    """One move's case, and for any but the best, what it loses."""
    case = _case(move, best, situation)
    if move is best or move.then is best.then is Action.GIN:
        return case
    if move.is_close_to(best):
        return f"{case} Too close to call."
    loss = move.loss_against(best)
    return f"{case} It costs about {loss:.1f} points." if loss >= 0.05 else case


def _case(move: Move, best: Move, situation: Situation) -> str:
    rules = situation.rules
    if not situation.has_drawn and not situation.upcard:
        return "You both passed the first upcard, so you must draw."
    if situation.upcard:
        explain = _why_take if move.action is Action.TAKE else _why_draw
        return explain(move, situation.upcard, situation)
    if move.discard is None:
        return f"All eleven meld: big gin scores {rules.big_gin_bonus} plus their deadwood."
    if move.action is Action.GIN:
        return (
            f"Without {move.discard.label}, every card is in a meld. Gin scores {rules.gin_bonus} "
            "plus the opponent's deadwood, and cannot be undercut."
        )
    if move.action is Action.KNOCK:
        return (
            f"Discarding {move.discard.label} knocks with deadwood {move.deadwood}. The chance of "
            f"an undercut, with the opponent as low as you, is {percent(move.estimate.undercut)}."
        )
    if best.ends_hand:
        missed = "a knock" if best.action is Action.KNOCK else "gin"
        return f"Plays on with deadwood {move.deadwood}, and passes up {missed}."
    if move is not best and (faults := drawbacks(move, best, situation)):
        return f"It {faults}."
    return (
        f"Leaves deadwood {move.deadwood}, and {counted(len(move.improving), 'card')} to hope for."
    )


def _why_play_on(best: Move, knock: Move, rules: Rules) -> str:
    return (
        f"You could knock on {knock.deadwood}, for about {signed(knock.estimate.points)} points, "
        f"but playing on is worth {signed(best.estimate.points)}. The chance that a knock is "
        f"undercut is {percent(knock.estimate.undercut)}. Holding out reaches gin, with its bonus "
        f"of {rules.gin_bonus}, in {percent(best.estimate.gin)} of hands."
    )


def _why_this_discard(moves: Sequence[Move], situation: Situation) -> Iterator[str]:
    best, *others = (move for move in moves if move.action is Action.DISCARD)
    lowest = min([best, *others], key=lambda move: move.deadwood)
    rival = others[0] if lowest is best else lowest
    if best.discard is None or rival.discard is None:
        return
    if lowest is best:
        yield f"Discarding {best.discard.label} leaves the least deadwood, {best.deadwood}."
    else:
        card = rival.discard.label
        faults = drawbacks(lowest, best, situation) or "does worse when the hand is played out"
        yield f"Discarding {card} leaves less deadwood ({rival.deadwood}), but {faults}."
    if combination := kept_combination(rival, best, situation):
        yield combination


def _why_take(move: Move, upcard: Card, situation: Situation) -> str:
    meld = next((meld for meld in move.kept.melds if upcard in meld), None)
    use = f"goes into the {meld_kind(meld)} {spaced(meld)}" if meld else "makes no meld"
    then = f"discarding {move.discard.label}" if move.discard else "with no discard, big gin"
    knocks = move.deadwood <= situation.rules.highest_knock
    outcome = f", enough {'to knock' if move.deadwood else 'for gin'}" if knocks else ""
    return f"{upcard.label} {use}. Taking it and {then} leaves deadwood {move.deadwood}{outcome}."


def _why_draw(move: Move, upcard: Card, situation: Situation) -> str:
    melds = upcard not in arrange((*situation.hand, upcard)).unmatched
    left = f"Leaves {upcard.label}, {'although it melds' if melds else 'which adds to no meld'}."
    chance = percent(len(move.improving) / len(situation.unseen))
    return (
        f"{left} A card from the stock helps {chance} of the time, and shows the opponent nothing."
    )


def _distance_to_knock(deadwood: int, rules: Rules) -> Iterator[str]:
    limit = rules.highest_knock
    needed = f"{limit} or less" if limit else "gin"
    if knocks_only_if_standard(deadwood, rules):
        yield (
            f"Deadwood {deadwood} cannot knock under basic rules, which need {needed}. "
            "It could under standard rules, which most tables play."
        )
    elif deadwood > limit:
        yield f"A knock needs {needed} under {rules.name} rules: {deadwood - limit} to go."


def knocks_only_if_standard(deadwood: int, rules: Rules) -> bool:
    usual = PRESETS["standard"].highest_knock
    return rules.name == "basic" and deadwood == rules.highest_knock + 1 == usual


def _hopes(cards: Sequence[Card], situation: Situation) -> str:
    if not cards:
        return "No one card would add to your melds and lower the deadwood."
    many = len(cards) > 8
    named = f"{spaced(cards[:6])} and {len(cards) - 6} more" if many else listed(cards, "or")
    unseen = len(situation.unseen)
    return f"Hope for {named}: {len(cards)} of the {unseen} cards that you have not seen."


def _name(move: Move, situation: Situation) -> str:
    if situation.upcard:
        return f"taking {situation.upcard.label}" if move.action is Action.TAKE else "drawing"
    card = move.discard.label if move.discard else ""
    if move.ends_hand:
        return f"knocking with {card}"
    could_knock = move.deadwood <= situation.rules.highest_knock
    return f"discarding {card}{' and playing on' if could_knock else ''}"
