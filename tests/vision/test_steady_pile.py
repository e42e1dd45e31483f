from dataclasses import replace

import pytest

from tests.readings import reading
from vision.live.scene import SteadyScene
from vision.reading import Pile

TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"


class Camera:
    """`told` has the size of the hand and the tops of the pile in each scene that was announced."""

    def __init__(self, pile, rate=10):
        self.scene, self.rate, self.frames, self.told = SteadyScene(), rate, 0, []
        self.show(pile, 3).told.clear()

    def show(self, pile, seconds, hand=TEN, *, is_clear=True, **how):
        seen = reading(hand, pile, **how)
        seen = seen if is_clear else replace(seen, upcard=None, pile=Pile.UNCLEAR)
        for _ in range(round(self.rate * seconds)):
            self.frames += 1
            if scene := self.scene.update(seen, self.frames / self.rate):
                self.told.append(" ".join(map(str, [len(scene.hand), *scene.tops])))
        return self


@pytest.mark.parametrize("rate", [1, 3, 30])
def test_a_discard_is_seen_at_any_rate_of_frames(rate):
    assert Camera("QC", rate).show("QC 5H", 3).told == ["10 QC 5H"]


def test_a_card_that_is_carried_past_is_no_discard():
    assert Camera("QC").show("5H", 0.1).show("QC", 2).told == []


def test_a_top_card_that_is_misread_for_a_moment_is_no_discard():
    camera = Camera("QC").show("QS", 0.6).show("QC", 1)
    assert camera.show(None, 0.3).show("QS", 0.4).told == ["10 QC QS"]


def test_a_discard_that_is_misread_at_first_is_told_again_in_the_same_place():
    assert Camera("QC").show("5D", 0.5).show("5H", 2).told == ["10 QC 5D", "10 QC 5H"]


def test_an_arm_over_the_top_card_is_no_take():
    camera = Camera("QC 5H").show("QC", 0.5).show("", 0.8).show("QC 5H 2D", 1)
    assert camera.show("QC 5H", 1).told == ["10 5H 2D", "10 2D 5H"]


def test_a_newcomer_is_on_top_of_a_pile_whose_order_does_not_show():
    camera = Camera("QC 5H").show("5H QC", 2, is_clear=False)
    assert camera.show("2D 5H QC", 1, is_clear=False).told == ["10 5H 2D"]


def test_a_newcomer_that_is_never_read_surely_is_not_believed():
    assert Camera("QC").show("QC 2D", 2, is_clear=False, doubtful="2D").told == []


def test_one_that_is_nearly_sure_in_frame_after_frame_is():
    camera = Camera("QC").show("QC 2D", 2, is_clear=False, doubtful="2D", confidence=0.9)
    assert camera.told == ["10 QC 2D"]


def test_a_doubtful_card_that_may_be_the_old_top_one_is_no_discard():
    doubt = {"doubtful": "QS", "confidence": 0.9, "or_else": "QC"}
    assert Camera("QC").show("QS", 2, is_clear=False, **doubt).told == []


def test_nor_does_it_bear_out_one_frame_that_was_sure_of_it():
    doubt = {"doubtful": "QS", "confidence": 0.9, "or_else": "QC"}
    assert Camera("QC").show("QS", 0.1).show("QS", 2, is_clear=False, **doubt).told == []


def test_a_card_that_lies_alone_is_on_top_whatever_one_picture_makes_of_it():
    assert Camera(None).show("QC", 1, is_clear=False).told == ["10 QC"]
    assert Camera(None).show("QC 5H", 3, is_clear=False).told == []


def test_a_name_that_was_once_misread_in_the_pile_can_still_be_discarded():
    camera = Camera("7D 8S").show("7H 8S", 0.1).show("8S 7H", 0.1)
    assert camera.show("8S 7H", 1, is_clear=False).told == ["10 8S 7H"]


def test_one_that_has_just_left_the_hand_is():
    camera = Camera("QC").show("QC", 1, f"{TEN} 2D")
    assert camera.show("QC 2D", 2, is_clear=False, doubtful="2D").told == ["11 QC", "10 QC 2D"]


@pytest.mark.parametrize(("hand", "told"), [(TEN, ["10 QC 2D"]), (f"{TEN} 2D", ["11 QC 8D"])])
def test_a_doubtful_newcomer_is_its_runner_up_if_that_has_just_left_the_hand(hand, told):
    camera = Camera("QC").show("QC", 1, f"{TEN} 2D")
    doubt = {"doubtful": "8D", "confidence": 0.9, "or_else": "2D"}
    assert camera.show("QC 8D", 3, hand, is_clear=False, **doubt).told[1:] == told


def test_a_doubtful_old_card_is_not_taken_for_one_that_is_being_sorted():
    camera = Camera("8D QC").show("8D QC", 1, f"{TEN} 2D")
    doubt = {"doubtful": "8D", "confidence": 0.9, "or_else": "2D"}
    assert "2D" not in " ".join(camera.show("8D QC", 2, is_clear=False, **doubt).told)


@pytest.mark.parametrize(("pile", "told"), [("QC 5H", "10 QC 5H"), ("5H", "10 5H")])
def test_after_a_gap_only_the_card_beneath_shows_that_it_was_not_taken(pile, told):
    assert Camera("QC").show(None, 4).show(pile, 1).told == [told]


def test_a_card_that_is_buried_in_the_pile_cannot_come_to_the_hand():
    camera = Camera("QC 5H").show("5H", 2, f"{TEN} QC").show("QC 5H", 1)
    assert camera.show("QC", 2, f"{TEN} 5H").told == ["11 5H QC"]


def test_a_held_card_that_has_passed_for_the_pile_is_not_left_out_of_the_hand():
    camera = Camera("QC").show("AS 5H", 1.5, TEN[3:])
    assert camera.show("5H", 1, f"{TEN} 2D").told[-1] == "11 QC 5H"


def test_no_hand_is_announced_while_one_of_its_cards_passes_for_the_pile():
    assert Camera("QC").show("AS QC", 3, TEN[3:]).show("AS QC", 3, f"{TEN[3:]} 2D").told == []


def test_a_drawn_card_that_is_held_aside_is_no_part_of_the_pile():
    camera = Camera("QC 5H").show("QC 5H", 1, table="2D", is_clear=False)
    assert camera.show("QC 5H", 1, table="2D").show("QC 5H", 1, f"{TEN} 2D").told == ["11 5H"]


def test_no_discard_is_lost_while_the_hand_will_not_settle():
    camera = Camera("QC").show("QC 5H", 1, TEN[3:], unread=True)
    camera.show("5H 2D", 1, TEN[3:], unread=True)
    assert camera.show("5H 2D", 1).told == ["0 QC 5H", "10 5H 2D"]


def test_a_discard_that_has_landed_does_not_wait_for_a_speck_in_the_fan():
    camera = Camera("QC").show("QC", 1, f"{TEN} 2D")
    assert camera.show("QC 2D", 1, f"{TEN} 8S", doubtful="8S").told == ["11 QC", "10 QC 2D"]
