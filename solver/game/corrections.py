"""Corrects a deal's record. Each function returns the deal rewritten, or raises if it cannot be."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from solver.cards.card import Card
from solver.errors import HandSizeError, InputError
from solver.game.moves import (
    CardPlay,
    Dealer,
    Discard,
    Draw,
    Fact,
    FirstUpcard,
    Get,
    HandFact,
    Holds,
    Joined,
    Melds,
    Move,
    Pass,
    PickedUp,
    Pile,
    Play,
    StockOrder,
    StockSize,
    Take,
    Upcard,
)
from solver.game.record.deal import Deal
from solver.game.record.table import Phase


def renamed(deal: Deal, names: Mapping[Card, Card]) -> Deal:
    """Replace each card in `names` with its true one, throughout the deal."""
    return Deal.of(deal.rules, (_renamed(move, names) for move in deal.moves))


def with_move(deal: Deal, number: int, move: Move) -> Deal:
    """Replace the move that has this number. Later moves of its card change too, if they must."""
    earlier, wrong, later = deal.moves[:number], deal.moves[number], deal.moves[number + 1 :]
    old, new = getattr(wrong, "card", None), getattr(move, "card", None)
    for names in ({}, {old: new}, {old: new, new: old}) if old and new else ():
        with suppress(InputError):
            return Deal.of(deal.rules, (*earlier, move, *(_renamed(m, names) for m in later)))
    return Deal.of(deal.rules, (*earlier, move, *later))


def with_unseen(deal: Deal, cards: Collection[Card], player: int) -> Deal:
    """Make `cards` unknown wherever the record has them outside `player`'s own moves."""
    kept: list[Move] = []
    for move in deal.moves:
        if isinstance(move, CardPlay) and move.card in cards and move.player != player:
            kept.append(replace(move, card=None))
        elif not (isinstance(move, Upcard | FirstUpcard) and move.card in cards):
            kept.append(_without(move, cards))
    return Deal.of(deal.rules, (move for move in kept if getattr(move, "cards", True)))


def with_hand(deal: Deal, player: int, cards: Sequence[Card]) -> Deal:
    """Make `cards` the hand that `player` has now, by renaming the cards that differ."""
    held = deal.table.hands[player]
    if not deal.has_plays:
        return _set_up_again(deal, Holds(player, tuple(cards)))
    wrong, right = [c for c in held if c not in cards], [c for c in cards if c not in held]
    if len(wrong) != len(right):
        raise HandSizeError(f"By the moves so far, that hand has {len(held)} cards: correct them.")
    # A misread card mostly has its rank or its suit right.
    names = {}
    for card in wrong:
        names[card] = max(right, key=lambda c: 2 * (c.rank == card.rank) + (c.suit == card.suit))
        right.remove(names[card])
    return renamed(deal, names)


def with_top(deal: Deal, card: Card) -> Deal:
    """Make `card` the top of the pile, in place of any other that the record has there."""
    if deal.table.top:
        return renamed(deal, {deal.table.top: card})
    match deal.moves[-1:]:
        case [Discard(player)]:
            return with_move(deal, len(deal.moves) - 1, Discard(player, card))
    passes = [*takewhile(lambda move: isinstance(move, Pass), reversed(deal.moves))][::-1]
    return (
        deal.up_to(-len(passes)).after(Upcard(card), *passes)
        if passes
        else deal.after(Upcard(card))
    )


def started(deal: Deal, first: int, *, is_fresh: bool) -> Deal:
    """Set who is to move in a deal without plays, and whether it has only just been dealt."""
    if not is_fresh:
        joins = [number for number, move in enumerate(deal.moves) if isinstance(move, Joined)]
        if joins:
            return with_move(deal, joins[-1], Joined(first))
    kinds = (Holds, Upcard) if is_fresh else (Holds,)
    kept = [move for move in deal.moves if isinstance(move, kinds)]
    return Deal.of(deal.rules, (Dealer(1 - first) if is_fresh else Joined(first), *kept))


def with_first_upcard(deal: Deal, card: Card) -> Deal:
    """Make `card` the first upcard, in place of any other."""
    known = deal.table.rules.first_upcard
    is_on_record = known and not any(isinstance(move, FirstUpcard) for move in deal.moves)
    return (
        renamed(deal, {known: card})
        if known and is_on_record
        else with_only(deal, FirstUpcard(card))
    )


