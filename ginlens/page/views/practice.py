"""The practice view. A hand is kept as its deck and its moves, and is replayed on each tap."""

import random
from itertools import accumulate
from typing import Any

from ginlens.learn.review import costliest
from ginlens.page.editing import Actions
from ginlens.page.setup import SETUP
from ginlens.page.state import Practice, State
from ginlens.page.thinking import advice_on
from ginlens.result import spelled_out
from solver.advice import players
from solver.advice.players import Level, Play
from solver.cards.card import DECK, Card, codes, parse_cards
from solver.cards.melds import arrange
from solver.game.deal import Deal, Phase
from solver.game.moves import Action
from solver.game.rules import Rules
from solver.game.sheet import Game, HandResult

_PLAYER, _OPPONENT = 0, 1


def context(state: State) -> dict[str, Any]:
    practice = state.practice
    if practice.level is None:
        return {"deal": None}
    deals = _deals(practice)
    deal, hand = deals[-1], deals[-1].hands[_PLAYER]
    is_over = deal.phase is Phase.OVER
    may_move = deal.turn == _PLAYER and not is_over
    kept = arrange(card for card in hand if str(card) != practice.selected)
    return {
        "deal": deal,
        "game": _game(practice).after(deal) if is_over else _game(practice),
        "may_move": may_move,
        "arranged": arrange(hand),
        "kept": kept,
        "drawn": hand[-1] if may_move and deal.phase is Phase.DISCARD else None,
        "news": _news(deals, practice.moves),
        "coach": advice_on(deal.situation()) if may_move and practice.coached else None,
        "may_take_back": any(earlier.turn == _PLAYER for earlier in deals[:-1]),
        "sum": deal.showdown and spelled_out(deal.showdown),
    }


def _game(practice: Practice) -> Game:
    rules = Rules.preset(practice.rules, big_gin=practice.big_gin)
    return Game(rules, _OPPONENT, tuple(HandResult(*row) for row in practice.results))


def _parsed(move: str) -> Play:
    action, _, card = move.partition(" ")
    return Action(action), Card.parse(card) if card else None


def _deals(practice: Practice) -> list[Deal]:
    """The hand before each move, and as it stands now."""
    game = _game(practice)
    dealt = Deal.from_deck(parse_cards(practice.deck), game.dealer, game.rules)
    return list(
        accumulate(map(_parsed, practice.moves), lambda deal, play: deal.play(*play), initial=dealt)
    )


def _news(deals: list[Deal], moves: list[str]) -> str:
    """What the opponent has done since the player's last move."""
    deeds: list[str] = []
    for before, move in zip(deals, moves, strict=False):
        action, card = _parsed(move)
        if before.turn == _PLAYER:
            deeds = []
        elif action is Action.TAKE:
            deeds.append(f"took {before.pile[-1].label}")
        elif action is Action.DRAW:
            deeds.append("passed" if before.phase is Phase.OFFER else "drew from the stock")
        elif card:
            deeds.append(f"discarded {card.label}")
    return f"Your opponent {' and '.join(deeds)}." if deeds else ""


def _start(state: State, level: str) -> None:
    seed = random.randrange(10**9) if state.practice.seed is None else state.practice.seed + 1
    state.practice = Practice(Level(level).value, state.rules, state.big_gin, seed)
    _shuffle(state.practice)


def _shuffle(practice: Practice) -> None:
    rng = random.Random(f"{practice.seed} {len(practice.results)}")
    practice.deck = codes(rng.sample(DECK, len(DECK)))
    _set_moves(practice, [])


def _set_moves(practice: Practice, moves: list[str]) -> None:
    practice.moves, practice.selected, practice.coached, practice.review = moves, None, False, None


def _play(state: State, move: str) -> None:
    deal = _deals(state.practice)[-1]
    if deal.turn == _PLAYER:
        deal.play(*_parsed(move))  # an illegal move is refused here, before it is kept
        _set_moves(state.practice, [*state.practice.moves, move])


def _let_opponent_move(state: State, _: object) -> None:
    practice = state.practice
    if practice.level is None:
        return
    if practice.level == Level.FULL:
        SETUP.compiled.wait()
    while (deal := _deals(practice)[-1]).turn == _OPPONENT and deal.phase is not Phase.OVER:
        rng = random.Random(f"{practice.seed} {len(practice.results)} {len(practice.moves)}")
        action, card = players.choose(Level(practice.level), deal.situation(), rng)
        _set_moves(practice, [*practice.moves, f"{action} {card}" if card else action.value])


def _take_back(state: State, _: object) -> None:
    practice = state.practice
    own = [number for number, deal in enumerate(_deals(practice)[:-1]) if deal.turn == _PLAYER]
    if own:
        _set_moves(practice, practice.moves[: own[-1]])


def _select(state: State, card: str) -> None:
    state.practice.selected = None if state.practice.selected == card else str(Card.parse(card))


def _review(state: State, _: object) -> None:
    practice = state.practice
    if practice.level is None or (deals := _deals(practice))[-1].phase is not Phase.OVER:
        return
    played = zip(deals, map(_parsed, practice.moves), strict=False)
    own = [(deal.situation(), play) for deal, play in played if deal.turn == _PLAYER]
    practice.review = costliest(own, advice_on)


def _deal_again(state: State, _: object) -> None:
    practice = state.practice
    if (deal := _deals(practice)[-1]).phase is Phase.OVER:
        practice.results = [list(row) for row in _game(practice).after(deal).results]
        _shuffle(practice)


ACTIONS: Actions = {
    "start": _start,
    "leave": lambda state, _: setattr(state, "practice", Practice(seed=state.practice.seed)),
    "play": _play,
    "opponent": _let_opponent_move,
    "take-back": _take_back,
    "select": _select,
    "coach": lambda state, _: setattr(state.practice, "coached", not state.practice.coached),
    "review": _review,
    "deal": _deal_again,
}
