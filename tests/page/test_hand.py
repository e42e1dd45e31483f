"""Getting a hand in, correcting it, and following a deal."""

import io
import re
import zipfile
from dataclasses import replace
from html import unescape
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginlens
from ginlens.page import photos
from ginlens.page.commands import COMMANDS, command
from ginlens.page.drafts import Change
from ginlens.page.setup import SETUP
from solver.cards.card import Card, codes, parse_cards
from tests.page.camera import Live
from tests.page.visit import HAND, TEN, Visit
from tests.readings import reading
from tests.support import KNOCK
from training.vision.photos import labelled_photos
from vision.photo.scanner import Scanner
from vision.reading import Alternative, Concern, Detection, Reading, Trouble


@pytest.fixture
def photograph(monkeypatch):
    """Takes a photo in which the reader finds just what the test says."""

    def take(visit, cards, doubts=None, unread=0, upcard=None):
        box, hand = (0, 0, 9, 9), parse_cards(cards)
        others = {
            Card.parse(c): (Alternative(Card.parse(o), 0.4),) for c, o in (doubts or {}).items()
        }
        found = tuple(Detection(c, 1, box, others.get(c, ()), c not in others, box) for c in hand)
        reading = Reading(None, (99, 99), found, hand, (Concern(Trouble.UNREAD, box),) * unread)
        reading = replace(reading, upcard=upcard and Card.parse(upcard))
        monkeypatch.setattr(photos, "read", lambda _: reading)
        return visit.do("sample", {"file": "knock.jpg"})

    return take


def fresh(rules="basic", first="I go first"):
    return Visit().do("rules", rules).type(TEN).tap("Follow the game", f"Just dealt, {first}")


def moves_of(visit):
    return str(visit.game).rpartition("deal\n")[2].splitlines()


def test_a_first_photo_gets_its_answer_with_no_question():
    visit = Visit().do("sample", {"file": "knock.jpg"})
    assert ginlens.advise(HAND).headline in visit.text


def test_a_photo_of_ten_cards_and_the_pile_says_take_or_draw(photograph):
    visit = photograph(Visit(), TEN, upcard="2S")
    assert "Take 2♠" in visit.text
    known = visit.tap("Follow the game", "Just dealt?", "Just dealt, I go first").game.to_dict()
    assert (known["pile"], known["stock"]) == (["2S"], 31)


def test_a_hand_that_is_only_looked_at_has_no_keys_and_is_no_game(photograph):
    visit = photograph(Visit(), HAND).tap("I just took K♦ from the pile")
    assert "play" not in {action for _, action, _ in visit.buttons}
    assert not visit.state.match.played.deals
    photograph(visit, "2C 3C 4C 5H 5D 5S 8D 9D 10D 8S")
    assert (visit.notice, len(visit.game.deals)) == ("", 1)
    assert len(visit.tap("Follow the game").state.match.played.deals) == 1


def test_a_hand_that_is_looked_at_between_scored_hands_is_not_taken_as_just_dealt():
    visit = Visit().do("points", {"winner": "0", "points": "25"}).type(TEN)
    assert visit.game.to_dict()["stock"] is None
    assert visit.type(HAND).state.match.played.sheet.results == ((0, 25),)


def test_the_one_question_about_ten_cards_is_the_upcard():
    visit = Visit().type(TEN)
    assert "Take 2♠" in visit.tap("What is the upcard?", "two of spades").text
    assert "Draw from the stock" in visit.tap("The upcard is not 2♠", "queen of clubs").text


def test_the_upcard_is_not_thrown_back_when_the_hand_is_typed_again_with_it():
    ten = "3S 4S 5S 9C 9D 9H AH 2H 3H 2C"
    followed = Visit().type(ten).tap("Follow the game", "Just dealt, I go first")
    for visit in followed, Visit().type(ten).tap("What is the upcard?"):
        visit.tap("king of diamonds").type(f"{ten} KD")
        assert moves_of(visit)[-1] == "South takes KD"


def test_no_advice_is_given_until_a_doubt_is_settled(photograph):
    visit = photograph(Visit(), HAND, {"7C": "7S"})
    assert "no advice until it is sure" in visit.text
    assert not visit.game.deals
    assert "deadwood 7" in visit.tap("7♠").text
    assert "7S" in visit.game.to_dict()["hand"]


