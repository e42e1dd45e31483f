"""The record of a game: its moves, what follows from them, and its text."""

from solver.game.record.game import Game

__all__ = ["Game"]
