"""Joyride with real touches: the tap budgets, and what only a browser can show."""

import re
from contextlib import closing

from playwright.sync_api import expect

from companion.saves.saves import Saves
from tests.screens.device import Device

TOTAL = "What did the dice add up to?"
GUM = "Any gum? After how many spaces?"


def choose(tablet, label):
    tablet.tap(re.compile(f"^{label}"))


def goes(tablet, spaces):
    expect(tablet.main.locator(".distance > b")).to_have_text(str(spaces))


def holds(tablet, name):
    expect(tablet.main.locator(".slot:has(.holder) bdi")).to_have_text(name)


def counted(tablet):
    taps, tablet.taps = tablet.taps, 0
    return taps


def test_a_race_within_its_tap_budgets(open_page, server):
    tablet = Device(open_page(server.url))
    tablet.tap("How far?")
    tablet.tap("5", TOTAL)
    tablet.tap("0", GUM)
    goes(tablet, 3)
    assert counted(tablet) == 3

    tablet.tap("Home")
    tablet.tap("New Joyride")
    choose(tablet, "Follow every turn")
    tablet.add_players(["Ana", "Ben", "Cy"])
    tablet.unfold("Name the track and the cars")
    for label, text in (("Ben's car", "Taxi"), ("Track name", "Loop"), ("Player's name", "Dee")):
        tablet.main.get_by_label(label, exact=True).fill(text)
    tablet.tap("Start the race")
    tablet.sees("Ana stands the Beetle-Gator", "Does the Beetle-Gator attack or move?", "Taxi")

    counted(tablet)
    tablet.tap("Attack")
    tablet.tap("Ben")
    holds(tablet, "Ben")
    assert counted(tablet) == 2

    place = tablet.button("End turn").bounding_box()
    choose(tablet, "How far")
    tablet.tap("5", TOTAL)
    tablet.tap("0", GUM)
    goes(tablet, 3)
    assert counted(tablet) == 3
    tablet.tap("Back")
    assert tablet.button("End turn").bounding_box() == place
    tablet.tap("Carry on")
    tablet.tap("Save the move")

    counted(tablet)
    tablet.tap("End turn")
    assert counted(tablet) == 1
    tablet.tap("3", "Gear")
    tablet.tap("End turn")
    assert counted(tablet) == 2
    choose(tablet, "Checkpoint")
    assert counted(tablet) == 1
    choose(tablet, "How far")
    tablet.tap("7", TOTAL)
    tablet.tap("It met more")
    choose(tablet, "Rear-End")
    tablet.tap("2", "After how many spaces?")
    goes(tablet, 5)
    tablet.tap("Save the move")
    assert counted(tablet) == 6

    tablet.tap("End turn")
    tablet.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.slid = new Set();
        Element.prototype.animate = function (...how) {
            slid.add(this.dataset.move);
            return animate.apply(this, how);
        };
    }""")
    tablet.tap("End turn")
    assert tablet.main.locator(".initiative bdi").all_inner_texts() == ["Ben", "Ana", "Cy", "Dee"]
    assert set(tablet.page.evaluate("[...slid]")) == {"car-0", "car-1"}
    tablet.tap("Attack")
    tablet.tap("Cy")
    holds(tablet, "Cy")
    assert "token" in tablet.page.evaluate("[...slid]")

    for _ in range(2):
        tablet.tap("Other actions")
        choose(tablet, "Lap done")
    tablet.sees("Ben wins!", "In round 2")
    expect(tablet.page.locator(".js-plotly-plot")).to_have_count(1)
    tablet.tap("Share")
    tablet.sees("Ben (Taxi)")
    with closing(Saves(server.data)) as saves:
        assert saves.open(saves.latest()).replay.setup.track_name == "Loop"
