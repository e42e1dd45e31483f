"""The page's behaviour without a browser: a request goes in, and a state and HTML come out."""

import base64
import io
import json
import re
import zipfile
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginlens.page.exchange import respond
from ginlens.page.setup import SETUP
from ginlens.page.state import State
from tests.support import KNOCK, SAMPLES, codes
from training.photos import labelled_photos

HAND = " ".join(SAMPLES[KNOCK])


class Visit:
    def __init__(self, state=None):
        self.state = state or State().to_json() | {"practice": {"seed": 1}, "learning": {"seed": 1}}

    def do(self, action, value="", side=None):
        request = {"id": "1", "state": self.state, "action": action, "value": value, "side": side}
        self.response = json.loads(json.dumps(respond(request)))
        self.state, self.html = self.response["state"], self.response["html"]
        self.error = self.response.get("error")
        self.text = " ".join(unescape(re.sub(r"<[^>]*>", "", self.html)).split())
        return self

    def type(self, cards, side=None):
        return self.do("type", {"cards": cards}, side)


def upload(path):
    return {
        "name": path.name,
        "url": "data:;base64," + base64.b64encode(path.read_bytes()).decode(),
    }


def test_no_advice_is_given_until_a_doubt_is_settled():
    visit = Visit().type(HAND)
    visit.state["hand"]["doubts"] = {"7C": ["7S"]}
    assert "Discard" not in visit.do("show").text
    assert "Discard K♦ · deadwood 7" in visit.do("settle", "7C 7S").text
    assert "7S" in visit.state["hand"]["cards"]


@pytest.mark.parametrize(
    ("cards", "cure"), [(HAND[6:], "add 1 card"), (f"{HAND} AS", "remove 1 card")]
)
def test_a_hand_of_the_wrong_size_is_shown_with_the_cure(cards, cure):
    text = Visit().type(cards).text
    assert cure in text
    assert "deadwood" not in text


def test_an_error_changes_nothing():
    visit = Visit().type(HAND)
    before = visit.state
    assert "'ZZ' is not a card" in visit.type("AS ZZ").error
    assert "is not a picture" in visit.do("photo", upload(Path(__file__))).error
    assert visit.state == before


def test_the_hand_is_carried_from_turn_to_turn():
    visit = Visit().type(HAND).do("stock", "20").do("discard", "KD")
    assert "low enough to knock on your turn" in visit.text
    assert "Take 6♠, then discard 7♣" in visit.do("upcard", "6S").text
    facts = visit.do("draw", "6S").state["facts"]
    assert (facts["taken"], facts["discards"], facts["stock"]) == ("6S", ["KD"], 19)
    assert "gin!" in visit.text


def test_a_card_that_the_opponent_picks_up_leaves_the_pile():
    facts = Visit().type(HAND).do("in-pile", "2D").do("opponent-holds", "2D").state["facts"]
    assert (facts["discards"], facts["opponent_holds"]) == ([], ["2D"])


def test_guessing_first_hides_the_answer_and_then_grades_the_guess():
    visit = Visit().do("guess-first", True).do("sample", "knock.jpg")
    assert "Discard" not in visit.text
    assert "In no meld" in visit.do("hint", "1").text
    assert "The best is one of" in visit.do("hint", "2").text
    assert "Discard 4♠: a blunder" in visit.do("guess", "4S").text


def test_the_cards_show_while_the_adviser_is_compiling():
    SETUP.compiled.clear()
    try:
        visit = Visit().do("sample", "knock.jpg")
    finally:
        SETUP.compiled.set()
    assert "king of diamonds" in visit.html
    assert 'data-then="wait"' in visit.html
    assert "Discard K♦" in visit.do("wait").text


def test_a_corrected_photo_downloads_in_the_format_that_training_reads(tmp_path):
    visit = Visit().do("photo", upload(KNOCK))
    preview = visit.response["photo"]
    visit.do("edit", "7C").do("correct", "7S").do("download", {"name": "", "url": preview})
    archive = base64.b64decode(visit.response["download"]["url"].partition(",")[2])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    [photo] = labelled_photos(tmp_path)
    assert set(codes(photo.cards)) == set(HAND.replace("7C", "7S").split())
    assert photo.path.exists()
    assert len(photo.index_boxes) == 11


