"""From sightings to a reading, with the models' answers made up."""

import numpy as np
from PIL import Image

from solver.cards.card import Card
from tests.support import codes
from vision.models import reader
from vision.photo.picture import Picture
from vision.photo.sighting import Sighting
from vision.photo.verdict import judge

GAP = 20
FAN = ["AS", "2S", "3S", "4C", "5C", "6C", "7H", "8H", "9H", "KD"]


def index(code, x, y, *, upside_down=False, clearness=12.0):
    card, scores = Card.parse(code), np.zeros(reader.OFFSETS.stop)
    scores[card.rank - 1] = scores[reader.SUIT_SCORES.start + card.suit] = clearness
    scores[reader.INDEX_SCORE] = 8
    return Sighting(np.array([(x, y), (x, y + (-GAP if upside_down else GAP))], float), 0.9, scores)


def fan(cards, x=100, y=100):
    return [index(code, x + 24 * place, y) for place, code in enumerate(cards)]


def reading_of(sightings):
    return judge(sightings, Picture(Image.new("RGB", (2000, 1000))), mirrored=False)[0]


def test_two_corners_are_one_card():
    reading = reading_of([index("QD", 100, 100), index("QD", 210, 270, upside_down=True)])
    assert (codes(reading.cards), reading.sure) == (["QD"], True)


def test_two_corners_that_disagree_are_one_doubtful_card():
    reading = reading_of([index("6C", 100, 100), index("6S", 210, 270, upside_down=True)])
    [detection] = reading.detections
    assert {str(detection.card), str(detection.alternatives[0].card)} == {"6C", "6S"}
    assert not reading.sure


def test_a_card_seen_twice_in_a_fan_is_named_once_and_is_not_sure():
    reading = reading_of(fan([*FAN, "4C"]))
    assert (sorted(codes(reading.cards)), reading.hand_sure) == (sorted(FAN), False)


def test_an_unreadable_index_spoils_the_hand_and_names_its_neighbours():
    sightings = fan(FAN)
    sightings[4] = index("5C", 196, 100, clearness=0.5)
    reading = reading_of(sightings)
    assert (reading.hand_sure, codes(reading.concerns[0].near)) == (False, ["4C", "6C"])


def test_a_half_hidden_lower_corner_is_no_card_and_no_doubt():
    reading = reading_of([*fan(FAN), index("JD", 150, 260, upside_down=True, clearness=4.5)])
    assert (codes(reading.cards), reading.sure) == (FAN, True)


def test_an_unreadable_index_in_a_second_tier_is_a_doubt():
    assert not reading_of([*fan(FAN), index("JD", 150, 180, clearness=1)]).hand_sure


def test_of_two_claims_to_a_card_the_one_with_a_likelier_runner_up_gives_way():
    sightings = fan([*FAN[:9], "4C"])
    sightings[9].scores[reader.SUIT_SCORES.start + 3] = 10
    reading = reading_of(sightings)
    assert (codes(reading.hand), reading.hand_sure) == ([*FAN[:9], "4S"], False)


def test_the_upcard_is_not_part_of_a_fan():
    reading = reading_of([*fan(FAN), index("QD", 300, 400)])
    assert (codes(reading.hand), len(reading.cards), reading.hand_sure) == (FAN, 11, True)


def test_cards_spread_evenly_are_one_group():
    grid = [index(code, 100 + 170 * (n % 5), 100 + 230 * (n // 5)) for n, code in enumerate(FAN)]
    assert codes(reading_of(grid).hand) == FAN
