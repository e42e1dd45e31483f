"""Starts WebKit, which is every iPhone's browser, and Firefox, each with a fake camera."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.visitor import A_SECOND_PASSES, AT_REST
from tests.support import ROOT, unavailable

os.environ |= {"SE_AVOID_STATS": "true", "SE_OFFLINE": "true"}
NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


def program(*names):
    folders = os.environ["PATH"] + os.pathsep + str(ROOT / ".venv-drivers/bin")
    found = next(filter(None, (shutil.which(name, path=folders) for name in names)), None)
    return found or unavailable(f"{Path(names[0]).name} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name in ("media.navigator.streams.fake", "media.navigator.permission.disabled"):
        options.set_preference(name, True)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    builds = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = program("MiniBrowser", *map(str, builds))
    options.add_argument("--automation")
    options.add_argument("--enable-media-stream=true")
    options.add_argument("--enable-mock-capture-devices=true")
    options.add_argument("--features=-MockCaptureDevicesPrompt")
    with screen() as display:
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Guest:
    def __init__(self, driver, link):
        self.driver = driver
        driver.set_window_size(500, 900)
        driver.get(link)
        self.until(AT_REST)
        driver.execute_script(NOTE_ERRORS)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        return WebDriverWait(self.driver, 180, 0.1).until(lambda _: self.value(expression))

    def find(self, selector):
        return self.until(f"ginlensPage.find({selector!r})")

    def tap(self, selector):
        self.value(A_SECOND_PASSES)
        control = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
        control.click()
        self.until(AT_REST)

    def style(self, selector, name):
        return self.value(f"getComputedStyle(ginlensPage.find({selector!r})).{name}")
