"""A legal move, with all that is known of it."""

from dataclasses import dataclass
from functools import cached_property

from solver.advice.prospects import VOID, Prospect
from solver.cards import search
from solver.cards.bits import points
from solver.cards.card import Card
from solver.cards.melds import Arrangement
from solver.game.moves import Action

GINS = (Action.BIG_GIN, Action.GIN)
SAFE, DANGEROUS = 0.06, 0.25  # about half and twice the usual chance that a discard is melded
_NEGLIGIBLE, SLIGHT = 0.5, 1.0  # points


@dataclass(frozen=True)
class Move:
    """For taking the upcard, the rest describes what to do `then`."""

    action: Action
    then: Action
    discard: Card | None
    melding: search.Melding
    improving: tuple[Card, ...]
    danger: float  # the chance that the opponent melds the discard
    prospect: Prospect
    points: float  # net, for this hand
    # What moves are ranked by. It is `points`, or with a score, what the hand adds to the chance
    # of winning the game, scaled to points so that one set of grades does for both.
    merit: float
    head_start: float = 0.0  # the merit that another move must gain on it, to be chosen instead
    win_chance: float | None = None
    cost: float = 0.0  # the merit lost against the best move
    error: float = 0.0  # the standard error of `points`
    gap_error: float = 0.0  # and that of `cost`

    @cached_property
    def kept(self) -> Arrangement:
        return Arrangement.of(self.melding)

    @cached_property
    def deadwood(self) -> int:
        return points(self.melding.unmatched)

    @property
    def ends_hand(self) -> bool:
        return self.then in GINS or self.then is Action.KNOCK

    @property
    def is_void(self) -> bool:
        return self.prospect is VOID

    def is_close_to(self, best: "Move") -> bool:
        """Nothing is close to gin, unless it is worth exactly as much."""
        if best.then in GINS:
            return self.then in GINS and self.cost == 0
        return self.cost <= min(max(_NEGLIGIBLE, 2 * self.gap_error, 2 * best.gap_error), SLIGHT)
