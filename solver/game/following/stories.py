"""Which stories fit what is seen: turns of this deal, a new deal, or a mistake."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from solver.cards.card import Card
from solver.cards.melds import arrange
from solver.errors import InputError
from solver.game import corrections, endings
from solver.game.following import pile, turns
from solver.game.following.sight import ME, THEM, Sight, Source
from solver.game.moves import Dealer, Holds, Joined, Shows, Upcard
from solver.game.record import Game
from solver.game.record.deal import Deal
from solver.game.situation import HAND_SIZE

# Two deals share two cards on average, and six or more once in 400.
_SHARED_BY_CHANCE, _SHARED_AT_MOST = 3, 5
_LEAST_DEADWOOD_DEALT = 22  # about one hand in a hundred is dealt with less


class Plot(StrEnum):
    PLAYED = "played"  # up to a turn each, or nothing at all
    PLAYED_UNSEEN = "played-unseen"  # more turns than can be worked out
    NEW_DEAL = "new-deal"
    LAID_DOWN = "laid-down"  # the opponent's hand, after a knock
    RECORD_WRONG = "record-wrong"
    PILE_WRONG = "pile-wrong"  # a card that has come to the hand was noted as lying elsewhere
    SIGHT_WRONG = "sight-wrong"


@dataclass(frozen=True)
class Story:
    plot: Plot
    game: Game


def follow(game: Game, sight: Sight, expected: Card | None = None) -> list[Story]:
    """The stories that fit, the best guess first. More than one is a question for the player.

    `expected` is the discard that was advised, which a photo need not confirm.
    """
    table = game.table_in_play
    nothing, unchanged = [Story(Plot.PLAYED, game)], [Story(Plot.SIGHT_WRONG, game)]
    if table is None or not table.hands[ME]:
        if not sight.hand or (sight.is_streamed and _is_the_last_hand(game, sight)):
            return nothing
        if sight.is_streamed and endings.awaited_showdown(game):
            return [*_laid_down(game, sight), *unchanged, _new_deal(game, sight)]
        if table is None:
            return [_new_deal(game, sight)]
    deal, held = game.deals[-1], set(table.hands[ME])
    shared, went = len(held & set(sight.hand)), held - set(sight.hand)

    def told(plot: Plot, work_out: Callable[[Deal, Sight], Deal]) -> list[Story]:
        try:
            return [Story(plot, game.with_deal(work_out(deal, sight)))]
        except InputError:  # the rules allow no such story
            return []

    if not sight.hand:
        return told(Plot.PLAYED, turns.played) or nothing
    corrected = told(Plot.RECORD_WRONG, _corrected)
    if not deal.has_plays:
        if held and shared <= _SHARED_AT_MOST:
            return [_new_deal(game, sight)]
        if sight.is_streamed and sight.upcard and not went and _lacks_its_upcard(deal, sight):
            return told(Plot.PLAYED, _opened) or [_new_deal(game, sight)]
        if not held or sight.source is Source.TYPED:
            return corrected or [_new_deal(game, sight)]

    if played := told(Plot.PLAYED, turns.played):
        is_swap = shared < len(held) == len(sight.hand)
        if is_swap and not sight.is_streamed and pile.is_unchanged(table, sight):
            return corrected + played
        if is_swap and _may_be_a_slip(deal, sight, min(went)):
            is_their_turn = sight.is_streamed and table.turn == THEM and deal.has_plays
            return corrected + unchanged if is_their_turn else played + corrected
        only_lacks_a_card = shared == len(sight.hand) < len(held)
        may_be_hidden = only_lacks_a_card and not went & {expected, sight.upcard}
        return played + unchanged if may_be_hidden and sight.source is Source.PHOTO else played
    new, later = [_new_deal(game, sight)], told(Plot.PLAYED_UNSEEN, _rejoined)
    if sight.is_streamed and later and len(went) < 2 and len(sight.hand) - shared < 2:
        return later  # only the pile is a puzzle, and that can be left unknown
    if not deal.has_plays and corrected:
        return corrected
    if misnoted := told(Plot.PILE_WRONG, _played_but_misnoted):
        return misnoted + unchanged
    if shared <= _SHARED_AT_MOST:
        return new if shared <= _SHARED_BY_CHANCE or not later else new + later
    return later + corrected + new + unchanged


def _may_be_a_slip(deal: Deal, sight: Sight, went: Card) -> bool:
    """One card stands in another's place, as after a whole turn, but perhaps it always did."""
    if sight.is_streamed:
        return turns.has_not_landed(deal, sight, went)
    came = set(sight.hand).difference(deal.table.hands[ME])
    return sight.source is Source.TYPED or any(card.rank == went.rank for card in came)


