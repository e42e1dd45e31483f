"""A folder of models that was fine-tuned with version 0.1 goes on working."""

from pathlib import Path

import ginlens
from tests.support import KNOCK, SAMPLES, codes

EARLIER = Path(__file__).with_name("models-0.1")


def test_they_read_a_hand_and_their_answers_are_the_ones_used():
    reading = ginlens.read(KNOCK, models=EARLIER)
    assert (codes(reading.hand), reading.hand_sure) == (SAMPLES[KNOCK], True)
    assert reading.detections != ginlens.read(KNOCK).detections
