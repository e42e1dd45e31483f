"""Each answer is worked out again here, from what the learner has been taught and is shown."""

import re
from itertools import combinations as pairs

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import ginlens
from ginlens.learn import course, drill
from ginlens.learn.exercise import Mark
from ginlens.words.phrases import CARD_LABEL
from solver.cards.card import DECK, parse_cards
from solver.cards.melds import deadwood_after_drawing
from solver.game.rules import PRESETS, Rules
from tests.support import least_deadwood, leftovers, makes_meld, points


def shown(exercise, label=""):
    return {card for row in exercise.rows if row.label.startswith(label) for card in row.cards}


def named(text):
    return set(parse_cards(set(CARD_LABEL.findall(text))))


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
    result = ginlens.score(shown(exercise, "The knocker"), shown(exercise, "Your"), rules)
    if exercise.choices:
        return (answer == "Yes") == (result.outcome == "undercut")
    return set(parse_cards(answer)) == set(result.layoffs)


def melds_with(card, cards):
    return any(makes_meld((card, *pair)) for pair in pairs(set(cards) - {card}, 2))


def take(exercise, answer, rules):
    if "so did your opponent" in exercise.prompt:
        return answer == "Draw from the stock"
    (upcard,) = shown(exercise, "Upcard")
    return answer.startswith("Take") == melds_with(upcard, shown(exercise, "Your"))


def discard(exercise, answer, rules):
    hand = shown(exercise)
    loose = {card for card in hand if not melds_with(card, hand)}
    alone = [
        card
        for card in loose
        if not any(melds_with(card, {mate, out}) for mate in loose for out in set(DECK) - hand)
    ]
    (card,) = parse_cards(answer)
    return card in alone and card.points == max(other.points for other in alone)


def ways_to_gin(exercise):
    hand = shown(exercise) - named(exercise.prompt)
    return [new for new in set(DECK) - shown(exercise) if not deadwood_after_drawing(hand, new)]


def when_to_knock(exercise, answer, rules):
    stock = int(re.search(r"stock has (\d+)", exercise.prompt)[1])
    deadwood = least_deadwood(shown(exercise) - named(exercise.prompt))
    assert deadwood <= rules.highest_knock
    if len(ways_to_gin(exercise)) >= 5 or (stock <= 10 and deadwood >= rules.highest_knock - 2):
        return answer == "Play on"
    return answer == "Knock" and stock >= 26


def the_score(exercise, answer, rules):
    needed = rules.game_points - int(re.search(r"you have (\d+)", exercise.prompt)[1])
    if needed <= 2:
        return answer == "Knock"
    return (
        answer == "Play on" and 20 <= needed <= rules.gin_bonus + 1 and bool(ways_to_gin(exercise))
    )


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
        for card in exercise.rows[-1].tappable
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
    "take": take,
    "discard": discard,
    "knock": knock,
    "gin": lambda e, answer, _: least_deadwood(shown(e) - set(parse_cards(answer))) == 0,
    "lay-off": lay_off,
    "scoring": lambda e, answer, rules: (
        int(answer)
        == ginlens.score(shown(e, "The knocker"), shown(e, "The defender"), rules).points
    ),
    "combinations": combinations,
    "safety": safety,
    "first-upcard": take,
    "when-to-knock": when_to_knock,
    "the-score": the_score,
}


LESSONS = list(course.lessons(Rules()))
SEEDS = st.integers(1, 10**9)
RULES = st.sampled_from([*PRESETS.values(), Rules(knock_limit=1), Rules(knock_limit=60)])


def likely_answers(exercise):
    singles = [frozenset([one]) for one in exercise.offered]
    near_misses = [exercise.answers[0] ^ single for single in singles]
    return [*exercise.answers, *filter(None, near_misses if exercise.several else singles)]


@pytest.mark.parametrize("lesson", LESSONS)
@settings(max_examples=16)
@given(seed=SEEDS, rules=RULES)
@example(seed=33, rules=Rules())
@example(seed=62, rules=Rules())
def test_what_the_lesson_teaches_is_accepted_and_nothing_else(lesson, seed, rules):
    exercise, rules = drill.exercise_for(lesson, seed, rules)
    assert exercise.answers[0] <= set(exercise.offered)
    for answer in likely_answers(exercise):
        assert IS_RIGHT[lesson](exercise, " ".join(answer), rules) == (answer in exercise.answers)


@pytest.mark.parametrize("lesson", LESSONS)
@settings(max_examples=16)
@given(seed=SEEDS)
def test_the_reply_is_about_what_was_tapped_and_has_no_odds(lesson, seed):
    exercise, _ = drill.exercise_for(lesson, seed, Rules())
    for answer in likely_answers(exercise):
        reply, marks = exercise.reply(answer), exercise.marks(answer)
        assert not re.search(r"%|expected|\d\.\d", reply)
        assert {one for one, mark in marks.items() if mark is not Mark.MISSED} == answer
        assert (set(marks.values()) == {Mark.RIGHT}) == (answer in exercise.answers)
        if not exercise.choices:
            at_fault = [one for one, mark in marks.items() if mark is not Mark.RIGHT]
            assert set(parse_cards(at_fault or answer)) <= named(reply)
        if not exercise.choices and not exercise.several:
            assert CARD_LABEL.search(reply)[0] == parse_cards(answer)[0].label


@settings(max_examples=30)
@given(seed=SEEDS)
def test_the_marks_on_a_meld_are_the_meld_in_the_reply(seed):
    exercise, _ = drill.exercise_for("melds", seed, Rules())
    for answer in likely_answers(exercise):
        ticked = [one for one, mark in exercise.marks(answer).items() if mark is not Mark.WRONG]
        assert set(parse_cards(ticked)) == named(exercise.reply(answer).split(". ")[-1])


@settings(max_examples=40)
@given(seed=SEEDS)
def test_deadwood_is_counted_before_any_card_fits_two_melds(seed):
    hand = shown(drill.exercise_for("deadwood", seed, Rules())[0])
    for card in hand:
        of_its_rank = {other for other in hand if other.rank == card.rank}
        assert not (melds_with(card, of_its_rank) and melds_with(card, hand - of_its_rank))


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
