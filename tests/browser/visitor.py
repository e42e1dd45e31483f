import time

from playwright.sync_api import Error, expect

from ginlens.page.state.store import Store

AT_REST = "window.ginlensPage?.html && ginlensPage.link.isIdle && !ginlensPage.find('[data-then]')"
STORAGES = "[{ ...localStorage }, { ...sessionStorage }]"
_DOUBLE_TAP_SECONDS, _SAME_SPOT = 0.55, 24


def _box_in_view(control):
    """The live view redraws without a tap, which may replace the control at any moment."""
    while True:
        try:
            control.scroll_into_view_if_needed()
        except Error as error:
            if "not attached" not in error.message:
                raise
        else:
            if box := control.bounding_box():
                return box


class Visitor:
    def __init__(self, page, link):
        self.page, self.errors, self.requests, self.taps = page, [], [], 0
        self._last_tap = 0.0, 0.0, 0.0
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))
        page.goto(link)
        self.wait()

    def wait(self):
        self.page.wait_for_function(AT_REST, polling=30)
        return self

    def button(self, name, exact=True):
        """In the card chooser if that is open. A key of the next step comes before a held card."""
        for place in (".view dialog", ".step"):
            found = self.page.locator(place).get_by_role("button", name=name, exact=exact)
            if found.count():
                return found.first
        return self.page.get_by_role("button", name=name, exact=exact).first

    def tap(self, name, exact=True):
        return self.touch(self.button(name, exact))

    def touch(self, control, along=0.5):
        """Never so soon after a tap on the same spot that it would be half of a double tap."""
        box, (then, *before) = _box_in_view(control), self._last_tap
        spot = box["x"] + box["width"] * along, box["y"] + box["height"] / 2
        if max(abs(a - b) for a, b in zip(spot, before, strict=True)) < _SAME_SPOT:
            time.sleep(max(0, then + _DOUBLE_TAP_SECONDS - time.monotonic()))
        control.click(position={"x": box["width"] * along, "y": box["height"] / 2})
        self._last_tap, self.taps = (time.monotonic(), *spot), self.taps + 1
        return self.wait()

    def type(self, text, field="Type the cards"):
        self.page.get_by_label(field, exact=True).fill(text)
        self.page.keyboard.press("Enter")
        return self.wait()

    def upload(self, file, button="Upload a photo"):
        with self.page.expect_file_chooser() as chooser:
            self.tap(button, exact=False)
        chooser.value.set_files(file)

    def sees(self, text, selector=".content"):
        expect(self.page.locator(f".app {selector}").first).to_contain_text(text)
        return self

    def reload(self):
        self.page.reload()
        return self.wait()

    @property
    def state(self):
        return Store(*self.page.evaluate(STORAGES)).state

    @property
    def game(self):
        return self.state.match.game
