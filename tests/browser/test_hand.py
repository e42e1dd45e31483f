import json
import sys
import zipfile
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

import ginlens
from benchmarks.browser import free_port, running
from solver.cards.card import parse_cards
from tests.browser.visitor import LEFT_EDGE
from tests.support import KNOCK, ROOT, SAMPLES, least_deadwood

HAND = " ".join(SAMPLES[KNOCK])


def fan_cut_to_eleven(photos, path):
    """The first real fan whose labels allow a straight cut that leaves eleven whole indices."""
    for label in json.loads((photos / "test/fans/labels.json").read_text()):
        boxes = sorted(label["index_boxes"], key=lambda box: -box[1])
        kept, cut_off = boxes[:11], boxes[11:]
        edge = max((box[3] for box in cut_off), default=10**6)
        if not label.get("half_hidden") and edge <= kept[-1][1] and len({b[0] for b in kept}) == 11:
            photo = Image.open(photos / "test/fans" / label["file"])
            photo.crop((edge, 0, *photo.size)).save(path, quality=95)
            return parse_cards(box[0] for box in kept)
    raise AssertionError("no fan can be cut")


def test_a_real_fan_gets_the_right_advice(visit, photos, tmp_path):
    hand = fan_cut_to_eleven(photos, tmp_path / "fan.jpg")
    discard = ginlens.advise(hand).discard
    player = visit("phone")
    player.upload(tmp_path / "fan.jpg")
    player.sees("runs off the edge").tap("These 11 cards are right")  # the cut took cards away
    player.sees(f"{discard.label} · deadwood {least_deadwood(set(hand) - {discard})}", "h2")
    assert set(parse_cards(player.game.to_dict()["hand"])) == set(hand)
    expect(player.page.locator(".answer h2")).to_be_in_viewport(ratio=1)
    expect(player.page.locator(".photo canvas")).to_be_visible()
    expect(player.page.locator(".photo .discard")).to_have_attribute(
        "data-value", f'{{"card":"{discard}"}}'
    )


@pytest.mark.parametrize(("width", "height"), [(390, 720), (1280, 720)])
def test_the_first_screen_has_the_answer_why_the_hand_and_the_marked_discard(visit, width, height):
    player = visit("phone" if width < height else "desktop")
    player.page.set_viewport_size({"width": width, "height": height})
    player.tap("A hard choice")
    tabs = player.page.get_by_role("navigation").bounding_box()["y"] if width < height else height
    for part in (".answer h2", ".answer .why", ".held .fan", ".photo .discard"):
        box = player.page.locator(part).bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= tabs, part
    expect(player.page.locator(".keys")).to_have_count(0)


def change(player, card):
    return player.touch(player.page.locator(f".held [aria-label='{card}']"), LEFT_EDGE)


def test_a_card_is_corrected_removed_or_added_in_two_taps_and_can_be_undone(visit):
    player = visit("phone").tap("Knock or not?").sees("K♦ · deadwood 7")
    change(player, "seven of clubs").tap("two of spades").sees("Gin with K♦")
    player.tap("Undo", exact=False).sees("deadwood 7")
    change(player, "king of diamonds").tap("Remove it").sees("Deadwood 7")
    player.tap("+ Add a card").tap("ace of clubs").sees("11 cards")


def test_picked_cards_get_an_answer_that_is_on_the_screen(visit):
    player = visit("phone").type(HAND).tap("Pick the cards")
    for card in parse_cards("AC 2C 3C 5D 5H 5S 8D 9D 10D KS"):
        player.tap(card.name)
    player.tap("Done").sees("Deadwood 10")
    expect(player.page.locator(".answer h2")).to_be_in_viewport(ratio=1)


def test_bad_input_keeps_what_was_entered_and_stays_text(visit):
    player = visit().type(HAND).type("AS <b>2S</b>").sees("'<b>2S</b>' is not a card", ".error")
    player.upload({"name": "<i>x.jpg", "mimeType": "image/jpeg", "buffer": b"words"})
    player.sees("'<i>x.jpg' is not a picture", ".error").sees("deadwood 7")
    expect(player.page.get_by_label("Type the cards")).to_have_value("AS <b>2S</b>")


def test_the_webcam_takes_a_photo_that_can_be_downloaded_with_its_labels(visit):
    player = visit().tap("Take a photo").tap("Read this hand").sees("10 cards")
    with player.page.expect_download() as download:
        player.tap("Download this photo with its labels")
    assert [name.split("/")[1] for name in zipfile.ZipFile(download.value.path()).namelist()] == [
        "photo.jpg",
        "labels.json",
    ]


def test_a_hand_is_scored_and_the_sheet_survives_a_reload(visit):
    player = visit("phone").tap("Score")
    player.touch(player.page.get_by_text("Pick or type both hands"))
    player.type("AS 2S 3S 4C 4H 4S JC JD JH 2C", "Type your hand")
    player.upload(ROOT / "sample_images/ten-cards.jpg", "Upload")
    player.sees("28 to you").tap("Add it to the score sheet")
    player.type("80", "Points").reload().sees("You won the game")


def tour(player):
    """Stops at each screen of a whole visit."""
    yield
    yield player.tap("A hard choice")
    yield player.tap("+ Add a card")
    player.tap("Cancel").touch(player.page.get_by_label("Let me guess first"))
    yield player.tap("Hint: the melds")
    yield player.tap("jack of hearts").tap("Discard jack of hearts")
    yield player.touch(player.page.get_by_text("More about this move"))
    yield player.tap("Follow the game").tap("I discarded", exact=False)
    yield player.tap("Rules:", exact=False)
    yield player.tap("Score").tap("Void hand")
    player.touch(player.page.get_by_text("Pick or type both hands"))
    yield player.type("5H 6H 7H JS JC JD 2C 3C 4C 5D", "Type your hand")
    yield player.type("8H 8S 8C 8D 9H QS QC QD AS 2D", "Type Opponent’s hand")
    yield player.tap("Hand 1")
    yield player.tap("Games, export and import")
    yield player.tap("Learn")
    yield player.tap("Rules card")
    yield player.tap("Play")
    yield player.tap("Live").sees("Freeze")


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_every_view_is_accessible_fits_its_width_and_calls_no_one(
    visit, outside_calls, size, scheme
):
    player = visit(size, color_scheme=scheme)
    for _ in tour(player):
        found = Axe().run(player.page, context={"fromShadowDom": ["*", ".app"]})
        assert found.response["passes"]
        faults = found.response["violations"]
        assert not faults, [
            (fault["id"], node["html"]) for fault in faults for node in fault["nodes"]
        ]
        assert player.page.locator(".app").evaluate("app => app.scrollWidth <= innerWidth")
    assert {urlsplit(url).hostname for url in player.requests} <= {"localhost", None}
    reached = set(outside_calls.read_text().split())
    assert reached
    assert reached <= {"localhost", "127.0.0.1", "::1"}


def test_ten_browsers_at_once_each_get_their_own_answer(visit):
    players = [(visit(), path) for path in [*SAMPLES] * 2]
    for player, path in players:
        player.page.locator("[name=upload]").set_input_files(path)
    for player, path in players:
        assert player.sees("Tap one to change it").wait().game.to_dict()["hand"] == SAMPLES[path]


def test_streamlit_run_serves_the_page_from_a_checkout(visit):
    port = free_port()
    command = (
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        "--server.headless=true",
        "--server.port",
    )
    with running(port, command=command, folder=ROOT):
        visit(link=f"http://localhost:{port}").tap("Gin").sees("Gin with 6♦ · deadwood 0")
