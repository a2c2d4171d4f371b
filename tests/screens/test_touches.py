"""Real touches, typing and speech in a browser: what the page's own script guarantees."""

import re

import pytest
from playwright.sync_api import expect

from companion.games.joyride import events as joy
from companion.games.jungle_race import events as jungle
from companion.games.registry import GAMES
from companion.saves.saves import Saves
from tests.screens.device import Device
from tests.screens.scenes import ORDER

PLAYERS = ["Ana", "Ben", "Cy", "Dee"]
COUNTED_ONCE = "That was a double tap: it counted once."
VOICES = """
  window.spoken = [];
  speechSynthesis.getVoices = () => %s;
  speechSynthesis.speak = ({ text }) => text && spoken.push(text);
"""
# A stand-in: WebKit's source wants the first wake lock and the first speech from inside a tap.
LIKE_SAFARI = """
  localStorage.setItem("rc-speaker", "on");
  window.spoken = [];
  const inTap = () => window.event?.type === "click";
  speechSynthesis.getVoices = () =>
    ["de-DE", "en-US", "it-IT"].map((lang) => ({ lang, localService: true, default: true }));
  speechSynthesis.speak = ({ lang, text }) =>
    (window.allowed ||= inTap()) && text && spoken.push([lang, text]);
  navigator.wakeLock.request = async () => (inTap() ? { release() {} } : Promise.reject());
"""


@pytest.fixture
def saves(server):
    saves = Saves(server.data)
    yield saves
    saves.close()


@pytest.fixture
def sit(saves, server, open_page):
    def sit(game, setup, query=""):
        game_id = saves.start(GAMES[game], PLAYERS, setup)
        tablet = Device(open_page(f"{server.url}/{GAMES[game].page}?game={game_id}{query}"))
        return tablet, lambda: [type(event) for event in saves.open(game_id).replay.events]

    return sit


