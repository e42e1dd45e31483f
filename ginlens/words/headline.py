"""The advice in one line: the move, and then the deadwood, the knock and the chance of the game."""

from ginlens.words.phrases import chance
from solver.advice.moves import Candidate
from solver.game.moves import Action
from solver.game.situation import Situation

_MIN_SURE_CHANCE = 0.995
_MAX_DETAIL_LENGTH = 60  # two lines on a small phone


def lead(best: Candidate | None, deadwood: int, situation: Situation) -> str:
    """Name the advised move, or give the deadwood when there is nothing to choose."""
    if best is None:
        return f"Deadwood {deadwood}"
    if best.action is Action.DRAW:
        return "Draw from the stock"
    if situation.upcard and best.action is Action.PASS:
        return f"Pass on {situation.upcard.label}"
    card = best.discard.label if best.discard else "all eleven"
    verbs = {Action.DISCARD: "Discard", Action.KNOCK: "Knock with"}
    step = f"{verbs.get(best.then, 'Gin with')} {card}"
    if situation.upcard:
        return f"Take {situation.upcard.label}, then {step[0].lower()}{step[1:]}"
    return step


def detail(best: Candidate | None, deadwood: int, lowest: int, situation: Situation) -> str:
    """Return what follows the move in the headline.

    `deadwood` is that of the hand shown, and `lowest` the least that this turn could leave.
    """
    if best is None:
        return _standing(deadwood, situation)
    parts = [f"deadwood {best.deadwood}", _outlook(best, lowest, situation), _game(best)]
    words = " · ".join(filter(None, parts))
    return (
        words.replace(" to win the game", " to win") if len(words) > _MAX_DETAIL_LENGTH else words
    )


def _standing(deadwood: int, situation: Situation) -> str:
    if deadwood > situation.rules.highest_knock:
        return "no knock yet"
    return "you can knock once you draw" if deadwood else "gin once you draw"


def _outlook(best: Candidate, lowest: int, situation: Situation) -> str:
    if best.ends_hand:
        return "big gin" if best.then is Action.BIG_GIN else ""
    if best.discard is None and situation.is_last_turn:
        return "the hand is void"
    if best.discard is None:
        return _standing(best.deadwood, situation)
    if lowest > situation.rules.highest_knock:
        is_void = best.is_void and situation.is_last_turn
        return "no knock, so the hand is void" if is_void else "no knock yet"
    on = "" if best.deadwood <= situation.rules.highest_knock else f" on {lowest}"
    return f"you can knock{on}, but {'take the void' if situation.is_last_turn else 'play on'}"


def _game(best: Candidate) -> str:
    if best.win_chance is None:
        return ""
    if best.ends_hand and best.forecast.ends_game >= _MIN_SURE_CHANCE:
        return "this wins the game"
    if best.ends_hand and best.forecast.ends_game >= 0.5:
        return f"this wins the game at once {chance(best.forecast.ends_game)} of the time"
    return f"{chance(best.win_chance)} to win the game"
