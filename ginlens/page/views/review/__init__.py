"""The review of any game: one player's decisions, a step at a time, each graded and explained."""

from collections import Counter
from typing import Any

from ginlens.learn.analysis import is_fault, option_for
from ginlens.page.state import State
from ginlens.page.state.coaching import Attempt, Review
from ginlens.page.thinking import advice_on
from ginlens.page.view import LateTapError, View
from ginlens.page.views import games
from ginlens.page.views.review.steps import Step, chance_at, steps_of, ungraded
from ginlens.page.views.table import attempts, judging
from ginlens.page.views.table.scene import scene_of
from ginlens.words.moves import name_of
from solver.game.record import Game

_GRAPHED = 160  # steps; a longer game is shown a stretch at a time


def begin(state: State, game: Game, *, is_own: bool, at: tuple[int, int] = (1, 0)) -> None:
    """`at` is a deal, from 1, and the number of decisions into it."""
    seat = 0 if steps_of(game, 0) or not steps_of(game, 1) else 1
    if (state.review.game, state.review.seat) != (game, seat):
        state.review = Review(game, seat)
    first = next((n for n, step in enumerate(steps_of(game, seat)) if step.deal == at[0]), 0)
    state.review.is_own |= is_own and seat == 0
    _go_to(state, str(first + at[1]))
    state.step_into("review")


def _open(state: State, name: str) -> None:
    """An imported game may be anybody's."""
    is_imported = name in state.kept and state.kept[name].origin == "imported"
    begin(state, games.game_named(state, name), is_own=not is_imported)


def _context(state: State) -> dict[str, Any]:
    review, steps = state.review, _steps(state.review)
    if review.game is None or not steps:
        return {"step": None}
    game, seat, verdicts, step = review.game, review.seat, review.verdicts, steps[review.step]
    values = {
        "step": step,
        "steps": steps,
        "rules": step.game.deals[-1].table.rules,
        "names": [name_of(game, seat), name_of(game, 1 - seat)],
        "has_other_seat": bool(steps_of(game, 1 - seat)),
        "waiting": len(ungraded(steps, verdicts, review.step)),
    } | _overview(review, steps)
    if step.moment and review.attempt:
        return values | attempts.context(state, step.game, seat, review.attempt)
    values |= {"scene": scene_of(step.game, seat, state.settings.order), "attempt": None}
    if step.moment is None:
        return values | {"own": None}
    advice = advice_on(step.moment.situation)
    own = option_for(step.moment.played, advice)
    marks = attempts.marks_for(own, advice, step.moment.situation.upcard)
    return values | {"own": own, "advice": advice, "marks": marks}


def _overview(review: Review, steps: tuple[Step, ...]) -> dict[str, Any]:
    verdicts, start = review.verdicts, review.step // _GRAPHED * _GRAPHED
    graded = [verdict for verdict in verdicts if verdict]
    faults = [n for n, verdict in enumerate(verdicts) if verdict and is_fault(verdict.grade)]
    ahead = [n for n in faults if n > review.step] + [n for n in faults if n < review.step]
    graphed = range(start, min(len(steps), start + _GRAPHED))
    return {
        "chances": {n: chance_at(steps[n], verdicts[n], review.seat) for n in graphed},
        "grades": Counter(verdict.grade for verdict in graded),
        "cost": sum(verdict.cost for verdict in graded) / max(1, len(graded)),
        "next_fault": ahead[0] if ahead else None,
    }


def _steps(review: Review) -> tuple[Step, ...]:
    """With the verdicts and the step made to fit them."""
    steps = steps_of(review.game, review.seat) if review.game else ()
    if len(review.verdicts) != len(steps):
        review.verdicts = [None] * len(steps)
    review.step = max(0, min(review.step, len(steps) - 1))
    return steps


def _go_to(state: State, step: str) -> None:
    state.review.step, state.review.attempt = int(step), None


def _grade(state: State, _: object) -> None:
    review = state.review
    steps = _steps(review)
    for number in ungraded(steps, review.verdicts, review.step)[: judging.AT_ONCE]:
        if moment := steps[number].moment:
            review.verdicts[number] = judging.verdict_on(moment)
            _note(state, moment.deal)


def _note(state: State, deal: int) -> None:
    """Once all of the hand is graded."""
    pairs = zip(_steps(state.review), state.review.verdicts, strict=True)
    own = [(step.moment, verdict) for step, verdict in pairs if step.moment and step.deal == deal]
    graded = [(moment, verdict) for moment, verdict in own if verdict]
    if state.review.is_own and graded and len(graded) == len(own):
        judging.note_hand(state.coaching, graded)


def _claim(state: State, _: object) -> None:
    state.review.is_own = True
    for deal in dict.fromkeys(step.deal for step in _steps(state.review)):
        _note(state, deal)


def _change_seat(state: State, _: object) -> None:
    state.review, state.reply.to_top = Review(state.review.game, 1 - state.review.seat), True


def _try(state: State, _: object) -> None:
    state.review.attempt, state.reply.to_top = Attempt(), True


def _attempt(state: State) -> Attempt:
    if state.review.attempt is None:
        raise LateTapError
    return state.review.attempt


def _play(state: State, move: str) -> None:
    attempt, review = _attempt(state), state.review
    attempts.answer(attempt, _steps(review)[review.step].game, review.seat, move)


VIEW = View(
    _context,
    {
        "review": _open,
        "review-step": _go_to,
        "review-grade": _grade,
        "review-claim": _claim,
        "review-seat": _change_seat,
        "review-retry": _try,
        "review-select": lambda state, card: attempts.select(_attempt(state), card),
        "review-play": _play,
        "review-show": lambda state, _: setattr(_attempt(state), "is_shown", True),
    },
    depth=lambda state: int(state.review.attempt is not None),
    back=lambda state: setattr(state.review, "attempt", None),
)
