"""The same taps in Chromium, Firefox and WebKit, the engine of Safari, on both hosts.

An engine that is not installed is left out, and the run says so. `.ci/run` installs them all, and
sets COMPANION_EVERY_ENGINE so that it cannot pass without them.
"""

import os
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.saves import join_keys
from companion.saves.saves import Saves
from tests.engines import webdriver
from tests.harness import Server

pytestmark = pytest.mark.browser
_SPACE = """
const board = document.querySelector(".patch svg").getScreenCTM();
const { x, y } = new DOMPoint(100 * %d, 0).matrixTransform(board);
return { x: Math.round(x), y: Math.round(y) };
"""


class Chromium:
    """Playwright's page, as a `WebDriverDevice`. Its fixture watches for faults."""

    def __init__(self, open_page):
        self._open_page = open_page

    def open(self, url):
        self._page = self._open_page(url)

    def reload(self):
        self._page.reload()

    def run(self, script):
        return self._page.evaluate(f"() => {{ {script} }}")

    def find(self, selector):
        expect(self._page.locator(selector).first).to_be_attached()

    def click(self, selector):
        self.find("main.rc[aria-busy=false]")
        self.run("raceCompanion.touches.forget()")
        self._page.locator(selector).first.tap()
        self.find("main.rc[aria-busy=false]")

    def click_at(self, x, y):
        self._page.touchscreen.tap(x, y)

    def enter(self, selector, text):
        self._page.fill(selector, text)
        self._page.press(selector, "Enter")

    def sees(self, *texts):
        for text in texts:
            expect(self._page.locator("body")).to_contain_text(text)

    def watch(self):
        pass

    def faults(self):
        return []


@pytest.fixture(params=["Chromium", *webdriver.PROGRAMS])
def device(request, tmp_path):
    if request.param == "Chromium":
        yield Chromium(request.getfixturevalue("open_page"))
        return
    if missing := webdriver.missing(request.param):
        leave_out = pytest.fail if os.environ.get("COMPANION_EVERY_ENGINE") else pytest.skip
        leave_out(f"Left out {request.param}: it needs {' and '.join(missing)}.")
    with webdriver.started(request.param, tmp_path) as started:
        yield started
        started.screenshot(tmp_path / "last.png")
        assert started.faults() == []


def tap(device, *keys):
    """A key that ends in a colon is the start of one."""
    for key in keys:
        device.click(f'[data-tap{"^" * key.endswith(":")}="{key}"]:enabled')


def score_a_stage(device, interruption):
    tap(device, "new:jungle-race")
    for name in ("Ana", "Ben"):
        device.enter("input[name=name]", name)
        device.sees(name)
    tap(device, "start", "mode:score")
    if device.run("return !!document.querySelector('[data-tap=\"device:all\"]')"):
        tap(device, "device:all")
    tap(device, "place:turtle", "place:gorilla", "place:giraffe", "place:rabbit")
    tap(device, "cards:1.0:turtle:2")
    interruption()
    tap(device, "cards:1.0:gorilla:3", "next:", "cards:1.1:giraffe:4", "score")
    device.sees("Result of stage 1", "+12", "+4", "Ben starts stage 2")
    tap(device, "view:charts")
    device.find(".js-plotly-plot .main-svg")
    device.run("history.back()")
    device.sees("Result of stage 1")
    tap(device, "home")


def settle_a_dispute(device):
    """The Beetle-Gator pushes a car into a wall."""
    tap(device, "tool:joyride:1", "mover:None")
    for piece, space in (("car:1", 5), ("wall", 7)):
        tap(device, f"piece:{piece}")
        device.click_at(**device.run(_SPACE % space))
        device.find(f'[data-piece^="{piece}"]')
    tap(device, "go")
    device.sees("is pushed 1 space, takes 1 damage", "gets the token")


def test_on_the_offline_site(device, files):
    device.open(f"{files.url}/")
    device.sees("Ready for offline use")
    files.stop()
    score_a_stage(device, device.reload)
    settle_a_dispute(device)


def test_as_a_guest_of_the_laptop(device, tmp_path):
    def restart():
        server.kill()
        device.sees("Can't reach the computer")
        server.start()

    with Server(tmp_path / "data", lan=True) as server:
        device.open(server.guest_url)
        device.enter("#join", server.code.lower())
        device.find("main.rc")
        device.watch()
        score_a_stage(device, restart)
        settle_a_dispute(device)
        assert device.faults() == []
        with closing(Saves(server.data)) as saves:
            join_keys.renew(saves)
        device.sees("Join the table")
