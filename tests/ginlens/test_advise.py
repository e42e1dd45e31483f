import dataclasses
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ginlens
from ginlens.advice import Effort, advice_for
from solver.game.situation import Ending
from tests.support import card_set, codes, hands, least_deadwood, points

ON_SEVEN = "3S 4S 5S 9C 9D 9H JH QH KH 7C KD"
ON_TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"
SCORES = st.none() | st.tuples(st.integers(0, 99), st.integers(0, 99))
TEN = "7S 8S QC QD QH 2D 3D 4D 5C KH"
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


@pytest.mark.parametrize("big_gin", [False, True])
@pytest.mark.parametrize(("first_upcard", "is_doubled"), [("9S", True), ("9C", False)])
def test_a_doubled_hand_is_said_to_be_doubled(big_gin, first_upcard, is_doubled):
    card = ginlens.Card.parse(first_upcard)
    rules = ginlens.Rules(big_gin=big_gin, spade_upcard_doubles=True, first_upcard=card)
    advice = ginlens.advise("AS 2S 3S 4S 7C 7D 7H 9H 10H JH QH", rules)
    assert ("doubled for the spade" in " ".join(advice.reasons)) == is_doubled


def test_a_hand_whose_gin_cards_are_dead_knocks():
    hand, dead = "3S 4S 5S 9C 9D 9H JH QH KH 3C KD", "2S 6S 9S 10H"
    assert ginlens.advise(hand, "standard", discards=dead, stock=20).action == "knock"
    assert ginlens.advise(hand, "standard", discards="2D 6D 8C 10D", stock=20).action == "discard"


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
    assert ginlens.advise(TEN, upcard=upcard).action == action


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
    assert re.search(r"is undercut (\d+)% of the time", " ".join(advice.reasons))
    assert 0 < knock.undercut_chance < 1


def test_a_card_that_fits_what_the_opponent_picked_up_is_held_back():
    hand = "2C 3C 4C 6H 6S 6D AD 2H 4S KD QS"
    assert str(ginlens.advise(hand, opponent_holds="KH KC").discard) != "KD"
    assert str(ginlens.advise(hand, opponent_holds="QH QC").discard) != "QS"


def test_a_void_is_worth_exactly_nothing_and_breaks_no_meld():
    advice = ginlens.advise(
        "2C 3C 4C 6H 6S 6D 10S JS QS 4D KH", discards="KD KC 9H 8H QC JC 9C 10D 7H 5S", stock=2
    )
    voids = [option for option in advice.options if option.action == "discard"]
    assert {(option.expected_points, option.uncertainty) for option in voids} == {(0, 0)}
    assert len({option.grade for option in voids}) == 1
    assert all("void" in option.why for option in voids)
    assert str(advice.discard) == str(voids[0].discard) == "KH"
    assert "play on" not in advice.headline


@pytest.mark.parametrize("effort", ["quick", "normal"])
def test_a_hopeless_hand_draws_the_last_card_for_a_certain_void(effort):
    advice = ginlens.advise("KS QD JC 9H 8S 7D 5C 4H 2S KH", upcard="KD", stock=3, effort=effort)
    assert (advice.action, advice.options[0].expected_points) == ("draw", 0)


def test_before_the_last_draw_gin_needs_the_opponent_to_take_my_discard():
    advice = ginlens.advise("3S 4S 5S 9C 9D 9H JH QH KH 8C KD", stock=3)
    said = " ".join(advice.reasons)
    danger = max(option.danger for option in advice.options[:3])
    assert "Hope for" not in said
    assert all(int(gin) <= 100 * danger + 1 for gin in re.findall(r"gin \D*(\d+)%", said))
    assert "would give you gin" not in said


@pytest.mark.parametrize(("gin_bonus", "action"), [(25, "big_gin"), (50, "gin")])
def test_the_larger_of_gin_and_big_gin_is_taken(gin_bonus, action):
    rules = ginlens.Rules(big_gin=True, gin_bonus=gin_bonus)
    for scores in None, (0, 0), (99, 0):
        advice = ginlens.advise("AS 2S 3S 4S 7C 7D 7H 9H 10H JH QH", rules, scores=scores)
        assert (advice.action, advice.headline.split()[0]) == (action, "Gin")


@pytest.mark.parametrize("facts", [{"stock": 30}, {"stock": 30, "discards": "KD"}, {}])
def test_to_throw_a_loose_queen_before_an_ace_is_no_mistake(facts):
    advice = ginlens.advise("JS JH QC 2C 3C 4C 5D 5H 7S 8S AH", "standard", **facts)
    assert next(o.grade for o in advice.options if o.move == "discards QC") in ("best", "good")


