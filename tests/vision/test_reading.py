"""The shipped models, on pictures."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

import ginlens
from ginlens import api, paths
from ginlens.words.photo import doubts_about_hand
from tests.support import KNOCK, ROOT, SAMPLES, codes
from training.vision.evaluation import Tally, measure
from training.vision.photos import labelled_photos
from vision.io.picture import Picture

HAND = SAMPLES[KNOCK]
PICTURES = ROOT / "tests/vision/pictures"


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_is_read_in_order_and_for_sure(path):
    reading = ginlens.read(path)
    assert (codes(reading.hand), reading.sure, reading.hand_sure) == (SAMPLES[path], True, True)


def small_in_a_large_photo(image):
    large = Image.new("RGB", (8000, 6000), image.getpixel((5, 5)))
    large.paste(image, (5000, 1000))
    return large


def in_a_panorama(image):
    wide = Image.new("RGB", (16000, 2000), image.getpixel((5, 5)))
    wide.paste(image, (9000, 300))
    return wide


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda image: image.rotate(180), id="upside down"),
        pytest.param(lambda image: image.rotate(70, Image.Resampling.BILINEAR, True), id="turned"),
        pytest.param(lambda image: image.resize((480, 360)), id="small"),
        pytest.param(lambda image: ImageEnhance.Brightness(image).enhance(0.2), id="dim"),
        pytest.param(ImageOps.grayscale, id="black and white"),
        small_in_a_large_photo,
        in_a_panorama,
    ],
)
def test_the_hand_is_the_same_however_it_was_photographed(change):
    assert set(codes(ginlens.read(change(Image.open(KNOCK))).hand)) == set(HAND)


@pytest.mark.parametrize("colour", [(205, 150, 125), (128, 128, 128)], ids=["skin", "glove"])
def test_a_finger_over_an_index_is_noticed_and_located(colour):
    image = Image.open(KNOCK)
    x0, y0, x1, y1 = next(d.axis for d in ginlens.read(KNOCK).detections if str(d.card) == "9H")
    reach_x, reach_y = 0.7 * (x1 - x0), 0.7 * (y1 - y0)
    ends = x0 - reach_x, y0 - reach_y, x1 + reach_x, y1 + reach_y
    ImageDraw.Draw(image).line(ends, colour, round(0.95 * np.hypot(x1 - x0, y1 - y0)))
    reading = ginlens.read(image)
    assert not reading.hand_sure
    assert "between 9♦ and J♥" in " ".join(doubts_about_hand(reading))
    with pytest.raises(ginlens.UnsureHandError):
        ginlens.advise(reading)


def test_an_index_wiped_out_by_glare_is_noticed():
    image = Image.open(KNOCK)
    x0, y0, x1, y1 = next(d.box for d in ginlens.read(KNOCK).detections if str(d.card) == "9H")
    ImageDraw.Draw(image).rectangle((x0 - 8, y0 - 5, x1 + 25, y1 + 25), (240, 238, 232))
    reading = ginlens.read(image)
    assert "9H" not in codes(reading.cards)
    assert not reading.hand_sure


@pytest.mark.parametrize("radius", [4, 6, 8, 10, 14])
def test_a_blurred_hand_is_right_or_not_sure(radius):
    reading = ginlens.read(Image.open(KNOCK).filter(ImageFilter.GaussianBlur(radius)))
    assert set(codes(reading.hand)) == set(HAND) or not reading.hand_sure


@pytest.mark.parametrize("end", [0, -1], ids=["left", "right"])
def test_a_fan_that_runs_off_the_picture_is_not_sure(end):
    image, last = Image.open(KNOCK), ginlens.read(KNOCK).detections[end]
    left, right = (0, min(last.axis[::2])) if end else (max(last.axis[::2]), image.width)
    reading = ginlens.read(image.crop((left, 0, right, image.height)))
    assert not reading.hand_sure
    assert "runs off the edge" in " ".join(doubts_about_hand(reading))


def test_cards_in_the_background_are_left_out_of_the_hand():
    table = Image.new("RGB", (1920, 960), (30, 96, 66))
    table.paste(Image.open(KNOCK))
    others = Image.open(KNOCK.with_name("hard-choice.jpg"))
    table.paste(others.resize((640, 480)).crop((0, 0, 240, 480)), (1280, 0))
    reading = ginlens.read(table)
    assert set(codes(reading.hand)) == set(HAND)
    assert "2C" in codes(reading.cards)


def test_print_and_noise_are_no_cards():
    page = Image.new("RGB", (900, 600), "white")
    words = "A 2 3 4 5 6 7 8 9 10 J Q K\nQuick 85 Kings And 7 Jacks\n" * 6
    ImageDraw.Draw(page).multiline_text((20, 10), words, "black", ImageFont.load_default(40))
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (120, 160, 3), np.uint8))
    for picture in (page, noise.resize((800, 600)), Image.new("RGB", (1, 1))):
        reading = ginlens.read(picture)
        assert (reading.cards, reading.sure) == ((), False)


def test_a_joker_is_reported_and_backs_are_no_cards():
    reading = ginlens.read(PICTURES / "joker.jpg")
    assert "joker" in " ".join(doubts_about_hand(reading))
    assert not reading.sure
    assert ginlens.read(PICTURES / "backs.jpg").cards == ()


@pytest.mark.parametrize("photo", labelled_photos(PICTURES), ids=lambda photo: photo.path.stem)
def test_other_decks_and_untidy_tables_are_read_or_flagged(photo):
    tally = Tally()
    tally.add(photo, ginlens.read(photo.path))
    assert tally.failures == []
    assert tally.hand.sure == (bool(photo.cards) and not photo.must_be_unsure)


@pytest.mark.parametrize("turns", [-1, 1, 2])
def test_a_turned_look_finds_the_indices_where_an_upright_one_does(turns):
    detector, pixels = api.scanner(None).detector, Picture(KNOCK).pixels()[:900]
    upright, turned = (detector.find(pixels, 0.5, 0.8, turns=n).indices.points for n in (0, turns))
    apart = np.linalg.norm(upright[:, None] - turned, axis=3).max(axis=2)
    assert len(upright) >= len(HAND)
    errors = turned[apart.argmin(axis=1)] - upright
    assert np.median(errors, axis=(0, 1)) == pytest.approx((0, 0), abs=3)
    assert apart.min() > 0  # the model did see another picture


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_is_read_in_a_mirror(path):
    assert codes(ginlens.read(ImageOps.mirror(Image.open(path))).hand) == SAMPLES[path]


def test_a_bare_edge_is_noticed_in_a_mirror_too():
    reading = ginlens.read(ImageOps.mirror(Image.open(PICTURES / "bare-edge.jpg")))
    assert [concern.trouble for concern in reading.concerns if concern.in_hand] == ["hidden"]


def test_real_fans_are_read_and_never_wrong_while_sure(photos):
    tally = measure(labelled_photos(photos / "test/fans"), paths.MODELS)
    assert tally.counts["missed"] <= 1
    assert tally.hand.exact >= 19
    assert tally.hand.sure >= 12
    assert tally.hand.sure_and_wrong == 0


def test_hard_real_photos_are_right_or_flagged(photos):
    tally = measure(labelled_photos(photos / "test/hard"), paths.MODELS)
    assert tally.all_cards.exact == tally.counts["photos"]
    assert tally.hand.exact >= 6
    assert (tally.hand.sure_and_wrong, tally.counts["flagged"]) == (0, 1)


@pytest.mark.parametrize("folder", ["in-play", "laid"])
def test_real_tables_are_never_wrong_while_sure_and_keep_the_pile_out_of_the_hand(photos, folder):
    tally = measure(labelled_photos(photos / "test" / folder), paths.MODELS)
    assert (tally.hand.sure_and_wrong, tally.counts["piles in hand"]) == (0, 0)
    assert tally.counts["flagged"] == tally.counts["hidden"]
    assert tally.counts["upcards read"] >= 0.7 * tally.counts["upcards"] > 0
