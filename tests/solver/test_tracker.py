"""The tracker, on made-up frames."""

import pytest

from ginlens.observing import observation_of
from solver.cards.card import Card, parse_cards
from solver.game.record import Game
from solver.game.tracker import Kind, Source, Tracker, explain
from tests.readings import reading

TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"
KEPT = TEN.replace("KD", "2D")
DEALT = "AC 3D 5H 7S 9C JD KH 2S 4C 8D"
THEIRS = "JC JD JH QD QH QS 10C 10D 5D 4D"
MY_TURN = f"dealer North\nSouth holds {TEN}\nupcard QC\n"
DRAWN = MY_TURN + "South draws 2D\n"
THEIR_TURN = DRAWN + "South discards KD\n"


class Camera:
    def __init__(self, record="ginlens 1", rate=10):
        self.tracker, self.rate, self.frames = Tracker(Game.parse(record)), rate, 0
        self.hands = []  # each one that has been announced

    def show(self, hand, pile=None, seconds=1.5, **how):
        for _ in range(round(seconds * self.rate)):
            self.frames += 1
            self.tracker.update(observation_of(reading(hand, pile, **how)), self.frames / self.rate)
            held = set(self.tracker.hand)
            if held and not self.tracker.question and self.hands[-1:] != [held]:
                self.hands.append(held)
        return self

    def has(self, record):
        assert (str(self.tracker.game), self.tracker.question) == (str(Game.parse(record)), None)
        return True

    @property
    def answers(self):
        found = explain(self.tracker.game, self.tracker.question.cards, source=Source.STREAM)
        return {one.kind: one.game for one in found}


def cards(text):
    return set(parse_cards(text))


def without(hand, hidden):
    return " ".join(code for code in hand.split() if code not in hidden.split())


@pytest.mark.parametrize(
    ("frames", "added"),
    [
        ([(KEPT, "KD JC")], "North draws, discards JC"),
        (
            [(KEPT, "KD JS"), (KEPT, "KD JC"), (f"{KEPT} 6D", "KD JC", 3)],
            "North draws, discards JC\nSouth draws 6D",
        ),
        ([(KEPT, "QC")], "North takes KD"),
        ([(KEPT, "QC"), (KEPT, "QC JC")], "North takes KD, discards JC"),
        ([(KEPT, "QC", 0.7), (KEPT, "QC KD")], ""),
        ([(KEPT, "", 0.7)], ""),
        ([(KEPT, "KD JC", 0.2), (KEPT, "QC KD")], ""),
        ([("", "KD JC")], "North draws, discards JC"),
        ([(KEPT, None, 4), (KEPT, "JC")], "North gets, discards JC"),
        ([(KEPT, None, 4), (KEPT, "KD JC")], "North draws, discards JC"),
        (
            [(KEPT, None, 4), (KEPT, "JC"), (f"{KEPT} JC", "QC")],
            "North takes KD, discards JC\nSouth takes JC",
        ),
        (
            [(KEPT, "KD JC"), (KEPT, "JC 5H")],
            "North draws, discards JC\nSouth draws 5H, discards 5H",
        ),
        (
            [("", "KD JC"), ("", "JC 2D"), (KEPT.replace("2D", "5H"), "JC 2D")],
            "North draws, discards JC\nSouth draws 5H, discards 2D",
        ),
    ],
)
def test_the_pile_tells_the_moves_and_what_it_cannot_tell_stays_unknown(frames, added):
    camera = Camera(THEIR_TURN).show(KEPT, "QC KD")
    for frame in frames:
        camera.show(*frame)
    assert camera.has(THEIR_TURN + added)


def test_a_pile_that_is_emptied_while_my_hand_is_lowered_is_a_take():
    record = MY_TURN + "South takes QC, discards KD\n"
    camera = Camera(record).show(TEN.replace("KD", "QC"), "KD").show("", "", 2).show("", "JC")
    assert camera.has(record + "North takes KD, discards JC")


@pytest.mark.parametrize("rate", [4, 10, 30])
def test_a_draw_is_recorded_within_a_second_though_other_cards_are_hidden(rate):
    shown = without(TEN, "3S 8H")
    camera = Camera(MY_TURN, rate).show(shown, "QC", hidden=2)
    assert camera.show(f"{shown} 2D", "QC", 1, hidden=2).has(DRAWN)


def test_a_hidden_card_can_be_discarded_and_a_hidden_draw_is_named_when_it_shows():
    shown = without(TEN, "KD")
    camera = Camera(MY_TURN).show(shown, "QC", hidden=1).show(shown, "QC KD", 2, hidden=1)
    assert camera.tracker.hand == ()
    assert camera.show(KEPT, "QC KD").has(THEIR_TURN)


