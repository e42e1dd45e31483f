"""The learning view: the path of lessons, a lesson with its exercises, and the rules card."""

import random
from typing import Any

from ginlens.learn import course, drill
from ginlens.learn.exercise import Exercise
from ginlens.page.setup import SETUP
from ginlens.page.state import State
from ginlens.page.view import Actions, Shot, View
from ginlens.words.photo import doubts_about_hand
from solver.game.rules import Rules

RULES_CARD = "rules"


def context(state: State) -> dict[str, Any]:
    learning, rules = state.learning, _rules(state)
    lessons = course.lessons(rules)
    values: dict[str, Any] = {
        "lessons": lessons,
        "lesson": lessons.get(learning.lesson or ""),
        "needed": course.RIGHT_ANSWERS_NEEDED,
        "shows_rules": learning.lesson == RULES_CARD,
        "rule_facts": course.rule_facts(rules),
    }
    if learning.lesson in lessons:
        names, (exercise, set_under) = list(lessons), _exercise(state)
        following = names[names.index(learning.lesson) + 1 :]
        values |= {
            "exercise": exercise,
            "set_under": set_under,
            "is_right": frozenset(learning.picked) in exercise.answers,
            "number": names.index(learning.lesson) + 1,
            "following": lessons[following[0]] if following else None,
        }
    return values


def _use_photo(state: State, shot: Shot) -> None:
    learning, reading = state.learning, shot.reading
    if not reading.hand_sure:
        learning.shown = False, " ".join(doubts_about_hand(reading))
    elif learning.lesson in drill.MAKERS:
        learning.shown = drill.judge_shown(learning.lesson, reading.hand, _exercise(state)[1])


def _rules(state: State) -> Rules:
    return state.match.game.rules


def _exercise(state: State) -> tuple[Exercise, Rules]:
    lesson = str(state.learning.lesson)
    if lesson in drill.NEED_THE_ADVISER:
        SETUP.compiled.wait()
    return drill.exercise_for(lesson, state.learning.seed, _rules(state))


def _start(state: State, lesson: str) -> None:
    state.go_to("learn")
    state.learning.lesson, state.learning.shown, state.reply.to_top = lesson or None, None, True
    _next(state, None)


def _next(state: State, _: object) -> None:
    learning = state.learning
    learning.seed = learning.seed + 1 if learning.seed else random.randrange(1, 10**9)
    learning.picked, learning.answered = [], False


def _pick(state: State, answer: str) -> None:
    if not state.learning.answered:
        state.learning.picked = sorted({answer}.symmetric_difference(state.learning.picked))
        if not _exercise(state)[0].several:
            _check(state, None)


def _check(state: State, _: object) -> None:
    learning = state.learning
    if not learning.answered and frozenset(learning.picked) in _exercise(state)[0].answers:
        name = str(learning.lesson)
        learning.progress[name] = learning.progress.get(name, 0) + 1
    learning.answered = True


def _guess_on_my_hand(state: State, _: object) -> None:
    state.go_to("hand")
    state.settings.guess_first = True


ACTIONS: Actions = {
    "lesson": _start,
    "answer": _pick,
    "check": _check,
    "next": _next,
    "guess-on-my-hand": _guess_on_my_hand,
}
VIEW = View(
    context,
    ACTIONS,
    use_photo=_use_photo,
    depth=lambda state: int(state.learning.lesson is not None),
    back=lambda state: _start(state, ""),
)
