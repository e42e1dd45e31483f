"""From the layout network's chances to a reading, with those chances made up."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from solver.cards.card import DECK, Card
from tests.support import codes
from tests.vision.corners import FAN, GAP, IN_FAN, fan, index, region
from vision import settings
from vision.models import classifier, detector
from vision.models.layout import MISSING_COUNTS, Layout, Missing, Zone
from vision.photo.evidence import Evidence
from vision.photo.features import Nodes
from vision.photo.interpretation import interpret, reading_of
from vision.reading import Pile, Trouble

FAR = ["AH", "2H", "3H", "4D", "5D", "6D", "7S", "8S", "9S", "KC"]
BACKS = {detector.FACE: 0, detector.BACK: 1}


def read(corners, zones=None, *, missing=None, beneath=1, groups=(), regions=(), **more):
    """Cards are in the hand but for `zones`, by name. `missing` is a card, a side and a chance."""
    evidence = Evidence((2000, 1000), corners, regions, **more)
    nodes = Nodes.of(evidence)
    names = [str(DECK[candidate.best]) for candidate in nodes.candidates]
    names += ["face" if one.is_face else "back" for one in nodes.regions]
    zones = {"back": Zone.NONE} | (zones or {})
    chances = [zones.get(name, Zone.HAND) for name in names]
    chances = [one if isinstance(one, dict) else {one: 1} for one in chances]
    missing_at, counts = np.zeros((len(names), len(Missing))), np.eye(MISSING_COUNTS)[[0, 0]]
    if missing:
        name, where, chance = missing
        missing_at[names.index(name), where] = chance
        counts[int(name in FAR), :2] = 1 - chance, chance
    group = np.array([next((n for n, g in enumerate(groups) if a in g), -1) for a in names])
    layout = Layout(
        np.array([[one.get(zone, 0) for zone in Zone] for one in chances], float),
        np.ones(len(names)),
        missing_at,
        counts,
        np.full(2, beneath),
        group[:, None] == group,
    )
    return reading_of(evidence, nodes, layout, None)


def troubles(reading):
    return [(concern.trouble, codes(concern.near)) for concern in reading.concerns]


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_fan_is_given_from_its_holder_s_left(mirrored):
    reading = read(fan(FAN)[::-1], mirrored=mirrored)
    assert codes(reading.hand) == FAN[:: -1 if mirrored else 1]
    assert (reading.sure, reading.hand_sure, reading.unread) == (True, True, 0)


def test_a_suit_beside_its_rank_does_not_turn_the_fan():
    beside = [replace(c, points=c.points[0] + [(0, 0), (GAP, 0)]) for c in fan(FAN)]
    assert codes(read(beside[::-1]).hand) == FAN


def test_a_false_positive_is_no_card_and_no_doubt():
    reading = read([*fan(FAN), index("JD", 250, 265, IN_FAN, upside_down=True)], {"JD": Zone.NONE})
    assert (codes(reading.cards), reading.sure) == (FAN, True)


def test_two_corners_that_disagree_are_one_doubtful_card():
    [detection] = read([index("6C", 100, 100), index("6S", 210, 270, upside_down=True)]).detections
    assert {str(detection.card), str(detection.alternatives[0].card)} == {"6C", "6S"}
    assert not detection.sure


def test_a_card_seen_twice_is_named_once_and_reported():
    reading = read(fan([*FAN, "4C"]))
    assert (sorted(codes(reading.cards)), reading.hand_sure) == (sorted(FAN), False)
    assert troubles(reading) == [(Trouble.REPEATED, ["4C"])]


def test_of_two_claims_to_a_card_the_one_with_a_likelier_runner_up_gives_way():
    corners = fan([*FAN[:9], "4C"])
    corners[9].scores[classifier.SUIT_SCORES.start + Card.parse("4S").suit] = 10
    reading = read(corners)
    assert (codes(reading.hand), reading.hand_sure) == ([*FAN[:9], "4S"], False)


def test_an_unreadable_index_is_counted_and_its_neighbours_are_named():
    corners = fan(FAN)
    corners[4] = index("5C", 196, 100, IN_FAN, clearness=0.5)
    reading = read(corners)
    assert (troubles(reading), reading.unread) == ([(Trouble.UNREAD, ["4C", "6C"])], 1)
    assert (reading.hand_sure, reading.hand_chance < 0.05) == (False, True)


@pytest.mark.parametrize(
    ("name", "where", "expected"),
    [
        ("5C", Missing.BEFORE, (Trouble.HIDDEN, ["4C", "5C"])),
        ("5C", Missing.AFTER, (Trouble.HIDDEN, ["5C", "6C"])),
        ("AS", Missing.BEFORE, (Trouble.HIDDEN, ["AS"])),
        ("KD", Missing.OFF_FRAME, (Trouble.OFF_FRAME, ["KD"])),
    ],
)
@pytest.mark.parametrize(("chance", "unread"), [(0.35, 0), (0.9, 1)])
def test_a_missing_card_is_placed(name, where, expected, chance, unread):
    reading = read(fan([card for card in FAN if card != "8H"]), missing=(name, where, chance))
    assert (troubles(reading), reading.unread, reading.hand_sure) == ([expected], unread, False)


def with_edges(**logits):
    """The fan, with the occlusion classifier sure that nothing lies beneath the other cards."""
    pairs = zip(fan(FAN), FAN, strict=True)
    return [replace(corner, occlusion=logits.get(name, -6)) for corner, name in pairs]


def test_an_edge_beneath_a_card_outweighs_a_fan_that_looks_whole():
    reading = read(with_edges(**{"5C": 8}), missing=("KD", Missing.BEFORE, 0.02))
    assert (troubles(reading), reading.unread) == ([(Trouble.HIDDEN, ["4C", "5C"])], 1)


@pytest.mark.parametrize(("names", "is_sure"), [(FAN, False), ([*FAN, "QD"], True)])
def test_ten_cards_whose_edges_cannot_be_made_out_may_be_eleven(names, is_sure):
    faint = settings.NEUTRAL_OCCLUSION_LOGIT + 0.7
    assert read([replace(corner, occlusion=faint) for corner in fan(names)]).hand_sure == is_sure


@pytest.mark.parametrize(("beneath", "is_sure"), [(1, True), (0, False)])
def test_clean_edges_clear_only_the_doubt_that_a_card_lies_beneath_another(beneath, is_sure):
    reading = read(with_edges(), missing=("5C", Missing.BEFORE, 0.4), beneath=beneath)
    assert reading.hand_sure == is_sure


@pytest.mark.parametrize(("zone", "unread"), [(Zone.UPCARD, 3), (Zone.NONE, 0)])
def test_a_hand_beside_a_pile_has_at_least_ten_cards(zone, unread):
    reading = read([*fan(FAN[:7]), index("QD", 700, 400)], {"QD": zone})
    assert (reading.unread, reading.hand_sure) == (unread, not unread)


def test_a_stray_card_is_asked_about_and_another_players_fan_is_not():
    stray = read([*fan(FAN), index("QD", 700, 400)], {"QD": Zone.ASIDE})
    assert (codes(stray.hand), troubles(stray)) == (FAN, [(Trouble.MIXED, [])])
    assert read([*fan(FAN), *fan(FAR, 900)], dict.fromkeys(FAR, Zone.ASIDE)).hand_sure


@pytest.mark.parametrize("chance", [0.35, 0.65])
def test_a_card_that_may_be_the_hand_s_or_the_pile_s_is_a_doubt(chance):
    zones = {"QD": {Zone.HAND: chance, Zone.UPCARD: 1 - chance}}
    reading = read([*fan(FAN), index("QD", 600, 100)], zones)
    assert (troubles(reading), reading.upcard) == ([(Trouble.MIXED, [])], None)
    [seen] = (one.zones for one in reading.detections if str(one.card) == "QD")
    assert (seen.hand, seen.pile, seen.upcard) == pytest.approx((chance, 1 - chance, 1 - chance))


def test_the_upcard_is_the_top_card_when_others_show_beneath_it():
    pile = [index("2H", 660, 400), index("QD", 700, 400)]
    reading = read([*fan(FAN), *pile], {"2H": Zone.BURIED, "QD": Zone.UPCARD})
    assert (codes(reading.hand), str(reading.upcard), reading.pile) == (FAN, "QD", Pile.CLEAR)
    assert (sorted(codes(reading.piled)), reading.is_upcard_alone) == (["2H", "QD"], False)


@pytest.mark.parametrize(
    ("pile", "zone"),
    [
        pytest.param([index("QD", 700, 400)], Zone.BURIED, id="only a buried card is read"),
        pytest.param([index("QD", 700, 400, clearness=4.5)], Zone.UPCARD, id="a doubtful name"),
        pytest.param([index("2H", 500, 400), index("QD", 700, 400)], Zone.UPCARD, id="two tops"),
    ],
)
def test_a_doubt_about_the_pile_gives_no_upcard_and_leaves_the_hand_sure(pile, zone):
    reading = read([*fan(FAN), *pile], {"QD": zone, "2H": zone})
    assert (reading.upcard, reading.pile, reading.hand_sure) == (None, Pile.UNCLEAR, True)


@pytest.mark.parametrize(
    ("stock", "is_mid_deal", "pile"),
    [(1, False, Pile.EMPTY), (0.45, False, Pile.OUT_OF_VIEW), (0.45, True, Pile.EMPTY)],
)
def test_a_stock_with_no_card_beside_it_shows_an_empty_pile(stock, is_mid_deal, pile):
    backs = region(900, 400, BACKS | {detector.STOCK: stock})
    assert read(fan(FAN), regions=[backs], is_mid_deal=is_mid_deal).pile is pile


def test_a_face_with_no_index_outside_the_hand_spoils_only_the_whole_reading():
    reading = read(fan(FAN), {"face": Zone.UPCARD}, regions=[region(900, 400, {detector.PILE: 1})])
    assert (reading.pile, reading.hand_sure, reading.sure) == (Pile.UNCLEAR, True, False)


def showdown(extra=(), zones=None, **more):
    zones = dict.fromkeys(FAR, Zone.OTHER_HAND) | (zones or {})
    return read([*fan(FAN, y=700), *fan(FAR), *extra], zones, **more)


def test_a_showdown_gives_both_hands_in_their_groups():
    groups = [FAN[:3], FAN[3:], FAR[:6], FAR[6:]]
    reading = showdown(groups=groups)
    assert (codes(reading.hand), codes(reading.other_hand)) == (FAN, FAR)
    assert ([*map(codes, reading.groups)], reading.both_hands_sure) == (groups, True)


def test_a_doubt_in_the_far_hand_leaves_only_the_near_one_sure():
    reading = showdown(missing=("5D", Missing.BEFORE, 0.6))
    assert (reading.hand_sure, reading.both_hands_sure) == (True, False)


def test_an_unreadable_card_in_the_pile_does_not_stop_a_score():
    reading = showdown([index("QD", 900, 400, clearness=0.5)], {"QD": Zone.BURIED})
    assert (reading.sure, reading.both_hands_sure) == (False, True)


@pytest.mark.parametrize("seed", range(30))
def test_whatever_is_found_a_sure_hand_has_a_high_chance_and_no_card_is_in_two_zones(seed):
    rng = Random(seed)
    corners = fan(FAN[: rng.randint(0, 10)]) + [
        index(str(card), rng.uniform(0, 900), rng.uniform(0, 900), clearness=rng.uniform(0, 12))
        for card in rng.choices(DECK, k=rng.choice([0, 1, 3, 150]))
    ]
    reading = interpret(Evidence((900, 900), corners, [region(700, 700, BACKS)] * (seed % 2)))
    placed = [*reading.hand, *reading.other_hand, *reading.piled]
    assert len(set(placed)) == len(placed) <= len(set(reading.cards)) == len(reading.cards)
    assert 0 <= reading.hand_chance <= 1
    assert reading.hand_chance >= settings.SURE_HAND or not reading.hand_sure
