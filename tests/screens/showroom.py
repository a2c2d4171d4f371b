"""Real pages, which are then handed each screen: loading Streamlit for each is slow."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from companion.hosts.streamlit.host import Laptop
from companion.saves import current
from companion.saves.saves import Saves
from tests import harness
from tests.screens.hands import Hands

# Streamlit draws Home again when the colour scheme changes, so it is cut off both ways.
_CUT_OFF = """() => {
  const show = raceCompanion.show;
  window.showFrame = (frame) => show(frame, document.querySelector('.rc').parentNode);
  raceCompanion.show = () => {};
  Object.assign(raceCompanion.transport, { pulse() {}, send() {} });
}"""
_PATIENCE_MS = 120_000


@contextmanager
def opened(browser, *sizes):
    """A page of each size. Resizing one page costs more than drawing a screen in it."""
    with tempfile.TemporaryDirectory() as folder, harness.Server(Path(folder)) as server:
        pages = [harness.new_page(browser, size) for size in sizes]
        for page in pages:
            page.set_default_timeout(_PATIENCE_MS)
            page.emulate_media(reduced_motion="reduce")
            page.goto(server.url)
            page.wait_for_selector("main.rc[aria-busy=false]")
            page.evaluate(_CUT_OFF)
        yield pages
        for page in pages:
            page.context.close()


def show(pages, scene, language="en"):
    """On a table of its own, so that no scene depends on another."""
    with tempfile.TemporaryDirectory() as folder:
        saves = Saves(Path(folder))
        with mock.patch.object(current, "saves", lambda: saves):
            link = scene.link(saves)
            hands = Hands(link, Laptop(), {**scene.remembered, "language": language})
        saves.close()
    for page in pages:
        page.evaluate("frame => showFrame(frame)", hands.frame)
    return hands
