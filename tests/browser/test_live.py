import pytest
from playwright.sync_api import expect

from benchmarks.browser import free_port, running
from tests.support import KNOCK, SAMPLES

TEN = "AC AD AH 2C 2H 3C 3D 3H 4D KS"
LISTENING = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ localService: true, lang: "en" }];
    speechSynthesis.speak = ({ text }) => text && said.push(text);
"""


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_draw_and_a_discard_are_followed_drawn_and_spoken(visit, size):
    player, other = visit(size, script=LISTENING), visit()
    player.tap("Live").page.get_by_label("Speak").check()
    player.sees("Discard K♦ · deadwood 7")
    marked = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    player.page.wait_for_function(f"({marked})(ginlensPage.find('canvas'))")
    player.sees("Drew 3♠, discarded K♦")
    said = player.page.evaluate("said")
    assert any(words.startswith("Discard the king of diamonds. deadwood 7") for words in said)
    assert all(first != second for first, second in zip(said, said[1:], strict=False))  # noqa: RUF007
    assert other.tap("Hand").state["hand"]["cards"] == []


def test_a_card_is_corrected_on_a_frozen_picture_and_stays_corrected(visit):
    player = visit().tap("Live").sees("deadwood 7").tap("Freeze")
    assert player.page.locator(".screen video").evaluate("video => video.paused")
    player.tap("seven of clubs").tap("seven of spades").tap("Go live").sees("10 cards")
    assert "7S" in player.sees("11 cards").sees("10 cards").state["hand"]["cards"]


def test_no_click_is_lost_while_it_streams(visit):
    player = visit().tap("Live").sees("Tap one to change it")
    for click in range(20):
        player.page.get_by_label("Speak").click(delay=60)
        assert player.wait().state["speak"] == (click % 2 == 0)


@pytest.mark.parametrize(
    ("error", "words"), [("NotAllowedError", "is blocked"), ("NotFoundError", "No camera")]
)
def test_a_camera_that_will_not_start_is_explained_and_can_be_tried_again(visit, error, words):
    failing_once = f"""navigator.mediaDevices.getUserMedia = async () => {{
        delete navigator.mediaDevices.getUserMedia;
        throw new DOMException("", "{error}");
    }}"""
    player = (
        visit(script=failing_once).type(TEN).tap("Live").sees(words, ".trouble").sees("10 cards")
    )
    player.tap("Try again").sees("Discard K♦")


def test_an_unplugged_camera_keeps_the_hand(visit):
    player = visit().tap("Live").sees("Tap one to change it")
    unplug = "video => video.srcObject.getTracks()[0].dispatchEvent(new Event('ended'))"
    player.page.locator(".screen video").evaluate(unplug)
    assert set(player.sees("plug it in", ".trouble").state["hand"]["cards"]) <= set(SAMPLES[KNOCK])
    player.sees("Tap one to change it").tap("Try again")
    expect(player.page.locator(".trouble")).to_be_hidden()


def test_the_hand_outlasts_a_restart_of_the_server(visit):
    port = free_port()
    with running(port):
        player = visit(link=f"http://localhost:{port}").tap("Live").sees("Tap one to change it")
    player.sees("connection to ginlens is lost", ".trouble").sees("Tap one to change it")
    with running(port):
        expect(player.page.locator(".trouble")).to_be_hidden()
        player.sees("11 cards").sees("10 cards")
