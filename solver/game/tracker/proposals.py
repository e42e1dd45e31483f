"""Proposes the records that could follow from one, using only cards that have been seen.

No rule of the game is stated here: the record refuses whatever is not legal.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from solver.cards.card import Card
from solver.errors import InputError
from solver.game import corrections
from solver.game.moves import Discard, Draw, Get, Holds, Move, Pass, Pile, Play, Take
from solver.game.record.deal import Deal
from solver.game.record.table import Phase
from solver.game.tracker import settings
from solver.game.tracker.observation import ME, THEM
from solver.game.tracker.settings import SEEN_PLAY, UNKNOWN_CARD, UNSEEN_PLAY

_UNSEEN = Pass(ME), Pass(THEM), Draw(ME), Draw(THEM), Get(THEM), Discard(THEM)
Step = tuple[float, Callable[[], Deal]]


@dataclass(frozen=True)
class Clues:
    """The cards that a proposal may use."""

    came: frozenset[Card]  # seen in my hand, and not there in the record
    missing: frozenset[Card]  # there in the record, and not seen
    piled: frozenset[Card]  # seen in the pile
    was_pile_watched: bool  # so that no card can have come and gone unseen
    is_hand_whole: bool = True  # so that a missing card is not merely hidden


class Proposal(NamedTuple):
    """A record, and its cost under the prior."""

    cost: float
    deal: Deal
    is_misreading: bool = False  # it changes the name of a card that was recorded


def proposals(deal: Deal, clues: Clues, told_plays: int = 0) -> list[Proposal]:
    """Return the deal as it is, and then what two more turns or one revision would give.

    The first `told_plays` plays were entered by the player, and are never taken back.
    """
    found = list(_continued(Proposal(0, deal), clues, _turns_in(deal) + settings.MAX_NEW_TURNS))
    for cost, revised in _legal(_revisions(deal, clues, told_plays)):
        found += _continued(Proposal(cost, revised), clues, _turns_in(revised) + 1)
    for cost, renamed in _legal(_misreadings(deal, clues)):
        found += _continued(Proposal(cost, renamed, True), clues, _turns_in(renamed) + 1)
    return found


def count_plays(deal: Deal) -> int:
    """Return how many of a deal's moves are plays, and not facts."""
    return sum(isinstance(move, Play) for move in deal.moves)


def _continued(
    start: Proposal, clues: Clues, last_turn: int, *, is_seen: bool = True
) -> Iterator[Proposal]:
    """Yield `start` and its legal continuations, but none that ends in an unobserved move."""
    if is_seen:
        yield start
    for cost, deal in _legal(_steps(start.deal, clues, _turns_in(start.deal) < last_turn)):
        later = start._replace(cost=start.cost + cost, deal=deal)
        is_unseen = deal.moves[-1:] != start.deal.moves[-1:] and deal.moves[-1] in _UNSEEN
        yield from _continued(later, clues, last_turn, is_seen=not is_unseen)


