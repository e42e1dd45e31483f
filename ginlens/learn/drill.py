"""Makes a lesson's exercises, and judges the real cards that a learner shows."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from random import Random

from ginlens.learn import basics, endings, tactics
from ginlens.learn.exercise import Exercise
from ginlens.words.phrases import counted, deadwood_sum, meld_kind, spaced
from solver.cards.card import Card
from solver.cards.melds import arrange
from solver.game.rules import Rules
from solver.game.situation import HAND_SIZE

MAKERS: dict[str, Callable[[Random, Rules], Exercise | None]] = {
    "turn": basics.turn,
    "values": basics.values,
    "melds": basics.melds,
    "deadwood": basics.deadwood,
    "two-melds": basics.two_melds,
    "take": tactics.take,
    "discard": tactics.discard,
    "knock": endings.knock,
    "gin": endings.gin,
    "lay-off": endings.lay_off,
    "scoring": endings.scoring,
    "combinations": tactics.combinations,
    "safety": tactics.safety,
}
NEED_THE_ADVISER = ("take", "discard")
_DEPEND_ON_THE_LIMIT = ("knock", "lay-off", "scoring")


@lru_cache(maxsize=64)
def exercise_for(lesson: str, seed: int, rules: Rules) -> tuple[Exercise, Rules]:
    """With the rules that it is set under, which have a first upcard if they need one."""
    rng = Random(f"{lesson} {seed}")
    rules = endings.with_first_upcard(rules, rng)
    while (exercise := MAKERS[lesson](rng, rules)) is None:
        pass
    if rules.knock_limit is None and rules.first_upcard and lesson in _DEPEND_ON_THE_LIMIT:
        prompt = f"The first upcard was {rules.first_upcard.label}. {exercise.prompt}"
        exercise = replace(exercise, prompt=prompt)
    return exercise, rules


def judge_shown(lesson: str, cards: tuple[Card, ...], rules: Rules) -> tuple[bool, str]:
    best, seen = arrange(cards), f"I see {spaced(cards)}."
    if lesson == "melds":
        if best.unmatched:
            return False, f"{seen} In no meld: {spaced(best.unmatched)}."
        return (
            True,
            f"{seen} That is {' and '.join(f'a {meld_kind(meld)}' for meld in best.melds)}.",
        )
    if len(cards) != HAND_SIZE:
        return False, f"{seen} That is {counted(len(cards), 'card')}: show {HAND_SIZE}."
    loose = f"{spaced(best.unmatched)}: {deadwood_sum(best.unmatched)}" if best.unmatched else "0"
    counts = f"{seen} The deadwood is {loose}."
    if lesson == "deadwood":
        return True, counts
    limit = 0 if lesson == "gin" else rules.highest_knock
    verdict = "That will do." if best.deadwood <= limit else f"Get it down to {limit}."
    return best.deadwood <= limit, f"{counts} {verdict}"
