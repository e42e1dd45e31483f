from random import Random

import pytest

from solver.advice import players
from solver.advice.players import Level
from solver.cards.card import DECK, Card, parse_cards
from solver.errors import IllegalMoveError, KnockError
from solver.game.deal import Deal, Phase
from solver.game.history import History
from solver.game.moves import Action
from solver.game.rules import PRESETS
from solver.game.sheet import Game
from tests.support import codes


def dealt(rules="basic"):
    return Deal.shuffled(Random(1), 1, PRESETS[rules])


def test_the_card_just_taken_may_not_be_discarded():
    deal = dealt()
    with pytest.raises(IllegalMoveError, match="just taken"):
        deal.play(Action.TAKE).play(Action.DISCARD, deal.pile[-1])


def test_a_knock_over_the_limit_is_refused():
    deal = dealt().play(Action.DRAW)
    with pytest.raises(KnockError):
        deal.play(Action.KNOCK, deal.hands[0][0])


def test_the_first_upcard_is_offered_to_both_and_then_the_first_player_must_draw():
    passed = dealt("standard").play(Action.DRAW)
    assert (passed.turn, passed.phase, len(passed.stock)) == (1, Phase.OFFER, 31)
    twice = passed.play(Action.DRAW)
    assert (twice.turn, twice.phase, len(twice.stock)) == (0, Phase.DISCARD, 30)


def test_a_hand_is_void_with_two_cards_left_and_the_same_player_deals_again():
    deal = dealt()
    while deal.phase is not Phase.OVER:
        deal = deal.play(Action.DRAW)
        deal = deal.play(Action.DISCARD, deal.hands[deal.turn][-1])
    assert (len(deal.stock), deal.winner) == (2, None)
    game = Game(PRESETS["basic"]).after(deal)
    assert (game.dealer, game.with_result(0, 5).dealer) == (0, 1)


@pytest.mark.parametrize("rules", PRESETS)
def test_whole_games_keep_every_card_and_show_a_player_only_what_was_face_up(rules):
    rng, game = Random(rules), Game(PRESETS[rules])
    while game.winner is None:
        deal = Deal.shuffled(rng, game.dealer, game.rules)
        face_up = set(deal.pile)
        while deal.phase is not Phase.OVER:
            seen = deal.situation()
            assert {*seen.discards, *seen.opponent_holds} <= face_up
            assert set(seen.opponent_holds) <= set(deal.hands[1 - deal.turn])
            deal = deal.play(*players.choose([Level.GENTLE, Level.STEADY][deal.turn], seen, rng))
            face_up |= set(deal.pile)
            assert sorted(sum(deal.hands, deal.pile + deal.stock)) == sorted(DECK)
        game = game.after(deal)
    assert game.totals[game.winner] >= game.rules.game_points > game.totals[1 - game.winner]
    with pytest.raises(IllegalMoveError):
        game.with_result(0, 1)


def test_classic_adds_bonuses_for_hands_the_game_and_a_shutout():
    game = Game(PRESETS["classic"]).with_result(0, 60)
    assert sum(game.with_result(0, 45).final_score(0)) == 105 + 2 * 20 + 200
    contested = game.with_result(1, 5).with_result(0, 45)
    assert [sum(contested.final_score(player)) for player in (0, 1)] == [105 + 2 * 20 + 100, 25]


TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"


@pytest.mark.parametrize(
    ("views", "turns"),
    [
        ([f"{TEN} 2D", TEN.replace("KD", "2D")], [("2D", "KD")]),
        ([TEN.replace("KD", "2D")], [("2D", "KD")]),
        ([f"{TEN} QD", TEN, f"{TEN} 2D"], [("QD", "QD"), ("2D", None)]),
        ([TEN[3:], TEN], []),
        ([f"{TEN} 2D", "AC AD AH 2C 2H 3C 3D 3H 4S KD"], []),
    ],
)
def test_a_history_notes_draws_and_discards(views, turns):
    history = History(parse_cards(TEN))
    for view in views:
        history = history.followed_to(parse_cards(view))
    assert history.turns == tuple(tuple(card and Card.parse(card) for card in t) for t in turns)
    assert codes(history.discards) == [discard for _, discard in turns if discard]


@pytest.mark.parametrize(("hand", "stock"), [("AS 3S 5C 7C 9H JH KD 2D 4D 6H", 30), (TEN, None)])
def test_the_stock_is_counted_down_only_from_a_hand_that_looks_newly_dealt(hand, stock):
    assert History(parse_cards(hand)).followed_to(parse_cards(f"{hand} QD")).stock == stock
