"""What is met on a patch of hexes, and where it all ends up."""

import json
from pathlib import Path

import pytest

from companion.core.errors import Refusal
from companion.formats import scene_file
from companion.games.joyride.scene import layout, report, travel
from tests.scenes.support import STEPS, car, charge, drive, resolved, scene, sloth

CASES = [*map(json.loads, Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines())]
DOWN, AFTER = {"rounding": "down"}, {"gum_step": "after"}
AWAY = ((0, 9), (-1, 9))
GATOR = {"Ana": AWAY, "gator": [0, 0], "token": "Ana"}


def holds(expected, actual):
    if isinstance(expected, dict):
        return all(key in actual and holds(item, actual[key]) for key, item in expected.items())
    return expected == actual


def result(file):
    try:
        return resolved(file)
    except Refusal as refusal:
        return {"error": {"rule": refusal.rule}}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_listed_cases(case):
    assert holds(case["expect"], result(case["file"]))


MORE = {
    "a steer doubles what is left before the gum halves it": (
        scene(sloth("straight", "left", "left"), Ben=((2, 0), (1, 0)), gum=[[1, 0]]),
        {"travelled": 2, "event": {"steers": 1, "using": "sloth_and_steady", "spaces": 3}},
    ),
    "a steer after the move is spent gives nothing back": (
        scene(sloth("straight", "left"), Ben=((2, 0), (1, 0))),
        {"travelled": 1, "event": {"effects": [{"kind": "rear_end", "car": "Ben"}]}},
    ),
    "a steer after a Side-Swipe meets the same car afresh, and doubles nothing": (
        scene(sloth("straight", "right"), Ben=((1, 0), (0, 1))),
        {"travelled": 2, "contacts": [{"kind": "side_swipe", "car": "Ben"}] * 2},
    ),
    "a steer into a barrier is not counted": (
        scene(sloth("left", "left"), obstacles=[[1, -2]]),
        {"travelled": 1, "stop": "smash", "event": {"steers": 1}},
    ),
    "a path in reverse, written by hand": (
        scene(sloth(" Left", "RIGHT", reverse=True)),
        {"cars": {"Ana": car((-2, 1), (-3, 1))}},
    ),
    "a path is no Lock move": (scene(sloth("left", step="lock")), {"error": {"rule": "SF-1"}}),
    "rounding down leaves the car on the gum, short of the wall": (
        scene(drive(3), gum=[[2, 0]], walls=[[[2, 0], [3, 0]]], house=DOWN),
        {"travelled": 2, "stop": "spent", "damaged": []},
    ),
    "an exempt step out always leaves the gum": (
        scene(drive(3), gum=[[2, 0]], house=DOWN | AFTER),
        {"travelled": 3},
    ),
    "an exempt step out, then half of the rest": (
        scene(drive(8), gum=[[0, 0]], house=AFTER),
        {"travelled": 5},
    ),
    "an Anchor, then gum, then gum": (
        scene(drive(30, anchor=True), gum=[[0, 0], [1, 0]]),
        {"travelled": 5},
    ),
    "a halving that leaves nothing is a contact, and no Pile-Up": (
        scene(drive(1), Ben=((2, 0), (1, 0)), obstacles=[[3, 0]], house=DOWN),
        {"travelled": 0, "stop": "spent", "contacts": [{"kind": "rear_end", "car": "Ben"}]},
    ),
    "gum met while pushing halves again": (
        scene(drive(12), Ben=((2, 0), (1, 0)), gum=[[2, 0]]),
        {"travelled": 4},
    ),
    "reversing into a car's front is a Head-On": (
        scene(drive(3, reverse=True), Ben=((-2, 0), (-3, 0))),
        {"ask": "Ben"},
    ),
    "left in reverse is left in the direction of travel": (
        scene(drive(1, reverse=True, steer="left")),
        {"cars": {"Ana": car((-1, 0), (-2, 1))}, "event": {"reverse": True, "steers": 1}},
    ),
    "a steer into a wall leaves the car as it lay": (
        scene(drive(4, steer="right"), walls=[[[0, 1], [0, 0]]]),
        {"cars": {"Ana": car((0, 0), (-1, 0))}, "stop": "smash"},
    ),
    "a spin passes from car to car": (
        scene(
            drive(2),
            Ben=((1, 0), (1, -1)),
            Cy=((2, -1), (2, -2)),
            Dee=((3, -2), (4, -3)),
        ),
        {"stop": "spent", "cars": {"Dee": car((4, -3), (5, -4))}},
    ),
    "a car spun into the Beetle-Gator pins it, and the driver takes the token": (
        scene(drive(4), Ben=((1, 0), (0, 1)), gator=[1, 1], token="Ben", obstacles=[[1, 2]]),
        {"stop": "pile_up", "token": "Ana", "contacts": [{"kind": "side_swipe", "car": "Ben"}]},
    ),
    "a car first moved by the chain is a contact when the mover reaches it": (
        scene(drive(9), Ben=((1, 0), (1, 1)), Cy=((3, 0), (2, 0))),
        {
            "travelled": 6,
            "contacts": [{"kind": "side_swipe", "car": "Ben"}, {"kind": "rear_end", "car": "Cy"}],
        },
    ),
    "a piece behind a wall is not in the Pile-Up": (
        scene(drive(4), Ben=((2, 0), (1, 0)), Cy=((4, 0), (3, 0)), walls=[[[2, 0], [3, 0]]]),
        {"damaged": ["Ana", "Ben"]},
    ),
    "a refused push stops a charge and damages only that car": (
        scene(charge(choices={"Ben": "smash"}), Ben=((4, 0), (5, 0)), **GATOR),
        {"gator": [2, 0], "stop": "smash", "damaged": ["Ben"], "token": "Ben"},
    ),
    "a charge that nothing stops still spins cars and passes the token": (
        scene(charge(), Ben=((30, 0), (29, 1)), **GATOR),
        {"gator": None, "stop": "open", "token": "Ben", "cars": {"Ben": car((30, 1), (29, 1))}},
    ),
    "a charge crosses the whole board": (
        scene(charge(), **GATOR | {"gator": [-30, 0]}, obstacles=[[30, 0]]),
        {"gator": [28, 0], "stop": "barrier"},
    ),
    "a wall beside the line does not stop a charge": (
        scene(charge(), **GATOR, walls=[[[3, 0], [3, 1]], [[0, 0], [-1, 0]]]),
        {"stop": "open"},
    ),
    "the head cannot drop over a wall": (
        scene(charge(), **GATOR, walls=[[[1, 0], [0, 0]]]),
        {"error": {"rule": "BG-5"}},
    ),
    "the head cannot drop on an obstacle": (
        scene(charge(), **GATOR, obstacles=[[1, 0]]),
        {"error": {"rule": "BG-5"}},
    ),
    "a car that stops on gum is logged as on it": (
        scene(drive(2), gum=[[2, 0]]),
        {"event": {"effects": [{"kind": "gum_trap", "after": 2}]}},
    ),
}


