"""A game's score sheet: hands until a player has enough points, and then the bonuses."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.game.record.table import Result
from solver.game.rules import Rules


class FinalScore(NamedTuple):
    points: int
    hand_bonus: int
    game_bonus: int
    shutout_bonus: int


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    opening: tuple[int, int]
    results: tuple[Result | None, ...]  # None for a deal that has not been scored

    @property
    def totals(self) -> tuple[int, int]:
        first, second = (self.opening[player] + sum(self._won_by(player)) for player in (0, 1))
        return first, second

    @property
    def winner(self) -> int | None:
        totals = self.totals
        return totals.index(max(totals)) if max(totals) >= max(1, self.rules.game_points) else None

    def final_score(self, player: int) -> FinalScore:
        """A shutout's bonus takes the place of the game's."""
        rules, won = self.rules, self.winner == player
        shutout = won and self.totals[1 - player] == 0 and rules.shutout_bonus > 0
        return FinalScore(
            self.totals[player],
            rules.hand_bonus * len(self._won_by(player)),
            rules.game_bonus if won and not shutout else 0,
            rules.shutout_bonus if shutout else 0,
        )

    def _won_by(self, player: int) -> list[int]:
        return [result.points for result in self.results if result and result.winner == player]
