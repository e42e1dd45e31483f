"""The live view, with made-up readings in place of a camera."""

import pytest

from ginlens.page.drafts import Add
from solver.cards.card import parse_cards
from tests.page.camera import Live
from tests.page.visit import Visit

TEN = "AS 2S 3S 4C 5C 7C 8H 9H JD KD"
NEW = "AC AD 2H 3D 4H 6S 8S 10C QS KH"
KEPT = TEN.replace("KD", "2D")
ANOTHER = "AS 2S 2H 3D 4H 6S 8S 10C QS KH"  # which the opponent cannot hold
LAID_DOWN = "AS 2S 3S 4C 5C 6C 7H 8H 9H 2D"
THEIRS = "JC JD JH QD QH QS 10C 10D 5D 4D"


def cards(text):
    return set(parse_cards(text))


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_correction_is_no_turn_and_outlasts_a_new_connection(pile):
    live = Live().show(TEN, pile).correct("7C", "7S").reconnect()
    live.own.clear()
    live.do("view", "live").show(TEN, pile)
    assert (live.hand, live.plays) == (cards(TEN.replace("7C", "7S")), [])
    assert live.response["live"]["names"] == {"7C": "7S"}
    drawn = ["South draws 2D" if pile else "South gets 2D"]
    assert live.show(f"{TEN} 2D", pile).plays == drawn
    assert live.show(f"{TEN.replace('7C', '7S')} 2D", pile).plays == drawn


@pytest.mark.parametrize("how", [{"hand": f"{TEN} 7S"}, {"hand": TEN, "twice": "7C"}])
def test_a_correction_does_not_hide_the_real_card(how):
    live = Live().show(TEN, "QC").correct("7C", "7S").show(pile="QC", **how)
    assert (live.hand, live.plays) == (cards(f"{TEN} 7S"), ["South draws 7C"])


def test_a_misread_card_is_discarded_by_its_true_name_and_then_forgotten():
    rest = f"{TEN} 2D".replace("7C ", "")
    live = Live().show(TEN, "QC").correct("7C", "7S").show(f"{TEN} 2D", "QC").show(rest, "7C")
    live.show(rest, "5H").show(f"{rest} 7C", "5H")
    assert live.plays == [
        "South draws 2D, discards 7S",
        "North draws, discards 5H",
        "South draws 7C",
    ]


def test_a_card_that_the_camera_cannot_see_stays_once_it_is_added():
    live = Live().show(TEN[3:]).freeze().do("edit", Add("AS")).tap("These 10 cards are right")
    live.reconnect().show(f"{TEN[3:]} 2D")
    assert (live.hand, live.plays) == (cards(f"{TEN} 2D"), ["South gets 2D"])


def test_a_hand_that_was_only_looked_at_gets_no_advice_in_live():
    live = Live().do("view", "hand").do("type", f"{NEW} 5D")
    assert "Discard" in live.text
    assert "Discard" not in live.do("view", "live").text
    assert live.show(TEN, "QC").hand == cards(TEN)


def test_an_undone_draw_stays_undone():
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").undo().show(f"{TEN} 2D", "QC")
    assert live.reconnect().show(f"{TEN} 2D", "QC").plays == []
    assert live.show(f"{TEN} 2D 6H", "QC").plays == ["South draws 6H"]


def test_an_undone_discard_of_theirs_stays_undone():
    live = Live().show(TEN, "QC").show(TEN, "5H")
    assert live.plays == ["North draws, discards 5H"]
    assert live.undo().show(TEN, "5H").reconnect().show(TEN, "5H").plays == []
    assert live.show(f"{TEN} 2D", "5H").plays == ["South draws 2D"]


def test_an_undone_new_deal_stays_undone():
    other = "AS 2S AC AD 2H 3D 4H 6S 8S 10C"
    live = Live().show(TEN).show(f"{TEN} 2D").show(other, None, 3)
    assert live.hand == cards(other)
    assert live.undo().show(other).reconnect().show(other).hand == cards(f"{TEN} 2D")


