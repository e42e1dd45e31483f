"""Takes a state from elsewhere into this one, and loses nothing of either."""

from ginlens.page.state.learning import Learning
from ginlens.page.state.match import Match
from ginlens.page.state.parts import Settings, State
from solver.game.record import Game


def merge(state: State, other: State) -> None:
    """The other's games become those in play, unless these are the same games further on."""
    if other.settings != Settings():
        state.settings = other.settings
    if state.learning == Learning():
        state.learning = other.learning
    state.learning.add(other.learning)
    state.coaching.add(other.coaching)

    own, new = state.match.game, other.match.game
    is_further_on = _continues(own, new) and own.deals != new.deals
    if other.match != Match() and not is_further_on:
        if not _continues(new, own):
            state.keep(own, "table")
        state.match = other.match

    mine, theirs = state.practice, other.practice
    if mine.game is None or (theirs.game and not _continues(mine.game, theirs.game)):
        if mine.game and theirs.game and not _continues(theirs.game, mine.game):
            state.keep(mine.game, "practice", mine.level)
        state.practice = theirs if theirs.game or mine.seed is None else mine

    state.kept |= other.kept
    state.aside |= other.aside


def _continues(game: Game, start: Game) -> bool:
    if game.opening_scores != start.opening_scores or len(start.deals) > len(game.deals):
        return False
    pairs = zip(game.deals, start.deals, strict=False)
    return all(deal.moves[: len(first.moves)] == first.moves for deal, first in pairs)