def _steps(deal: Deal, clues: Clues, may_begin_turn: bool) -> Iterator[Step]:
    """Yield each play, or filling in of an unknown card, that the clues suggest."""
    table = deal.table
    if not table.is_in_play:
        return
    held = frozenset(table.hands[ME])
    came, thrown = clues.came - held, clues.piled.difference(table.pile)

    def play(cost: float, *moves: Move) -> Step:
        return cost, partial(deal.after, *moves)

    def discard(player: int, card: Card) -> Step:
        is_missed = clues.was_pile_watched and card not in thrown
        return play(SEEN_PLAY + settings.MISSED_DISCARD * is_missed, Discard(player, card))

    is_their_discard = table.phase is Phase.DISCARD and table.turn == THEM
    if table.top is None and table.pile and not is_their_discard:
        for card in thrown & table.unplaced:
            yield UNSEEN_PLAY, partial(corrections.with_top, deal, card)
    if came and not table.knows_hand(ME):
        blanks = [n for n, move in enumerate(deal.moves) if move in (Draw(ME), Get(ME))]
        for blank, card in product(blanks[-1:], came):
            yield UNSEEN_PLAY, partial(corrections.with_move, deal, blank, Get(ME, card))

    if table.phase is Phase.DISCARD and table.turn == ME:
        for card in thrown | (clues.missing & held):
            yield discard(ME, card)
    elif is_their_discard:
        for card in thrown | came:  # I may have taken it already
            yield discard(THEM, card)
        if not clues.was_pile_watched:
            yield play(UNSEEN_PLAY + UNKNOWN_CARD, Discard(THEM))
    elif may_begin_turn:
        for player in (ME, THEM) if table.turn is None else (table.turn,):
            if table.top:
                yield play(SEEN_PLAY, Take(player))
            if table.phase is Phase.OFFER:
                yield play(UNSEEN_PLAY, Pass(player))
            elif player == THEM:
                yield play(2 * UNSEEN_PLAY, Draw(THEM))
                if not clues.was_pile_watched:
                    yield play(UNSEEN_PLAY, Get(THEM))
            else:
                for card in (came | thrown - held) - {table.top}:
                    yield play(SEEN_PLAY, Get(ME, card))
                if thrown & held:  # the card that I drew is hidden
                    yield play(SEEN_PLAY + UNKNOWN_CARD, Draw(ME))
                for card in () if clues.was_pile_watched else thrown - held:
                    # I threw the card that I drew, and their discard has covered it.
                    mine = Draw(ME), Discard(ME), Holds(ME, table.hands[ME])
                    yield play(SEEN_PLAY + 2 * UNKNOWN_CARD, *mine, Get(THEM), Discard(THEM, card))


def _revisions(deal: Deal, clues: Clues, told_plays: int) -> Iterator[Step]:
    """Yield the changes to earlier moves that rename no card."""
    table, plays = deal.table, [n for n, move in enumerate(deal.moves) if isinstance(move, Play)]
    if len(plays) > told_plays:
        yield settings.TAKE_BACK, partial(deal.up_to, plays[-1])
    gets = [n for n in plays if deal.moves[n] == Get(THEM)]
    if gets and table.unsure.intersection(table.pile):  # the pile may now show which it was
        yield UNSEEN_PLAY, partial(corrections.with_move, deal, gets[-1], Draw(THEM))
        yield SEEN_PLAY, partial(corrections.with_move, deal, gets[-1], Take(THEM))
    if table.is_joined:  # it lay in the pile before the deal was joined
        earlier = [card for move in deal.moves if isinstance(move, Pile) for card in move.cards]
        for card in clues.piled.intersection([*table.unplaced, *earlier[:-1]]):
            fact = Pile((*(other for other in earlier if other != card), card))
            yield 2 * UNKNOWN_CARD, partial(corrections.with_background, deal, fact)


def _misreadings(deal: Deal, clues: Clues) -> Iterator[Step]:
    """Yield the record with a card that is not seen renamed to one that is."""
    table = deal.table
    pairs = [*product(clues.missing, clues.came)] if clues.is_hand_whole else []
    if table.top and table.top not in clues.piled:
        pairs += [(table.top, right) for right in clues.piled & table.unplaced]
    for wrong, right in pairs:
        if wrong.rank == right.rank:
            cost = settings.MISREAD_SUIT
        else:
            cost = settings.MISREAD_RANK if wrong.suit == right.suit else settings.MISREAD_BOTH
        yield cost, partial(corrections.renamed, deal, {wrong: right})


def _legal(steps: Iterator[Step]) -> Iterator[tuple[float, Deal]]:
    """Apply each step, and skip those that the record refuses."""
    for cost, make in steps:
        try:
            yield cost, make()
        except InputError:
            continue


def _turns_in(deal: Deal) -> int:
    return sum(not turn.is_pass for turn in deal.table.turns)
