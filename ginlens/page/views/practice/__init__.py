"""The practice view. The record knows every card, and the page is given only the player's share."""

import random
from typing import Any

from ginlens.page.setup import SETUP
from ginlens.page.state import State
from ginlens.page.state.learning import Practice
from ginlens.page.thinking import advice_on
from ginlens.page.view import LateTapError, View
from ginlens.result import spelled_out
from ginlens.words.moves import move_words
from solver.advice import players
from solver.advice.players import Level
from solver.cards.card import Card
from solver.cards.melds import arrange
from solver.game.following import ME, THEM
from solver.game.moves import Play
from solver.game.record import Game
from solver.game.record.reading import player_moves
from solver.game.record.writing import words_of

_VERBS = {
    "pass": "passes",
    "take": "takes",
    "draw": "draws",
    "discard": "discards",
    "big_gin": "goes big gin",
}


def _context(state: State) -> dict[str, Any]:
    practice = state.practice
    if practice.game is None or not practice.game.deals:
        return {"table": None}
    game = practice.game.seen_by(practice.game.players[ME])
    deal, may_move = game.deals[-1], game.mover == ME
    own = [n for n, move in enumerate(deal.moves) if isinstance(move, Play) and move.player == ME]
    news = [move for move in deal.moves[own[-1] + 1 if own else 0 :] if isinstance(move, Play)]
    return {
        "game": game,
        "table": deal.table,
        "rules": deal.table.rules,
        "may_move": may_move,
        "legal": [words_of(play) for play in game.legal_plays()] if may_move else [],
        "arranged": arrange(deal.table.hands[ME]),
        "news": " ".join(f"{move_words(move, game)}." for move in news),
        "coach": advice_on(game.situation()) if may_move and practice.coached else None,
        "may_take_back": bool(own),
        "sum": deal.table.showdown and spelled_out(deal.table.showdown),
    }


def _game(state: State) -> Game:
    if state.practice.game is None:
        raise LateTapError
    return state.practice.game


def _go_on(state: State, game: Game) -> None:
    state.practice.game, state.practice.selected, state.practice.coached = game, None, False


def _start(state: State, level: str) -> None:
    _leave(state, None)
    seed = random.randrange(10**9) if state.practice.seed is None else state.practice.seed + 1
    state.practice = Practice(Level(level), seed, Game(state.match.game.rules))
    _deal(state, None)


def _deal(state: State, _: object) -> None:
    if (game := _game(state)).table_in_play is None:
        _go_on(state, game.deal(f"{state.practice.seed} {len(game.deals)}"))
        state.reply.to_top = True


def _leave(state: State, _: object) -> None:
    practice = state.practice
    if practice.game:
        state.keep(practice.game, "practice", practice.level)
    state.practice = Practice(seed=practice.seed)


def _let_opponent_move(state: State, _: object) -> None:
    practice = state.practice
    while (game := practice.game) and practice.level and game.mover == THEM:
        if practice.level is Level.FULL:
            SETUP.compiled.wait()
        rng = random.Random(f"{practice.seed} {len(game.deals)} {len(game.deals[-1].moves)}")
        action, card = players.choose(practice.level, game.situation(), rng)
        _go_on(state, game.play(f"{_VERBS.get(action, 'knocks')} {card or ''}"))


def _take_back(state: State, _: object) -> None:
    game = _game(state)
    deal = game.deals[-1]
    own = [n for n, move in enumerate(deal.moves) if isinstance(move, Play) and move.player == ME]
    if own:
        _go_on(state, game.with_deal(deal.up_to(own[-1])))


def _select(state: State, code: str) -> None:
    card = Card.parse(code)
    state.practice.selected = None if state.practice.selected == card else card


VIEW = View(
    _context,
    {
        "practice-start": _start,
        "practice-leave": _leave,
        "practice-play": lambda state, move: _go_on(
            state, _game(state).after(*player_moves(ME, move))
        ),
        "opponent": _let_opponent_move,
        "take-back": _take_back,
        "select": _select,
        "coach": lambda state, _: setattr(state.practice, "coached", not state.practice.coached),
        "deal": _deal,
    },
)
