"""The static site in Chromium: its download, and the speed of its start, photos, taps and Live."""

import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import numpy as np
from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.browser import chromium_path, flags, free_port, running
from benchmarks.clip import write_clip
from benchmarks.speed import enlarged
from benchmarks.static_host import hosting, link
from ginlens import paths
from ginlens.hosts.device.building.site import build

_STARTS, _TAPS = 5, 150
AT_REST = "window.ginlensPage?.html && ginlensPage.link.isIdle && !ginlensPage.find('[data-then]')"
# Each request is timed from when the page sends it until its answer has been painted.
_CLOCKS = """
Object.assign(window, { waits: [], readings: 0 });
const watch = setInterval(() => {
  if (!window.ginlensPage?.html) return;
  clearInterval(watch);
  window.readyAt = performance.now();
  const { link } = ginlensPage, { send, onResponse } = link;
  link.send = (request) => send.call(link, { ...request, sentAt: performance.now() });
  link.onResponse = (response, { sentAt, ...request }) => {
    onResponse(response, request);
    const note = () => waits.push(performance.now() - sentAt);
    if (sentAt && !request.isAutomatic) requestAnimationFrame(() => setTimeout(note));
  };
}, 10);
new PerformanceObserver((seen) => { readings += seen.getEntries().length; })
  .observe({ type: "measure" });
"""
_NOT_ORDINARY = "upload|camera|import|export|download|sample|live|erase"
_TAP = f"""([selector, lot]) => {{
  const all = [...ginlensPage.app.querySelectorAll(selector)].filter(({{ dataset }}) =>
    dataset.action && !/{_NOT_ORDINARY}/.test(dataset.action + dataset.value));
  const {{ action, value }} = all[Math.floor(lot * all.length)]?.dataset ?? {{}};
  if (action) ginlensPage.send({{ action, value: JSON.parse(value ?? "{{}}") }});
  return Boolean(action);
}}"""


def main() -> None:
    """Print each figure of speed in docs/site.md."""
    parser = argparse.ArgumentParser("python -m benchmarks.site", description=__doc__)
    parser.add_argument("--site", type=Path, help="one that is built already")
    parser.add_argument("--minutes", type=int, default=2, help="of Live")
    arguments, port = parser.parse_args(), free_port()
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as driver:
        scratch = Path(temporary)
        site = arguments.site or scratch / "site"
        if not arguments.site:
            build(site)
        write_clip(scratch / "clip.mjpeg")
        photos = large_photos(scratch)

        with hosting(site, port) as asked, _visit(driver, scratch, link(port)):
            print(f"First download: {sum(file.stat().st_size for file in asked) / 1e6:.1f} MB")
        _time_starts(driver, scratch, link(port))
        with (
            running(other := free_port(), environment={"GINLENS_HOME": str(scratch / "home")}),
            _visit(driver, scratch, f"http://localhost:{other}") as page,
        ):
            on_desktop = {kind: _photo_seconds(page, files) for kind, files in photos.items()}
        with _visit(driver, scratch, link(port)) as page:
            _time_photos(page, photos, on_desktop)
            _time_taps(page)
            _time_live(page, arguments.minutes)


@contextmanager
def _visit(driver: Playwright, scratch: Path, address: str) -> Iterator[Page]:
    """Open `address` in a browser that has just been started, and has what earlier ones kept."""
    with driver.chromium.launch_persistent_context(
        scratch / "profile",
        executable_path=chromium_path(driver),
        args=flags(scratch / "clip.mjpeg"),
        viewport={"width": 390, "height": 780},
    ) as context:
        context.add_init_script(_CLOCKS)
        page = context.pages[0]
        page.set_default_timeout(300_000)
        page.goto(address)
        page.wait_for_function("window.readyAt", polling=100)
        yield page


def large_photos(scratch: Path) -> dict[str, list[Path]]:
    """Write photos of 12 megapixels, and return them by kind. The real fans get no advice."""
    fans = Path(os.environ.get("GINLENS_PHOTOS", "")) / "test/fans"
    kinds = {"rendered hands": paths.SAMPLES, "real fans": fans}
    return {
        kind: [enlarged(path, 12, scratch / path.name) for path in found]
        for kind, folder in kinds.items()
        if (found := sorted(folder.glob("*.jpg")))
    }


def _time_starts(driver: Playwright, scratch: Path, address: str) -> None:
    clocks = "[performance.getEntriesByName('first-contentful-paint')[0].startTime, readyAt]"
    times = []
    for _ in range(_STARTS):
        with _visit(driver, scratch, address) as page:
            times.append(page.evaluate(clocks))
    shown, ready = np.median(times, axis=0) / 1000
    print(f"A later start, with no host: first screen {shown:.2f} s, ready {ready:.2f} s")


def _photo_seconds(page: Page, files: list[Path]) -> list[float]:
    seconds = []
    for file in files:
        _afresh(page)
        page.set_input_files("[name=upload]", file)
        seconds.append(_last_wait(page) / 1000)
    return seconds


def _time_photos(
    page: Page, photos: dict[str, list[Path]], on_desktop: dict[str, list[float]]
) -> None:
    for kind, files in photos.items():
        seconds, desktop = _photo_seconds(page, files), np.median(on_desktop[kind])
        print(
            f"12 megapixels, {len(files)} {kind}: median {np.median(seconds):.2f} s, slowest "
            f"{max(seconds):.2f} s; {np.median(seconds) / desktop:.1f} times the desktop host's "
            f"{desktop:.2f} s"
        )


def _time_taps(page: Page) -> None:
    rng = Random(0)
    places = {"following a deal": ".step button", "anywhere": ".view button:enabled"}
    for place, selector in places.items():
        waits: list[float] = []
        while len(waits) < _TAPS:
            _afresh(page, {"action": "sample", "value": {"file": "ten-cards.jpg"}})
            for _ in range(25):
                if not page.evaluate(_TAP, [selector, rng.random()]):
                    break
                waits.append(_last_wait(page))
        middle, high = np.percentile(waits, [50, 95])
        print(f"{len(waits)} taps {place}: median {middle:.0f} ms, 95% under {high:.0f} ms")


def _time_live(page: Page, minutes: int) -> None:
    _afresh(page, {"action": "view", "value": {"view": "live"}})
    page.wait_for_function("readings", polling=100)
    for minute in range(1, minutes + 1):
        count, start = page.evaluate("[readings, performance.now()]")
        page.wait_for_timeout(60_000)
        rate = page.evaluate(f"(readings - {count}) / (performance.now() - {start}) * 1000")
        print(f"Live, minute {minute}: {rate:.1f} readings a second", flush=True)


def _afresh(page: Page, request: dict[str, object] | None = None) -> None:
    """Erase everything, and then send `request`."""
    for sent in filter(None, [{"action": "erase"}, {"action": "back"}, request]):
        page.evaluate(f"ginlensPage.send({json.dumps(sent)})")
        _last_wait(page)


def _last_wait(page: Page) -> float:
    page.wait_for_function(f"waits.length && {AT_REST}", polling=100)
    return float(page.evaluate("waits.splice(0)[0]"))


if __name__ == "__main__":
    main()
