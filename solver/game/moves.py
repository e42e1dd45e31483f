"""What a player can do."""

from enum import StrEnum


class Action(StrEnum):
    BIG_GIN = "big_gin"
    GIN = "gin"
    KNOCK = "knock"
    DISCARD = "discard"
    TAKE = "take"
    DRAW = "draw"
