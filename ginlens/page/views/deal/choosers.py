"""What can be said against one move of the record."""

from ginlens.page.state import State
from ginlens.page.view import Button, Chooser, Keys, LateTapError
from ginlens.words.moves import move_words
from solver.cards.card import DECK, Card
from solver.game import moves
from solver.game.following import ME, THEM
from solver.game.record.deal import Deal


def deal_numbered(state: State, number: int) -> Deal:
    if not 0 <= number < len(state.match.game.deals):
        raise LateTapError
    return state.match.game.deals[number]


def move_at(state: State, place: str) -> tuple[int, int, moves.Move]:
    """`place` starts with the numbers of a deal and of a move in it."""
    number, index = map(int, place.split()[:2])
    if index >= len(deal_numbered(state, number).moves):
        raise LateTapError
    return number, index, deal_numbered(state, number).moves[index]


def renaming(state: State, about: str) -> Chooser:
    """`about` is the number of a deal, and a card of it."""
    number, code = about.split()
    cards = deal_numbered(state, int(number)).table.unplaced()
    return Chooser(f"Change {Card.parse(code).label} to…", Keys("rename", cards, f"{about} "))


def _move(state: State, place: str) -> Chooser:
    number, index, move = move_at(state, place)
    words, take_back = (
        move_words(move, state.match.game),
        Button("Take back from here", "cut", place),
    )
    if isinstance(move, moves.HandFact | moves.Pile):
        keys = Keys("open", move.cards, f"noted {number} ")
        return Chooser("Which of these is wrong?", keys, [take_back])
    before = deal_numbered(state, number).up_to(index).table
    buttons, kind, card = [], "same", getattr(move, "card", None)
    cards = set(before.unplaced()) if isinstance(move, moves.CardPlay | moves.Upcard) else set()
    if isinstance(move, moves.FirstUpcard):
        cards = set(DECK)
    elif isinstance(move, moves.Discard | moves.Knock):
        known = set(before.hands[move.player]) - {before.taken}
        cards = known if before.knows_hand(move.player) else cards | known
    elif isinstance(move, moves.CardPlay):
        kind, cards = "draw", cards if move.player == ME else set()
        if not isinstance(move, moves.Draw) and move.player != ME:
            buttons.append(Button("It came from the stock", "mend", f"{place} draw"))
        if not isinstance(move, moves.Take):
            buttons.append(Button("It came from the pile", "mend", f"{place} take"))
    if card and (isinstance(move, moves.Upcard) or move == moves.Discard(THEM, card)):
        buttons.append(Button("I do not remember", "forget", place))
    asked = " The card drawn was…" if kind == "draw" else " It was…"
    keys = Keys("mend", cards - {card}, f"{place} {kind} ")
    return Chooser(f"{words}.{asked if cards else ''}", keys, [*buttons, take_back])


def _not_listed(state: State, _: str) -> Chooser:
    table = deal_numbered(state, len(state.match.game.deals) - 1).table
    keys = Keys("open", set(DECK) - table.unplaced(), "placed ")
    return Chooser("These were seen earlier. Tap it, and put that right", keys)


def _placed(state: State, code: str) -> Chooser:
    """The move that put a card where the record has it."""
    number, card = len(state.match.game.deals) - 1, Card.parse(code)
    for index, move in reversed([*enumerate(deal_numbered(state, number).moves)]):
        is_taken = isinstance(move, moves.Take)  # it was noted before, as it fell
        if getattr(move, "card", None) == card and not is_taken:
            return _move(state, f"{number} {index}")
    return renaming(state, f"{number} {card}")


CHOOSERS = {"move": _move, "noted": renaming, "not-listed": _not_listed, "placed": _placed}
