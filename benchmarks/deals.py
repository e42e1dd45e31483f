"""Whole deals as a camera at the player's shoulder would meet them, moment by moment."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from solver.cards.card import Card
from solver.cards.melds import after_each_discard, arrange
from solver.game import moves
from solver.game.following import ME, THEM
from solver.game.record import Game
from solver.game.record.deal import Deal
from solver.game.record.table import Phase, Table


@dataclass(frozen=True)
class Moment:
    """`hand` is empty while it is lowered. `reacher` is whose arm passes over the table."""

    seconds: float
    hand: tuple[Card, ...]
    pile: tuple[Card, ...]
    reacher: int | None = None


def dealt_and_played(seed: int) -> Deal:
    """Up to the knock, by two players who lower their deadwood and knock as soon as they may."""
    rng = Random(seed)
    game = Game.new(rules=rng.choice(["basic", "standard"]))
    game = game.deal(seed, dealer=rng.choice(game.players))
    while (table := game.table_in_play) and not table.is_last_turn:
        plays, hand = game.legal_plays(), table.hands[game.mover or 0]
        if any(isinstance(play, moves.Knock) for play in plays):
            break
        if table.phase is Phase.DISCARD:
            left = after_each_discard(hand)
            play = min(plays, key=lambda play: left[play.card].deadwood + rng.random())  # type: ignore[union-attr, index]
        else:
            play = plays[0] if _is_worth_taking(table, hand) else plays[-1]
        game = game.after(play)
    deal = game.deals[0]
    return deal.up_to(-1) if deal.table.phase is Phase.DISCARD else deal


def moments(deal: Deal, rng: Random, start: int = 0) -> Iterator[Moment]:
    """From the turn that follows `start` discards."""
    steps = [(then.table, move) for then, move in deal.steps() if isinstance(move, moves.Play)]
    ends = [n + 1 for n, (_, move) in enumerate(steps) if isinstance(move, moves.Discard)]
    steps = steps[ends[start - 1] if start else 0 :]
    first, u = steps[0][0] if steps else deal.table, rng.uniform
    now = Moment(2, first.hands[ME], tuple(filter(None, first.pile)))
    yield now
    for (_, move), (_, following) in pairwise([*steps, (deal.table, None)]):
        hand, pile = now.hand, now.pile
        if isinstance(move, moves.Pass):
            yield replace(now, seconds=u(0.5, 1))
            continue
        assert isinstance(move, moves.CardPlay)
        assert move.card
        if isinstance(move, moves.Discard):
            if move.player == ME:  # on its way to the pile
                hand = _without(hand, move.card)
                yield Moment(u(0.2, 1.2), hand, pile)
            yield Moment(u(0.4, 1), hand, pile, move.player)
            now = Moment(u(1, 2), hand, (*pile, move.card))
            yield now
            continue
        shown = () if move.player == THEM and rng.random() < 0.2 else hand
        yield Moment(u(0.4, 1), shown, pile, move.player)
        pile = pile[:-1] if isinstance(move, moves.Take) else pile
        if move.player == THEM:
            yield Moment(u(1.2, 2.5), shown, pile)
        elif following == moves.Discard(ME, move.card) and rng.random() < 0.5:
            yield Moment(u(0.5, 1), hand, pile)  # looked at, and never put in the hand
        else:
            yield Moment(u(0.2, 0.6), hand, pile)
            place = rng.randrange(len(hand) + 1)
            hand = (*hand[:place], move.card, *hand[place:])
            yield Moment(u(1.2, 2.5), hand, pile)
            if rng.random() < 0.15:  # a card is pulled out, and put in at the end
                card = rng.choice(hand)
                yield Moment(u(1, 2), _without(hand, card), pile)
                hand = (*_without(hand, card), card)
                yield Moment(u(1, 1.5), hand, pile)
        now = Moment(0, hand, pile)
    yield replace(now, seconds=1.5)


def as_it_can_be_seen(deal: Deal) -> list[object]:
    """The hand as dealt, the upcard and the plays, by which two records are compared.

    Nothing shows whether the first upcard was passed before it was taken.
    """
    seen: list[object] = []
    for move in deal.moves:
        if isinstance(move, moves.Draw) and move.player == THEM:
            seen.append(moves.Draw(THEM))
        elif isinstance(move, moves.Take):
            seen = [*(earlier for earlier in seen if not _is_first_pass(earlier, seen)), move]
        elif isinstance(move, moves.Holds):
            seen += [sorted(move.cards)] if move.player == ME else []
        elif not isinstance(move, moves.Dealer | moves.StockOrder):
            seen.append(move)
    return seen


def _is_first_pass(move: object, seen: list[object]) -> bool:
    return isinstance(move, moves.Pass) and move is seen[-1]


def _is_worth_taking(table: Table, hand: tuple[Card, ...]) -> bool:
    assert table.top
    best = arrange((*hand, table.top))
    return table.top not in best.unmatched and best.deadwood < arrange(hand).deadwood


def _without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(held for held in hand if held != card)
