import dataclasses
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ginlens
from ginlens.words.phrases import CARD_LABEL
from solver.cards.card import Card, parse_cards
from tests.support import card_set, codes, hands, least_deadwood, makes_meld, points

ON_SEVEN = "3S 4S 5S 9C 9D 9H JH QH KH 7C KD"
ON_TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"
RULES = st.sampled_from(["basic", "standard", "classic", "straight"])


def test_gin_is_found_with_its_discard():
    advice = ginlens.advise("4S 5S 6S 3C 4C 5C 6D 3H 4H 5H 6H")
    assert (advice.action, str(advice.discard), advice.can_gin) == ("gin", "6D", True)


def test_with_all_eleven_melded_only_some_discards_are_gin():
    hand = "AS 2S 3S 4S 7C 7D 7H 9H 10H JH QH"
    gins = {option.discard for option in ginlens.advise(hand).options if option.action == "gin"}
    assert gins == card_set("AS 4S 9H QH")
    big = ginlens.advise(hand, ginlens.Rules(big_gin=True))
    assert (big.action, big.discard) == ("big_gin", None)


def test_exactly_ten_knocks_under_standard_rules_and_basic_says_so():
    basic = ginlens.advise(ON_TEN)
    assert (basic.can_knock, basic.action, basic.options) == (False, None, ())
    assert "could under standard" in " ".join(basic.reasons)
    assert ginlens.advise(ON_TEN, "standard").can_knock


def test_the_card_just_taken_is_never_discarded():
    advice = ginlens.advise(ON_SEVEN, taken="KD")
    assert "KD" not in codes(option.discard for option in advice.options)
    assert (advice.lowest_deadwood, advice.can_knock) == (10, False)


def test_a_combination_is_kept_at_the_cost_of_a_point():
    advice = ginlens.advise("2C 3C 4C 6H 6S 6D 9D 10S JS JH AD")
    assert (str(advice.discard), advice.deadwood, advice.lowest_deadwood) == ("9D", 31, 30)


@pytest.mark.parametrize(("upcard", "action"), [("9S", "take"), ("JC", "draw")])
def test_the_upcard_is_taken_when_it_melds(upcard, action):
    assert ginlens.advise("7S 8S QC QD QH 2D 3D 4D 5C KH", upcard=upcard).action == action


def test_whether_to_knock_follows_from_the_bonuses():
    def action(**bonuses):
        return ginlens.advise(ON_SEVEN, ginlens.Rules(**bonuses), stock=24).action

    assert action(gin_bonus=100) == "discard"
    assert action(gin_bonus=0, undercut_bonus=0, clean_undercut_bonus=0, hand_bonus=100) == "knock"


def test_playing_on_states_that_a_knock_is_possible_and_the_chance_of_an_undercut():
    advice = ginlens.advise(ON_SEVEN, ginlens.Rules(gin_bonus=100))
    knock = next(option for option in advice.options if option.action == "knock")
    assert advice.can_knock
    assert "you can knock" in advice.headline
    assert re.search(r"undercut is (\d+)%", advice.reasons[0])
    assert 0 < knock.undercut_chance < 1


def test_a_card_that_fits_what_the_opponent_picked_up_is_held_back():
    hand = "2C 3C 4C 6H 6S 6D AD 2H 4S KD QS"
    assert str(ginlens.advise(hand, opponent_holds="KH KC").discard) != "KD"
    assert str(ginlens.advise(hand, opponent_holds="QH QC").discard) != "QS"


def test_on_the_last_turn_playing_on_is_worth_nothing():
    advice = ginlens.advise(ON_SEVEN, stock=2, effort="deep")
    assert all(abs(o.expected_points) < 1.5 for o in advice.options if o.action == "discard")


def test_the_same_arguments_give_the_same_advice_in_any_order_of_cards():
    first, again = (ginlens.advise(cards, seed=3) for cards in (ON_SEVEN, ON_SEVEN.split()[::-1]))
    assert first.options == again.options
    assert first.options != ginlens.advise(ON_SEVEN, seed=4).options


@pytest.mark.parametrize(("card", "grade"), [("KD", "best"), ("4S", "blunder")])
def test_a_discard_is_graded(card, grade):
    assert ginlens.advise(ON_SEVEN, check=card).to_dict()["check"]["grade"] == grade


def test_advice_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        ginlens.advise(ON_TEN).deadwood = 0


