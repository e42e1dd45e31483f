"""A short visit to every view in WebKit and in Firefox. The other tests use Chromium."""

import pytest

from ginlens.page.views import VIEWS
from tests.browser import engines
from tests.browser.visitor import AT_REST

NOTE_LOCKS = """
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
window.locks = [];
navigator.wakeLock.request = async (kind) => {
  const lock = await request(kind);
  locks.push(lock);
  return lock;
};
"""
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def guest(request, site):
    with getattr(engines, request.param)() as driver:
        guest = engines.Guest(driver, site)
        driver.execute_script(NOTE_LOCKS)
        yield guest


def test_a_phones_photo_gets_an_answer_that_is_not_left_faded(guest, phone_photo):
    guest.value("ginlensPage.find('[name=upload]').hidden = false")  # for the driver
    guest.find("[name=upload]").send_keys(str(phone_photo))
    guest.until("ginlensPage.find('.answer h2')?.textContent.includes('deadwood 7')")
    guest.until(AT_REST)
    guest.value("ginlensPage.find('[name=upload]').hidden = true")
    assert guest.style(".content", "opacity") == "1"
    assert "svg" in guest.style(".pip", "maskImage")
    assert guest.value("errors") == []


def test_live_sends_frames_and_keeps_the_screen_on_without_another_tap(guest):
    guest.tap("[data-action=view][data-value=hand]")
    guest.until("!navigator.userActivation.isActive")
    guest.value("ginlensPage.send({ action: 'view', value: 'live' })")
    guest.until("ginlensPage.find('.screen canvas')?.width")
    assert guest.value("locks.some((lock) => !lock.released)")
    guest.tap("[data-action=view][data-value=hand]")
    guest.until("locks.every((lock) => lock.released)")
    assert guest.value("errors") == []


@pytest.mark.parametrize("view", [view for view in VIEWS if view not in ("live", "deal")])
def test_a_view_opens_and_fits_its_width(guest, view):
    guest.tap(f"[data-action=view][data-value={view}]")
    assert guest.value("ginlensPage.find('.content').innerText.trim()")
    assert guest.value("ginlensPage.app.scrollWidth <= innerWidth")
    assert guest.value("[...errors, ginlensPage.find('.error span').textContent]") == [""]
    fields = "[...ginlensPage.app.querySelectorAll('select, textarea, input[type=text]')]"
    sizes = guest.value(f"{fields}.map((field) => parseFloat(getComputedStyle(field).fontSize))")
    assert min(sizes, default=16) >= 16  # or an iPhone zooms in
