"""How a hand may end after a knock, or after playing on."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.advice.engine import playout
from solver.advice.engine.policy import Floats


class Chance(NamedTuple):
    """Of one kind of ending, and the points that its winner then scores on average."""

    chance: float = 0.0
    points: float = 0.0


_NEVER = Chance()


@dataclass(frozen=True)
class Prospect:
    wins: Chance = _NEVER
    is_undercut: Chance = _NEVER
    loses: Chance = _NEVER  # to the opponent's knock or gin
    void: float = 0.0
    gin: float = 0.0  # mine, which is part of `wins`
    ends_game: float = 0.0  # that this hand takes me to the game's points

    def averaging(self, points: float) -> "Prospect":
        """With chance moved to or from the likelier loss, until the endings add up to `points`."""
        wins, loss = self.wins, max(self.loses, self.is_undercut)
        if not wins.chance or not loss.chance:
            return self
        net = math.prod(wins) - math.prod(self.loses) - math.prod(self.is_undercut)
        moved = (points - net) / max(wins.points + loss.points, 1)
        moved = min(max(moved, -wins.chance / 2), loss.chance / 2)
        lost = Chance(loss.chance - moved, loss.points)
        return replace(
            self,
            wins=Chance(wins.chance + moved, wins.points),
            is_undercut=self.is_undercut if loss is self.loses else lost,
            loses=lost if loss is self.loses else self.loses,
            gin=self.gin * (1 + moved / wins.chance),
        )


VOID = Prospect(void=1.0)


def prospect_of(ends: Floats) -> Prospect:
    """From a tally of the play-outs."""
    counts, points, games = (ends / ends[:, playout.COUNT].sum()).T.tolist()

    def together(*kinds: int) -> Chance:
        chance = sum(counts[kind] for kind in kinds)
        total = abs(sum(points[kind] for kind in kinds))
        return Chance(min(chance, 1.0), total / chance) if chance else _NEVER

    return Prospect(
        together(playout.WON, playout.GIN),
        together(playout.UNDERCUT),
        together(playout.LOST),
        counts[playout.VOID],
        counts[playout.GIN],
        sum(games),
    )
