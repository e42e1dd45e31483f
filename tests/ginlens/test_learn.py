"""Each exercise's answer is worked out again here, from what the learner is shown."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginlens
from ginlens.learn import course, drill
from ginlens.words.phrases import CARD_LABEL
from solver.cards.card import DECK, parse_cards
from solver.game.rules import PRESETS, Rules
from tests.support import least_deadwood, leftovers, makes_meld, points


def shown(exercise, label=""):
    return {card for row in exercise.rows if row.label.startswith(label) for card in row.cards}


def named(text):
    return set(parse_cards(CARD_LABEL.findall(text)))


def turn(exercise, answer, rules):
    hand = shown(exercise, "Your")
    if exercise.choices:
        return answer == ("Take a card" if len(hand) == 10 else "Discard a card")
    return set(parse_cards(answer)) <= hand - named(exercise.prompt)


def deadwood(exercise, answer, rules):
    hand = shown(exercise)
    if exercise.choices:
        return int(answer) == least_deadwood(hand)
    picked = frozenset(parse_cards(answer))
    return picked in leftovers(hand) and points(picked) == least_deadwood(hand)


def knock(exercise, answer, rules):
    least = min(least_deadwood(shown(exercise) - {card}) for card in shown(exercise))
    return (answer == "Yes") == (least <= rules.highest_knock)


def lay_off(exercise, answer, rules):
    rules = rules if rules.highest_knock else "standard"
    result = ginlens.score(shown(exercise, "Knocker"), shown(exercise, "Your"), rules)
    if exercise.choices:
        return (answer == "Yes") == (result.outcome == "undercut")
    return set(parse_cards(answer)) == set(result.layoffs)


def advised(exercise, answer, rules):
    upcard = next(iter(shown(exercise, "Upcard")), None)
    hand = shown(exercise) - {upcard}
    if upcard:
        return answer.lower().startswith(ginlens.advise(hand, rules, upcard=upcard).action)
    return ginlens.advise(hand, rules, check=answer).check.grade in ("best", "good")


def combinations(exercise, answer, rules):
    live = set(DECK) - shown(exercise)
    outs = {
        choice: sum(makes_meld({*named(choice), c}) for c in live) for choice in exercise.choices
    }
    return outs[answer] == max(outs.values())


def safety(exercise, answer, rules):
    live = set(DECK) - shown(exercise)
    ways = {
        str(card): sum(makes_meld((card, a, b)) for a in live for b in live if a < b)
        for card in shown(exercise, "Loose")
    }
    return ways[answer] == min(ways.values())


IS_RIGHT = {
    "turn": turn,
    "values": lambda e, answer, _: int(answer) == points(shown(e)),
    "melds": lambda e, answer, _: makes_meld(parse_cards(answer)),
    "deadwood": deadwood,
    "two-melds": lambda e, answer, _: (
        least_deadwood(shown(e) - named(answer)) == least_deadwood(shown(e))
    ),
    "take": advised,
    "discard": advised,
    "knock": knock,
    "gin": lambda e, answer, _: least_deadwood(shown(e) - set(parse_cards(answer))) == 0,
    "lay-off": lay_off,
    "scoring": lambda e, answer, rules: (
        int(answer) == ginlens.score(shown(e, "Knocker"), shown(e, "Defender"), rules).points
    ),
    "combinations": combinations,
    "safety": safety,
}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("lesson", course.lessons(Rules()))
@settings(max_examples=4)
@given(seed=st.integers(1, 10**9))
def test_the_right_answers_are_accepted_and_no_others(lesson, preset, seed):
    exercise, rules = drill.exercise_for(lesson, seed, PRESETS[preset])
    tappable = [str(card) for row in exercise.rows if row.tappable for card in row.cards]
    singles = [frozenset([one]) for one in exercise.choices or tappable]
    near_misses = [exercise.answers[0] ^ single for single in singles]
    tried = [*exercise.answers, *filter(None, near_misses if exercise.several else singles)]
    assert exercise.answers[0] <= {*exercise.choices, *tappable}
    for answer in tried:
        assert IS_RIGHT[lesson](exercise, " ".join(answer), rules) == (answer in exercise.answers)


def test_the_lessons_take_their_numbers_from_the_rules():
    odd = Rules(
        knock_limit=7, gin_bonus=41, undercut_bonus=42, clean_undercut_bonus=43, game_points=77
    )
    text = " ".join(line for lesson in course.lessons(odd).values() for line in lesson.text)
    assert {"7", "41", "42", "43", "77"} <= set(re.findall(r"\d+", text))
    assert not {"9", "20", "25", "100"} & set(re.findall(r"\d+", text))


@pytest.mark.parametrize(
    ("lesson", "cards", "is_right"),
    [
        ("melds", "4S 5S 6S", True),
        ("melds", "QS KS AS", False),
        ("knock", "AS 2S 3S 4C 5C 6C 7H 8H 9H 9D", True),
        ("knock", "AS 2S 3S 4C 5C 6C 7H 8H 9H KD", False),
        ("gin", "AS 2S 3S", False),
    ],
)
def test_real_cards_are_judged_by_the_lesson(lesson, cards, is_right):
    assert drill.judge_shown(lesson, parse_cards(cards), Rules())[0] is is_right
