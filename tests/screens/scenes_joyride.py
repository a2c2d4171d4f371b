"""Joyride's screens, for the layout tests and the screenshots."""

import json
import re

from companion.screens.joyride.lessons import LESSONS
from tests.screens.scenes import Scene, event, game_scene


def correct(hands):
    hands.tap(re.compile("^Correct"))


def at_a_table(players):
    first, second, last = players[0], players[1], players[-1]
    cars = {first: "safari-4x4", second: "Muscle car"}
    setup = {"beetle_gator": True, "cars": cars, "track_name": "Crocodile Creek"}
    scene, disputes = game_scene("joyride", players, setup), {**setup, "follow": "disputes"}
    effects = [{"kind": "gum_trap", "after": 2}, {"kind": "rear_end", "after": 3, "car": second}]
    raced = [
        event("gator_attack", target=second),
        event("shift", player=first, gear=4, using="go_bananas"),
        event("move", player=first, step="roll", dice=[3, 3, 2, 1], effects=effects),
        event("checkpoint", player=first),
        event("move", player=second, step="roll", spaces=2, effects=effects[:1]),
        event("end_round"),
        *[event("checkpoint", player=last)] * 4,
        event("gator_move", hits=[{"kind": "rear_end", "car": first}]),
    ]
    owed = [*raced, *[event("checkpoint", player=first)] * 3]
    won = [*raced, event("finish", winner=last)]
    draft = json.dumps({"players": players, "setup": setup})

    def move(name, panel="roll", **draft):
        return scene(name, raced, {f"{panel}:0": draft}, panel=panel, who=0)

    def charge(name, **draft):
        return scene(name, [], {"gator-move": draft}, panel="gator-move")

    def fix(name, *events):
        return scene(f"fix-{name}", list(events), then=correct)

    return [
        Scene("joyride-setup", "joyride", {"draft": draft}),
        scene("round-opens", []),
        scene("turn", raced),
        scene("turn-waiting", owed, {"roll:0": {"spaces": 4}}),
        scene("acting-for", raced[:5], who=0),
        scene("first-turn", [], {"gator-skipped": 1}, setup={**setup, "small_obstacles": 4}),
        scene("further-down", [], who=len(players) - 1),
        scene("second-move", raced[:5], {"roll:0": {"spaces": 5}}, panel="roll", who=0),
        scene("other-actions", raced, panel="other", who=0),
        scene("gum", raced, {"roll:0": {"spaces": 5}}, panel="gum", who=0),
        move("move", dice=[3, 3, 3], effects=effects),
        move("lock", "lock", step="lock", dice=[3, 3]),
        move("after", spaces=9, meeting="gum"),
        move("pile-up", spaces=9, meeting="pile-up", after=2),
        move("sloth", "sloth", sloth=True, spaces=3),
        scene("easy-tiger", raced, panel="easy_tiger", who=0),
        scene("attack", [], panel="attack"),
        charge("gator", hits=[{"kind": "rear_end", "car": first}]),
        charge("gator-touched", kind="pile_up"),
        scene("disputes", raced[:1], setup=disputes),
        scene("token", [], setup=disputes, panel="token"),
        fix("move", *raced[:3]),
        fix("shift", *raced[:2]),
        fix("attack", raced[0]),
        fix("charge", raced[-1]),
        fix("order", event("set_initiative", order=players[::-1])),
        scene("race-won", won),
        scene("joyride-charts", raced, fits=False, view="charts"),
        scene("joyride-log", raced, fits=False, view="log"),
        scene("joyride-more", raced, fits=False, view="more"),
        scene("joyride-tv", raced, view="tv"),
    ]


def elsewhere():
    """Screens that look the same however many play."""
    players = ["Ana", "Ben", "Cy"]
    scene = game_scene("joyride", players, {"beetle_gator": True})
    disputes, won = {"follow": "disputes"}, [event("finish", winner="Ben")]

    def tool(name, which, **draft):
        return Scene(name, "joyride", {"tool": which, "draft": json.dumps(draft)})

    def move(name, **draft):
        return scene(name, [], {"roll:0": {"spaces": 9, "after": 2, **draft}}, panel="roll", who=0)

    return [
        Scene("joyride-start", "joyride"),
        tool("how-far", "move", move={"spaces": 7}),
        tool("gum-tool", "gum"),
        tool("gator-tool", "gator"),
        tool("attack-tool", "gator", way="attack", target="Blue"),
        tool("charge-tool", "gator", way="move", gator={"hits": [{"kind": "barrier"}]}),
        move("head-on", meeting="head-on", car="Ben"),
        move("bonus", meeting="adjust"),
        scene("drove-into-it", [], panel="roll", who=0, met="gator"),
        scene("gator-late", [event("gator_attack", target="Ben")], panel="gator"),
        scene("who-drives", [], setup=disputes, panel="roll"),
        scene("who-won", [], setup=disputes, panel="finish"),
        scene("move-why", [], {"roll:0": {"spaces": 5}}, False, panel="gum", who=0, why=1),
        scene("clause", [], fits=False, rule="GT-1"),
        scene("fix-checkpoint", [event("checkpoint", player="Ana")], then=correct),
        scene("fix-car", [event("set_car", player="Ana", gear=3)], then=correct),
        scene("fix-round", [event("set_round", round=4)], then=correct),
        scene("fix-end-turn", [event("end_turn", player="Ana")], then=correct),
        scene("race-won-unlogged", won),
        scene("race-shared", won, panel="share"),
        scene("race-won-tv", won, view="tv"),
        *(
            Scene(f"joyride-lesson-{step}", "joyride", {"tool": "learn", "step": step})
            for step in range(len(LESSONS))
        ),
    ]
