"""The scene screen under a finger, with the taps counted."""

import pytest
from playwright.sync_api import expect

from companion.table.table import Table
from tests import harness
from tests.screens.device import Device
from tests.screens.scenes import game_scene

PLAYERS = ["Ana", "Ben", "Cy", "Dee"]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    data = tmp_path_factory.mktemp("scenes")
    table = Table(data)
    with harness.Server(data) as server:
        yield table, server
        assert "Traceback" not in server.output, server.output
    table.close()


@pytest.fixture
def open_scene(app, open_page):
    table, server = app

    def open_scene(size=harness.TABLET, **address):
        scene = game_scene("joyride", PLAYERS, {"beetle_gator": True})
        link = scene("", [], panel="scene", **address).link(table)
        device = Device(open_page(server.url + link, size))
        game = table.latest()
        return device, lambda: table.open(game).state

    return open_scene


def place(device, piece, *spaces):
    device.tap(piece, "Pieces to set down")
    for space in spaces:
        device.tap(space if isinstance(space, str) else f"Space {space}", "Spaces")


def test_one_gum_takes_four_taps_and_a_rear_end_too_takes_seven(open_scene):
    device, race = open_scene(who=0)
    place(device, "Gum", 2)
    device.tap("9", "Spaces to go")
    device.sees("6 spaces")
    device.tap("Log as Roll")
    assert (device.taps, race().cars["Ana"].distance) == (4, 6)

    device, race = open_scene((820, 1180), who=0)
    place(device, "Gum", 2)
    place(device, "Ben", 5)
    device.reload()
    device.tap("Space 4", "Spaces")
    device.tap("9", "Spaces to go")
    device.tap("Log as Roll")
    assert (device.taps, race().cars["Ana"].distance) == (7, 5)


def test_pushing_a_car_into_a_wall_takes_six_taps_on_a_phone_that_pans(open_scene):
    device, race = open_scene((390, 844), charge=1)
    place(device, "Ben", 14, 13)
    place(device, "Wall", 16)
    for name in ("Log it", "Space 14: Ben's front"):
        expect(device.button(name)).to_be_in_viewport()
    expect(device.main.get_by_text("Pile-Up damage")).to_be_in_viewport()
    device.tap("Log it")
    assert (device.taps, race().token, race().cars["Ben"].damage) == (6, "Ben", 1)


def test_a_phone_pans_to_the_crash_and_keeps_log_in_sight(open_scene):
    device, _ = open_scene((390, 844), who=0)
    place(device, "Wall", 12)
    device.tap("3", "Spaces to go")
    expect(device.button("Space 3")).to_be_in_viewport()
    expect(device.button("Space 12: a wall")).not_to_be_in_viewport()
    device.tap("15", "Spaces to go")
    for name in ("Space 12: a wall", "Log as Roll"):
        expect(device.button(name)).to_be_in_viewport(ratio=0.9)


def test_the_beetle_gator_clips_one_car_and_pushes_a_second_into_a_third(open_scene):
    device, race = open_scene(charge=1)
    place(device, "Ana", "1 right, between 2 and 3", 2)
    place(device, "Ben", 6, 5)
    place(device, "Cy", 9, 8)
    device.tap("Wall", "Pieces to set down")
    device.tap("Space 9: Cy's front")
    device.sees("4 spaces", "Side-Swipe", "Ben takes the token", "rests on our reading")
    device.tap("Log it")
    assert (device.taps, race().token) == (12, "Ben")
    assert [race().cars[player].damage for player in PLAYERS] == [0, 1, 1, 0]


def test_a_tablet_shows_fifteen_spaces_either_way_up_and_the_keyboard_reaches_them(open_scene):
    device, _ = open_scene(who=0)
    for (width, height), onward in (((1180, 820), "ArrowRight"), ((820, 1180), "ArrowUp")):
        device.page.set_viewport_size({"width": width, "height": height})
        for name in ("Start: Ana's front", "Space 15"):
            expect(device.button(name)).to_be_in_viewport(ratio=0.99)
        device.button("Space 1").focus()
        device.page.keyboard.press(onward)
        expect(device.button("Space 2")).to_be_focused()
    device.tap("Gum", "Pieces to set down")
    device.button("Space 2").press("Enter")
    expect(device.button("Space 2: gum")).to_be_focused()
