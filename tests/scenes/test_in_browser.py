"""The board under a finger: the taps that it takes, dragging, and what lies where."""

import re

import pytest
from playwright.sync_api import expect

from companion.core.errors import Refusal
from companion.formats import scene_file
from companion.games.joyride.scene import travel
from companion.saves.saves import Saves
from companion.screens.joyride.scene.drawing import Replay
from companion.screens.kit.avatars import Avatars
from tests import harness
from tests.scenes.support import crowded
from tests.screens.device import Device
from tests.screens.scenes import game_scene

PLAYERS = ["Ana", "Ben", "Cy", "Dee"]
SPOT = """([x, y]) => {
  const toScreen = document.querySelector('.patch svg').getScreenCTM();
  const spot = new DOMPoint(x, y).matrixTransform(toScreen);
  return { x: spot.x, y: spot.y };
}"""
# In the drawing's own units: every name and number, against every point of every piece's spaces.
COVERED = """(spaces) => {
  const svg = document.querySelector('.replay'), view = svg.viewBox.baseVal;
  const inside = (box, x, y) =>
    x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  const tags = [...svg.querySelectorAll('.a-tags > g')].map((tag) => {
    const { x, y, width, height } = tag.getBBox(), { e, f } = new DOMMatrix(tag.style.transform);
    return { x: x + e, y: y + f, width, height };
  });
  const rim = [[0, 0], [48, 0], [-48, 0], [24, 42], [-24, 42], [24, -42], [-24, -42]];
  const points = spaces.flatMap(([q, r]) =>
    rim.map(([x, y]) => [100 * q + 50 * r + x, 87 * r + y]));
  return points.filter(([x, y]) => !inside(view, x, y) || tags.some((tag) => inside(tag, x, y)));
}"""


class Finger(Device):
    def spot(self, q, r=0):
        return self.page.evaluate(SPOT, [100 * q + 50 * r, 87 * r])

    def at(self, *spaces):
        for space in spaces:
            self.page.touchscreen.tap(**self.spot(*space if isinstance(space, tuple) else [space]))
            self.taps += 1
            self.settle()

    def place(self, piece, *spaces):
        self.tap(piece, "What is near?")
        self.at(*spaces)

    def touch(self, kind, *spots):
        self._touches = getattr(self, "_touches", None) or self.page.context.new_cdp_session(
            self.page
        )
        self._touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*spots]})

    def drag(self, start, end, let_go=True):
        self.touch("touchStart", start)
        for part in (0.2, 0.6, 1):
            self.touch("touchMove", {k: start[k] + (end[k] - start[k]) * part for k in start})
        if let_go:
            self.touch("touchEnd")
            self.settle()

    def lies(self, piece, where):
        expect(self.main.locator(f'[data-piece="{piece}"]')).to_have_attribute("data-at", where)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    data = tmp_path_factory.mktemp("scenes")
    saves = Saves(data)
    with harness.Server(data) as server:
        yield saves, server
        assert "Traceback" not in server.output, server.output
    saves.close()


@pytest.fixture
def start(app, open_page):
    """At a race of four in which the Beetle-Gator is due, or at Home with those four."""
    saves, server = app

    def start(where, size=harness.TABLET, **setup):
        scene = game_scene("joyride", PLAYERS, {"beetle_gator": True, **setup})
        link = scene("", []).link(saves)
        game = saves.latest()
        finger = Finger(open_page(server.url + {"race": link, "home": "/"}.get(where, where), size))
        return finger, lambda: saves.open(game).state

    return start


def to_the_charge(finger, where):
    if where == "home":
        finger.tap("The board")
        finger.tap("Beetle-Gator", "Who moves?")
    else:
        finger.key("gator-move")
        finger.tap(re.compile("It crashed"))


@pytest.mark.parametrize("where", ["home", "race"])
def test_pushing_one_car_into_a_wall_takes_at_most_ten_taps(start, where):
    finger, race = start(where)
    to_the_charge(finger, where)
    finger.place("Ben", 5)
    finger.place("Wall", 7)
    finger.tap("Go")
    finger.sees("Ben is pushed 1 space, takes 1 damage", "gets the token")
    if where == "race":
        finger.tap("Log it")
        assert (race().token, race().cars["Ben"].damage) == ("Ben", 1)
    assert finger.taps == {"home": 7, "race": 8}[where]


@pytest.mark.parametrize("where", ["home", "race"])
def test_clipping_a_car_and_pushing_a_second_into_a_third_takes_at_most_sixteen(start, where):
    finger, race = start(where)
    to_the_charge(finger, where)
    finger.place("Ana", 2, (1, 1))
    finger.place("Ben", 6)
    finger.place("Cy", 9)
    finger.place("Wall", 10)
    finger.tap("Go")
    finger.sees("Ana is spun aside and takes no damage", "A Pile-Up damages Ben and Cy")
    if where == "race":
        finger.tap("Log it")
        assert [race().token, *(race().cars[x].damage for x in PLAYERS)] == ["Ben", 0, 1, 1, 0]
    assert finger.taps == {"home": 12, "race": 13}[where]