def test_a_showdown_goes_onto_the_sheet_and_the_game_ends_with_its_bonuses():
    visit = Visit().do("rules", "classic").do("view", "score")
    visit.type("5H 6H 7H JS JC JD 2C 3C 4C 5D", "0").type("8H 8S 8C 8D 9H QS QC QD AS 2D", "1")
    assert "Undercut · Player 2 scores 12" in visit.text
    visit.do("record").do("void").do("points", {"winner": "0", "points": "7"}).do("strike")
    assert "is not a score" in visit.do("points", {"winner": "1", "points": "lots"}).error
    visit.do("points", {"winner": "1", "points": " 90 "})
    assert visit.state["scoring"]["results"] == [[1, 12], [None, 0], [1, 90]]
    assert "Player 2 wins the game" in visit.text
    assert ">342<" in visit.html


def test_a_players_name_stays_text():
    visit = Visit().do("view", "score").do("names", {"first": '"><img src=x>', "second": "K♦"})
    assert "<img" not in visit.html
    assert '"><img src=x>' in visit.text


def test_the_live_view_follows_the_game_and_freezing_asks_for_a_check():
    ten = HAND.split()[1:]
    visit = Visit().do("view", "live").do("steady", ten).do("steady", HAND.split())
    assert visit.response["live"]["roles"]["KD"][0] == "discard"
    facts = visit.do("steady", HAND.split()[:-1]).state["facts"]
    assert (facts["turns"], facts["discards"]) == ([["3S", "KD"]], ["KD"])
    assert visit.do("forget-turn", "0").state["facts"]["discards"] == []
    assert "no advice" in visit.do("freeze", {"gathered": ten, "doubts": {"2D": ["2H"]}}).text


def test_a_practice_move_can_be_taken_back_and_the_opponents_cards_stay_hidden():
    visit = Visit().do("view", "practice").do("start", "steady")
    deck = visit.state["practice"]["deck"]
    assert not any(f'"{card}"' in visit.html for card in deck[10:20])
    visit.do("play", "draw").do("play", f"discard {deck[0]}").do("opponent")
    assert "Your opponent" in visit.text
    assert visit.do("take-back").state["practice"]["moves"] == ["draw"]
    assert "drawn already" in visit.do("play", "draw").error


def test_a_version_1_state_opens_whole():
    saved = json.loads(Path(__file__).with_name("state-version-1.json").read_text())
    assert State.from_json(saved).to_json() == saved
    for view in ("hand", "live", "score", "learn", "practice"):
        assert not Visit(saved).do("view", view).error


def test_a_tap_that_comes_too_late_changes_nothing():
    visit = Visit().type(HAND).do("discard", "KD").do("forget-turn", "0")
    before = visit.state
    assert "no longer applies" in visit.do("forget-turn", "0").error
    assert visit.state == before


@pytest.mark.parametrize(
    "stored",
    [
        "junk",
        [1],
        {"version": 99},
        {"version": 1, "rules": "none"},
        {"version": 1, "view": "practice", "practice": {"level": "full"}},
    ],
)
def test_a_state_that_cannot_be_understood_opens_an_empty_page(stored):
    assert "Show me your Gin Rummy hand" in Visit(stored).do("show").text


@pytest.mark.parametrize("view", ["hand", "score", "learn", "practice"])
@settings(max_examples=3)
@given(
    rng=st.randoms(use_true_random=True), rules=st.sampled_from(["basic", "oklahoma", "straight"])
)
def test_no_run_of_taps_breaks_the_page(view, rng, rules):
    visit = Visit().do("rules", rules).type(HAND).do("view", view)
    for _ in range(25):
        reachable = visit.html.partition("<dialog")[2] or visit.html.partition('class="content"')[2]
        taps = re.findall(
            r'<button[^>]*data-action="([\w-]+)" data-value="([^"]*)"(?![^>]*disabled)', reachable
        )
        taps += [(step, "") for step in re.findall(r'data-then="(\w+)"', reachable)] * 9
        slow = ("camera", "upload", "download", "sample", "think-harder")
        visit.do(*rng.choice([tap for tap in taps if tap[0] not in slow]))
        assert visit.error is None or re.search("holds only|many discards|just taken", visit.error)
