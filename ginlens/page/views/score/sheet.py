"""The taps on the score sheet."""

from ginlens.page.state import State
from ginlens.page.state.match import Match
from ginlens.page.view import Actions
from ginlens.words.moves import move_words
from solver.errors import InputError
from solver.game import endings
from solver.game.moves import Scored
from solver.game.record import Game

LONGEST_NAME, _MOST_POINTS = 24, 999


def score_in(form: dict[str, str]) -> Scored:
    typed = form["points"].strip()
    if not (typed.isdecimal() and len(typed) < 9 and int(typed) <= _MOST_POINTS):
        raise InputError(
            f"{typed[:20]!r} is not a score: type a whole number up to {_MOST_POINTS}."
        )
    return Scored(int(form["winner"] == "1"), int(typed))


def _record(state: State, score: Scored) -> None:
    match = state.match
    was_showdown = endings.awaited_showdown(match.game)
    match.game = endings.with_score(match.game, score)
    if was_showdown:
        match.end_showdown()
    state.did(move_words(score, match.game), to_top=False)


def _rename(state: State, form: dict[str, str]) -> None:
    names = [" ".join(form[key].split()) for key in ("first", "second")]
    if max(map(len, names)) > LONGEST_NAME:
        raise InputError(f"A name needs 1 to {LONGEST_NAME} letters: shorten it.")
    state.match.game = state.match.game.between(names)
    state.did("The new names", to_top=False)


def start_afresh(state: State, _: object = None) -> None:
    game = state.match.game
    state.keep(game, "table")
    state.match = Match(Game(game.rules, game.players))
    state.did("The new game")
    if state.kept:
        state.reply.notices.append("A new game has begun. The last one is kept under Games.")


ACTIONS: Actions = {
    "points": lambda state, form: _record(state, score_in(form)),
    "void": lambda state, _: _record(state, Scored(None)),
    "names": _rename,
    "new-game": start_afresh,
}
