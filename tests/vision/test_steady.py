from solver.cards.card import parse_cards
from tests.support import codes
from vision.live.steady import SteadyHand
from vision.reading import Concern, Detection, Reading, Trouble

TEN = "AS 2S 3S 4C 5C 6C 7H 8H 9H KD"
OTHER = "AC AD AH 2C 2H 3C 3D 3H 4S KD"


class Camera:
    """Ten frames a second. `hands` has each steady hand that was announced."""

    def __init__(self, first=None):
        self.hand, self.frames, self.hands = SteadyHand(), 0, []
        if first:
            self.show(first, 1).hands.clear()

    def show(self, cards, seconds, *, unread=False, doubtful="", table="", left=300):
        held, unsure = parse_cards(cards), parse_cards(doubtful)
        boxes = [(left + 30 * n, 100, left + 30 * n + 20, 140) for n in range(20)]
        detections = tuple(
            Detection(card, 0.6 if card in unsure else 1, box, (), card not in unsure, box)
            for card, box in zip(held + parse_cards(table), boxes, strict=False)
        )
        reading = Reading(None, (1280, 720), detections, held, (Concern(Trouble.UNREAD),) * unread)
        for _ in range(round(10 * seconds)):
            self.frames += 1
            if self.hand.update(reading, self.frames / 10):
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


def test_the_upcard_is_not_drawn_when_the_hand_leaves_the_picture():
    assert Camera().show(TEN, 1, table="QD").show("QD", 3).hands == [TEN]


def test_the_players_corrections_hold_against_the_camera():
    for corrected in (TEN.replace("4C", "4S"), TEN[3:], f"{TEN} QD"):
        camera = Camera(TEN)
        camera.hand.mend(parse_cards(corrected))
        assert camera.show(TEN, 6).hands == []
        assert set(camera.hand.cards) == set(parse_cards(corrected))
