"""The taps that tell the record what has happened at the table."""

from collections.abc import Collection

from ginlens.page.commands import LateTapError, command
from ginlens.page.game.correcting import choose_not_listed
from ginlens.page.state import State
from ginlens.page.view import Button, Chooser, Keys, chooser
from ginlens.words.moves import change_words
from solver.cards.card import DECK, Card
from solver.game import corrections, endings, moves
from solver.game.record import Game
from solver.game.record.clauses import player_moves
from solver.game.record.deal import Deal
from solver.game.tracker import ME, THEM, as_knock, next_deal


def deal_in_play(state: State) -> Deal:
    """Return the deal that is being played."""
    if state.match.game.table_in_play is None:
        raise LateTapError
    return state.match.game.deals[-1]


def last_deal(state: State) -> Deal:
    """Return the latest deal, whether or not it has ended."""
    if not state.match.game.deals:
        raise LateTapError
    return state.match.game.deals[-1]


def rewrite(state: State, deal: Deal, words: str = "", *, to_top: bool = True) -> None:
    """Puts `deal` in place of the last one. A knock leads to Score, unless the camera is on."""
    before = state.match.game
    state.match.game = before.with_deal(deal)
    state.did(words or change_words(before, state.match.game), to_top=to_top)
    if deal.table.has_knocked and before.table_in_play and state.screen.view != "live":
        state.go_to("score")


def leave_last_deal(state: State) -> None:
    """Tidy up before a new deal: keep a finished game, and drop a half-entered showdown."""
    match = state.match
    if match.game.winner is not None:
        state.keep(match.game, "table")
    if endings.awaited_showdown(match.game):
        match.end_showdown()


def going_on_to(state: State, game: Game) -> Game:
    """Return `game`, with the table's settings if the game before it is over."""
    return game if state.match.game.winner is None else state.table.applied_to(game)


@command("play")
def play(state: State, seat: int, move: str) -> None:
    """Record a player's move, given in the record's words."""
    rewrite(state, deal_in_play(state).after(*player_moves(seat, move)))
    state.match.is_only_looking = False


@command("was-knock")
def was_knock(state: State, card: Card) -> None:
    """Turn the last discard, which was `card`, into a knock."""
    deal = last_deal(state)
    if deal.table.top != card or (knocked := as_knock(deal)) is None:
        raise LateTapError
    rewrite(state, knocked, "The knock")


@command("follow")
def follow_the_game(state: State) -> None:
    """Make the hand that was only looked at a deal of the game, with keys for its moves."""
    deal_in_play(state)
    state.match.is_only_looking = False
    state.did("Following the game")


@command("start")
def start(state: State, seat: int, is_fresh: bool) -> None:
    """Record who is to move, and whether the hand has just been dealt."""
    if (deal := deal_in_play(state)).has_plays and is_fresh:
        raise LateTapError
    started = corrections.started(deal, seat, is_fresh=is_fresh)
    rewrite(state, started, "Who is to move")
    state.match.is_only_looking = False


@command("upcard")
def set_upcard(state: State, card: Card) -> None:
    """Record the top card of the pile."""
    deal = deal_in_play(state)
    if deal.table.turn is None:  # entering an upcard implies that it is my turn
        deal = corrections.started(deal, ME, is_fresh=False)
    elif state.match.is_only_looking and deal.table.turn == THEM:
        deal = deal.after(moves.Get(THEM), moves.Discard(THEM))
    rewrite(state, corrections.with_top(deal, card), f"The upcard {card.label}")


@command("first-upcard")
def set_first_upcard(state: State, card: Card) -> None:
    """Record the card that was turned up at the deal."""
    deal = corrections.with_first_upcard(last_deal(state), card)
    rewrite(state, deal, f"The first upcard {card.label}")


@command("came-from")
def came_from(state: State, card: Card | None = None) -> None:
    """Record that `card` came from the pile, or without one, that the last came from the stock."""
    deal = deal_in_play(state)
    open_cards = corrections.cards_of_unknown_source(deal, ME)
    if not open_cards or card not in (*open_cards, None):
        raise LateTapError
    words = f"{card.label} came from the pile" if card else "It came from the stock"
    rewrite(state, corrections.with_source(deal, ME, card), words)


@command("next-deal")
def begin_next_deal(state: State) -> None:
    """Leave this deal, and wait for the next hand."""
    match = state.match
    leave_last_deal(state)
    match.game, match.draft, match.photo = going_on_to(state, next_deal(match.played)), None, None
    match.is_only_looking = False
    state.go_to("live" if state.screen.is_live else "hand")
    state.did("The new deal")


def move_keys(cards: Collection[Card], seat: int, verb: str) -> Keys:
    """Return keys that each record `verb` and their card, as in `draws 7C`."""
    return Keys(cards, lambda card: play.tap(seat, f"{verb} {card}"))


STARTS = (
    Button("Just dealt, I go first", start.tap(ME, is_fresh=True)),
    Button("Just dealt, they go first", start.tap(THEM, is_fresh=True)),
    Button("In mid-hand", start.tap(ME, is_fresh=False)),
)


@chooser("choose-knock")
def choose_knock(state: State) -> Chooser:
    """Ask which card the player knocked with."""
    plays = state.match.game.legal_plays()
    cards = [p.card for p in plays if isinstance(p, moves.Knock) and p.player == ME and p.card]
    if not cards:
        raise LateTapError
    return Chooser("Which card did you knock with?", move_keys(cards, ME, "knocks with"))


@chooser("choose-draw")
def choose_draw(state: State) -> Chooser:
    """Ask which card the player drew."""
    keys = move_keys(deal_in_play(state).table.unplaced, ME, "draws")
    way_out = Button("Not listed?", choose_not_listed.tap())
    return Chooser("Which card did you draw?", keys, [way_out])


@chooser("choose-upcard")
def choose_upcard(state: State) -> Chooser:
    """Ask which card is on top of the pile."""
    keys = Keys(deal_in_play(state).table.unplaced, set_upcard.tap)
    return Chooser("What is the upcard?", keys)


@chooser("choose-start")
def choose_start(state: State) -> Chooser:
    """Ask how far the deal has got."""
    if deal_in_play(state).has_plays:
        raise LateTapError
    return Chooser("Where are you?", buttons=STARTS)


@chooser("choose-first-upcard")
def choose_first_upcard(state: State) -> Chooser:
    """Ask which card was turned up at the deal."""
    return Chooser("Which card was turned up first?", Keys(DECK, set_first_upcard.tap))
