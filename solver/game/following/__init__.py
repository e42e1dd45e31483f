"""Turns what a player sees into moves. The photo, the camera and `watch` all come through here."""

from solver.game.following.sight import ME, THEM, Sight, Source
from solver.game.following.stories import Plot, Story, follow, last_hands, next_deal
from solver.game.following.turns import as_knock

__all__ = [
    "ME",
    "THEM",
    "Plot",
    "Sight",
    "Source",
    "Story",
    "as_knock",
    "follow",
    "last_hands",
    "next_deal",
]