def test_the_order_of_the_cards_does_not_change_the_advice():
    assert ginlens.advise(ON_SEVEN).options == ginlens.advise(ON_SEVEN.split()[::-1]).options


@given(hands(16), st.permutations("CDHS"))
def test_no_suit_is_special(cards, suits):
    def chances(cards):
        advice = ginlens.advise(cards[:11], discards=cards[11:15], opponent_holds=cards[15:])
        return {str(spot.card): spot.chance for spot in advice.deck.spots}

    swap = str.maketrans("CDHS", "".join(suits))
    swapped = chances([str(card).translate(swap) for card in cards])
    assert {code.translate(swap): c for code, c in chances(cards).items()} == pytest.approx(
        swapped, abs=0.002
    )


def test_more_effort_looks_further_and_agrees_on_a_clear_case():
    advised = [ginlens.advise(TEN + " 9S", effort=effort) for effort in ("quick", "normal", "deep")]
    assert {str(advice.discard) for advice in advised} == {"KH"}
    close = "JS JH QC 2C 3C 4C 5D 5H 7S 8S AH"
    assert len({ginlens.advise(close, effort=e).options for e in ("quick", "normal", "deep")}) == 3


@pytest.mark.parametrize(
    ("holds", "undercut", "points"),
    [("AD 2D 3D 4D 5C 5D 5H 6H 7H 8H", 1, -32), ("AD 2D 3D 4D 5C 5D 5H 6S 8D 10C", 0, 11)],
)
def test_a_knock_against_a_hand_that_is_known_is_scored_exactly(holds, undercut, points):
    options = ginlens.advise(ON_SEVEN, opponent_holds=holds).options
    knock = next(option for option in options if option.move == "knocks with KD")
    assert (knock.undercut_chance, knock.expected_points, knock.uncertainty) == (
        undercut,
        points,
        0,
    )


def test_an_opponent_who_was_caught_waiting_for_gin_makes_a_knock_riskier():
    choices = []
    for seed in range(8):
        game = ginlens.Game.new(rules="standard").deal(seed)
        while game.turn:
            advice = ginlens.advise(game)
            if game.situation().has_drawn and advice.knock_or_play_on:
                choices.append(game.situation())
                break
            game = game.play(advice.move)

    def risk(ending):
        told = (dataclasses.replace(seen, endings=(ending,) * 3) for seen in choices)
        return sum(advice_for(seen, Effort.NORMAL).knock_or_play_on[0].undercut for seen in told)

    assert risk(Ending(False, 4, 8)) > 1.2 * risk(Ending(True, 9, 8))


@pytest.mark.parametrize("rules", ["basic", "standard", "classic"])
def test_a_knock_that_wins_the_game_is_taken(rules):
    hand = "3S 4S 5S 9C 9D 9H JH QH KH AC KD"
    advice = ginlens.advise(hand, rules, stock=22, scores=(98, 90))
    assert advice.lead == "Knock with K♦"
    assert "this wins the game" in advice.detail
    assert advice.win_chance > 0.9
    assert ginlens.advise(hand, rules, stock=22).win_chance is None


def test_the_chance_of_winning_follows_the_score_and_the_length_of_the_game():
    def chance(scores, **rules):
        return ginlens.advise(ON_SEVEN, ginlens.Rules(**rules), scores=scores).win_chance

    assert 0 < chance((0, 95)) < chance((0, 50)) < chance((0, 0)) < chance((80, 0)) < 1
    assert chance((0, 95)) < chance((0, 95), game_points=500)
    assert 0.99 < chance((9000, 0), game_points=10_000) <= 1


def test_a_declined_knock_is_set_beside_playing_on():
    advice = ginlens.advise(ON_SEVEN, ginlens.Rules(gin_bonus=100), stock=27)
    knock, waiting = advice.knock_or_play_on
    assert (knock.suggested, waiting.suggested) == (False, True)
    assert (knock.by_the_books, waiting.by_the_books) == (False, True)  # four cards give gin
    for choice in knock, waiting:
        ends = choice.wins, choice.undercut, choice.loses, choice.void
        assert sum(ends) == pytest.approx(1, abs=0.003)
    net = knock.wins * knock.wins_by - knock.undercut * knock.undercut_by
    assert net == pytest.approx(knock.expected_points, abs=0.2)
    assert advice.why.startswith("Play on: ")


def test_the_risk_of_a_knock_goes_by_the_cards_and_not_by_what_is_suggested():
    def risks(**facts):
        options = ginlens.advise("2C 3C 4C 6H 6S 6D 10S JS QS AD KH", "standard", **facts).options
        return {o.deadwood: o.undercut_chance for o in options if o.action == "knock"}

    assert risks()[1] == pytest.approx(risks(scores=(98, 90))[1], abs=0.05)
    assert 2 * risks()[1] < risks()[10]


