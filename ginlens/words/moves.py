"""The entries of a game's record, in a player's words."""

from ginlens.words.phrases import spaced
from solver.game import moves
from solver.game.record import Game

_UNNAMED = Game().players


def name_of(game: Game, seat: int) -> str:
    return ("You", "Opponent")[seat] if game.players == _UNNAMED else game.players[seat]


def move_words(move: moves.Move, game: Game) -> str:
    seat = getattr(move, "player", None)
    who = "" if seat is None else name_of(game, seat)
    card = move.card.label if isinstance(move, moves.CardPlay) and move.card else ""
    match move:
        case moves.Pass():
            return f"{who} passed"
        case moves.Take():
            return f"{who} took {card or 'the upcard'}"
        case moves.Draw():
            return f"{who} drew {card}".rstrip()
        case moves.Get():
            return f"{who} drew or took {card or 'a card'}"
        case moves.Knock():
            return f"{who} knocked with {card}" if card else f"{who} knocked"
        case moves.CardPlay():
            return f"{who} discarded {card or 'unseen'}"
        case moves.BigGin():
            return f"{who} went big gin"
        case moves.Dealer():
            return f"{who} dealt"
        case moves.Joined():
            return "Some turns went unseen"
        case moves.HandFact(cards=cards):
            verb = {moves.Holds: "held", moves.Shows: "showed"}.get(type(move), "had picked up")
            return f"{who} {verb} {spaced(cards)}"
        case moves.Upcard(upcard):
            return f"The upcard was {upcard.label}"
        case moves.FirstUpcard(upcard):
            return f"The first upcard was {upcard.label}"
        case moves.Pile(cards):
            return f"The pile held {spaced(cards)}"
        case moves.StockSize(size):
            return f"The stock held {size}"
        case moves.StockOrder():
            return "The stock was shuffled"
        case moves.Melds(melds=melds):
            return f"{who} laid down {' / '.join(map(spaced, melds)) or 'no meld'}"
        case moves.Scored(points=points):
            return f"{who} scored {points}" if who else "A void hand"


def change_words(before: Game, after: Game) -> str:
    """The last move that `after` has added to the deal, if it has."""
    if not before.deals or len(after.deals[-1].moves) <= len(before.deals[-1].moves):
        return ""
    return move_words(after.deals[-1].moves[-1], after)


def plays_added(before: Game, after: Game) -> list[str]:
    """The player's own, since the opponent's are mostly "drew or took a card"."""
    known = len(before.deals[-1].moves) if before.deals else 0
    added = after.deals[-1].moves[known:] if after.deals else ()
    return [move_words(m, after) for m in added if isinstance(m, moves.Play) and m.player == 0]
