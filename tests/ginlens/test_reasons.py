"""The reasons are true, bear on the move, and can be followed by a beginner.

`benchmarks/reason_claims.py` has the checks, and `benchmarks/reasons.py` runs them at length.
"""

import re
from itertools import islice

import pytest

import ginlens
from benchmarks.reason_claims import Said, checked
from benchmarks.reasons import advised_positions, claims_in, gaps_without_the_cause, is_plain
from ginlens import Game, Rules
from ginlens.learn import course
from ginlens.rules_of_thumb import verdict_on
from ginlens.words.moves import move_words
from ginlens.words.phrases import NO_PLAIN_CAUSE
from solver.cards.card import parse_cards
from solver.game.situation import Situation

NINES = "2D 3D 4D 5D 5C 6C 7C AS 3H 9D 9S"
ON_SEVEN = "3S 4S 5S 9C 9D 9H JH QH KH 7C KD"
# Words of the game that a beginner does not bring along.
JARGON = """
    bait books box boxes combination deadwood equity gin knock loose meld outs partner run set
    shutout stock triangle undercut upcard void
"""


@pytest.fixture(scope="module")
def advised():
    return list(islice(advised_positions(0), 160))


def test_each_statement_is_true_and_bears_on_the_move(advised):
    claims = [claim for position in advised for claim in claims_in(*position)]
    assert [(claim, sentence) for claim, holds, sentence in claims if not holds] == []
    assert len({claim for claim, _, _ in claims}) > 40


@pytest.mark.parametrize(
    "sentence",
    [
        "It breaks up 9♦ 9♠, where 9♣ or 10♦ would give you gin.",
        "It breaks up 2♦ 3♦, where 6♦ would make a run.",
        "It leaves 6 more deadwood than throwing 3♥.",
        "It is so because the pile has A♦, so they have fewer ways to meld 3♥.",
        "It spoils a triangle.",
    ],
)
def test_the_checks_refuse_what_is_false_or_beside_the_point(sentence):
    seen = Situation(parse_cards(NINES), discards=parse_cards("AD KH QS QD 10D"), stock=26)
    advice = ginlens.advise(seen.hand, discards=seen.discards, stock=26)
    option = next(option for option in advice.options if option.move == "discards 9S")
    assert not all(checked(sentence, Said(seen, advice, option)).values())


def test_the_gap_shrinks_when_the_cause_that_is_cited_is_taken_away(advised):
    gaps = [gap for position in advised for gap in gaps_without_the_cause(*position)]
    assert len(gaps) >= 8
    assert sum(after < before for _, before, after in gaps) >= 0.75 * len(gaps)


def test_each_move_has_one_plain_first_sentence(advised):
    for _, advice in advised:
        assert advice.why == advice.reasons[0] == advice.options[0].why
        assert [option.why for option in advice.options if not is_plain(option.why)] == []


def test_nearly_every_worse_move_is_given_a_cause(advised):
    whys = [o.why for _, advice in advised for o in advice.options[1:3] if not o.too_close]
    assert len(whys) > 100
    assert sum(NO_PLAIN_CAUSE in why for why in whys) < 0.06 * len(whys)


def test_a_dangerous_discard_and_no_other_has_a_warning(advised):
    for _, advice in advised:
        assert bool(advice.warning) == (advice.options[0].danger >= 0.25)
        assert not advice.warning or advice.warning in advice.reasons
    assert any(advice.warning for _, advice in advised)


def test_where_the_lessons_move_is_a_mistake_the_coach_calls_it_an_exception(advised):
    exceptions = 0
    for seen, advice in advised:
        if verdict := verdict_on(seen):
            own = next(
                option
                for option in advice.options
                if option.action == verdict.action
                and option.discard in (verdict.discards or [option.discard])
            )
            if own.grade in ("mistake", "blunder"):
                exceptions += 1
                assert "exception" in own.why
                assert any(verdict.rule.value in reason for reason in advice.reasons)
    assert exceptions


def test_every_term_of_the_game_that_is_used_is_explained_on_a_tap(advised):
    said = [reason for _, advice in advised for o in advice.options for reason in o.reasons]
    said += [line for lesson in course.lessons(Rules()).values() for line in lesson.text]
    used = set(re.findall(r"[a-z]+", " ".join(said).lower())) & set(JARGON.split())
    assert len(used) > 8
    assert used <= set(course.TERMS)


def test_a_pair_that_waits_for_gin_is_the_reason_to_keep_it():
    advice = ginlens.advise(NINES, discards="AD KH QS QD 10D", stock=26, check="9S")
    nine = next(option for option in advice.options if option.move == "discards 9S")
    assert "9♦ 9♠, where 9♣ or 9♥ would give you gin" in " ".join(nine.reasons)
    assert "A♦" not in advice.check.why