def test_the_discard_that_is_to_follow_a_take_is_the_one_advised_after_it():
    takes = 0
    for seed in range(12):
        game = ginlens.Game.new(rules="standard", scores=(70, 30)).deal(seed)
        for _ in range(8):
            advice = ginlens.advise(game, effort="quick")
            game = game.play(advice.move)
            if advice.action == "take":
                takes, planned = takes + 1, advice.options[0]
                then = ginlens.advise(game, effort="quick").options[0]
                assert (then.discard, then.win_chance) == (planned.discard, planned.win_chance)
    assert takes > 10


def test_the_opponent_probably_holds_cards_near_those_taken():
    advice = ginlens.advise(ON_SEVEN, discards="KC KS 2D 8H", opponent_holds="6D", stock=24)
    held = {str(card): chance for card, chance in advice.opponent.items()}
    assert len(held) == 52 - 11 - 5
    assert sum(held.values()) == pytest.approx(9, abs=0.03)
    assert min(held["6C"], held["5D"], held["7D"]) > 1.5 * held["QC"]


def test_a_card_is_safe_when_it_can_be_in_no_meld_and_dangerous_beside_a_pickup():
    hand = "2C 3C 4C 6H 6S 6D AD 2H 9D KD 8S"
    advice = ginlens.advise(hand, discards="KC KS QD", opponent_holds="9S 9C", stock=22)
    assert "KD" in codes(advice.safe)
    assert "9D" in codes(advice.dangerous)
    assert next(o.danger for o in advice.options if str(o.discard) == "KD") == 0


def test_the_first_upcard_is_passed_and_then_the_stock_must_be_drawn():
    game = ginlens.Game.parse(f"ginlens 1\nrules standard\ndeal\nSouth holds {TEN}\nupcard JC")
    advice = ginlens.advise(game)
    assert (advice.action, advice.move, advice.lead) == ("pass", "passes", "Pass on J♣")
    assert [o.move for o in ginlens.advise(game.play("passes").play("passes")).options] == ["draws"]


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


@given(hands(20), RULES, st.booleans(), st.sampled_from([None, 2, 9, 20]), SCORES)
def test_the_facts_are_exact_and_every_legal_move_is_listed(cards, rules, took, stock, scores):
    hand, taken = cards[:11], cards[0] if took else None
    advice = ginlens.advise(
        hand, rules, taken=taken, discards=cards[11:17], opponent_holds=cards[17:], stock=stock,
        scores=scores,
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
    figures = [o.expected_points if scores is None else o.win_chance for o in advice.options]
    assert figures == sorted(figures, reverse=True)
    graded = {(figure, o.grade) for figure, o in zip(figures, advice.options, strict=True)}
    assert len(graded) == len(set(figures))
    assert advice.headline.split()[0].lower() == advice.action
    assert advice.can_knock == bool(re.search("^Knock|^Gin|you can knock", advice.headline))
    json.dumps(advice.to_dict(), allow_nan=False)
    assert len(advice.detail) <= 63


ODD_RULES = [
    {"knock_limit": 0, "gin_bonus": 0},
    {"knock_limit": 1},
    {"gin_bonus": 10_000},
    {"undercut_bonus": 10_000, "clean_undercut_bonus": 10_000},
    {"gin_bonus": 0, "undercut_bonus": 0, "clean_undercut_bonus": 0},
    {"hand_bonus": 10_000},
    {"game_points": 1},
    {"game_points": 10_000},
]


@pytest.mark.parametrize("rules", ODD_RULES, ids=str)
@pytest.mark.parametrize("scores", [None, (0, 0)])
def test_plain_moves_stay_plain_under_odd_rules(rules, scores):
    def advise(hand, **facts):
        return ginlens.advise(hand, ginlens.Rules(**rules), scores=scores, **facts)

    assert advise(TEN, upcard="9S").action == "take"
    assert advise(TEN, upcard="10H").action == "draw"
    for stock in None, 5, 30:
        thrown = advise("2C 3C 4C 6H 6S 6D 3H 4H AD KS 10D", stock=stock).discard
        assert thrown in card_set("KS 10D AD")


def test_a_knock_is_not_risked_when_an_undercut_would_be_ruin():
    ruin = ginlens.Rules(undercut_bonus=10_000, clean_undercut_bonus=10_000)
    assert ginlens.advise(ON_SEVEN, ruin, stock=10).action == "discard"


def test_any_deadwood_may_knock_but_a_hopeless_hand_does_not():
    advice = ginlens.advise("KS KC QD QH JS JC 10D 10H 9S 9C 8D", ginlens.Rules(knock_limit=100))
    assert (advice.can_knock, advice.action) == (True, "discard")
    assert advice.knock_or_play_on[0].undercut > 0.9
