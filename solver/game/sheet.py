"""A game's score sheet: hands until a player has enough points, and then the bonuses."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.errors import IllegalMoveError
from solver.game.deal import Deal
from solver.game.rules import Rules


class HandResult(NamedTuple):
    winner: int | None  # None for a void hand
    points: int


class FinalScore(NamedTuple):
    points: int
    hand_bonus: int
    game_bonus: int
    shutout_bonus: int


@dataclass(frozen=True)
class Game:
    rules: Rules
    first_dealer: int = 0
    results: tuple[HandResult, ...] = ()

    @property
    def totals(self) -> tuple[int, int]:
        first, second = (sum(r.points for r in self.results if r.winner == p) for p in (0, 1))
        return first, second

    @property
    def winner(self) -> int | None:
        totals = self.totals
        return totals.index(max(totals)) if max(totals) >= max(1, self.rules.game_points) else None

    @property
    def dealer(self) -> int:
        """The deal alternates, but a void hand is dealt again by the same player."""
        return (self.first_dealer + sum(result.winner is not None for result in self.results)) % 2

    def with_result(self, winner: int | None, points: int) -> "Game":
        if self.winner is not None:
            raise IllegalMoveError("This game is over: start a new one.")
        return replace(self, results=(*self.results, HandResult(winner, points)))

    def after(self, deal: Deal) -> "Game":
        return self.with_result(deal.winner, deal.showdown.points if deal.showdown else 0)

    def final_score(self, player: int) -> FinalScore:
        """A shutout's bonus takes the place of the game's."""
        rules, won = self.rules, self.winner == player
        shutout = won and self.totals[1 - player] == 0 and rules.shutout_bonus > 0
        return FinalScore(
            self.totals[player],
            rules.hand_bonus * sum(result.winner == player for result in self.results),
            rules.game_bonus if won and not shutout else 0,
            rules.shutout_bonus if shutout else 0,
        )