def test_a_move_that_is_tapped_and_then_seen_is_one_move():
    live = Live().show(TEN).do("start", 0, True).do("upcard", "QC").do("play", 0, "draws 2D")
    live.show(f"{TEN} 2D").do("play", 0, "discards KD").reconnect().show(f"{TEN} 2D")
    assert live.plays == live.show(KEPT).plays == ["South draws 2D, discards KD"]


def test_freeze_on_an_unsettled_new_deal_offers_that_deal_alone():
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").show(KEPT, "KD").show("", None, 3)
    live.show(NEW, None, 0.2).freeze().tap("These 10 cards are right", "No, a new deal")
    assert (live.hand, live.game.to_dict()["pile"], len(live.game.deals)) == (cards(NEW), [], 2)


def test_freeze_in_mid_draw_keeps_the_draw():
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC", 0.1, doubtful="2D").freeze()
    assert live.tap("These 11 cards are right").plays == ["South draws 2D"]


@pytest.mark.parametrize(
    "parts",
    [
        [NEW[:14], NEW[15:]],
        ["AS 2S 3S 4C 6S", "8S 10C QS KH AD"],
        ["AS 2S 3S 6S 8S", "4C 5C 10C QS KH"],
        ["AS 2S 3S 4C 5C 6S 8S 10C QS KH"],
    ],
)
def test_a_new_deal_is_not_mixed_with_the_last(parts):
    live = Live().show(TEN).show(f"{TEN} 2D").show(KEPT).show("", None, 3)
    for part in parts:
        live.show(part)
    if live.state.match.draft:
        live.tap(
            next(name for name, *_ in live.buttons if name.endswith(("a new deal", "A new deal")))
        )
    assert (live.hand, len(live.game.deals)) == (cards(" ".join(parts)), 2)


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_card_pulled_out_to_be_sorted_is_no_turn(pile):
    live = Live().show(TEN, pile).show(TEN[3:], pile, 3).show(f"{TEN[3:]} AS", pile)
    assert live.plays == []
    live.show(f"{TEN} 2D", pile).show(KEPT, pile, 3)
    assert not pile or live.plays == ["South draws 2D"]
    assert len(live.show(f"{KEPT} KD", pile).game.deals[0].table.turns) == 1
    assert live.hand == cards(f"{TEN} 2D")


def test_a_card_that_changes_its_suit_while_the_pile_stays_was_misread():
    other = TEN.replace("KD", "KH")
    live = Live().show(TEN, "QC").show(other, "QC", 3)
    assert (live.hand, live.plays) == (cards(other), [])


def test_a_doubtful_draw_gets_one_question_and_no_advice():
    live = Live().show(TEN, "QC")
    live.show(f"{TEN} 2D", "QC", 4, doubtful="2D", confidence=0.55, or_else="2H")
    assert "Is it 2♦?" in live.text
    assert "Discard" not in live.text
    assert live.tap("2♥").show(f"{TEN} 2D", "QC", 3).plays == ["South draws 2H"]


def test_the_picture_says_how_far_the_first_hand_has_added_up():
    assert Live().show(TEN[6:], hidden=2).answer["hint"] == "8 of 10: show the cards beside 3♠"


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_passed_upcard_stays_in_the_pile_and_is_no_longer_on_offer(pile):
    live = Live("standard").show(TEN, pile)
    if pile is None:
        live.tap("Just dealt, I go first", "Which card was turned up?", "queen of clubs")
    live.show(f"{TEN} 2D", pile).show(KEPT, pile and "KD")
    assert live.plays == ["South passes", "North passes", "South draws 2D, discards KD"]
    situation = live.game.situation(0)
    assert (situation.upcard, set(situation.discards)) == (None, cards("QC KD"))


