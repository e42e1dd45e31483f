"""The score pad, the showdown, the rivalry and the rules form."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from ginlens.page import photos
from ginlens.page.views.score.rivalry import rivalries
from ginlens.words.rules import LABELS
from solver.game.rules import Rules
from tests.ginlens.test_score import AGAINST, EITHER, LAID_OFF, NINE_WAYS, table
from tests.ginlens.test_score import KNOCKER as LAID_DOWN
from tests.page.visit import HAND, TEN, Visit
from tests.readings import reading
from tests.support import KNOCK
from vision.reading import Concern, Trouble

KNOCKER, DEFENDER = "5H 6H 7H JS JC JD 2C 3C 4C 5D", "8H 8S 8C 8D 9H QS QC QD AS 2D"
ADD = "Add it to the score sheet"


def pad(rules="basic"):
    return Visit().do("rules", rules).do("view", "score")


def show(visit, seat, cards):
    return visit.do("type-shown", {"seat": str(seat), "cards": cards})


def scoring(mine, theirs, rules="basic"):
    return show(show(pad(rules), 0, mine), 1, theirs)


def points(visit, seat, typed, outcome="knock"):
    return visit.do("points", {"winner": str(seat), "points": typed, "outcome": outcome})


def following(cards):
    return Visit().type(cards).tap("Follow the game")


def they_knocked():
    return following(f"{DEFENDER} KD").tap("I discarded K♦", "They knocked")


def house(visit, **changes):
    """Saves the rules form with these fields changed."""
    own = vars(visit.game.rules) | changes
    form = {
        name: "on" if own[name] is True else str(own[name])
        for name in LABELS
        if own[name] is not False
    }
    return visit.do("open-rules").do("save-rules", form)


@pytest.fixture
def photograph(monkeypatch):
    def take(visit, seen):
        monkeypatch.setattr(photos, "read", lambda _: seen)
        return visit.photograph(KNOCK, "showdown")

    return take


def test_the_pad_opens_on_the_totals_and_the_keypad_and_follows_the_deal():
    visit = pad()
    assert (
        visit.html.index("totals-board")
        < visit.html.index("data-digit")
        < visit.html.index("Score sheet")
    )
    assert "Your deal" in visit.tap("You deal").text
    assert "in play" not in visit.text
    assert points(visit, 0, "25", "gin").game.dealer == 1
    assert visit.tap("Void hand").game.dealer == 1
    assert visit.tap("You deal").game.dealer == 0
    assert points(house(visit, next_dealer="winner"), 0, "5").game.dealer == 0
    assert visit.game.sheet.results == ((0, 25), (None, 0), (0, 5))


def test_a_showdown_goes_onto_the_sheet_and_the_game_ends_with_its_bonuses():
    visit = scoring(KNOCKER, DEFENDER, "classic")
    assert "Undercut · 12 to Opponent" in visit.text
    visit.tap(ADD, "Void hand")
    assert "is not a score" in points(visit, 1, "lots").error
    assert points(visit, 1, " 90 ").game.sheet.results == ((1, 12), (None, 0), (1, 90))
    assert visit.response["to_top"]
    for view in "score", "hand":
        assert "Opponent won the game · 342 to 0" in visit.do("view", view).text
    assert "You owe Opponent 17.10, at 0.05 a point" in visit.do("stake", "0,05").text
    assert str(visit.tap("New game").game.stake) == "0.05"


def test_hollywood_shows_three_games():
    visit = house(pad(), hollywood=True)
    for typed in "60", "50":
        points(visit, 0, typed)
    assert "Game 2 of 3" in visit.text
    assert "Total11005000" in visit.text.replace(" ", "")


def test_the_knock_limit_is_asked_once():
    question = "Does your table knock on 10?"
    assert question in pad().text
    assert pad().tap("Yes").game.rules == Rules(knock_limit=10)
    for visit in pad().tap("No, 9"), points(pad(), 0, "5").tap("New game"), pad("classic"):
        assert question not in Visit(visit.shared).do("view", "score").text


def test_my_knock_leads_to_the_showdown_with_my_hand_filled_in_and_on_to_the_next_deal():
    visit = following("7C 7D 7H 7S 4S 5S 6S AC 2D AH JD").tap("I knocked with J♦")
    assert show(visit, 1, "8S 9S KC KD KH QC QD QH 2C 3H").game.deals[0].table.result is None
    assert visit.tap("4♠ 5♠ 6♠ 7♠ / 7♣ 7♦ 7♥ Knock, 1 to you").game.scores == (1, 0)
    assert visit.do("deal-melds", 0, "7C 7D 7H 7S / 4S-6S").game.scores == (18, 0)
    assert "Show me your next hand" in visit.tap("Next deal").text


def test_their_knock_is_scored_from_their_cards_or_from_points_that_credit_them():
    assert show(they_knocked(), 1, KNOCKER).game.scores == (22, 0)
    assert 'winner-1" required value="1" checked' in they_knocked().html
    assert points(they_knocked(), 1, "7").game.sheet.results == ((1, 7),)
    assert points(they_knocked(), 0, "22").game.sheet.wins[0].outcome == "undercut"
    assert "won by the defender" in points(they_knocked(), 1, "22", "undercut").error


def test_hands_that_clash_with_a_mistaken_tap_can_still_be_scored():
    visit = following(f"{DEFENDER} 5D").do("play", 0, "discards 5D").tap("king of clubs")
    visit.tap("ace of clubs").do("play", 0, "discards AC").tap("They knocked")
    assert "5♦ is in the pile" in show(visit, 1, KNOCKER).text
    assert visit.tap("The hands are right: score them").game.scores == (22, 0)


def test_the_only_hand_that_could_knock_did_and_swapped_hands_can_be_swapped_back():
    for taps, winner in (([], 1), (["Swap the hands"], 0)):
        visit = scoring(TEN, "2C 3C 4C 5H 5D 5S 8D 9D 10D AC").tap(*taps, ADD)
        assert visit.game.sheet.results[0].winner == winner
    assert (
        "Neither hand has deadwood 9 or less"
        in scoring(TEN, AGAINST.replace("5C 7C", "6C 8C").replace("AS", "JS")).text
    )


def test_a_hand_of_nine_is_told_that_a_card_is_missing():
    assert "add 1 card" in scoring(KNOCKER[3:], DEFENDER).text


def test_a_card_in_both_hands_is_corrected_in_the_hand_that_was_tapped():
    visit = scoring("7C 7D 7H 7S 4S 5S 6S AC AD 2H", "8S 9S 3S KD KC KH 2C 3D 4H 7C")
    assert "7♣ is in both hands" in visit.text
    visit.tap("seven of clubs", "five of diamonds")
    assert "Knock, 27 to you" in visit.text
    assert "7C" in map(str, visit.state.match.shown[0].cards)


def test_points_typed_during_a_preview_count_once():
    visit = points(scoring(KNOCKER, DEFENDER), 1, "22")
    assert ADD not in visit.text
    assert "no longer applies" in visit.do("record").error
    assert visit.game.scores == (0, 22)


@pytest.mark.parametrize(("melds", "result"), [(0, (1, 25)), (1, (0, 12))])
def test_equal_layouts_that_score_differently_are_a_question(melds, result):
    visit = scoring(NINE_WAYS, AGAINST, "standard")
    assert "Which melds were laid?" in visit.text
    assert ADD not in visit.text
    visit.tap([name for name, action, _ in visit.buttons if action == "melds"][melds], ADD)
    assert visit.game.sheet.results == (result,)


def test_oklahoma_asks_for_the_first_upcard():
    visit = scoring(KNOCKER, DEFENDER, "oklahoma").tap("Which card was turned up first?")
    assert visit.tap("seven of spades", ADD).game.scores == (0, 2 * (25 + 2))


def test_one_photo_scores_a_showdown_and_the_lay_offs_go_back(photograph):
    visit = photograph(pad(), table(LAID_OFF, LAID_DOWN))
    assert "Undercut · 22 to you" in visit.text
    assert [len(hand) for hand in visit.tap(ADD).game.deals[0].table.hands] == [10, 10]
    assert "Who knocked?" in photograph(visit, EITHER).text
    assert visit.tap("Opponent knocked", ADD).game.scores == (22, 3)


def test_a_photo_from_across_the_table_is_matched_to_the_hand_that_was_followed(photograph):
    game = photograph(they_knocked(), table(LAID_DOWN, LAID_OFF)).game
    assert game.scores == (22, 0)
    assert set(map(str, game.deals[0].table.hands[1])) == set(KNOCKER.split())


def test_a_photo_in_doubt_is_not_scored_until_it_is_confirmed(photograph):
    visit = photograph(pad(), table(LAID_DOWN, LAID_OFF, doubtful="2D"))
    assert "Is it 2♦?" in visit.text
    assert "no longer applies" in visit.do("record").error
    assert visit.do("knocks-on-ten", False).tap("Yes", ADD).game.scores == (0, 22)
    assert "add 1 card" in photograph(visit, table(LAID_DOWN, LAID_OFF[:-3])).text


def test_a_doubt_in_a_showdown_photo_is_put_to_the_hand_that_it_is_about(photograph):
    theirs = Concern(Trouble.UNREAD, in_hand=False)
    concerns = Concern(Trouble.MIXED), theirs, replace(theirs, in_pile=True)
    visit = photograph(pad(), replace(table(LAID_DOWN, LAID_OFF), concerns=concerns))
    (mine,), (other,) = (hand.cautions for hand in visit.state.match.shown)
    assert "whose cards are whose" in mine.words
    assert other.is_unread_card


def test_a_photo_of_one_hand_waits_for_the_other(photograph):
    visit = photograph(photograph(pad(), reading(KNOCKER)), reading(DEFENDER))
    assert visit.tap(ADD).game.scores == (0, 22)


def test_points_leave_a_hand_that_is_only_being_looked_at():
    visit = points(Visit().type(HAND).do("view", "score"), 1, "30")
    assert "in play" not in visit.text
    assert visit.game.sheet.results == ((1, 30), None)
    assert "deadwood 7" in visit.do("view", "hand").text


def test_a_score_can_be_put_right_or_struck_out():
    visit = points(points(pad(), 0, "10"), 1, "20").tap("Hand 1 ›")
    assert visit.do("deal-points", {"winner": "0", "points": "15"}).game.scores == (15, 20)
    assert "would have ended" in visit.do("deal-points", {"winner": "0", "points": "100"}).error
    assert visit.tap("Strike this hand out").game.scores == (0, 20)


def test_a_knock_can_be_scored_after_the_next_hand_has_been_shown():
    def knocked():
        visit = they_knocked().do("view", "hand").type("7S 9S 10S KC KH AH 2H 3H 4H 6D")
        return visit.do("view", "score")

    assert points(knocked(), 1, "17").game.sheet.results == ((1, 17), None)
    assert show(knocked(), 1, KNOCKER).game.sheet.results == ((0, 22), None)


def test_an_earlier_hand_that_was_left_unscored_takes_a_photo(photograph):
    visit = following(f"{DEFENDER} KD").tap("I discarded K♦").do("next-deal").do("view", "score")
    visit.do("view", "hand").type(TEN).do("start", 0, True).do("play", 0, "draws 2S")
    points(visit.do("view", "score"), 1, "9").tap("Hand 1 ›", "Score it from a photo or the cards")
    assert "Scoring hand 1" in visit.text
    photograph(visit, table(LAID_OFF, LAID_DOWN)).tap(ADD)
    assert visit.game.sheet.results == ((0, 22), (1, 9))


def test_a_players_name_stays_text():
    name = '"><img src=x>'
    visit = points(pad().do("names", {"first": name, "second": "K♦"}), 0, "109")
    for view in ("score", "hand", "games"):
        assert "<img src=x" not in visit.do("view", view).html
        assert name in visit.text


def test_a_rivalry_adds_up_the_finished_games_against_each_opponent():
    visit = pad("classic").do("names", "", "Bo").do("stake", "0.1")
    points(visit, 0, "110", "gin").tap("New game")
    points(points(visit, 0, "12", "undercut"), 1, "100")  # counts at once, before it is kept
    table_row = visit.text.replace(" ", "")
    assert "AgainstBoTonightAlltimeWon–lost1–11–1Yourpoints+142+142" in table_row
    assert "winnings+14.20+14.20Gins1–01–0Undercuts1–01–0" in table_row
    points(points(visit.do("names", "", "Cy"), 1, "100").tap("New game"), 0, "50")
    summaries, players = visit.state.summaries(), visit.game.players
    cy, bo = rivalries(summaries, players, datetime.now() + timedelta(days=1))
    assert (cy.opponent, cy.all_time.games, cy.all_time.lead) == ("Cy", [0, 1], -320)
    assert (bo.all_time.games, bo.tonight.games) == ([1, 1], [0, 0])


def test_every_rule_can_be_set_and_is_remembered():
    assert set(LABELS) == set(vars(Rules())) - {"name", "first_upcard"}
    wanted = {
        field: not value if isinstance(value, bool) else number
        for number, (field, value) in enumerate(vars(Rules()).items(), 100)
        if field in LABELS
    } | {"next_dealer": "loser"}
    visit = house(pad(), **wanted)
    assert points(visit, 0, "5").do("new-game").game.rules == Rules(**wanted)
    assert "House rules knock ≤ 101" in Visit(visit.shared).do("show").text
    assert "“Gin bonus” cannot be 'x'" in house(visit, gin_bonus="x").error
    assert "0 points" in house(visit, game_points=0).error
    visit.do("rules", "classic").do("open-rules").do("earlier-rules", 0)
    assert visit.game.rules == Rules(**wanted)


def test_a_change_of_rules_neither_ends_a_game_nor_changes_a_finished_one():
    visit = points(pad("oklahoma"), 0, "106")
    assert "would end this game" in visit.do("rules", "standard").error
    points(visit, 0, "50").do("rules", "standard")
    assert [(game.scores, game.rules.name) for game in visit.state.summaries()] == [
        ((156, 0), "oklahoma")
    ]


@pytest.mark.parametrize(
    ("outcome", "points", "doubt"),
    [("undercut", "0", "at least 20"), ("knock", "999", "No knock scores"), ("knock", "98", "")],
)
def test_points_that_no_cards_could_give_are_counted_and_doubted(outcome, points, doubt):
    visit = Visit().do("points", {"winner": 0, "points": points, "outcome": outcome})
    assert visit.game.scores == (int(points), 0)
    assert doubt in visit.notice
    assert ("tap Undo" in visit.notice) == bool(doubt)