def test_a_card_that_melds_with_their_known_cards_is_said_to():
    advice = ginlens.advise("2C 3C 4C 6H 6S 6D AD 2H 4S KD QS", opponent_holds="KH KC", check="KD")
    king = next(option for option in advice.options if option.move == "discards KD")
    assert "K♦ would make a meld with their K♣ K♥" in " ".join(king.reasons)


def test_a_meld_is_broken_because_the_loose_cards_would_give_them_gin():
    hand, theirs = "3S 4S 5S 9C 9D 9H 2H 3H 4H KH 7S", "KS KD KC 7C 7D 7H 10D JD QD 2C"
    advice = ginlens.advise(hand, "standard", stock=10, opponent_holds=theirs)
    king = next(option for option in advice.options if option.move == "discards KH")
    assert king.why.startswith("They could take K♥ and go gin")
    assert re.search(r"Keep (K♥|7♠): they could take it and go gin\.", " ".join(advice.reasons))


def test_a_knock_says_which_melds_to_lay():
    hand = "5S 5H 5D 6S 6H 6D 7S 7H 7D 2C KC"
    rules = Rules(gin_bonus=0, undercut_bonus=0, clean_undercut_bonus=0, hand_bonus=100)
    advice = ginlens.advise(hand, rules, stock=28)
    assert (advice.action, advice.lay_down) == ("knock", advice.melds)
    first, second, third = (" ".join(card.label for card in meld) for meld in advice.melds)
    assert f"Lay down {first}, {second} and {third}." in advice.reasons
    assert ginlens.advise(NINES.replace("5C", "KC")).lay_down == ()


@pytest.mark.parametrize(
    ("bonus", "facts", "word"),
    [
        ("hand_bonus", {}, "box"),
        ("shutout_bonus", {"scores": (0, 95), "aim": "final_score"}, "shutout"),
    ],
)
def test_a_box_or_a_shutout_is_named_when_it_decides_the_move_and_only_then(bonus, facts, word):
    decided = 0
    for hand in ON_SEVEN, ON_SEVEN.replace("7C", "AC"), ON_SEVEN.replace("7C", "2D"):
        for stock in 28, 24:
            plain, paid = (
                ginlens.advise(hand, Rules(gin_bonus=40, **{bonus: size}), stock=stock, **facts)
                for size in (0, 1000)
            )
            assert word not in " ".join(plain.reasons)
            if plain.action != paid.action:
                decided += 1
                assert word in paid.why
            if plain.move == paid.move:
                assert word not in " ".join(paid.reasons)
    assert decided


def test_the_score_is_named_when_it_turns_playing_on_into_a_knock():
    hand, rules = ON_SEVEN.replace("7C", "AC"), Rules(gin_bonus=60)
    assert ginlens.advise(hand, rules, stock=24, scores=(0, 0)).why.startswith("Play on: ")
    advice = ginlens.advise(hand, rules, stock=24, scores=(98, 90))
    assert advice.why.startswith("The score decides it: ")


@pytest.mark.parametrize("stock", [2, 3])
@pytest.mark.parametrize("hand", [ON_SEVEN, NINES, "2C 3C 4C 6H 6S 6D 10S JS 8D 4D KH"])
def test_the_last_turns_have_plain_reasons_under_the_fiftieth_card(hand, stock):
    *ten, last = hand.split()
    rules = Rules(fiftieth_card=True)
    for advice in (
        ginlens.advise(hand, rules, stock=stock),
        ginlens.advise(ten, rules, upcard=last, stock=stock),
        ginlens.advise([*ten[:-1], last], rules, upcard=ten[-1], stock=stock),
    ):
        assert all(is_plain(option.why) for option in advice.options)
        assert not re.search("Hope for|first upcard|must draw", " ".join(advice.reasons))


@pytest.mark.parametrize(("last", "words"), [("10H", "went gin with"), ("7C", "knocked with")])
def test_a_gin_is_listed_as_a_gin(last, words):
    deal = f"deal\nSouth holds 3S 4S 5S 9C 9D 9H JH QH KH KD\nupcard {last}"
    game = Game.parse(f"ginlens 1\n{deal}").play(f"takes {last}").play("knocks with KD")
    assert move_words(game.deals[-1].moves[-1], game) == f"You {words} K♦"


def test_a_draw_that_gives_gin_either_way_is_no_reason_to_keep_a_card():
    advice = ginlens.advise("3S 4S 5S 9C 9D 9H AH 2H 3H 2C AC", rules="standard", stock=24)
    said = " ".join(reason for option in advice.options for reason in option.reasons)
    assert "2♠ would make" not in said