def test_oklahomas_first_upcard_is_read_anew_for_each_deal():
    live = Live("oklahoma").show(TEN, "10S")
    assert "knock ≤ 10, ×2" in live.text
    live.show(f"{TEN} 10S", "").show("", None, 3).show(NEW, "4D").tap("No, a new deal").show(
        NEW, "4D"
    )
    assert "knock ≤ 4" in live.text
    assert "×2" not in live.text
    assert "upcard sets knock" in live.show("", None, 3).show(TEN).text


def test_neither_the_overlay_nor_the_voice_gives_a_guess_away():
    def told():
        live = visit.response["live"]
        return live["words"], {role for role, _ in live["roles"].values()}

    visit = Live().do("guess-first", True).do("speak", True).show(TEN, "6C").do("start", 0, True)
    assert told() == ("", {"plain"})
    visit.do("guess", "takes 6C")  # its reason would give the discard away
    assert told() == ("", {"plain"})
    visit.show(f"{TEN} 6C", "")
    assert told() == ("", {"plain"})
    visit.tap("Show the move")
    assert told()[0].startswith("Discard the ")
    assert "discard" in told()[1]


def knocked():
    ten = LAID_DOWN.replace("2D", "KD")
    live = Live().show(ten, "QC").show(f"{ten} 2D", "QC").show(LAID_DOWN, None, 4)
    return live.tap("I knocked with K♦")


def test_a_knock_is_scored_in_one_tap_without_leaving_live_and_the_next_deal_follows():
    ten = LAID_DOWN.replace("2D", "KD")
    live = Live().show(ten, "QC").show(f"{ten} 2D", "QC").show(LAID_DOWN, "QC KD")
    assert "Discard" not in live.show(LAID_DOWN, "QC KD", other=THEIRS).text
    live.tap("I knocked: 27 to me")
    assert (live.state.screen.view, live.game.scores) == ("live", (27, 0))
    live.show(LAID_DOWN, "QC KD", other=THEIRS).reconnect().show(THEIRS).show(LAID_DOWN, None, 3)
    assert len(live.game.deals) == 1
    live.show("", None, 3).show(NEW, "5S")
    assert (live.hand, live.game.to_dict()["stock"]) == (cards(NEW), 31)


def test_a_showdown_with_a_card_that_cannot_be_read_is_scored_once_it_is_added():
    ten, (unread, *rest) = LAID_DOWN.replace("2D", "KD"), THEIRS.split()
    live = Live().show(ten, "QC").show(f"{ten} 2D", "QC")
    live.show(LAID_DOWN, "QC KD").show(LAID_DOWN, "QC KD", 4, other=" ".join(rest))
    assert "A showdown?" in live.text
    assert "so far" not in live.text
    live.do("edit", Add(unread)).show(LAID_DOWN, "QC KD", 4, other=" ".join(rest))
    assert live.tap("I knocked: 27 to me").game.scores == (27, 0)


def test_a_knock_whose_equal_melds_score_differently_is_asked_about():
    mine, theirs = "5S 5H 5D 6S 6H 6D 7S 7H 7D 2C", "5C 7C KS KH KC QS QH QC AS AD"
    ten = mine.replace("2C", "JD")
    live = Live("standard").show(ten, "9C").show(f"{ten} 2C", "9C").show(mine, "9C JD")
    live.show(mine, "9C JD", other=theirs).tap("I knocked")
    assert "Which melds were laid?" in live.text
    assert live.do("melds", "5S 5H 5D / 6S 6H 6D / 7S 7H 7D").game.scores == (0, 25)


def test_tapping_the_knock_leaves_the_camera_on():
    live = knocked()
    assert (live.state.screen.view, live.plays) == ("live", ["South draws 2D, knocks with KD"])


def test_a_knock_that_the_rules_forbid_is_told_and_its_cards_are_kept():
    theirs = "JC JH JS QD QH QS 10H 10D 9C 8D"
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").show(KEPT, "KD").show(theirs, "KD", 3)
    assert "The rules allow no knock with these" in live.text
    assert set(live.tap("They are theirs: open the score").state.match.shown[1].cards) == cards(
        theirs
    )


