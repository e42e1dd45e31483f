"""One error for each kind of mistake in what a player tells the solver."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and the cure."""

    line: int | None = None  # of a game's text


class UnknownCardError(InputError):
    pass


class RepeatedCardError(InputError):
    pass


class HandSizeError(InputError):
    pass


class RulesError(InputError):
    pass


class SituationError(InputError):
    """Facts about the table that cannot all be true."""


class KnockError(InputError):
    """A knock, or the melds shown for it, break the rules."""


class IllegalMoveError(InputError):
    pass


class GameTextError(InputError):
    """A line of a game's text cannot be understood."""
