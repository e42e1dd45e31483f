"""The real models on moving pictures: where they look, and what is followed between looks."""

import cv2
import numpy as np
import pytest

from ginlens import api
from tests.support import ROOT, card_set
from vision.io.picture import Picture
from vision.live.stream import Watcher
from vision.reading import Pile

TURN = [Picture(path).pixels() for path in sorted(ROOT.glob("benchmarks/turn/*.jpg"))]
RATE = 20


def moved(pixels, x, y=0):
    shift = np.array([[0.8, 0, 100 + x], [0, 0.8, 20 + y]])
    return Picture(cv2.warpAffine(pixels, shift, (1280, 800), borderMode=cv2.BORDER_REPLICATE))


def watched(names):
    watcher, folder = Watcher(api.scanner(None)), ROOT / "tests/vision/frames"
    return [watcher.read(Picture(folder / f"{name}.jpg"), n / 3) for n, name in enumerate(names)]


@pytest.fixture
def watcher():
    """One that is following the first picture, at half a second."""
    watcher = Watcher(api.scanner(None))
    for number in range(RATE // 2):
        watcher.first = watcher.read(moved(TURN[0], 0), number / RATE)
    assert len(watcher.first.hand) == 10
    return watcher


def test_moving_cards_are_followed_with_few_looks(watcher):
    before, start = watcher.looks, {seen.card: seen.axis for seen in watcher.first.detections}
    for step in range(RATE):
        reading = watcher.read(moved(TURN[0], 5 * step, -2 * step), 0.5 + step / RATE)
        assert set(reading.hand) == set(watcher.first.hand)
        for seen in reading.detections:
            assert np.subtract(seen.axis, start[seen.card]) == pytest.approx(
                [5 * step, -2 * step] * 2, abs=6
            )
    assert 2 <= watcher.looks - before <= 3


def test_a_device_whose_scans_are_slow_still_tracks_between_them(watcher):
    time, before = 0.5, watcher.looks
    for _ in range(20):
        looks = watcher.looks
        watcher.read(moved(TURN[0], 0), time)
        time += 0.6 if watcher.looks > looks else 0.05
    assert 2 <= watcher.looks - before <= 4


def test_a_card_that_goes_is_not_followed_any_further(watcher):
    hand = watcher.read(moved(TURN[2], 0), 0.5).hand
    assert set(hand) ^ set(watcher.first.hand) == card_set("3S KD")


def test_a_blank_frame_and_one_of_another_size_are_looked_at_afresh(watcher):
    assert watcher.read(Picture(np.zeros((800, 1280, 3), np.uint8)), 0.5).cards == ()
    watcher.read(moved(TURN[0], 0), 0.55)
    assert set(watcher.read(Picture(TURN[0][::2, ::2]), 0.6).hand) == set(watcher.first.hand)


def test_a_hand_that_has_jumped_is_found_again(watcher):
    readings = [watcher.read(moved(TURN[0], -200, 120), 0.5 + step / RATE) for step in range(3)]
    assert set(readings[-1].hand) == set(watcher.first.hand)


def test_backs_beside_the_place_of_the_pile_are_the_stock():
    readings = watched(["upcard"] * 3 + ["upcard-taken"] * 3)
    assert str(readings[2].upcard) == "4C"
    assert readings[-1].pile is Pile.EMPTY


def test_an_untidy_pile_stays_the_pile_when_the_hand_is_lowered():
    readings = watched(["hand-and-pile"] * 3 + ["pile-alone"] * 3 + ["hand-and-pile"] * 3)
    assert [len(readings[n].hand) for n in (2, 4, 5)] == [10, 0, 0]
    # The first frame without the hand is read only where the cards last were.
    assert all(seen.zones.hand < 0.6 for seen in readings[3].detections)
    assert (len(readings[-1].hand), str(readings[-1].upcard)) == (10, "8D")