@pytest.mark.parametrize("name", MORE)
def test_each_sentence_of_the_rules(name):
    file, expected = MORE[name]
    assert holds(expected, result(file)), result(file)


def test_a_charge_has_no_distance_and_a_question_has_nothing_else():
    assert "travelled" not in result(scene(charge(), **GATOR))
    assert result(scene(drive(3), Ben=((1, 0), (2, 0)))) == {"ask": "Ben"}


@pytest.mark.parametrize(
    ("cars", "readings"),
    [
        ({"Ben": ((2, 0), (1, 0))}, ()),
        ({"Ben": ((2, 0), (1, 1))}, ("JB-13.angle", "JB-14.away")),
        ({"Ben": ((2, 0), (1, 0)), "Cy": ((4, 0), (3, 0))}, ()),
    ],
)
def test_it_says_which_readings_decided_it(cars, readings):
    story = report.story(travel.resolve(scene_file.from_json(scene(drive(4), **cars))))
    cited = {each for line in story for each in line.cited}
    assert cited & {"JB-13.angle", "JB-14.away", "JB-15.loop"} == set(readings)


def test_either_end_next_to_the_beetle_gator_is_in_reach():
    file = scene(charge(), Ben=((1, 0), (2, 0)), Cy=((0, 2), (0, 1)), Dee=((-2, 0), (-3, 0)))
    file["cars"].pop("Ana")
    file |= {"gator": [0, 0], "token": "Dee"}
    assert layout.in_reach(scene_file.from_json(file)) == ("Ben", "Cy")


def test_a_chain_that_comes_back_round_to_the_mover_is_a_pile_up():
    """Round a hexagon: a car spins at each corner, and one slides along each side."""
    file, hit, steps = scene(drive(1)), (1, 0), [*STEPS.values()] * 2
    for side in range(6):
        (q, r), (left_q, left_r), (back_q, back_r) = hit, *steps[side + 1 : side + 3]
        file["cars"][f"Corner {side}"] = car(hit, (q + back_q, r + back_r))
        if side < 5:
            ends = [(q + left_q * n, r + left_r * n) for n in (1, 2)]
            file["cars"][f"Side {side}"] = car(*ends)
        hit = q + left_q * 3, r + left_r * 3
    assert holds({"stop": "pile_up", "damaged": sorted(file["cars"])}, result(file))
    del file["cars"]["Side 4"]
    assert holds({"stop": "spent", "travelled": 1}, result(file))
