"""Finds out whether the score, a box or a shutout decides the advised move, and says so.

Something decides a move when the advice would be another move without it.
"""

from collections.abc import Iterator
from dataclasses import replace

from ginlens.words.moves import doing
from ginlens.words.phrases import chance
from solver.advice.evaluation import Effort
from solver.advice.moves import Candidate
from solver.advice.ranking import Ranking, rank_moves
from solver.game.situation import Aim, Situation

_MIN_CHANCE_GAP = 0.05  # between two moves' chances of ending the game


def deciding_stake(ranking: Ranking, situation: Situation, effort: Effort) -> str:
    """Return a sentence on what is at stake, if that decides the best move, and otherwise ""."""
    for opening, bonus, without in _without_each_bonus(situation):
        if other := _best_instead(ranking, without, effort):
            name = doing(other, situation)
            if situation.has_drawn and other.ends_hand != ranking.moves[0].ends_hand:
                name = "knocking" if other.ends_hand else "playing on"
            return f"{opening}: without {bonus}, {name} would be better."
    if not any(situation.scores or ()) or not ranking.knock_or_play_on:
        return ""
    at_the_start = replace(situation, scores=(0, 0), boxes=(0, 0), later_games=())
    other = _best_instead(ranking, at_the_start, effort)
    if other is None or other.ends_hand == ranking.moves[0].ends_hand:
        return ""
    knock, waiting = ranking.knock_or_play_on
    return f"The score decides it: {_by_the_score(knock, waiting, knocks=not other.ends_hand)}."


def _without_each_bonus(situation: Situation) -> Iterator[tuple[str, str, Situation]]:
    """Yield each bonus that the advice plays for: words for it, and the position without it."""
    rules, scores = situation.rules, situation.scores
    if scores and situation.aim is Aim.GAME:
        return  # these bonuses do not count towards the target
    if scores and 0 in scores and (rules.shutout_bonus or rules.shutout_doubles):
        opening = "Play for a shutout" if scores[0] else "Play to avoid a shutout"
        opening = opening if any(scores) else "A shutout is at stake"
        plain = replace(rules, shutout_bonus=0, shutout_doubles=False)
        yield opening, "its bonus", replace(situation, rules=plain)
    if rules.hand_bonus and (rules.gin_boxes or rules.undercut_boxes):
        plain = replace(rules, gin_boxes=0, undercut_boxes=0)
        yield "The extra boxes decide it", "them", replace(situation, rules=plain)
    if rules.hand_bonus:
        opening = "The box, your bonus for each hand won, decides it"
        yield opening, "it", replace(situation, rules=replace(rules, hand_bonus=0))


def _best_instead(ranking: Ranking, changed: Situation, effort: Effort) -> Candidate | None:
    """Return the best move of a changed position, if it is really another move."""
    best = ranking.moves[0]
    # Pricing the same forecasts again is cheap, and rules out most positions.
    rivals = (*ranking.moves, *(ranking.knock_or_play_on or ()))
    if max(move.utility_in(changed) for move in rivals) <= best.utility_in(changed):
        return None
    moves = rank_moves(changed, effort).moves
    if (moves[0].action, moves[0].ends_hand) != (best.action, best.ends_hand):
        return moves[0]
    same = next((m for m in moves if (m.action, m.discard) == (best.action, best.discard)), None)
    return None if same is None or same.is_close_to(moves[0]) else moves[0]


def _by_the_score(knock: Candidate, waiting: Candidate, *, knocks: bool) -> str:
    """Say how the score favours the knock, if `knocks`, or else playing on."""
    chosen, other = (knock, waiting) if knocks else (waiting, knock)
    wins_more = chosen.forecast.ends_game - other.forecast.ends_game
    loses_less = other.forecast.loses_game - chosen.forecast.loses_game
    if max(wins_more, loses_less) < _MIN_CHANCE_GAP:
        if knocks:
            return "a knock now is worth more to you than a try for more points"
        return "a try for more points is worth more to you than a knock now"
    if wins_more > loses_less:
        wins = f"wins you the game in this hand {chance(chosen.forecast.ends_game)} of the time"
        return f"a knock {wins}" if knocks else f"playing on {wins}, and a knock less often"
    loses = f"loses you the game in this hand {chance(other.forecast.loses_game)} of the time"
    return f"playing on {loses}" if knocks else f"a knock {loses}"
