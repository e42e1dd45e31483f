"""Live with a camera that a phone has paused or muted, and its voice after a reload."""

import pytest
from playwright.sync_api import expect

ELEVEN = "AC 2C 3C 7D 7H 7S 9H 10H JH 4S KD"
# `cameras` has each stream that was opened. `sent` counts the frames that went to the tracker.
CAMERA = """
Object.assign(window, { cameras: [], sent: 0 });
navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 72, height: 128 });
    const [track] = canvas.captureStream().getVideoTracks();
    const draw = () => window.isDark || canvas.getContext("2d").fillRect(0, 0, 1, 1);
    cameras.push({ track, timer: setInterval(draw, 100) });
    return new MediaStream([track]);
};
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    if (this.url.includes("/live")) sent++;
    send.call(this, data);
};
"""
# As WebKit does, it drops speech until one call has been made during a tap.
IPHONES_VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en" }];
speechSynthesis.speak = ({ text }) => {
    window.maySpeak ||= window.event?.isTrusted && window.event.type === "click";
    if (maySpeak && text) said.push(text);
};
"""


@pytest.fixture
def player(visit):
    player = visit("phone", script=CAMERA + IPHONES_VOICE).type(ELEVEN)
    player.tap("Follow the game").tap("Live")
    reads_again(player)
    return player


def reads_again(player):
    player.page.wait_for_function("before => sent > before + 2", arg=player.page.evaluate("sent"))
    expect(player.page.locator(".live-hint")).not_to_contain_text("paused")


def test_a_video_that_was_left_paused_plays_again(player):
    video = player.page.locator(".screen video")
    video.evaluate("video => video.pause()")
    player.page.wait_for_function("video => !video.paused", arg=video.element_handle())
    reads_again(player)


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(cameras[0].track, 'muted', { value: true })",
        "clearInterval(cameras[0].timer)",
    ],
    ids=["muted", "stuck"],
)
def test_a_camera_that_gives_no_picture_is_said_to_have_paused_and_is_opened_again(player, fault):
    game = player.game
    player.page.evaluate(f"void (window.isDark = true, {fault})")
    player.sees("The camera has paused", ".live-hint")
    expect(player.button("Freeze")).to_be_disabled()
    sent = player.page.evaluate("sent")
    player.page.wait_for_function("cameras.length > 1 && cameras[0].track.readyState === 'ended'")
    assert player.page.evaluate("sent") == sent  # the stale frame was not read
    player.page.evaluate("window.isDark = false")
    reads_again(player)
    assert player.game == game


def test_the_black_frames_of_a_muted_track_are_not_read(player):
    mute = "Object.defineProperty(cameras[0].track, 'muted', { value: true })"
    sent = player.page.evaluate(f"({mute}, sent)")
    player.page.wait_for_function(
        "cameras.length > 1 || ginlensPage.find('.live-hint[role=alert]')"
    )
    assert player.page.evaluate("sent") == sent


def test_a_picture_that_the_player_froze_stays_frozen(player):
    player.tap("Freeze").page.wait_for_timeout(2500)
    assert player.page.locator(".screen video").evaluate("video => video.paused")
    expect(player.page.locator(".live-hint")).not_to_contain_text("paused")
    reads_again(player.tap("Go live"))


def test_the_voice_outlasts_a_reload(player):
    spoke = "said.some((words) => words.includes('king of diamonds'))"
    player.touch(player.page.get_by_label("Speak")).page.wait_for_function(spoke)
    player.reload().tap("Tap for sound").page.wait_for_function(spoke)
    expect(player.button("Tap for sound")).to_be_hidden()
    player.tap("Hand").reload().tap("Live").page.wait_for_function(spoke)
