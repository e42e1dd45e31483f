"""The moves of one deal of the game at the table, any of which can be put right."""

from dataclasses import replace
from typing import Any

from ginlens.page.state import State
from ginlens.page.view import Button, Chooser, Keys, LateTapError, View
from ginlens.page.views.score.sheet import score_in
from ginlens.words.moves import move_words
from solver.cards.card import DECK, Card
from solver.errors import InputError
from solver.game import corrections, moves
from solver.game.following import ME
from solver.game.record.deal import Deal


def _context(state: State) -> dict[str, Any]:
    game, number = state.match.game, state.screen.deal
    return {
        "game": game,
        "number": number,
        "deal": game.deals[number] if number < len(game.deals) else None,
    }


def _deal(state: State, number: int) -> Deal:
    if number >= len(state.match.game.deals):
        raise LateTapError
    return state.match.game.deals[number]


def _put(state: State, number: int, deal: Deal, words: str) -> None:
    state.match.game = state.match.game.with_deal(deal, number)
    state.did(words, to_top=False)


def _look_at(state: State, number: str) -> None:
    state.screen.deal = int(number)
    state.step_into("deal")


def _move_at(state: State, place: str) -> tuple[int, int, moves.Move]:
    """`place` starts with the numbers of a deal and of a move in it."""
    number, index = map(int, place.split()[:2])
    if index >= len(_deal(state, number).moves):
        raise LateTapError
    return number, index, _deal(state, number).moves[index]


def _mend(state: State, change: str) -> None:
    """After the place comes what kind of move it was, and perhaps its card."""
    number, index, wrong = _move_at(state, change)
    kind, *codes = change.split()[2:]
    card = Card.parse(codes[0]) if codes else None
    right: moves.Move
    if isinstance(wrong, moves.Upcard | moves.FirstUpcard) and card:
        right = replace(wrong, card=card)
    elif isinstance(wrong, moves.CardPlay):
        right = _KINDS.get(kind, type(wrong))(wrong.player, card)
    else:
        raise LateTapError
    try:
        deal = corrections.with_move(_deal(state, number), index, right)
    except InputError as error:
        raise InputError(f"The other moves do not fit that. {error}") from None
    _put(state, number, deal, f"The correction: {move_words(deal.moves[index], state.match.game)}")


def _cut(state: State, place: str) -> None:
    number, index, move = _move_at(state, place)
    words = f"Going back to before “{move_words(move, state.match.game)}”"
    _put(state, number, _deal(state, number).up_to(index), words)


def _score(state: State, score: moves.Scored) -> None:
    number = state.screen.deal
    deal = corrections.with_only(_deal(state, number), score)
    _put(state, number, deal, move_words(score, state.match.game))


def _strike(state: State, _: object) -> None:
    number = state.screen.deal
    _deal(state, number)
    state.match.game = state.match.game.without_deal(number)
    state.did(f"Striking out hand {number + 1}")
    state.go_to("score")


def _move_chooser(state: State, place: str) -> Chooser:
    number, index, move = _move_at(state, place)
    before = _deal(state, number).up_to(index).table
    buttons, kind = [Button("Take back from here", "cut", place)], "same"
    cards = set(before.unplaced()) if isinstance(move, moves.CardPlay | moves.Upcard) else set()
    if isinstance(move, moves.FirstUpcard):
        cards = set(DECK)
    elif isinstance(move, moves.Discard | moves.Knock):
        known = set(before.hands[move.player]) - {before.taken}
        cards = known if before.knows_hand(move.player) else cards | known
    elif isinstance(move, moves.CardPlay):
        kind, cards = "draw", cards if move.player == ME else set()
        if not isinstance(move, moves.Take):
            buttons.insert(0, Button("It came from the pile", "mend", f"{place} take"))
        if not isinstance(move, moves.Draw) and move.player != ME:
            buttons.insert(0, Button("It came from the stock", "mend", f"{place} draw"))
    asked = " The card drawn was…" if kind == "draw" else " It was…"
    title = f"{move_words(move, state.match.game)}.{asked if cards else ''}"
    cards.discard(getattr(move, "card", None))
    return Chooser(title, Keys("mend", cards, f"{place} {kind} "), buttons)


_KINDS: dict[str, type[moves.CardPlay]] = {"take": moves.Take, "draw": moves.Draw}
VIEW = View(
    _context,
    {
        "look-at-deal": _look_at,
        "mend": _mend,
        "cut": _cut,
        "deal-points": lambda state, form: _score(state, score_in(form)),
        "deal-void": lambda state, _: _score(state, moves.Scored(None)),
        "strike": _strike,
    },
    {"move": _move_chooser},
)