def next_deal(game: Game) -> Game:
    """With a fresh deal whose cards are yet to be seen, in a new game if this one is over."""
    if game.table_in_play and not game.deals[-1].has_plays:
        game = game.without_deal()
    game = game if game.winner is None else Game(game.rules, game.players)
    dealer = game.next_dealer
    return game.begun() if dealer is None else game.begun(Dealer(dealer))


def last_hands(game: Game) -> endings.Hands:
    """Those of this deal, or of the one before while the player's cards are yet to be seen."""
    for deal in reversed(game.deals[-2:]):
        if deal.table.hands[ME]:
            return deal.table.hands
    return (), ()


def _is_the_last_hand(game: Game, sight: Sight) -> bool:
    """Either player's stays before the camera for a while after its deal has ended."""
    return any(len(set(hand) & set(sight.hand)) > _SHARED_AT_MOST + 1 for hand in last_hands(game))


def _laid_down(game: Game, sight: Sight) -> list[Story]:
    table = game.deals[-1].table
    if table.knows_hand(ME) and not table.knows_hand(THEM):
        with suppress(InputError):  # the record has one of the cards elsewhere
            return [Story(Plot.LAID_DOWN, game.after(Shows(THEM, sight.hand)))]
    return []


def _new_deal(game: Game, sight: Sight) -> Story:
    """Ten cards after an earlier deal are taken to be as dealt. Anything else may be mid-hand."""
    game, has_drawn = next_deal(game), len(sight.hand) > HAND_SIZE
    if sight.is_streamed and sight.upcard and not has_drawn:
        return Story(Plot.NEW_DEAL, game.with_deal(_opened(game.deals[-1], sight)))
    if has_drawn or len(game.deals) == 1:
        game = game.after(Joined(ME if has_drawn or sight.upcard else None))
    top = [Upcard(sight.upcard)] if sight.upcard else []
    return Story(Plot.NEW_DEAL, game.after(Holds(ME, sight.hand), *top))


def _lacks_its_upcard(deal: Deal, sight: Sight) -> bool:
    """And the player has not said that it is in mid-hand."""
    table = deal.table
    is_open = not table.is_joined or table.turn is None
    return table.top is None and is_open and len(sight.hand) == HAND_SIZE


def _opened(deal: Deal, sight: Sight) -> Deal:
    """A stream's first sight of a hand and a pile. With one card in the pile, the stock is whole.

    A pile that is squared up looks like one card, so the hand must not look played either.
    """
    assert sight.upcard
    dealer = [move for move in deal.moves if isinstance(move, Dealer)]
    looks_dealt = bool(dealer) or arrange(sight.hand).deadwood >= _LEAST_DEADWOOD_DEALT
    joined = [] if sight.is_lone and looks_dealt else [Joined()]
    return Deal.of(deal.rules, (*dealer, *joined, Holds(ME, sight.hand), Upcard(sight.upcard)))


def _corrected(deal: Deal, sight: Sight) -> Deal:
    deal = corrections.with_hand(deal, ME, sight.hand)
    return corrections.with_top(deal, sight.upcard) if sight.upcard else deal


def _played_but_misnoted(deal: Deal, sight: Sight) -> Deal:
    came = set(sight.hand).difference(deal.table.hands[ME])
    return turns.played(corrections.with_unseen(deal, came, ME), sight)


def _rejoined(deal: Deal, sight: Sight) -> Deal:
    is_mine = len(sight.hand) > HAND_SIZE or (sight.upcard and not sight.is_streamed)
    deal = deal.after(Joined(ME if is_mine else None), Holds(ME, sight.hand))
    if sight.upcard and sight.is_streamed:
        with suppress(InputError):  # an old card may be on top again
            return deal.after(Upcard(sight.upcard))
        return deal
    return deal.after(Upcard(sight.upcard)) if sight.upcard else deal