def middle(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch_twice(device, name, gap):
    """The first is answered in between. The touches carry their own times, however busy we are."""
    device.page.wait_for_timeout(400)
    (x, y), session = middle(device.button(name)), device.page.context.new_cdp_session(device.page)
    first = device.page.evaluate("Date.now()") / 1000
    for at, drift in ((first, 0), (first + gap, 6)):
        for kind, points in (("touchStart", [{"x": x + drift, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": at + 0.02 * (not points)}
            session.send("Input.dispatchTouchEvent", touch)
        device.page.wait_for_timeout(max(gap * 1000, 60))
        device.settle()


def test_a_second_touch_counts_once_unless_it_comes_later(sit):
    tablet, events = sit("joyride", joy.Setup())
    for gap, turns in ((0.12, 1), (0.25, 2)):
        touch_twice(tablet, "End turn", gap)
        expect(tablet.page.get_by_text(COUNTED_ONCE)).to_be_visible()
        assert events() == [joy.EndTurn] * turns
    touch_twice(tablet, re.compile("^Undo"), 0.2)
    assert events() == [joy.EndTurn]
    # The Undo's notice goes with the first touch, so End turn moves and another button comes near.
    touch_twice(tablet, "End turn", 0.5)
    assert events() == [joy.EndTurn] * 2
    tablet.page.wait_for_timeout(900)
    touch_twice(tablet, "End turn", 1)
    assert events() == [joy.EndTurn] * 4


def test_a_second_touch_does_not_land_on_the_next_screen(sit, server):
    tablet, events = sit("jungle-race", jungle.Setup(track=tuple(ORDER)), "&mode=live.1")
    touch_twice(tablet, "Pass", 0.2)
    assert events() == [jungle.Pass]
    touch_twice(tablet, "Rules", 0.2)
    assert "/rules?game=" in tablet.page.url
    tablet.sees("Common disputes")


def test_on_a_stalled_link_a_button_stays_pressed_and_a_retry_counts_once(sit):
    tablet, events = sit("joyride", joy.Setup())
    page, button = tablet.page, tablet.button("End turn")
    page.evaluate(
        "window.send = raceCompanion.transport.send, raceCompanion.transport.send = () => {}, 0"
    )
    for _ in range(2):
        page.touchscreen.tap(*middle(button))
        expect(button).to_have_attribute("data-pressed", "")
        page.wait_for_timeout(600)
    expect(page.get_by_text(COUNTED_ONCE)).to_be_visible()
    page.evaluate("raceCompanion.transport.send = send, raceCompanion.resend()")
    tablet.settle()
    expect(button).not_to_have_attribute("data-pressed", "")
    assert events() == [joy.EndTurn]


def test_typed_text_survives_a_reload_and_another_view_and_goes_once_saved(sit):
    tablet, events = sit("joyride", joy.Setup(), "&view=more")
    note = tablet.main.get_by_label("A note")
    note.fill("half a tho")
    tablet.reload()
    tablet.tap("Play")
    tablet.tap("End turn")
    tablet.tap("More")
    expect(note).to_have_value("half a tho")
    assert len(events()) == 1
    tablet.tap("Add")
    tablet.tap("More")
    expect(note).to_have_value("")
    assert len(events()) == 2


def test_a_name_that_was_not_added_plays_and_a_bad_one_stops_the_start(saves, server, open_page):
    tablet = Device(open_page(f"{server.url}/jungle_race"))
    tablet.add_players(PLAYERS[:3])
    name = tablet.main.get_by_label("Player's name", exact=True)
    name.fill("ana")
    tablet.tap("Start the race")
    tablet.sees("Two players are called")
    expect(name).to_have_value("ana")
    assert saves.latest() is None
    name.fill("Dee")
    tablet.tap("Start the race")
    assert saves.open(saves.latest()).starters == tuple(PLAYERS)


@pytest.mark.parametrize("mode", ["live", "score"])
def test_pilots_slide_unless_motion_is_reduced(sit, mode):
    tablet, _ = sit("jungle-race", jungle.Setup(track=tuple(ORDER)), f"&mode={mode}.1")
    if mode == "score":
        tablet.count()
    tablet.page.evaluate(
        """document.addEventListener("rc:paint", () => {
          const moving = document.querySelector(".jr-track").getAnimations({ subtree: true });
          window.slid ||= moving.length > 0;
        })"""
    )
    tablet.page.emulate_media(reduced_motion="reduce")
    tablet.tap("Gorilla")
    assert tablet.page.evaluate("slid") is False
    tablet.page.emulate_media(reduced_motion="no-preference")
    tablet.tap("Rabbit")
    assert tablet.page.evaluate("slid") is True


def test_a_sliding_pilot_cannot_catch_a_touch(sit):
    tablet, _ = sit("jungle-race", jungle.Setup())
    tablet.count()
    tablet.tap("Gorilla")
    expect(tablet.main.locator('[data-move="pilot-gorilla"]')).to_have_css("pointer-events", "none")


def test_the_speaker_is_off_at_first_and_absent_without_a_voice_on_the_device(sit):
    tablet, _ = sit("joyride", joy.Setup())
    tablet.page.add_init_script(VOICES % "[{ lang: 'en-GB', localService: false }]")
    tablet.reload()
    expect(tablet.button("Read aloud")).to_have_count(0)
    tablet.page.add_init_script(VOICES % "[{ lang: 'en-GB', localService: true }]")
    tablet.reload()
    tablet.tap("End turn")
    assert tablet.page.evaluate("spoken") == []
    tablet.tap("Read aloud")
    tablet.tap("End turn")
    expect(tablet.button("Read aloud")).to_have_attribute("aria-pressed", "true")
    ben, cy = tablet.page.evaluate("spoken")
    assert "Ben" in ben and "Cy" in cy


def test_as_in_safari_the_screen_stays_awake_and_speaks_after_one_tap(sit):
    tablet, _ = sit("joyride", joy.Setup())
    tablet.page.add_init_script(LIKE_SAFARI)
    tablet.reload()
    expect(tablet.page.locator("html")).to_have_class(re.compile("may-sleep"))
    tablet.tap("End turn")
    expect(tablet.page.locator("html")).not_to_have_class(re.compile("may-sleep"))
    ((language, words),) = tablet.page.evaluate("spoken")
    assert language == "en-US" and "Ben" in words