@pytest.mark.parametrize(
    ("hand", "facts", "cause"),
    [
        ("AS 2S", {}, "has 2"),
        (ON_TEN, {"upcard": "AS"}, "both in the hand and the upcard"),
        (ON_TEN, {"discards": "2D", "opponent_holds": "2D"}, "2D cannot be both"),
        (ON_TEN, {"taken": "AS"}, "has not drawn"),
        (ON_TEN, {"stock": 2}, "from 3 to 31"),
        (ON_TEN, {"check": "AS"}, "Only a hand of 11"),
        (ON_SEVEN, {"upcard": "AS"}, "already drawn"),
        (ON_SEVEN, {"taken": "AS"}, "not in the hand"),
        (ON_SEVEN, {"stock": 30, "discards": "AS AC AD"}, "from 2 to 28"),
        (ON_SEVEN, {"rules": "house"}, "no rules named 'house'"),
        (ON_SEVEN, {"effort": "huge"}, "no effort 'huge'"),
    ],
)
def test_facts_that_cannot_be_true_are_refused(hand, facts, cause):
    with pytest.raises(ValueError, match=cause):
        ginlens.advise(hand, **facts)


@given(hands(20), RULES, st.booleans(), st.sampled_from([None, 2, 9, 20]))
def test_the_facts_are_exact_and_every_legal_move_is_listed(cards, rules, took, stock):
    hand, taken = cards[:11], cards[0] if took else None
    advice = ginlens.advise(
        hand, rules, taken=taken, discards=cards[11:17], opponent_holds=cards[17:], stock=stock,
        effort="quick",
    )  # fmt: skip
    left = {card: least_deadwood(set(hand) - {card}) for card in hand if card != taken}
    limit = advice.rules.highest_knock
    legal = {("discard", card) for card in left}
    legal |= {("knock" if left[card] else "gin", card) for card in left if left[card] <= limit}
    assert sorted((option.action, option.discard) for option in advice.options) == sorted(legal)
    assert all(option.deadwood == left[option.discard] for option in advice.options)
    assert (advice.lowest_deadwood, advice.can_knock) == (
        min(left.values()),
        min(left.values()) <= limit,
    )
    assert (advice.action, advice.discard) == (advice.options[0].action, advice.options[0].discard)
    assert advice.deadwood == points(advice.unmatched) == left[advice.discard]
    assert advice.can_gin == (advice.action == "gin")
    assert all(option.grade in ("best", "good") for option in advice.options if option.too_close)
    json.dumps(advice.to_dict(), allow_nan=False)


def cards_in(text):
    return parse_cards(CARD_LABEL.findall(text))


@given(hands(15), RULES)
def test_each_statement_in_a_reason_is_true_of_its_hand(cards, rules):
    hand, pile = cards[:11], cards[11:]
    advice = ginlens.advise(hand, rules, discards=pile, effort="quick")
    left = {card: least_deadwood(set(hand) - {card}) for card in hand}
    kept = set(hand) - {advice.discard}
    said = " ".join(advice.reasons)

    for card, deadwood in re.findall(r"Discarding (\S+) leaves the least deadwood, (\d+)", said):
        assert left[Card.parse(card)] == int(deadwood) == min(left.values())
    for card, deadwood in re.findall(r"Discarding (\S+) leaves less deadwood \((\d+)", said):
        assert left[Card.parse(card)] == int(deadwood) < advice.deadwood
    for pair, outs in re.findall(r"Keep (\S+ \S+): (.*?) makes a", said):
        assert set(cards_in(pair)) <= kept
        assert all(
            makes_meld((*cards_in(pair), out)) and out not in cards for out in cards_in(outs)
        )
    for hoped in re.findall(r"Hope for (.*?):", said):
        for card in cards_in(hoped):
            assert card not in cards
            assert min(least_deadwood(kept - {gone} | {card}) for gone in kept) < advice.deadwood
    for to_go in re.findall(r"(\d+) to go", said):
        assert int(to_go) == min(left.values()) - advice.rules.highest_knock
    for option in advice.options:
        for meld in re.findall(r"breaks the (?:run|set) ((?:\S+[♣♦♥♠] ?)+)", option.why):
            assert makes_meld(cards_in(meld))
            assert option.discard in cards_in(meld)
        for own, best in re.findall(r"deadwood (\d+) instead of (\d+)", option.why):
            assert (int(own), int(best)) == (left[option.discard], advice.deadwood)
        for before, after in re.findall(r"hope for from (\d+) to (\d+)", option.why):
            assert (int(before), int(after)) == (len(advice.improvements), len(option.improving))
