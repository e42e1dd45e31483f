"""The taps that tell the record what has happened at the table."""

from ginlens.page.state import State
from ginlens.page.view import Actions, Button, Chooser, Keys, LateTapError
from ginlens.page.views.hand.steps import STARTS
from ginlens.words.moves import change_words
from solver.cards.card import DECK, Card
from solver.game import corrections, endings, moves
from solver.game.following import ME, next_deal
from solver.game.record.deal import Deal
from solver.game.record.reading import player_moves


def deal_in_play(state: State) -> Deal:
    if state.match.game.table_in_play is None:
        raise LateTapError
    return state.match.game.deals[-1]


def last_deal(state: State) -> Deal:
    if not state.match.game.deals:
        raise LateTapError
    return state.match.game.deals[-1]


def rewrite(state: State, deal: Deal, words: str = "", *, to_top: bool = True) -> None:
    """Puts `deal` in place of the last one. A knock leads on to the showdown."""
    before = state.match.game
    state.match.game = before.with_deal(deal)
    state.did(words or change_words(before, state.match.game), to_top=to_top)
    if deal.table.has_knocked and before.table_in_play:
        state.go_to("score")


def leave_last_deal(state: State) -> None:
    """A game that it won is kept, and half of its showdown is no use to the next."""
    match = state.match
    if match.game.winner is not None:
        state.keep(match.game, "table")
    if endings.awaited_showdown(match.game):
        match.end_showdown()


def _play(state: State, seat_and_words: str) -> None:
    seat, _, words = seat_and_words.partition(" ")
    rewrite(state, deal_in_play(state).after(*player_moves(int(seat), words)))


def _start(state: State, how: str) -> None:
    when, seat = how.split()
    if (deal := deal_in_play(state)).has_plays and when == "fresh":
        raise LateTapError
    started = corrections.started(deal, int(seat), is_fresh=when == "fresh")
    rewrite(state, started, "Who is to move")


def _upcard(state: State, code: str) -> None:
    card = Card.parse(code)
    rewrite(state, corrections.with_top(deal_in_play(state), card), f"The upcard {card.label}")


def _first_upcard(state: State, code: str) -> None:
    card = Card.parse(code)
    deal = corrections.with_first_upcard(last_deal(state), card)
    rewrite(state, deal, f"The first upcard {card.label}")


def _came_from(state: State, code: str) -> None:
    """With a card, that one came from the pile. Without, the last card came from the stock."""
    deal, card = deal_in_play(state), Card.parse(code) if code else None
    open_cards = corrections.cards_of_unknown_source(deal, ME)
    if not open_cards or card not in (*open_cards, None):
        raise LateTapError
    words = f"{card.label} came from the pile" if card else "It came from the stock"
    rewrite(state, corrections.with_source(deal, ME, card), words)


def _next_deal(state: State, _: object) -> None:
    match = state.match
    leave_last_deal(state)
    match.game, match.draft, match.photo = next_deal(match.game), None, None
    state.go_to("live" if state.screen.is_live else "hand")
    state.did("The new deal")


def _knock_chooser(state: State, _: str) -> Chooser:
    plays = state.match.game.legal_plays()
    cards = [p.card for p in plays if isinstance(p, moves.Knock) and p.player == ME and p.card]
    if not cards:
        raise LateTapError
    return Chooser("Which card did you knock with?", Keys("play", cards, f"{ME} knocks with "))


def _draw_chooser(state: State, _: str) -> Chooser:
    cards = deal_in_play(state).table.unplaced()
    way_out = Button("Not listed?", "open", "not-listed")
    return Chooser("Which card did you draw?", Keys("play", cards, f"{ME} draws "), [way_out])


def _start_chooser(state: State, _: str) -> Chooser:
    if deal_in_play(state).has_plays:
        raise LateTapError
    return Chooser("Where are you?", Keys("start", ()), STARTS)


ACTIONS: Actions = {
    "play": _play,
    "start": _start,
    "upcard": _upcard,
    "first-upcard": _first_upcard,
    "came-from": _came_from,
    "next-deal": _next_deal,
}
CHOOSERS = {
    "knock": _knock_chooser,
    "draw": _draw_chooser,
    "start": _start_chooser,
    "first-upcard": lambda *_: Chooser(
        "Which card was turned up first?", Keys("first-upcard", DECK)
    ),
}
