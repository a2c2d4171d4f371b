"""One real page, which is then handed each screen: loading Streamlit for each is slow."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from companion.hosts.streamlit.host import Laptop
from companion.table import current
from companion.table.table import Table
from tests import harness
from tests.screens.device import Device
from tests.screens.hands import Hands

# Streamlit draws Home again when the colour scheme changes, so it is cut off both ways.
_CUT_OFF = """() => {
  const show = raceCompanion.show;
  window.showFrame = (frame) => show(frame, document.querySelector('.rc').parentNode);
  raceCompanion.show = () => {};
  Object.assign(raceCompanion.transport, { pulse() {}, send() {} });
}"""


@contextmanager
def opened(browser):
    with tempfile.TemporaryDirectory() as folder, harness.Server(Path(folder)) as server:
        page = harness.new_page(browser)
        page.emulate_media(reduced_motion="reduce")
        page.goto(server.url)
        page.wait_for_selector("main.rc")
        Device(page)
        page.evaluate(_CUT_OFF)
        yield page
        page.context.close()


def show(page, scene, language="en"):
    """On a table of its own, so that no scene depends on another."""
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Path(folder))
        with mock.patch.object(current, "table", lambda: table):
            link = scene.link(table)
            hands = Hands(link, Laptop(), {**scene.remembered, "language": language})
        table.close()
    page.evaluate("frame => showFrame(frame)", hands.frame)
    return hands
