"""Reading scenes, and the resolve command."""

import json

import pytest
from click.testing import CliRunner

from companion.cli.referee import resolve
from companion.core.errors import Refusal
from companion.formats import scene_file
from tests.scenes.support import car, charge, drive, resolved, scene, sloth

GO = drive(3)
REFUSED = [
    (scene(GO, Ben=((0, 0), (0, 1))), ["Ana's car", "Ben's car", "[0, 0]"]),
    (scene(GO, gator=[-1, 0], token="Ana"), ["Ana's car", "Beetle-Gator"]),
    (scene(GO, obstacles=[[0, 0]]), ["Ana's car", "obstacle"]),
    (scene(GO, obstacles=[[2, 2]], gum=[[2, 2]]), ["Gum Trap", "obstacle"]),
    (scene(GO, gum=[[2, 2], [2, 2]]), ["Gum Trap", "[2, 2]"]),
    (scene(GO, Ben=((3, 0), (5, 0))), ["Ben's car", "not neighbouring"]),
    (scene(GO, Ben=((3, 0), (3, 0))), ["Ben's car", "not neighbouring"]),
    (scene(GO, walls=[[[-1, 0], [0, 0]]]), ["Ana's car", "across a wall"]),
    (scene(GO, walls=[[[1, 1], [2, 2]]]), ["wall", "[1, 1]", "[2, 2]"]),
    (scene(GO, Ben=((31, 0), (30, 0))), ["Ben's car", "30"]),
    (scene(GO, gum=[[0, -(10**500)]]), ["Gum Trap", "30"]),
    (scene(GO, gum=[[0, 1]] * 5000), ["gum", "5,000"]),
    (scene(GO, gum=[[0, True]]), ["gum", "whole number"]),
    (scene(GO, Ben=((1.5, 0), (2, 0))), ["Ben", "whole number"]),
    (scene(GO, gator=[5, 5]), ["token"]),
    (scene(GO, token="Ana"), ["Beetle-Gator"]),
    (scene(GO, gator=[5, 5], token="Zed"), ["Zed"]),
    (scene(charge()), ["Beetle-Gator"]),
    (scene(charge("north"), gator=[5, 5], token="Ana"), ["north"]),
    (scene(sloth("left", spaces=1)), ["path", "spaces"]),
    (scene(sloth("left", steer="left")), ["path", "steer"]),
    (scene(sloth()), ["path", "1"]),
    (scene(sloth(*["left"] * 4)), ["path", "3"]),
    (scene(sloth("back")), ["path", "back"]),
    (scene(drive(None)), ["spaces", "path"]),
    (scene(drive(31)), ["spaces", "30"]),
    (scene(drive(3, player="Zed")), ["Zed", "Ana"]),
    (scene(drive(3, choices={"Zed": "smash"})), ["Zed"]),
    (scene(drive(3, choices={"Ana": "smash", "ANA": "pushed"})), ["Ana", "twice"]),
    (scene(drive(3, turbo=True)), ["turbo"]),
    (scene(GO, wall=[]), ['"walls"']),
    (scene(GO, barriers=[[[1, 0], [2, 0]]]), ["barriers"]),
    (scene(GO, reverse=True), ["reverse", "action"]),
    (scene(GO, format=2), ["format 2"]),
    (scene(GO, game="jungle-race"), ["Joyride"]),
    (scene(GO, cars={"Ana": car((0, 0), (1, 0)), "ana ": car((0, 2), (1, 2))}), ["Two players"]),
    (scene(None), ["action"]),
    ({"format": 1, "game": "joyride", "players": [], "events": []}, ["replay"]),
    ([], ["JSON object"]),
]


@pytest.mark.parametrize(("file", "words"), REFUSED, ids=[x[1][-1] for x in REFUSED])
def test_a_refusal_names_the_pieces(file, words):
    with pytest.raises(Refusal) as refused:
        resolved(file)
    assert all(word in str(refused.value) for word in words), refused.value
    assert refused.value.rule is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_edited_by_hand_is_read(encoding):
    action = {"type": " Drive", "player": "ana ", "spaces": 4.0, "choices": {"BEN": " Pushed"}}
    tidy = scene(drive(4, choices={"Ben": "pushed"}), Ben=((1, 0), (2, 0)))
    loose = tidy | {"game": "JOYRIDE", "action": action, "location": "Home", "gum": None}
    data = json.dumps(loose, indent=1).replace("\n", "\r\n").encode(encoding)
    assert scene_file.read(data) == scene_file.from_json(tidy)


def test_a_car_given_twice_is_refused():
    text = json.dumps(scene(GO, Ben=((5, 5), (6, 5)))).replace("Ben", "Ana")
    with pytest.raises(Refusal, match="twice"):
        scene_file.read(text.encode())


def run(tmp_path, files, *flags):
    paths = [tmp_path / f"{index}.json" for index in range(len(files))]
    for path, file in zip(paths, files, strict=True):
        path.write_text(json.dumps(file))
    return CliRunner().invoke(resolve, [*map(str, paths), *flags])


def test_the_command_gives_a_line_a_file_and_fails_if_any_is_bad(tmp_path):
    good, asks = scene(GO), scene(GO, Ben=((1, 0), (2, 0)))
    assert run(tmp_path, [good, asks], "--json").exit_code == 0
    done = run(tmp_path, [good, scene(GO, obstacles=[[0, 0]]), asks], "--json")
    first, second, third = map(json.loads, done.output.splitlines())
    assert (done.exit_code, first["travelled"], third) == (1, 3, {"ask": "Ben"})
    assert second["error"].keys() == {"event", "rule", "message"}


def test_the_story_gives_each_halving_and_where_the_cars_end(tmp_path):
    story = run(tmp_path, [scene(drive(9), Ben=((5, 0), (4, 0)), gum=[[2, 0]])]).output
    for part in ("Ana goes 5 spaces", "7 left, halved to 4", "3 left, halved to 2", "front [7, 0]"):
        assert part in story