def test_a_second_photo_fills_in_what_the_first_one_hid(photograph):
    held = HAND.split()
    visit = photograph(Visit(), held[2:], unread=2)
    assert "deadwood 7" in photograph(visit, held[:-2], unread=2).text


def test_a_second_photo_of_another_hand_takes_nothing_from_the_first(photograph):
    visit = photograph(photograph(Visit(), HAND.split()[2:], unread=2), TEN.split()[1:], unread=1)
    assert codes(visit.state.match.draft.cards) == TEN.split()[1:]


def test_the_button_for_a_knock_has_the_best_one_whatever_discard_is_advised():
    visit = Visit().do("rules", "standard").type("3S 4S 5S 6S 9C 9D 9H 9S 5C 6C AH")
    assert "knocks with 6C" in str(visit.tap("Follow the game", "I knocked with 6♣").game)


def test_my_knock_can_be_told_after_the_ten_cards_have_been_given_anew():
    visit = Visit().type(HAND).tap("Follow the game").type(HAND.removesuffix(" KD"))
    assert "knocks with KD" in str(visit.tap("I knocked with K♦").game)


def test_adding_the_unread_card_ends_its_warning(photograph):
    visit = photograph(Visit(), HAND[3:], unread=1)
    assert "could not be read" in visit.text
    assert "deadwood 7" in visit.tap("+ Add a card", "three of spades").text
    assert "could not be read" not in visit.text


@pytest.mark.parametrize(
    ("cards", "cure"), [(HAND[6:], "add 1 card"), (f"{HAND} AS", "remove 1 card")]
)
def test_a_hand_of_the_wrong_size_is_shown_with_the_cure(cards, cure):
    text = Visit().type(cards).text
    assert cure in text
    assert "deadwood" not in text


def test_an_error_changes_nothing_and_names_cards_by_their_suits():
    visit = Visit().type(HAND)
    before = dict(visit.shared)
    assert "'ZZ' is not a card" in visit.type("AS ZZ").error
    assert "is not a picture" in visit.photograph(Path(__file__)).error
    assert visit.do("play", 0, "discards QD").error.startswith("Q♦ is not in the hand")
    assert visit.shared == before


def test_picking_nothing_keeps_the_hand():
    visit = Visit().type(HAND).tap("Pick the cards", "Done")
    assert "deadwood 7" in visit.text


def test_a_turn_takes_three_taps_or_four_and_the_stock_is_exact():
    visit = fresh().tap("queen of clubs", "two of spades")
    visit.do("play", 0, "discards KD").tap("They took your K♦", "eight of clubs")
    assert "Stock 30 · pile 8♣ · they hold K♦" in visit.text
    visit.tap("I took 8♣").do("play", 0, "discards JH").tap("ten of spades")
    assert moves_of(visit)[-4:] == [
        "South draws 2S, discards KD",
        "North takes KD, discards 8C",
        "South takes 8C, discards JH",
        "North draws, discards 10S",
    ]
    assert visit.game.to_dict()["stock"] == 29
    moves = [value.get("move", "") for *_, value in visit.buttons]
    offered = {move.split()[-1] for move in moves if "draws" in move}
    assert len(offered) == 52 - 10 - len(["QC", "KD", "JH", "10S"])
    assert not offered & {"QC", "KD", "JH", "10S", *visit.game.to_dict()["hand"]}


def test_the_first_upcard_is_passed_by_both_and_then_lies_in_the_pile():
    visit = fresh("standard").tap("queen of clubs", "I passed", "They passed")
    assert "I took Q♣" not in visit.text
    assert visit.tap("two of spades").game.to_dict()["pile"] == ["QC"]


def test_the_last_turn_and_the_void_hand_are_announced():
    visit = (
        Visit()
        .type(TEN)
        .tap("Follow the game", "In mid-hand")
        .do("stock", "3")
        .tap("queen of clubs")
    )
    assert "the hand is void" in visit.tap("two of spades").text
    assert "A void hand" in visit.do("play", 0, "discards KD").text


