"""Finds the moments of a game at which a player, whose cards are known, made a choice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from solver.game.moves import BigGin, Discard, Draw, Get, Knock, Pass, Play, Take, Upcard
from solver.game.record import Game
from solver.game.record.table import Phase, Table
from solver.game.record.writing import words_of
from solver.game.situation import Situation

_VERBS: dict[type, str] = {
    Pass: "Pass",
    Take: "Take",
    Draw: "Draw",
    Discard: "Discard",
    Knock: "Knock with",
    BigGin: "Big gin",
}


@dataclass(frozen=True)
class Moment:
    """`before` is the game up to `play`, so nothing that came later can colour a judgement."""

    before: Game
    play: Play

    @property
    def deal(self) -> int:
        return len(self.before.deals)

    @property
    def turn(self) -> int:
        """Counts this player's own turns in the deal. A pass is one."""
        own = sum(turn.is_mine for turn in self.situation.turns)
        return own + (not self.situation.has_drawn)

    @property
    def played(self) -> str:
        """The card that came from the stock was no part of the choice."""
        return words_of(Draw(self.play.player) if isinstance(self.play, Draw) else self.play)

    @property
    def label(self) -> str:
        """As a list of moves has it, such as `Discard K♦`."""
        card = self.play.card if isinstance(self.play, Take | Discard | Knock) else None
        return f"{_VERBS[type(self.play)]} {card.label if card else ''}".strip()

    @cached_property
    def situation(self) -> Situation:
        return self.before.situation(self.play.player)


def moments_in(game: Game, seat: int | None = None) -> Iterator[Moment]:
    for number in range(len(game.deals)):
        yield from moments_in_deal(game, number, seat)


def moments_in_deal(game: Game, number: int, seat: int | None) -> Iterator[Moment]:
    earlier, deal = game.deals[:number], game.deals[number]
    for before, move in deal.steps():
        if not isinstance(move, Play) or seat not in (None, move.player):
            continue
        if isinstance(move, Take) and move.card and not before.table.top:
            before = before.after(Upcard(move.card))  # the player saw it before the record did
        if _can_be_judged(move, before.table):
            yield Moment(replace(game, rules=deal.rules, deals=(*earlier, before)), move)


def _can_be_judged(play: Play, table: Table) -> bool:
    if not table.knows_hand(play.player) or table.lacks_first_upcard or isinstance(play, Get):
        return False
    if table.phase is Phase.DISCARD:
        return not isinstance(play, Discard | Knock) or play.card is not None
    return table.top is not None and not table.both_passed
