"""The moves of one deal of the game at the table, any of which can be put right."""

from dataclasses import replace
from typing import Any

from ginlens.page.state import State
from ginlens.page.view import LateTapError, View
from ginlens.page.views.deal.choosers import CHOOSERS, deal_numbered, move_at
from ginlens.page.views.score.sheet import score_in
from ginlens.words.moves import move_words
from solver.cards.card import Card, parse_cards
from solver.errors import InputError
from solver.game import corrections, moves
from solver.game.following import ME, THEM
from solver.game.record.deal import Deal


def _context(state: State) -> dict[str, Any]:
    game, number = state.match.game, state.screen.deal
    return {
        "game": game,
        "number": number,
        "deal": game.deals[number] if number < len(game.deals) else None,
    }


def _put(state: State, number: int, deal: Deal, words: str) -> None:
    state.match.game = state.match.game.with_deal(deal, number)
    state.did(words, to_top=False)


def _look_at(state: State, number: str) -> None:
    state.screen.deal = int(number)
    state.step_into("deal")


def _mend(state: State, change: str) -> None:
    """After the place comes what kind of move it was, and perhaps its card."""
    number, index, wrong = move_at(state, change)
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
        deal = corrections.with_move(deal_numbered(state, number), index, right)
    except InputError as error:
        raise InputError(f"The other moves do not fit that. {error}") from None
    _put(state, number, deal, f"The correction: {move_words(deal.moves[index], state.match.game)}")


def _rename(state: State, change: str) -> None:
    """The number of a deal, a card that was noted in it, and the card that it was."""
    number, *codes = change.split()
    wrong, right = map(Card.parse, codes)
    deal = corrections.renamed(deal_numbered(state, int(number)), {wrong: right})
    _put(state, int(number), deal, f"{wrong.label} changed to {right.label}")


def _forget(state: State, place: str) -> None:
    number, _, move = move_at(state, place)
    if (card := getattr(move, "card", None)) is None:
        raise LateTapError
    deal = corrections.with_unseen(deal_numbered(state, number), [card], ME)
    _put(state, number, deal, f"Forgetting {card.label}")


def _cut(state: State, place: str) -> None:
    number, index, move = move_at(state, place)
    words = f"Going back to before “{move_words(move, state.match.game)}”"
    _put(state, number, deal_numbered(state, number).up_to(index), words)


def _score(state: State, score: moves.Scored) -> None:
    number = state.screen.deal
    deal = corrections.with_only(deal_numbered(state, number), score)
    _put(state, number, deal, move_words(score, state.match.game))


def _show(state: State, form: dict[str, str]) -> None:
    number = state.screen.deal
    shown = moves.Shows(THEM, parse_cards(form["cards"]))
    _put(state, number, deal_numbered(state, number).after(shown), "The hand shown")


def _strike(state: State, _: object) -> None:
    number = state.screen.deal
    deal_numbered(state, number)
    state.match.game = state.match.game.without_deal(number)
    state.did(f"Striking out hand {number + 1}")
    state.go_to("score")


_KINDS: dict[str, type[moves.CardPlay]] = {"take": moves.Take, "draw": moves.Draw}
VIEW = View(
    _context,
    {
        "look-at-deal": _look_at,
        "mend": _mend,
        "rename": _rename,
        "forget": _forget,
        "cut": _cut,
        "deal-points": lambda state, form: _score(state, score_in(form)),
        "deal-void": lambda state, _: _score(state, moves.Scored(None)),
        "deal-shown": _show,
        "strike": _strike,
    },
    CHOOSERS,
)