@pytest.mark.parametrize("pile", [None, "QC"])
def test_a_card_pulled_out_to_be_sorted_is_no_turn(pile):
    camera = Camera(MY_TURN).show(TEN, pile).show(f"{TEN} 2D", pile).show(KEPT, pile, 3)
    assert camera.show(f"{KEPT} KD", pile, 2).has(DRAWN)


@pytest.mark.parametrize("misread", [f"{KEPT} 7S", KEPT.replace("7H", "7S")])
def test_a_card_that_is_misread_for_a_moment_is_never_announced(misread):
    camera = Camera(THEIR_TURN)
    for _ in range(6):
        camera.show(KEPT, "QC KD", 0.8).show(misread, "QC KD", 0.2)
    assert camera.hands == [cards(KEPT)]
    assert camera.has(THEIR_TURN)


def test_a_hidden_card_is_not_renamed_to_one_that_i_drew_while_the_camera_was_away():
    held = f"{KEPT} 6D"
    camera = Camera(THEIR_TURN).show(without(held, "6C"), "QC KD", 3, hidden=1)
    assert camera.hands[-1] == cards(held)
    assert all(Card.parse("6C") in hand for hand in camera.hands)


def test_my_cards_that_are_mistaken_for_the_pile_are_no_discard():
    camera = Camera(DRAWN).show(f"{TEN} 2D", "QC").show("", "AS 2S 3S 4C 5C", 1)
    assert camera.has(DRAWN)


def test_a_card_that_was_never_sure_is_asked_about_before_a_deal_begins_with_it():
    camera = Camera().show(DEALT, "QC", 2, doubtful="8D")
    camera.show(f"{DEALT} 6H", "QC", 0.2, doubtful="8D").show(DEALT.replace("8D", "6H"), "QC", 0.5)
    camera.show(f"{DEALT} 6H", "QC", 2, doubtful="8D")
    assert not any(Card.parse("8D") in hand for hand in camera.hands)
    assert Card.parse("8D") in camera.tracker.question.doubts


def test_a_doubtful_draw_is_a_question_whose_answers_are_its_names():
    camera = Camera(MY_TURN).show(TEN, "QC")
    camera.show(f"{TEN} 2D", "QC", 4, doubtful="2D", confidence=0.55, or_else="2H")
    assert camera.hands == [cards(TEN)]
    assert camera.tracker.question.doubts == {Card.parse("2D"): [Card.parse("2H")]}
    assert camera.show(f"{TEN} 2H", "QC").has(MY_TURN + "South draws 2H")


def test_a_blur_that_invents_a_doubtful_card_does_not_hold_a_first_hand_back():
    camera = Camera()
    for ghost in ("QS", "6D"):
        camera.show(DEALT, None, 0.6).show(f"{DEALT} {ghost}", None, 0.1, doubtful=ghost, unread=1)
    assert camera.hands == [cards(DEALT)]


def test_a_hand_of_any_size_is_announced():
    assert Camera().show(f"{DEALT} QS 6D 3H").hands == [cards(f"{DEALT} QS 6D 3H")]


def test_the_first_hand_adds_up_as_it_is_thumbed_through_while_play_begins():
    camera = Camera().show(without(DEALT, "5H 7S"), "QC", 2, hidden=2)
    assert not camera.show(without(DEALT, "5H 7S"), "QC JC", hidden=2).hands
    camera.show(without(DEALT, "AC 3D"), "QC JC", hidden=2)
    assert camera.hands == [cards(DEALT)]
    assert str(camera.tracker.game).endswith("upcard QC\nNorth draws, discards JC\n")


def test_parts_that_are_shown_long_apart_do_not_add_up():
    camera = Camera().show(DEALT[:14], hidden=5).show("", None, 9).show(DEALT[15:], hidden=5)
    assert not camera.hands


def test_ten_cards_are_no_hand_while_an_eleventh_is_hidden():
    assert not Camera().show(DEALT, None, 3, hidden=1).hands


def test_who_began_is_put_right_when_my_hand_first_changes():
    camera = Camera().show(DEALT, "QC").show(DEALT, "QC JC").show(DEALT, "JC 6H")
    turns = "South draws JC, discards JC\nNorth draws, discards 6H\nSouth draws 6D"
    assert camera.show(f"{DEALT} 6D", "JC 6H").has(f"South holds {DEALT}\nupcard QC\n{turns}")


def test_a_card_that_never_showed_on_a_watched_pile_was_drawn_and_not_taken():
    dealt = f"ginlens 1\nrules standard\ndeal\nSouth holds {DEALT}\nupcard QC\n"
    for first, second, third in [("JC", "6H", "6D"), ("6H", "JC", "9D")]:
        camera = Camera(dealt).show(DEALT, "QC").show(DEALT, f"QC {first}")
        camera.show(DEALT, f"{first} {second}").show(f"{DEALT} {third}", f"{first} {second}", 2)
        assert str(camera.tracker.game).endswith(f"discards {second}\nSouth draws {third}\n")