def cards_of_unknown_source(deal: Deal, player: int) -> tuple[Card, ...]:
    """Return the cards of a hand of eleven of which any may just have come from the pile."""
    table = deal.table
    if table.phase is not Phase.DISCARD or table.turn != player:
        return ()
    plays = [move for move in _since_joining(deal) if isinstance(move, Play)]
    if plays and isinstance(plays[-1], Get) and plays[-1].card:
        return (plays[-1].card,)
    was_told = plays == [Take(player, table.taken)] and table.is_joined
    has_upcard = any(isinstance(move, Upcard) for move in _since_joining(deal))
    return table.hands[player] if not plays or (was_told and not has_upcard) else ()


def with_source(deal: Deal, player: int, taken: Card | None) -> Deal:
    """Set which card has just come from the pile, or with None that it came from the stock."""
    since = _since_joining(deal)
    plays = [move for move in since if isinstance(move, Play)]
    if plays and isinstance(last := plays[-1], Get):
        number = max(n for n, move in enumerate(deal.moves) if move is last)
        if not taken:
            return with_move(deal, number, Draw(player, last.card))
        # What has been seen on top since then was lying under it, which the record cannot say.
        later = [move for move in deal.moves[number + 1 :] if not isinstance(move, Upcard)]
        return with_top(deal.up_to(number), taken).after(Take(player, taken), *later)
    facts = [move for move in since if not isinstance(move, Holds | Upcard | Play)]
    hand = Holds(player, tuple(card for card in deal.table.hands[player] if card != taken))
    take = [Take(player, taken)] if taken else []
    return deal.up_to(len(deal.moves) - len(since) - 1).after(Joined(player), hand, *take, *facts)


def with_background(deal: Deal, fact: Pile | PickedUp) -> Deal:
    """Replace what is known of the pile, or of the pick-ups, from before the deal was joined."""
    since = [_without(m, fact.cards) for m in _since_joining(deal) if type(m) is not type(fact)]
    told = [move for move in (fact, *since) if getattr(move, "cards", True)]
    return deal.up_to(len(deal.moves) - len(_since_joining(deal))).after(*told)


def with_only(deal: Deal, fact: Fact) -> Deal:
    """Add `fact` at the end, and remove any other fact of its kind."""
    return Deal.of(deal.rules, (*(m for m in deal.moves if type(m) is not type(fact)), fact))


def with_stock(deal: Deal, size: int | None) -> Deal:
    """Replace any count of the stock with `size`, or with None remove it."""
    uncounted = Deal.of(deal.rules, (m for m in deal.moves if not isinstance(m, StockSize)))
    return uncounted if size is None else uncounted.after(StockSize(size))


def _since_joining(deal: Deal) -> tuple[Move, ...]:
    """Return the moves after the last break in the record."""
    joins = [number for number, move in enumerate(deal.moves) if isinstance(move, Joined)]
    return deal.moves[joins[-1] + 1 :] if joins else deal.moves


def _set_up_again(deal: Deal, holds: Holds) -> Deal:
    """Rebuild a deal without plays round a new hand, dropping the facts that it contradicts."""
    opening = [move for move in deal.moves if isinstance(move, Dealer | Joined)]
    try:
        fixed = Deal.of(deal.rules, (*opening, holds))
    except HandSizeError:  # eleven cards, so the deal is under way
        fixed = Deal.of(deal.rules, (Joined(holds.player), holds))
    for fact in deal.moves:
        if not isinstance(fact, Dealer | Joined | Holds):
            with suppress(InputError):
                fixed = fixed.after(_without(fact, holds.cards))
    return fixed


def _without(fact: Move, cards: Iterable[Card]) -> Move:
    """Return a `Pile` or a `PickedUp` without `cards`, and any other move as it is."""
    if isinstance(fact, Pile | PickedUp):
        return replace(fact, cards=tuple(card for card in fact.cards if card not in cards))
    return fact


def _renamed(move: Move, names: Mapping[Card, Card]) -> Move:
    """Return `move` with its cards replaced as `names` says."""

    def true(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(names.get(card, card) for card in cards)

    match move:
        case CardPlay(card=card) | Upcard(card) | FirstUpcard(card) if card:
            return replace(move, card=names.get(card, card))
        case HandFact(cards=cards) | Pile(cards) | StockOrder(cards):
            return replace(move, cards=true(cards))
        case Melds(melds=melds):
            return replace(move, melds=tuple(map(true, melds)))
    return move