def after_my_knock():
    return knocked().do("view", "live").reconnect()


def with_half_a_showdown():
    """The first tab is entering the opponent's hand, when the second one's camera sees others."""
    live = after_my_knock()
    first = Visit(live.shared).do("view", "score")
    first.do("type-shown", {"seat": 1, "cards": THEIRS.removesuffix(" 4D")})
    return first, live.show(ANOTHER, "5S")


def test_the_camera_asks_before_it_leaves_a_showdown_unscored():
    first, live = with_half_a_showdown()
    assert "The last hand is not scored yet" in live.text
    assert first.do("edit-shown", 1, Add("4D")).game.scores == (27, 0)
    assert "One question" not in live.do("show").text
    assert (live.reconnect().show(ANOTHER, "5S").hand, live.game.scores) == (
        cards(ANOTHER),
        (27, 0),
    )


def test_scoring_by_points_ends_the_question_too():
    live = after_my_knock().show(THEIRS).do("points", {"winner": "0", "points": "27"})
    assert "You scored 27" in live.text


@pytest.mark.parametrize(("answer", "deals"), [("Use them", 2), ("Ignore them", 1)])
def test_a_question_that_a_change_to_the_record_has_outrun_still_has_two_answers(answer, deals):
    live = after_my_knock().show(ANOTHER, "5S").do("view", "score").do("look-at-deal", 0)
    live.do("deal-points", {"winner": "0", "points": "27"}).do("view", "live")
    assert "not scored" not in live.text
    assert (len(live.tap(answer).game.deals), live.game.scores) == (deals, (27, 0))


def test_a_showdown_can_be_scored_before_the_new_deal_is_followed():
    _, live = with_half_a_showdown()
    assert live.tap("Score it first").state.screen.view == "score"
    live.do("edit-shown", 1, Add("4D")).tap("Next deal")
    assert (live.reconnect().show(ANOTHER, "5S").hand, live.game.scores) == (
        cards(ANOTHER),
        (27, 0),
    )


def test_the_sheet_says_where_points_go_once_a_knock_is_left_unscored():
    _, live = with_half_a_showdown()
    assert live.tap("A new deal: leave it unscored").hand == cards(ANOTHER)
    assert "hand 1 is not scored" in live.notice
    assert "are for hand 2" not in live.do("view", "score").text
    live.do("view", "live").show(f"{ANOTHER} 9D", "5S")
    assert "Points added here are for hand 2. To score hand 1" in live.do("view", "score").text


def test_the_opponents_cards_before_the_camera_score_the_hand_in_a_tap():
    live = after_my_knock().show(THEIRS.replace("5D", "5H")).correct("5H", "5D")
    assert live.tap("I knocked: 27 to me").game.scores == (27, 0)


def test_cards_that_the_opponent_cannot_hold_are_not_offered_as_theirs():
    live = after_my_knock().show(THEIRS.replace("5D 4D", "AS 2S"))
    answers = [name for name, action, _ in live.buttons if action == "explanation"]
    assert answers == ["Score it first", "A new deal: leave it unscored"]


def test_the_cards_to_tap_are_put_away_until_they_are_asked_for():
    assert "five of hearts" not in str(Live().show(TEN).show(f"{TEN} 2D").show(KEPT).buttons)
    live = Live().show(TEN, "QC").show(f"{TEN} 2D", "QC").show(KEPT, "KD")
    assert "five of hearts" not in str(live.buttons)
    live.tap("They threw…", "five of hearts").show(KEPT, "5H")
    assert live.plays[1:] == ["North draws, discards 5H"]
    assert "<dialog" in live.tap("I drew…").html
    assert "<dialog" not in live.show(f"{KEPT} 6H", "5H").html