def test_a_hand_that_changes_before_it_has_added_up_is_recorded_as_it_was_dealt():
    camera, kept = Camera(), DEALT.replace("KH", "QC")
    camera.show(DEALT, "QC", hidden=1).show(f"{DEALT} QC", "", hidden=1).show(kept, "KH", 3)
    assert camera.has(f"South holds {DEALT}\nupcard QC\nSouth takes QC, discards KH")


def test_an_upcard_that_is_seen_after_the_passes_is_recorded_before_them():
    start = f"ginlens 1\nrules standard\ndeal\ndealer North\nSouth holds {DEALT}\n"
    passes = "South passes\nNorth passes"
    assert Camera(start + passes).show(DEALT, "QC").has(f"{start}upcard QC\n{passes}")


@pytest.mark.parametrize(
    ("hand", "pile", "stock"), [(DEALT, "QC", 31), (DEALT, "6H QC", None), (TEN, "QC", None)]
)
def test_the_stock_is_counted_only_from_a_lone_upcard_and_a_hand_that_looks_dealt(
    hand, pile, stock
):
    assert Camera().show(hand, pile).tracker.game.to_dict()["stock"] == stock


@pytest.mark.parametrize("laid", [(THEIRS, "QC KD"), (KEPT, "QC KD")])
def test_the_opponents_cards_after_my_knock_are_a_showdown_and_never_my_hand(laid):
    camera = Camera(THEIR_TURN).show(KEPT, "QC KD").show(*laid, other=THEIRS * (laid[0] == KEPT))
    assert camera.hands == [cards(KEPT)]
    assert camera.answers[Kind.I_KNOCKED].scores == (27, 0)


def test_a_face_down_knock_and_lay_offs_that_have_moved_across_are_scored():
    theirs = "JC JD JH QD QH QS 10H 4S 5D 4D"
    camera = Camera(DRAWN).show(f"{TEN} 2D", "QC")
    camera.show(f"{KEPT} 10H 4S", other=without(theirs, "10H 4S"))
    game = camera.answers[Kind.I_KNOCKED]
    assert "knocks with KD" in str(game)
    assert game.scores == (7, 0)


def test_the_opponents_face_down_knock_is_scored():
    record = f"dealer South\nSouth holds {DEALT}\nupcard QC\nNorth draws, discards 6H\n"
    camera = Camera(record + "South draws KS, discards KS").show(DEALT, "KS")
    camera.show(DEALT, other="JC JH JS QD QH QS 10C 10D 10H AS")
    assert camera.answers[Kind.THEY_KNOCKED].deals[-1].table.result.winner == 1


def test_a_knock_on_the_last_turn_is_not_left_as_a_void_hand():
    record = f"joined with South to move\nSouth holds {TEN}\nupcard QC\nstock 3\nSouth draws 2D\n"
    camera = Camera(record).show(f"{TEN} 2D", "QC").show(KEPT, "QC KD")
    assert camera.tracker.game.sheet.results == ((None, 0),)
    assert camera.show(KEPT, "QC KD", other=THEIRS).answers[Kind.I_KNOCKED].scores == (27, 0)


def test_a_knock_that_the_rules_forbid_is_not_taken_for_a_new_deal():
    record = f"dealer North\nSouth holds {DEALT}\nupcard QC\nSouth draws KS, discards KS"
    camera = Camera(record).show(DEALT, "KS").show("JC JH JS QD QH QS 10C 10D 9H AS", "KS")
    assert next(iter(camera.answers)) is Kind.THEIR_CARDS
    assert camera.hands == [cards(DEALT)]


def test_a_showdown_waits_for_its_answer_though_the_next_deal_has_begun():
    camera = Camera(THEIR_TURN).show(KEPT, "KD", other=THEIRS).show("", None, 4).show(DEALT, "6H")
    assert set(camera.tracker.question.cards) == cards(THEIRS)
    camera.tracker.tell(camera.answers[Kind.I_KNOCKED])
    assert camera.show(DEALT, "6H").hands[-1] == cards(DEALT)
    assert (camera.tracker.game.scores, camera.tracker.game.to_dict()["stock"]) == ((27, 0), 31)


def test_a_showdown_that_never_adds_up_is_a_question_until_it_does():
    camera = Camera(THEIR_TURN).show(KEPT, "KD", 4, other=without(THEIRS, THEIRS.split()[0]))
    question = camera.tracker.question
    assert question
    assert (set(question.cards), question.is_partial) == (cards(THEIRS[3:]), True)
    assert Kind.I_KNOCKED in camera.show(KEPT, "KD", other=THEIRS).answers


def test_their_first_turn_is_recorded_though_i_might_hold_the_upcard_unseen():
    camera = Camera(f"{THEIR_TURN}\nSouth scores 6").show(DEALT, "6H").show(DEALT, "JC", 3)
    assert str(camera.tracker.game.table_in_play.top) == "JC"
