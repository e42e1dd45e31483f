"""Turns a reading of a frame into the tracker's evidence."""

from solver.game.tracker import Observation, PileView, SeenCard
from vision.reading import Detection, Pile, Reading, Trouble

_MIN_CHANCE = 0.003  # of a name. A lower one changes no score, and takes time to weigh


def observation_of(reading: Reading) -> Observation:
    """Return what a frame shows, with the chances that the networks gave it."""
    twice = {c.near[0] for c in reading.concerns if c.trouble is Trouble.REPEATED and c.near}
    # A reading lists a name once. The second card may be the real one, beside a misread one.
    detections = (*reading.detections, *(d for d in reading.detections if d.card in twice))
    views = {Pile.OUT_OF_VIEW: PileView.HIDDEN, Pile.EMPTY: PileView.EMPTY}
    pile = views.get(reading.pile, PileView.LONE if reading.is_upcard_alone else PileView.CARDS)
    return Observation(tuple(map(_seen, detections)), pile, reading.hand_chance, reading.unread)


def _seen(detection: Detection) -> SeenCard:
    names = {
        other.card: other.confidence
        for other in detection.alternatives
        if other.confidence >= _MIN_CHANCE
    }
    zones = detection.zones
    beneath = max(zones.pile - zones.upcard, 0)
    names[detection.card] = detection.confidence
    return SeenCard(names, zones.hand, zones.other_hand, zones.upcard, beneath)