def test_a_new_photo_carries_the_deal_on(photograph):
    visit = fresh(first="they go first").tap("queen of clubs", "They took Q♣", "king of spades")
    photograph(visit, f"{TEN} KS")
    assert moves_of(visit)[-1] == "South takes KS"
    known = visit.game.to_dict()
    assert (known["opponent_holds"], known["stock"]) == (["QC"], 31)
    assert "I discarded K♠" not in visit.text


def test_a_card_that_may_have_come_from_the_pile_is_not_thrown_before_asking(photograph):
    visit = photograph(Visit(), HAND)
    photograph(visit, HAND.replace("KD", "QD"))
    assert "Where did Q♦ come from?" in visit.text
    assert "Discard" not in visit.text
    assert "Discard 7♣" in visit.tap("The pile").text


def test_a_photo_that_may_have_missed_a_card_is_asked_about(photograph):
    visit = photograph(photograph(Visit(), HAND), HAND[3:])
    assert "deadwood" not in visit.text
    assert "deadwood 7" in visit.tap("I still hold 3♠").text


@pytest.mark.parametrize("ending", ["photo", "void", "camera"])
def test_oklahomas_first_upcard_does_not_outlive_its_deal(ending, photograph):
    visit = fresh("oklahoma").tap("ten of spades", "I passed")
    assert "knock ≤ 10, ×2" in visit.text
    other = "2C 3C 4C 5H 5D 5S 8D 9D 10D 8S"
    if ending == "void":
        visit.do("void")
    if ending == "camera":
        visit = Live(None, visit.shared).show(other).tap("No, a new deal")
    else:
        photograph(visit, other)
    assert "upcard sets knock" in visit.text
    assert "Which card was turned up?" in visit.text
    assert "to knock" not in visit.text


def test_any_move_can_be_put_right_afterwards():
    visit = fresh().tap("queen of clubs", "two of spades").do("play", 0, "discards KD")
    visit.tap("eight of clubs", "I took 8♣")
    visit.tap(
        "Opponent discarded 8♣", "eight of diamonds", "Opponent drew", "It came from the pile"
    )
    assert moves_of(visit)[-2:] == ["North takes KD, discards 8D", "South takes 8D"]
    assert visit.response["history"]["undo"] == "The correction: Opponent took K♦"
    assert moves_of(visit.tap("You discarded K♦", "Take back from here"))[-1] == "South draws 2S"


def test_a_whole_turn_that_is_worked_out_is_said_and_one_that_may_be_a_slip_is_asked(photograph):
    def waiting():
        return fresh().tap("queen of clubs", "two of spades").do("play", 0, "discards 2S")

    visit = waiting()
    photograph(visit, TEN.replace("KD", "8C"))
    assert "You drew or took 8♣. You discarded K♦." in visit.notice
    photograph(visit := waiting(), TEN.replace("KD", "KH"))
    for asked in visit, waiting().type(TEN.replace("KD", "KH")):
        assert "KD" not in str(asked.tap("It was K♥ all along").game)
        assert moves_of(asked)[-1] == "South draws 2S, discards 2S"


@pytest.mark.parametrize(("drawn", "moves"), [("", []), ("2S", ["South draws 2S"])])
def test_a_card_that_was_corrected_is_asked_about_when_it_is_misread_again(
    photograph, drawn, moves
):
    visit = (
        photograph(Visit(), TEN, upcard="QC").do("start", 0, True).do("edit", Change("4D", "8S"))
    )
    before = moves_of(visit)
    assert "Is it 4♦?" in photograph(visit, f"{TEN} {drawn}").text
    assert moves_of(visit.tap("8♠")) == before + moves


def test_a_card_that_is_confirmed_after_all_is_not_asked_about_again(photograph):
    visit = photograph(Visit(), TEN).do("edit", Change("4D", "8S")).do("edit", Change("8S", "4D"))
    assert "Is it" not in photograph(visit, TEN).text


def test_the_main_button_never_waves_away_a_card_that_may_be_missing(photograph):
    visit = photograph(Visit(), TEN, unread=1)
    [main] = re.findall(r'class="button primary"[^>]*>([^<]*)', visit.html.partition("felt")[0])
    assert visit.tap(main, "two of spades").game.to_dict()["hand"] == f"{TEN} 2S".split()


