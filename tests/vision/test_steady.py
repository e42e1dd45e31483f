import pytest

from tests.readings import RATE, reading
from tests.support import codes
from vision.live.steady import SteadyHand

TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"
OTHER = "AC AD AH 2C 2H 3C 3D 3H 4S KD"


class Camera:
    """Ten frames a second. `hands` has each steady hand that was announced."""

    def __init__(self, first=None):
        self.hand, self.frames, self.hands = SteadyHand(), 0, []
        if first:
            self.show(first, 1).hands.clear()

    def show(self, cards, seconds, **how):
        for _ in range(round(RATE * seconds)):
            self.frames += 1
            if self.hand.update(reading(cards, **how), self.frames / RATE):
                self.hands.append(" ".join(codes(self.hand.cards)))
        return self


def test_a_hand_of_any_size_settles_within_a_second():
    for cards in (TEN, "AS 2S 3S", f"{TEN} QD QS QC"):
        assert Camera().show(cards, 1).hands == [cards]


def test_nothing_is_announced_while_the_hand_builds_up():
    camera = Camera()
    for count in range(1, 11):
        camera.show(TEN[: 3 * count], 0.4)
    assert camera.show(TEN, 1).hands == [TEN]


def test_cards_shown_a_few_at_a_time_add_up():
    assert Camera().show(TEN[:12], 0.6).show(TEN[12:21], 0.6).show(TEN[21:], 1).hands == [TEN]


def test_blur_a_thumb_and_an_empty_or_partial_view_change_nothing():
    camera = Camera(TEN).show("", 5).show(TEN[:15], 5).show(TEN.replace("5C ", ""), 0.5)
    camera.show(TEN, 0.2).show(TEN.replace("5C ", ""), 5, unread=True)
    assert camera.show(TEN.replace("4C", "4S"), 0.1).show(TEN, 2).hands == []


def test_a_card_beyond_the_edge_of_the_frame_stays():
    assert Camera(TEN).show(TEN[3:], 5, left=5).hands == []


def test_a_draw_and_a_discard_are_each_announced():
    after = TEN.replace("KD", "2D")
    assert Camera(TEN).show(f"{TEN} 2D", 1).show(after, 1.5).hands == [f"{TEN} 2D", after]


def test_a_turn_played_out_of_sight_is_one_change():
    assert Camera(TEN).show("", 2).show(TEN.replace("KD", "2D"), 2).hands == [
        TEN.replace("KD", "2D")
    ]


def test_mostly_different_cards_start_a_new_hand():
    assert Camera(TEN).show(OTHER, 1.5).hands == [OTHER]


def test_no_hand_is_announced_while_one_of_its_cards_is_in_doubt():
    assert Camera().show(f"{TEN} 2D", 5, doubtful="2D").hands == []


def test_a_slight_doubt_gives_way_to_many_frames_that_agree():
    camera = Camera().show(TEN, 0.7, doubtful="4C", confidence=0.9)
    assert camera.hands == []
    assert camera.show(TEN, 1, doubtful="4C", confidence=0.9).hands == [TEN]


def test_a_held_card_is_not_renamed_by_any_number_of_doubtful_frames():
    misread = TEN.replace("4C", "4S")
    assert Camera(TEN).show(misread, 5, doubtful="4S", confidence=0.9, or_else="4C").hands == []


def test_frames_that_take_turns_between_two_names_prove_neither():
    camera = Camera()
    for name in ["4C", "4S"] * 20:
        camera.show(f"{TEN.replace('4C', name)} 2D", 0.1, doubtful=name, confidence=0.9)
    assert camera.hands == []


def test_a_draw_does_not_wait_for_a_blot_in_the_fan_but_a_first_hand_does():
    assert Camera(TEN).show(f"{TEN} 2D", 1, unread=True).hands == [f"{TEN} 2D"]
    assert Camera().show(TEN, 5, unread=True).hands == []


def test_a_hidden_card_is_not_forgotten_in_the_few_frames_that_miss_it():
    camera = Camera()
    for _ in range(5):
        camera.show(TEN, 2, hidden=True).show(TEN, 0.4)
    assert camera.hands == []
    assert camera.show(TEN, 2).hands == [TEN]


def test_a_card_that_has_long_been_missing_does_not_fill_up_a_hand():
    camera = Camera().show(TEN, 1, unread=True)
    assert camera.show(TEN.replace("5C 6C ", ""), 3, unread=True).show(TEN[:8], 1).hands == []


@pytest.mark.parametrize(("seen", "missed", "hands"), [(0.1, 0.4, [TEN]), (0.4, 0.1, [])])
def test_a_doubtful_card_stays_only_while_most_frames_have_it(seen, missed, hands):
    camera = Camera(f"{TEN} 2D")
    for _ in range(20):
        camera.show(TEN, missed).show(f"{TEN} 2D", seen, doubtful="2D")
    assert camera.show(TEN, 0.6).hands == hands


def test_a_card_that_a_blur_has_added_is_not_announced_by_the_next_blur():
    camera = Camera(TEN).show(f"{TEN[:15]} 2D", 0.4, unread=True).show(TEN, 0.7)
    assert camera.show(TEN[:15], 0.5, unread=True).show(TEN, 2).hands == []


def test_the_upcard_is_not_drawn_when_the_hand_leaves_the_picture():
    assert Camera().show(TEN, 1, table="QD").show("QD", 3).hands == [TEN]


def test_parts_that_are_shown_long_apart_do_not_add_up():
    assert Camera().show(TEN[:15], 1).show("", 10).show(OTHER[:15], 1).hands[-1] == OTHER[:14]
