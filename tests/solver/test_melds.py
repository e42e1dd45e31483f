from random import Random

import numpy as np
import pytest
from hypothesis import given

from solver.advice.engine import bulk
from solver.cards.bits import bits_of
from solver.cards.card import DECK, parse_cards
from solver.cards.melds import arrange, completing_cards, deadwood_after_drawing, improving_cards
from tests.support import card_set, dense_cards, hands, least_deadwood, makes_meld, points


@pytest.mark.parametrize(
    ("hand", "deadwood"),
    [
        pytest.param("6D 7D 7C 7H 8D 8C 9C 10H KS KH", 37, id="two runs beat a set"),
        pytest.param("6D 7D 8D 9D 10D JD JC JS 8S 8H", 16, id="a jack leaves its run"),
        pytest.param("KC KD AD QD 2D 5S 6S 7S 9H 9C", 51, id="no run round the corner"),
        pytest.param("QC KC AD 2D 4H 6H 8H 10S QS AS", 62, id="no run into the next suit"),
        pytest.param("KS KC QD QH JS JC 10D 10H 9S 9C", 98, id="no melds"),
        pytest.param("AS 2S 3S 4C 5C 6C 7H 8H 9H KD", 10, id="exactly ten"),
    ],
)
def test_hands_that_catch_solvers_out(hand, deadwood):
    assert arrange(parse_cards(hand)).deadwood == deadwood


def test_a_run_of_six_is_one_meld():
    assert arrange(parse_cards("7S 3S 4S 5S 6S 8S")).melds == (parse_cards("3S 4S 5S 6S 7S 8S"),)


def test_among_equal_melds_those_hardest_to_lay_off_on_are_shown():
    # Three runs take six lay-offs, and three sets only three.
    melds = arrange(parse_cards("5C 6C 7C 5D 6D 7D 5H 6H 7H")).melds
    assert {len({card.rank for card in meld}) for meld in melds} == {1}


@given(hands(10))
def test_the_arrangement_is_legal_and_as_good_as_brute_force(hand):
    best = arrange(hand)
    assert all(map(makes_meld, best.melds))
    assert sorted([*best.unmatched, *(card for meld in best.melds for card in meld)]) == sorted(
        hand
    )
    assert best.deadwood == points(best.unmatched) == least_deadwood(hand)


@given(hands(11))
def test_eleven_cards_are_judged_over_every_discard(hand):
    least = min(least_deadwood(set(hand) - {card}) for card in hand)
    assert deadwood_after_drawing(hand[:10], hand[10]) == least


@given(hands(6))
def test_completing_cards_are_those_that_meld_with_two_held(hand):
    expected = {
        card
        for card in set(DECK) - set(hand)
        if any(makes_meld((card, a, b)) for a in hand for b in hand if a != b)
    }
    assert set(completing_cards(hand)) == expected


def test_improving_cards_meld_and_have_not_been_seen():
    hand = parse_cards("7S 8S QC QD QH 2D 3D 4D 10C KH")
    unseen = set(DECK) - set(hand) - card_set("6S")
    assert set(improving_cards(hand, unseen, 9)) == card_set("9S QS AD 5D")


def test_plain_and_compiled_search_agree_with_openspiel():
    oracle = pytest.importorskip("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10)
    rng = Random(0)
    dealt = [dense_cards(rng, 10) if n % 2 else rng.sample(DECK, 10) for n in range(4000)]
    expected = [
        oracle.min_deadwood([13 * "SCDH".index(c.suit.code) + c.rank - 1 for c in hand])
        for hand in dealt
    ]
    found = np.zeros(len(dealt), np.int64)
    bulk.deadwoods(np.array([bits_of(hand) for hand in dealt]), found)
    assert [arrange(hand).deadwood for hand in dealt] == found.tolist() == expected
