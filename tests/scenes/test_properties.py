"""What holds in every crowded scene."""

from collections import Counter

import pytest

from companion.core.errors import Refusal
from companion.formats import game_file
from tests.scenes import support
from tests.scenes.support import STEPS, crowded

SAFARI = {"cars": {"Ana": "safari-4x4"}, "follow": "disputes"}
DIRECTION = {step: name for name, step in STEPS.items()}


@pytest.fixture(scope="module")
def resolved():
    pairs = []
    for file in map(crowded, range(1500)):
        try:
            pairs.append((file, support.resolved(file)))
        except Refusal as refusal:
            assert refusal.rule == "BG-5"
    return pairs


def test_the_scenes_reach_every_ending_and_contact(resolved):
    seen = Counter(result["stop"] for _, result in resolved)
    seen.update(contact["kind"] for _, result in resolved for contact in result["contacts"])
    paths = [result["event"] for _, result in resolved if "using" in result["event"]]
    seen.update(f"{event.get('steers', 0)} steers" for event in paths if event.get("steers") != 3)
    assert len(seen) == 12
    assert any(x["kind"] == "stop_pushing" for event in paths for x in event.get("effects", ()))
    assert min(seen.values()) >= 20


def test_no_two_pieces_end_in_one_space_or_across_a_wall(resolved):
    for file, result in resolved:
        cars = [(tuple(car["front"]), tuple(car["rear"])) for car in result["cars"].values()]
        others = [*file["obstacles"], *filter(None, [result["gator"]])]
        spaces = [*(end for car in cars for end in car), *map(tuple, others)]
        assert len(set(spaces)) == len(spaces), file
        walls = [set(map(tuple, wall)) for wall in file["walls"]]
        for front, rear in cars:
            assert (front[0] - rear[0], front[1] - rear[1]) in DIRECTION
            assert {front, rear} not in walls, file


def test_a_path_with_one_steer_ends_as_the_ordinary_drive_does(resolved):
    compared = 0
    for file, result in resolved:
        first, *rest = path = file["action"].get("path") or ["straight", "left"]
        if set(rest) <= {"straight"}:
            steer = None if first == "straight" else first
            drive = file["action"] | {"path": None, "spaces": len(path), "steer": steer}
            ordinary = support.resolved(file | {"action": drive})
            assert ordinary | {"event": None} == result | {"event": None}, file
            compared += 1
    assert compared > 50


def test_a_path_goes_no_further_than_was_chosen_and_steers_once_a_space(resolved):
    for file, result in resolved:
        if path := file["action"].get("path"):
            used = path[: result["travelled"]]
            assert len(used) == result["travelled"], file
            assert result["event"].get("steers", 0) == len(used) - used.count("straight"), file


def each_space(value, change):
    if isinstance(value, dict):
        return {key: each_space(item, change) for key, item in value.items()}
    if isinstance(value, list):
        if value and isinstance(value[0], int):
            return list(change(*value))
        return [each_space(item, change) for item in value]
    return value


@pytest.mark.parametrize(
    ("change", "steers"),
    [
        (lambda q, r: (q + r, -q), {}),
        (lambda q, r: (q + r, -r), {"left": "right", "right": "left"}),
    ],
    ids=["rotated", "mirrored"],
)
def test_turning_or_mirroring_a_scene_does_the_same_to_its_result(resolved, change, steers):
    for file, result in resolved:
        other = each_space(file, change)
        action = other["action"]
        if action["type"] == "charge":
            action["direction"] = DIRECTION[change(*STEPS[action["direction"]])]
        else:
            action["steer"] = steers.get(action["steer"], action["steer"])
            action["path"] = action.get("path") and [steers.get(x, x) for x in action["path"]]
        assert support.resolved(other) == each_space(result, change), file


def test_the_event_replays_to_the_same_distance_damage_and_token(resolved):
    for file, result in resolved:
        game = {
            "format": 1,
            "game": "joyride",
            "players": [*file["cars"]],
            "setup": {"beetle_gator": True, "house": file["house"], **SAFARI},
            "events": [{"type": "set_token", "player": file["token"]}, result["event"]],
        }
        race = game_file.from_json(game).replay.result()
        assert race["cars"]["Ana"]["distance"] == result.get("travelled", 0)
        assert [name for name, car in race["cars"].items() if car["damage"]] == result["damaged"]
        assert race["token"] == result["token"]
