from random import Random

import pytest
from hypothesis import given, settings

from solver.cards.card import DECK, Card, codes
from solver.errors import IllegalMoveError, KnockError
from solver.game import moves
from solver.game.record import Game
from solver.game.rules import PRESETS
from solver.game.situation import Offer
from tests.solver.games import half_watched, played, seeds, sensible_play

HAND = "3S 4S 5S 9C 9D JH QH 7C 2D KD"


def record(lines, rules="basic"):
    return Game.parse(f"rules {rules}\ndeal\n" + lines.replace("; ", "\n"))


def test_a_programs_game_runs_to_its_end_on_the_public_names():
    game, rng = Game.new(["A", "B"], "classic", (95, 95)), Random(1)
    while game.winner is None:
        game = game.deal(rng.random())
        while game.turn:
            legal = game.legal_moves()
            knocks = [move for move in legal if move.startswith("knocks")]
            plain = legal[game.legal_plays().index(sensible_play(game, rng))]
            game = game.play(knocks[0] if knocks else plain)
    assert game.scores[game.players.index(game.winner)] >= 100
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.deal()


@given(seeds)
@settings(max_examples=25)
def test_the_listed_moves_are_legal_and_no_other_is(seed):
    game = played(seed, length=2 + seed % 40)
    listed = game.legal_moves()
    tried = ["passes", "draws", "goes big gin", *listed]
    tried += [f"{verb} {card}" for verb in ("takes", "discards", "knocks with") for card in DECK]
    for move in tried:
        try:
            assert game.play(move).undo() == game
        except ValueError:
            assert move not in listed
        else:
            assert move in listed


@given(seeds)
@settings(max_examples=25)
def test_every_card_is_in_one_place_and_the_stock_is_exact(seed):
    for deal in played(seed).deals:
        table = deal.table
        assert sorted(sum(table.hands, table.pile + table.stock_order)) == sorted(DECK)
        assert table.stock == len(table.stock_order)


@given(seeds)
@settings(max_examples=40)
def test_no_players_view_holds_a_hidden_card(seed):
    game = played(seed, length=1 + seed % 45)
    deal = game.deals[-1]
    face_up = {m.card for m in deal.moves if isinstance(m, moves.Upcard | moves.Discard)}
    for seat, name in enumerate(game.players):
        visible = face_up | set(deal.table.hands[seat])
        visible |= {m.card for m in deal.moves if isinstance(m, moves.Knock) and m.player == seat}
        visible |= set(deal.table.hands[1 - seat]) if deal.table.has_knocked else set()
        seen = game.seen_by(name)
        words = set(str(seen).rpartition("\ndeal\n")[2].replace(",", " ").split())
        assert words & set(codes(DECK)) <= set(codes(visible))
        assert words >= set(codes(deal.table.hands[seat]))
        assert seen.scores == game.scores
        if name == game.turn:
            assert seen.to_dict() == game.to_dict()
            assert seen.situation() == game.situation()
            assert set(game.situation().unseen) == set(DECK) - visible


@given(seeds)
@settings(max_examples=40)
def test_what_a_half_watched_game_claims_is_true(seed):
    whole, game = played(seed), half_watched(seed)
    for truth, table in ((a.table, b.table) for a, b in zip(whole.deals, game.deals, strict=True)):
        assert table.stock_bounds[0] <= truth.stock <= table.stock_bounds[1]
        assert set(table.sure_cards(1)) <= set(truth.hands[1])
        assert set(table.pile) - table.unsure - {None} <= set(truth.pile)
    if game.table_in_play and not game.table_in_play.lacks_first_upcard:
        assert game.situation(0).stock_sizes


def test_the_card_just_taken_may_not_be_discarded():
    with pytest.raises(IllegalMoveError, match="just taken"):
        record("upcard 5D; North takes, discards 5D")


def test_a_knock_over_the_limit_is_refused_as_soon_as_the_hand_is_known():
    with pytest.raises(KnockError):
        record(f"South holds {HAND}; South draws AC, knocks with KD")
    with pytest.raises(KnockError):
        record(f"South draws, knocks; South shows {HAND}")


def test_the_first_upcard_is_offered_to_both_and_then_the_first_player_must_draw():
    game = Game.new(rules="standard").deal(1)
    offers = []
    for _ in range(2):
        offers.append(game.situation().offer)
        game = game.play("passes")
    assert [*offers, game.situation().offer] == [Offer.FIRST, Offer.SECOND, Offer.LAPSED]
    assert (game.turn, game.legal_moves()) == ("South", ("draws",))
    assert (game.situation().upcard, len(game.situation().discards)) == (None, 1)


