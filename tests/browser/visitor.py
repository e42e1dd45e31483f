from playwright.sync_api import expect

AT_REST = "window.ginlensPage?.html && ginlensPage.link.isIdle && !ginlensPage.find('[data-then]')"


class Visitor:
    def __init__(self, page, link):
        self.page, self.errors, self.requests = page, [], []
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))
        page.goto(link)
        self.wait()

    def wait(self):
        self.page.wait_for_function(AT_REST, polling=30)
        return self

    def tap(self, name, exact=True):
        """In the card chooser, if that is open."""
        chooser = self.page.locator(".view dialog")
        within = chooser if chooser.count() else self.page
        within.get_by_role("button", name=name, exact=exact).first.click()
        return self.wait()

    def type(self, text, field="Type the cards"):
        self.page.get_by_label(field, exact=True).fill(text)
        self.page.keyboard.press("Enter")
        return self.wait()

    def upload(self, file, button="Upload a photo"):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=button).first.click()
        chooser.value.set_files(file)

    def sees(self, text, selector=".content"):
        expect(self.page.locator(f".app {selector}").first).to_contain_text(text)
        return self

    def reload(self):
        self.page.reload()
        return self.wait()

    @property
    def state(self):
        return self.page.evaluate("ginlensPage.state")
