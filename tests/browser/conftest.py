from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import chromium_path, free_port, launch, running
from tests.browser.visitor import Visitor
from tests.support import unavailable

expect.set_options(timeout=60_000)
SIZES = {"phone": (390, 780), "desktop": (1280, 800)}


@pytest.fixture(scope="session")
def outside_calls(tmp_path_factory):
    """The file in which the server's Python notes every address that it reaches for."""
    return tmp_path_factory.mktemp("audit") / "addresses.txt"


@pytest.fixture(scope="session")
def site(outside_calls):
    audited = {
        "PYTHONPATH": str(Path(__file__).with_name("audit")),
        "ADDRESS_LOG": str(outside_calls),
    }
    port = free_port()
    with running(port, environment=audited):
        yield f"http://localhost:{port}"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        if chromium_path(driver) is None:
            unavailable("Chromium is not installed")
        yield driver


@pytest.fixture(scope="session")
def browser(playwright, clip):
    chromium = launch(playwright, clip)
    yield chromium
    chromium.close()


@pytest.fixture
def visit(browser, site):
    visitors = []

    def arrive(size="desktop", link=site, script=None, **options):
        width, height = SIZES[size]
        context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=size == "phone",
            is_mobile=size == "phone", **options,
        )  # fmt: skip
        if script:
            context.add_init_script(script)
        visitors.append(Visitor(context.new_page(), link))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
