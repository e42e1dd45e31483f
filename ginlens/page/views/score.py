"""The score view: the showdown of two hands, and a sheet that runs to the end of the game."""

from dataclasses import replace
from typing import Any

from ginlens.page.editing import Actions
from ginlens.page.state import Held, State
from ginlens.result import spelled_out
from solver.cards.card import parse_cards
from solver.errors import InputError
from solver.game.scoring import Showdown, show_down
from solver.game.sheet import Game, HandResult
from solver.game.situation import HAND_SIZE

_LONGEST_NAME, _MOST_POINTS = 24, 999


def context(state: State) -> dict[str, Any]:
    try:
        showdown, problem = _showdown(state), None
    except InputError as error:
        showdown, problem = None, str(error)
    return {
        "showdown": showdown,
        "sum": showdown and spelled_out(showdown),
        "problem": problem,
        "game": _game(state),
        "longest_name": _LONGEST_NAME,
    }


def _showdown(state: State) -> Showdown | None:
    hands = state.scoring.hands
    if state.needs_first_upcard or not all(
        h.is_settled and len(h.cards) >= HAND_SIZE for h in hands
    ):
        return None
    return show_down(parse_cards(hands[0].cards), parse_cards(hands[1].cards), state.rule_set())


def _game(state: State) -> Game:
    return Game(state.rule_set(), 0, tuple(HandResult(*row) for row in state.scoring.results))


def _record(state: State, winner: int | None, points: int) -> None:
    state.scoring.results = [list(row) for row in _game(state).with_result(winner, points).results]


def _record_showdown(state: State, _: object) -> None:
    if showdown := _showdown(state):
        knocker = state.scoring.knocker
        _record(state, knocker if showdown.knocker_wins else 1 - knocker, showdown.points)
        state.scoring.hands, state.first_upcard = [Held(), Held()], None


def _record_typed(state: State, form: dict[str, str]) -> None:
    typed = form["points"].strip()
    if not (typed.isdecimal() and len(typed) < 9 and int(typed) <= _MOST_POINTS):
        raise InputError(
            f"{typed[:20]!r} is not a score: type a whole number up to {_MOST_POINTS}."
        )
    _record(state, int(form["winner"] == "1"), int(typed))


def _rename(state: State, form: dict[str, str]) -> None:
    names = [" ".join(form[key].split()) for key in ("first", "second")]
    if not all(0 < len(name) <= _LONGEST_NAME for name in names):
        raise InputError(f"A name needs 1 to {_LONGEST_NAME} letters: shorten it, or fill it in.")
    state.scoring.names = names


def _use_my_hand(state: State, _: object) -> None:
    state.hold(
        replace(state.hand, cards=[*state.hand.cards], doubts={**state.hand.doubts}, axes={})
    )


ACTIONS: Actions = {
    "use-my-hand": _use_my_hand,
    "forget-hand": lambda state, _: state.hold(Held()),
    "swap": lambda state, _: state.scoring.hands.reverse(),
    "knocker": lambda state, player: setattr(state.scoring, "knocker", int(player == "1")),
    "record": _record_showdown,
    "points": _record_typed,
    "void": lambda state, _: _record(state, None, 0),
    "strike": lambda state, _: setattr(state.scoring, "results", state.scoring.results[:-1]),
    "new-sheet": lambda state, _: state.scoring.results.clear(),
    "names": _rename,
}