@pytest.mark.parametrize("where", ["home", "race"])
def test_the_sheets_safari_move_takes_at_most_eight(start, where):
    finger, race = start(where, cars={"Ana": "safari-4x4"}, beetle_gator=False)
    finger.tap(re.compile("^The board"))
    finger.key("sloth")
    finger.at((1, -1), (2, -2), (3, -2))
    finger.tap("Go")
    finger.sees("Ana goes 3 spaces", "Steers left", "Steers right")
    if where == "race":
        finger.tap("Log it")
        assert race().cars["Ana"].distance == 3
    assert finger.taps == {"home": 6, "race": 7}[where]


def test_a_piece_follows_the_finger_and_the_app_hears_only_where_it_lands(start):
    finger, _ = start("/joyride?tool=scene")
    page, tile = finger.page, finger.button("Ben", "What is near?").bounding_box()
    page.evaluate("""() => {
      const { transport } = raceCompanion, { send } = transport;
      window.sent = [];
      transport.send = (batch) => (sent.push(...batch.taps.map((tap) => tap.key)), send(batch));
    }""")
    finger.drag({"x": tile["x"] + 30, "y": tile["y"] + 20}, finger.spot(5), let_go=False)
    expect(page.locator(".a-carried")).to_have_attribute(
        "style", re.compile(r"translate\((499|500)")
    )
    assert not any(page.evaluate("sent"))
    finger.touch("touchEnd")
    finger.lies("car:1", "5,0,0")
    finger.drag(finger.spot(5), finger.spot(7, -1))
    finger.lies("car:1", "7,-1,0")
    finger.drag(finger.spot(6, -1), finger.spot(7, 0))
    finger.lies("car:1", "7,-1,-120")
    finger.drag(finger.spot(7, -1), finger.spot(0))
    finger.sees("One space cannot hold both")
    expect(page.locator(".a-carried > *, [data-lifted]")).to_have_count(0)


def test_the_patch_pans_only_when_dragged_and_the_scene_survives_back_and_a_reload(start):
    finger, _ = start("home")
    finger.tap("The board")
    was = finger.spot(0)
    finger.drag(finger.spot(6, 2), finger.spot(4, 2))
    panned = finger.spot(0)
    assert panned["x"] == pytest.approx(was["x"] - 128, abs=2)
    finger.place("Ben", 12)
    for name in ("Steer left", "Reverse", "4", "Go"):
        finger.tap(name)
    finger.page.go_back()
    finger.lies("car:1", "12,0,0")
    assert finger.spot(0) == pytest.approx(panned, abs=1)
    finger.page.go_back()
    finger.sees("How far?")
    finger.reload()
    finger.tap("The board")
    finger.lies("car:1", "12,0,0")


def test_the_keyboard_places_a_piece(start):
    finger, _ = start("/joyride?tool=scene")
    finger.tap("Gum")
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "Enter"):
        finger.main.get_by_role("application").press(key)
    finger.lies("gum:0", "3,-2,0")


@pytest.mark.parametrize("size", [(1180, 820), (820, 1180)])
def test_the_board_has_most_of_a_tablet_in_both_phases(start, size):
    finger, _ = start("/joyride?tool=gator", size)
    for tap in ("Go", "Set it up"):
        box = finger.main.locator(".scene-board").bounding_box()
        assert box["width"] * box["height"] >= 0.55 * size[0] * size[1]
        finger.tap(tap)


def test_the_board_is_as_large_while_an_old_turn_is_corrected(start):
    finger, _ = start("race")
    for name in ("Move", "No car", "Correct", re.compile("It crashed")):
        finger.tap(name)
    finger.sees("Correcting:")
    assert finger.main.locator(".scene-board").bounding_box()["height"] >= 0.55 * harness.TABLET[1]


def test_in_a_crowd_no_piece_leaves_the_view_or_lies_under_a_name_or_a_number(start):
    page = start("/joyride?tool=scene")[0].page
    page.evaluate("document.body.innerHTML = '<main class=rc></main>'")
    drawn = 0
    for scene in (scene_file.from_json(crowded(seed)) for seed in range(40)):
        try:
            outcome = travel.resolve(scene)
        except Refusal:
            continue
        replay = Replay(scene, outcome, Avatars([*scene.cars], cars=True))
        for step, moment in [
            (None, 0),
            (None, replay.last),
            *enumerate(n for n, _ in outcome.steps),
        ]:
            page.evaluate(
                "svg => document.querySelector('.rc').innerHTML = svg", replay.svg(moment, "", step)
            )
            ends = (end for ends in outcome.moments[moment].pieces.values() for end in ends)
            spaces = [[*space] for space in (*ends, *scene.gum, *scene.obstacles)]
            assert page.evaluate(COVERED, spaces) == [], (scene, moment)
            drawn += 1
    assert drawn > 100