def test_a_new_deal_says_that_it_leaves_one_unscored():
    assert not fresh().type(HAND).notice
    assert "hand 1 is not scored" in with_a_slip().type("8S 9S 10S QS QC QH 2C 3C 4C KS").notice


def with_a_slip():
    """They threw Q♥, and Q♦ was tapped. It is my draw, a turn later."""
    visit = fresh().tap("queen of clubs", "two of spades").do("play", 0, "discards KD")
    visit.tap("queen of diamonds", "three of diamonds").do("play", 0, "discards JH")
    return visit.tap("eight of clubs")


@pytest.mark.parametrize(
    ("answer", "line"), [("queen of hearts", "discards QH"), ("I do not remember", "discards")]
)
def test_a_slip_is_put_right_when_its_card_turns_up(answer, line):
    visit = with_a_slip().tap("Not listed?", "queen of diamonds")
    assert "Opponent discarded Q♦. It was…" in visit.text
    moves = moves_of(visit.tap(answer, "queen of diamonds"))
    assert (moves[4], moves[-1]) == (f"North draws, {line}", "South draws QD")


def test_a_hand_with_a_card_from_under_the_pile_is_asked_about_and_keeps_its_deal():
    visit = with_a_slip()
    before = visit.game
    visit.type(" ".join([*before.to_dict()["hand"], "QD"]))
    assert (visit.game, "you cannot have Q♦" in visit.text) == (before, True)
    assert moves_of(visit.tap("I do have it"))[-1] == "South draws QD"
    assert visit.game.to_dict()["stock"] == before.to_dict()["stock"] - 1


def test_a_card_of_the_hand_as_dealt_is_put_right_from_the_list():
    visit = with_a_slip()
    held = next(name for name, *_ in visit.buttons if name.startswith("You held"))
    visit.tap(held, "king of diamonds", "king of hearts")
    assert "KD" not in str(visit.game)
    assert visit.game.to_dict()["pile"][1] == "KH"


def test_a_misread_card_is_corrected_without_a_turn():
    visit = fresh().tap("queen of clubs", "I took Q♣")
    visit.do("choose-card", "7C").tap("seven of spades")
    assert moves_of(visit)[1:] == [
        f"South holds {TEN.replace('7C', '7S')}",
        "upcard QC",
        "South takes QC",
    ]


def test_what_came_before_a_joined_deal_can_be_told():
    visit = (
        Visit()
        .type(HAND)
        .tap("In the pile: add earlier cards", "two of diamonds", "ace of clubs", "Done")
    )
    visit.tap("They picked up: add earlier cards", "two of diamonds", "Done").do("stock", "20")
    known = visit.tap("I just took K♦ from the pile").game.to_dict()
    assert (known["pile"], known["opponent_holds"], known["stock"]) == (["AC"], ["2D"], 20)
    assert "Discard 7♣" in visit.text
    assert "Discard K♦" in visit.tap("It didn’t").text


def test_guessing_first_hides_the_answer_and_then_grades_the_guess():
    visit = Visit().do("guess-first", True).type(HAND)
    assert "K♦" not in visit.text.partition("The moves")[0]
    assert "The best is one of" in visit.tap("Hint: the melds", "Hint: the candidates").text
    assert "Discard 4♠: a blunder" in visit.tap("four of spades", "Discard 4♠").text


@pytest.mark.parametrize(("gone", "new"), [("KD", "QD"), ("7C", "2C")])
def test_a_guesser_is_asked_where_a_card_came_from_whatever_the_answer(photograph, gone, new):
    visit = photograph(Visit().do("guess-first", True), HAND)
    assert "come from?" in photograph(visit, HAND.replace(gone, new)).text


def test_a_misread_card_is_corrected_without_making_a_guess():
    visit = Visit().do("guess-first", True).type(HAND)
    visit.tap("seven of clubs", "It is not 7♣", "seven of diamonds")
    assert "7D" in visit.game.to_dict()["hand"]
    assert "tap the card that you would discard" in visit.text