def test_a_hand_is_void_with_two_cards_left_and_the_same_player_deals_again():
    game = Game.new().deal(1, dealer="South")
    while game.turn:
        game = game.play("draws")
        game = game.play(f"discards {game.to_dict()['hand'][-1]}")
    assert (game.deals[0].table.stock, game.scores) == (2, (0, 0))
    assert game.deal(2).turn == "North"
    assert game.deal(2).play("South scores 5").deal(3).turn == "South"


def test_a_pick_up_leaves_the_stock_alone():
    game = record(f"South holds {HAND}; upcard 5D; North takes, discards KH")
    assert game.to_dict() | {"hand": []} == {
        "players": ["South", "North"], "scores": [0, 0], "winner": None, "turn": "South",
        "hand": [], "pile": ["KH"], "opponent_holds": ["5D"], "stock": 31, "unknown": [],
    }  # fmt: skip


def test_who_threw_and_who_refused_each_card_is_known():
    game = record(
        f"South holds {HAND}; upcard 5D; South draws 9H, discards KD; North draws, throws 8C"
    )
    mine, theirs = game.situation().turns
    assert (mine.is_mine, str(mine.offered), str(mine.threw)) == (True, "5D", "KD")
    assert (theirs.is_mine, str(theirs.offered), theirs.took) == (False, "KD", False)


def test_oklahomas_first_upcard_ends_with_its_deal():
    game = record(f"South holds {HAND}; upcard 7S", "oklahoma")
    assert (game.situation().rules.highest_knock, game.situation().rules.multiplier) == (7, 2)
    game = game.play("void").play("deal").play(f"South holds {HAND}")
    with pytest.raises(ValueError, match="first upcard"):
        game.situation(0)
    assert game.play("upcard AH").situation(0).rules.highest_knock == 0


def test_a_deal_that_is_joined_says_what_it_does_not_know():
    game = record(f"joined; South holds {HAND} AC; pile KS; North picked up 2H")
    assert game.to_dict()["unknown"] == ["pile", "opponent_holds", "stock", "first_upcard"]
    counted = game.play("stock 12").play("discards KD").play("draws, discards 8C").to_dict()
    assert (counted["stock"], counted["pile"]) == (11, ["KS", "KD", "8C"])


def test_an_unseen_turn_leaves_the_stock_and_my_discard_in_doubt():
    game = record(f"South holds {HAND}; South draws 9H, discards KD; North gets, discards")
    assert (game.situation().stock, game.situation().stock_sizes) == (None, range(29, 31))
    later = game.play("draws AC, discards QH").play("draws, discards KD")
    assert later.to_dict()["pile"] == ["QH", "KD"]


@pytest.mark.parametrize(("melds", "points"), [("", 18), ("7C 7D 7H / 4S 5S 6S 7S", 1)])
def test_the_melds_really_shown_decide_the_score(melds, points):
    game = record(
        "South holds 7C 7D 7H 7S 4S 5S 6S AC 2D AH; South draws JD, knocks with JD; "
        "North shows 8S 9S KC KD KH QC QD QH 2C 3H" + (f"; South melds {melds}" if melds else "")
    )
    assert game.scores == (points, 0)


def test_classic_adds_bonuses_for_hands_the_game_and_a_shutout():
    shutout = record("South scores 60; deal; South scores 45", "classic").sheet
    assert sum(shutout.final_score(0)) == 105 + 2 * 20 + 200
    game = record("South scores 60; deal; North scores 5; deal; South scores 45", "classic")
    assert [sum(game.sheet.final_score(player)) for player in (0, 1)] == [105 + 2 * 20 + 100, 25]


def test_new_rules_leave_scored_hands_alone_and_fit_the_passes_to_the_hand_in_play():
    game = record(f"North scores 20; deal; South holds {HAND}; upcard 5D; South draws 9H")
    changed = game.under(PRESETS["standard"])
    assert changed.deals[0] == game.deals[0]
    assert "South passes\nNorth passes\nSouth draws 9H" in str(changed)
    assert Game.parse(str(changed)) == changed
    assert changed.under(PRESETS["basic"]) == game
    assert changed.situation().hand[-1] == Card.parse("9H")


def test_new_rules_leave_an_opening_that_only_an_offer_allowed():
    game = record("upcard 5D; South passes; North takes", "standard").under(PRESETS["basic"])
    assert (game.turn, game.table_in_play.rules.highest_knock) == ("North", 9)
