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
        """With less won, until the endings add up to `points`.

        A knock wins by less. Playing on also wins less often, which makes up half of the change.
        """
        wins, loses = self.wins, self.loses
        excess = math.prod(wins) - math.prod(loses) - math.prod(self.is_undercut) - points
        if excess <= 0 or not wins.chance:
            return self
        swing = wins.points + loses.points
        moved = min(excess / 2 / swing, wins.chance / 2) if loses.chance else 0.0
        often = wins.chance - moved
        return replace(
            self,
            wins=Chance(often, max(wins.points - (excess - moved * swing) / often, 1.0)),
            loses=Chance(loses.chance + moved, loses.points),
            gin=self.gin * often / wins.chance,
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
