"""What needs a camera and a browser. tests/page/test_live.py has the rest."""

import base64

import pytest
from playwright.sync_api import expect

from benchmarks.browser import free_port, running
from benchmarks.clip import STAGES
from solver.cards.card import Card

TEN = "AC AD 2H 3D 4H 6S 7S 8S 9C KS"
LISTENING = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ localService: true, lang: "en" }];
    speechSynthesis.speak = ({ text }) => text && said.push(text);
"""
BLANK_CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 72, height: 128 });
    setInterval(() => canvas.getContext("2d").fillRect(0, 0, 1, 1), 200);
    return canvas.captureStream();
}"""
# The fake camera's clip goes round every twelve seconds, and would not wait for a slow machine.
STAGED_CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
    const pictures = PICTURES.map((src) => Object.assign(new Image(), { src }));
    await Promise.all(pictures.map((picture) => picture.decode()));
    const { width, height } = pictures[0];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const draw = () => canvas.getContext("2d").drawImage(pictures[sessionStorage.stage ?? 0], 0, 0);
    setInterval(draw, 100);
    return canvas.captureStream();
};"""
EVERY_KEY_IS_IN_REACH = """() => scrollY === 0 && [
    ...ginlensPage.app.querySelectorAll(".step button"),
].every(key => {
    const { x, bottom, width } = key.getBoundingClientRect();
    return key.contains(key.getRootNode().elementFromPoint(x + width / 2, bottom - 2));
})"""


def test_a_draw_and_a_discard_are_followed_drawn_and_spoken_and_a_correction_lasts(visit):
    jpegs = [base64.b64encode(stage.read_bytes()).decode() for stage in STAGES]
    pictures = str([f"data:image/jpeg;base64,{jpeg}" for jpeg in jpegs])
    player = visit(script=LISTENING + STAGED_CAMERA.replace("PICTURES", pictures)).tap("Live")
    player.touch(player.page.get_by_label("Speak"))
    expect(player.page.locator(".held").get_by_role("button", name=" of ")).to_have_count(10)
    player.page.evaluate("sessionStorage.stage = 1")
    player.sees("Discard K♦ · deadwood 7")
    marked = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    player.page.wait_for_function(f"({marked})(ginlensPage.find('.screen canvas'))")
    player.page.evaluate("sessionStorage.stage = 2")
    player.sees("You discarded K♦").tap("Freeze")
    assert player.page.locator(".screen video").evaluate("video => video.paused")
    said = player.page.evaluate("said")
    assert any(words.startswith("Discard the king of diamonds. deadwood 7") for words in said)
    assert all(first != second for first, second in zip(said, said[1:], strict=False))  # noqa: RUF007

    player.touch(player.page.locator(".held").get_by_role("button", name="seven of clubs"))
    player.tap("seven of spades").reload()
    while not player.state.camera.renamed:
        player.page.wait_for_timeout(100)
    hand = player.game.table_in_play.hands[0]
    assert (Card.parse("7S") in hand, Card.parse("7C") in hand) == (True, False)


def test_the_picture_the_answer_and_the_next_step_share_a_phones_screen(visit):
    player = visit("phone", script=BLANK_CAMERA)
    player.page.set_viewport_size({"width": 390, "height": 720})
    player.type(TEN).tap("Follow the game").tap("Live").tap("Just dealt, I go first")
    turns = [
        ("Which card was turned up?", "queen of clubs"), ("I drew…", "ace of spades"),
        ("I discarded",), ("They threw…", "five of hearts"), ("I took",),
    ]  # fmt: skip
    for names in turns:
        picture = player.page.locator(".screen video")
        expect(picture).to_be_in_viewport(ratio=1)
        assert picture.bounding_box()["height"] >= 0.4 * 720
        expect(player.page.locator(".keys")).to_have_count(0)
        player.page.wait_for_function(EVERY_KEY_IS_IN_REACH)
        for name in names:
            player.tap(name, exact=False)


def test_a_frozen_hand_that_is_to_be_checked_is_on_a_phones_screen(visit):
    player = visit("phone", script=BLANK_CAMERA).tap("Live")
    frozen = {"cards": [*TEN.split(), "6C"], "doubts": {"6C": ["5C", "3C"]}}
    player.page.evaluate("tap => ginlensPage.send(tap)", {"action": "freeze", "value": frozen})
    player.wait()
    fan = player.sees("Is it 6♣?").page.locator(".held .fan").bounding_box()
    assert fan["y"] + fan["height"] <= player.page.get_by_role("navigation").bounding_box()["y"]


def test_no_click_is_lost_while_it_streams(visit):
    player = visit().tap("Live").sees("deadwood")
    for click in range(6):
        player.touch(player.page.get_by_label("Speak"))
        assert player.state.settings.speak == (click % 2 == 0)


@pytest.mark.parametrize(
    ("error", "words"), [("NotAllowedError", "is blocked"), ("NotFoundError", "No camera")]
)
def test_a_camera_that_will_not_start_is_explained_and_can_be_tried_again(visit, error, words):
    failing_once = f"""navigator.mediaDevices.getUserMedia = async () => {{
        {BLANK_CAMERA};
        throw new DOMException("", "{error}");
    }}"""
    player = visit(script=failing_once).type(TEN).tap("Live").sees(words, ".trouble")
    assert "upload" not in player.page.locator(".trouble").inner_text().lower()
    player.tap("Try again")
    expect(player.page.locator(".trouble")).to_be_hidden()


def test_the_hand_outlasts_an_unplugged_camera_and_a_restart_of_the_server(visit):
    port = free_port()
    with running(port):
        player = visit(link=f"http://localhost:{port}", script=BLANK_CAMERA).type(TEN).tap("Live")
        game, video = player.game, player.page.locator(".screen video")
        player.page.wait_for_function("video => video.srcObject", arg=video.element_handle())
        video.evaluate("video => video.srcObject.getTracks()[0].dispatchEvent(new Event('ended'))")
        player.sees("plug it in", ".trouble").tap("Try again")
    player.sees("connection to ginlens is lost", ".trouble")
    with running(port):
        expect(player.page.locator(".trouble")).to_be_hidden()
        assert player.game == game
