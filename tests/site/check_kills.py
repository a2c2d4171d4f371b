"""Killing the tab or the whole browser at random moments, while taps are being saved."""

import os
import random
from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from tests.site import processes
from tests.site.tablet import END_TURN, Tablet, with_profile

KILLS = int(os.environ.get("COMPANION_KILLS", "100"))
# Each revision is reported as it goes on screen, and the next tap follows at once.
_TAP_FOR_EVER = """(selector) => {
  const tap = () => {
    raceCompanion.touches.forget();
    document.querySelector(selector).click();
  };
  document.addEventListener("rc:paint", ({ detail }) => {
    console.log(`shown ${detail.revision}`);
    setTimeout(tap);
  });
  tap();
}"""


def _kill(profile, whole_browser: bool) -> None:
    doomed = processes.of_browser(profile) if whole_browser else processes.of_tabs(profile)
    assert doomed
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_no_kill_loses_a_tap_that_was_shown(browser, files, tmp_path):
    dice, profile = random.Random(11), tmp_path / "profile"
    expect.set_options(timeout=120_000)
    shown, caught_unshown, context = [0], 0, None

    def new_tab():
        nonlocal context
        context = context or with_profile(browser, profile)
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.on("console", note)
        return page

    def note(message):
        if message.text.startswith("shown "):
            shown.append(int(message.text.split()[1]))

    def kill(page):
        nonlocal context
        whole_browser = dice.random() < 0.5
        _kill(profile, whole_browser)
        with suppress(Error):  # Closing also delivers the last reports.
            (context if whole_browser else page).close()
        context = None if whole_browser else context

    first = Tablet(new_tab(), files.url).ready().start_race()
    link = f"joyride?game={first.game}"
    files.stop()
    tablet = first
    for number in range(KILLS):
        tablet.page.evaluate(_TAP_FOR_EVER, END_TURN)
        tablet.page.wait_for_timeout(dice.uniform(0, 1200))
        kill(tablet.page)
        if number % 10 == 9:  # And once more, while it is opening.
            page = new_tab()
            page.goto(f"{files.url}/{link}", wait_until="commit")
            page.wait_for_timeout(dice.uniform(0, 3000))
            kill(page)
        tablet = Tablet(new_tab(), files.url, link)
        tablet.game = first.game
        assert tablet.revision >= shown[-1], f"Kill {number + 1} lost a tap."
        assert tablet.stored_revision() == tablet.revision
        caught_unshown += tablet.revision > shown[-1]
        shown.append(tablet.revision)
        print(f"Kill {number + 1}: all of {tablet.revision} changes are there.", flush=True)
    context.close()
    assert shown[-1] > KILLS
    print(f"{caught_unshown} kills fell after a save and before its repaint was reported.")
