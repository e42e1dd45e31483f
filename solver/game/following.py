"""Turns what a player sees into moves. The photo, the camera and `watch` all come through here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from solver.cards.card import Card
from solver.errors import IllegalMoveError, InputError
from solver.game import corrections
from solver.game.moves import (
    CardPlay,
    Dealer,
    Discard,
    Draw,
    Get,
    Holds,
    Joined,
    Move,
    Pass,
    Take,
    Upcard,
)
from solver.game.record import Game
from solver.game.record.deal import Deal
from solver.game.record.table import Phase
from solver.game.situation import HAND_SIZE

ME, THEM = 0, 1
# Two deals share two cards on average, and six or more once in 400.
_SHARED_BY_CHANCE, _SHARED_AT_MOST = 3, 5


class Source(StrEnum):
    STREAM = "stream"  # steady over many frames, with the moments between them seen too
    PHOTO = "photo"  # one moment, in which a card may be hidden
    TYPED = "typed"


@dataclass(frozen=True)
class Sight:
    """Ten or eleven cards. `upcard` is the top of the pile, if that was in view."""

    hand: tuple[Card, ...]
    upcard: Card | None = None
    source: Source = Source.PHOTO


class Plot(StrEnum):
    PLAYED = "played"  # up to a turn each, or nothing at all
    PLAYED_UNSEEN = "played-unseen"  # more turns than can be worked out
    NEW_DEAL = "new-deal"
    RECORD_WRONG = "record-wrong"
    SIGHT_WRONG = "sight-wrong"


@dataclass(frozen=True)
class Story:
    plot: Plot
    game: Game


def follow(game: Game, sight: Sight, expected: Card | None = None) -> list[Story]:
    """The stories that fit, likeliest first. More than one is a question for the player.

    `expected` is the discard that was advised, which a photo need not confirm.
    """
    held = game.deals[-1].table.hands[ME] if game.deals else ()
    shared = len(set(held) & set(sight.hand))
    if game.table_in_play is None:
        is_last_hand = shared > _SHARED_AT_MOST + 1 and sight.source is Source.STREAM
        return [Story(Plot.PLAYED, game)] if is_last_hand else [_new_deal(game, sight)]
    deal = game.deals[-1]

    def told(plot: Plot, work_out: Callable[[Deal, Sight], Deal]) -> list[Story]:
        try:
            return [Story(plot, game.with_deal(work_out(deal, sight)))]
        except InputError:  # the rules allow no such story
            return []

    corrected = told(Plot.RECORD_WRONG, _corrected)
    if not deal.has_plays:
        if held and shared <= _SHARED_AT_MOST:
            return [_new_deal(game, sight)]
        if not held or sight.source is Source.TYPED:
            return corrected or [_new_deal(game, sight)]

    unchanged = [Story(Plot.SIGHT_WRONG, game)]
    if played := told(Plot.PLAYED, _played):
        went = set(held) - set(sight.hand)
        only_lacks_a_card = shared == len(sight.hand) < len(held)
        may_be_hidden = only_lacks_a_card and not went & {expected, sight.upcard}
        return played + unchanged if may_be_hidden and sight.source is Source.PHOTO else played
    if not deal.has_plays and corrected:
        return corrected
    new, later = [_new_deal(game, sight)], told(Plot.PLAYED_UNSEEN, _rejoined)
    if shared <= _SHARED_AT_MOST:
        return new if shared <= _SHARED_BY_CHANCE or not later else new + later
    return later + corrected + new + unchanged


def next_deal(game: Game) -> Game:
    """With a fresh deal whose cards are yet to be seen, in a new game if this one is over."""
    if game.table_in_play and not game.deals[-1].has_plays:
        game = game.without_deal()
    game = game if game.winner is None else Game(game.rules, game.players)
    dealer = game.next_dealer
    return game.begun() if dealer is None else game.begun(Dealer(dealer))


def _new_deal(game: Game, sight: Sight) -> Story:
    """Ten cards after an earlier deal are taken to be as dealt. Anything else may be mid-hand."""
    game, has_drawn = next_deal(game), len(sight.hand) > HAND_SIZE
    if has_drawn or len(game.deals) == 1:
        game = game.after(Joined(ME if has_drawn or sight.upcard else None))
    top = [Upcard(sight.upcard)] if sight.upcard else []
    return Story(Plot.NEW_DEAL, game.after(Holds(ME, sight.hand), *top))


def _corrected(deal: Deal, sight: Sight) -> Deal:
    deal = corrections.with_hand(deal, ME, sight.hand)
    return corrections.with_top(deal, sight.upcard) if sight.upcard else deal


def _rejoined(deal: Deal, sight: Sight) -> Deal:
    top = [Upcard(sight.upcard)] if sight.upcard else []
    is_mine = sight.upcard or len(sight.hand) > HAND_SIZE
    return deal.after(Joined(ME if is_mine else None), Holds(ME, sight.hand), *top)


def _played(deal: Deal, sight: Sight) -> Deal:
    deal = _without_false_move(deal, sight)
    held = deal.table.hands[ME]
    came = [card for card in sight.hand if card not in held]
    went = [card for card in held if card not in sight.hand]
    if len(came) > 1 or len(went) > 1:
        raise IllegalMoveError("No one turn changes so many cards.")
    if deal.table.turn is None and (came or sight.upcard):
        deal = corrections.started(deal, ME, is_fresh=not deal.table.is_joined)
    if went and len(held) > HAND_SIZE:
        deal = deal.after(Discard(ME, went.pop()))
    if came:
        deal = _with_my_draw(deal, came[0], None if went else sight.upcard)
    if went:
        deal = deal.after(Discard(ME, went.pop()))
    if sight.upcard and len(sight.hand) == HAND_SIZE and deal.table.is_in_play:
        deal = deal.after(*_changes_to_pile(deal, sight.upcard, sight.source))
    return deal


def _without_false_move(deal: Deal, sight: Sight) -> Deal:
    """A card that is back in the hand was only being sorted, and one put back was not taken."""
    match deal.moves[-1:]:
        case [Discard(0, card)] if card in sight.hand:
            return deal.up_to(-1)
        case [Take(0, card)] if card not in sight.hand:
            return deal.up_to(-1)
    return deal


def _with_my_draw(deal: Deal, card: Card, top_now: Card | None) -> Deal:
    table = deal.table
    is_new_top = top_now is not None and top_now not in table.pile
    if table.phase is Phase.OFFER and card == table.top:
        return deal.after_passes(Take(ME, card))
    if table.phase is Phase.OFFER and table.turn == ME and table.top:
        deal = deal.after(Pass(ME))
    if deal.table.phase is Phase.OFFER and deal.table.turns and not is_new_top:
        deal = deal.after(Pass(THEM))
    if deal.table.turn == THEM:
        deal = deal.after(*_their_turn_before(deal, card, top_now))
    elif is_new_top and top_now and not table.top:  # it may lie under the card that I took
        return deal.after(Get(ME, card), Upcard(top_now))
    deal = deal.after(Get(ME, card))
    if top_now and deal.table.top not in (top_now, None):
        raise IllegalMoveError("The pile has changed more than one turn explains.")
    return deal


def _their_turn_before(deal: Deal, my_card: Card, top_now: Card | None) -> Iterator[CardPlay]:
    """When an old card is on top again, I must have taken what they threw."""
    table = deal.table
    is_old_top = top_now is not None and top_now in table.pile
    if table.phase is not Phase.DISCARD:
        yield (Draw if top_now == table.top else Take)(THEM) if is_old_top else Get(THEM)
    yield Discard(THEM, my_card if is_old_top else top_now)


def _changes_to_pile(deal: Deal, top_now: Card, source: Source) -> list[Move]:
    """With my ten cards as they were."""
    table, is_watched = deal.table, source is Source.STREAM
    if table.top == top_now:
        return []
    if table.pile and table.top is None and (table.turn == ME or not table.turns):
        return [Upcard(top_now)]
    if table.pile[-2:-1] == (top_now,):  # the top card has gone, and I may be holding it aside
        return [Take(THEM)] if table.turn == THEM and table.phase is Phase.DRAW else []
    if table.phase is Phase.DISCARD:
        return [Discard(THEM, top_now)]
    if table.turn == THEM:
        saw_no_take = is_watched and bool({*table.pile[-2:-1]} - table.unsure - {None})
        return [(Draw if saw_no_take else Get)(THEM), Discard(THEM, top_now)]
    if table.phase is Phase.OFFER:
        return [Pass(ME), Get(THEM), Discard(THEM, top_now)]
    if is_watched:
        return [Draw(ME, top_now), Discard(ME, top_now)]
    raise IllegalMoveError("The pile has changed more than one turn explains.")