def test_guessing_hides_the_discard_that_follows_a_take_and_marks_the_card_taken():
    visit = fresh().do("guess-first", True).tap("two of spades", "Take the upcard")
    assert not re.search("discard", visit.text, re.I)
    visit.tap("I took 2♠")
    assert "two of spades, just taken" in visit.html
    assert "Discard 2♠" not in visit.tap("two of spades, just taken").text


def test_whether_to_knock_can_be_guessed_and_a_guess_at_a_draw_gets_its_reason():
    visit = Visit().do("guess-first", True).type(HAND).tap("king of diamonds", "Knock with K♦")
    assert re.search("Knock with K♦: (a|the) ", visit.text)
    visit = fresh().do("guess-first", True).tap("queen of clubs", "Take the upcard")
    assert ginlens.advise(visit.game).options[1].why in visit.text


def test_the_melds_hint_leaves_out_the_card_that_goes_gin():
    visit = Visit().do("guess-first", True).do("sample", {"file": "gin.jpg"}).tap("Hint: the melds")
    rest = visit.html.partition("The rest")[0].rpartition("<figure")[2]
    assert re.findall(r'"card":"(\w+)"', unescape(rest)) == ["6D"]


def test_the_camera_does_not_give_a_guess_away():
    live = Live().do("guess-first", True).do("speak", True).show(HAND).response["live"]
    assert (live["words"], {role for role, _ in live["roles"].values()}) == ("", {"plain"})


def test_the_cards_show_while_the_adviser_is_compiling():
    SETUP.compiled.clear()
    try:
        visit = Visit().type(HAND)
    finally:
        SETUP.compiled.set()
    assert "king of diamonds" in visit.html
    assert 'data-then="wait"' in visit.html
    assert "deadwood 7" in visit.do("wait").text


def test_a_corrected_photo_downloads_in_the_format_that_training_reads(tmp_path):
    visit = Visit().photograph(KNOCK)
    preview = visit.response["photo"]
    visit.do("edit", Change("7C", "7S")).do("download-photo", {"name": "", "url": preview})
    zipfile.ZipFile(io.BytesIO(visit.download)).extractall(tmp_path)
    [photo] = labelled_photos(tmp_path)
    assert set(codes(photo.cards)) == set(HAND.replace("7C", "7S").split())
    assert photo.path.exists()
    assert len(photo.index_boxes) == 11


def test_only_a_late_tap_is_called_late(monkeypatch):
    visit = Visit().type(HAND)
    before = dict(visit.shared)
    assert "no longer applies" in visit.do("explanation", "new-deal").error
    assert "has no action 'dance'" in visit.do("dance", may_fault=True).error
    for mistake in (KeyError, ValueError):

        def broken(state, _, mistake=mistake):
            state.match.draft = None
            raise mistake

        monkeypatch.setattr(COMMANDS["type"], "run", broken)
        assert "fault of its own" in visit.do("type", may_fault=True).error
    assert visit.shared == before


def test_two_commands_cannot_share_a_name():
    with pytest.raises(ValueError, match="two commands"):
        command("play")(lambda state: None)


@given(st.integers(0, 2**32), st.sampled_from(["basic", "oklahoma"]), st.sampled_from([HAND, TEN]))
@settings(max_examples=8)
def test_no_run_of_taps_breaks_the_page_or_the_record(seed, rules, cards):
    rng, visit = Random(seed), Visit().do("rules", rules).type(cards)
    for _ in range(40):
        offered = [
            tap[1:] for tap in visit.buttons if tap[2].get("view") not in ("learn", "practice")
        ]
        kind = rng.choice(sorted({action for action, _ in offered}.difference(LEFT_ALONE)))
        taps = [tap for tap in offered if tap[0] == kind]
        visit.do(*rng.choice(taps))
        assert not visit.notice or "kept" in visit.notice
        assert "no longer applies" not in (visit.error or "")


LEFT_ALONE = (
    "camera",
    "upload",
    "choose-import",
    "choose-erase",
    "download-photo",
    "sample",
    "lesson",
)


def test_a_photo_of_the_pile_alone_is_refused_and_the_hand_stays(monkeypatch):
    visit = Visit().type(HAND)
    monkeypatch.setattr(Scanner, "read", lambda *_: reading("", "QC"))
    assert "no hand" in visit.photograph(KNOCK).error
    assert "deadwood 7" in visit.text
