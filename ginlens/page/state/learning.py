"""What the lessons and the practice game remember."""

from dataclasses import dataclass, field

from solver.advice.players import Level
from solver.cards.card import Card
from solver.game.record import Game


@dataclass
class Learning:
    progress: dict[str, int] = field(default_factory=dict)  # lesson → right answers
    lesson: str | None = None
    seed: int = 0
    picked: list[str] = field(default_factory=list)
    answered: bool = False
    shown: tuple[bool, str] | None = None  # whether the real cards were right, and why

    def add(self, other: "Learning") -> None:
        """Takes in what was learnt in another browser."""
        for lesson, count in other.progress.items():
            self.progress[lesson] = max(count, self.progress.get(lesson, 0))


@dataclass
class Practice:
    """The player has seat 0."""

    level: Level | None = None
    seed: int | None = None
    game: Game | None = None
    selected: Card | None = None
    coached: bool = False
