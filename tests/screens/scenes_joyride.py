"""Joyride's screens, for the layout tests and the screenshots."""

import json
from dataclasses import replace

from companion.screens.joyride.lessons import LESSONS
from tests.screens.scenes import Scene, event, game_scene


def correct(hands):
    keys = (button.get("data-tap") for button in hands.buttons())
    hands.key(next(key for key in keys if key.startswith("fix:")))


def at_a_table(players):
    first, second, last = players[0], players[1], players[-1]
    cars = {first: "safari-4x4", second: "Muscle car"}
    setup = {"beetle_gator": True, "cars": cars, "track_name": "Canyon Loop"}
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
    jam = {"kind": "pile_up", "after": 4}
    settled = [*raced[:3], event("gator_move", hits=[{"kind": "hit", "car": last}])]
    draft = json.dumps({"players": players, "setup": setup})

    def move(name, panel="roll", **draft):
        return scene(name, raced, {f"{panel}:0": draft}, panel=panel, who=0)

    def fix(name, *events):
        return scene(f"fix-{name}", list(events), then=correct)

    scenes = [
        Scene("joyride-setup", "joyride", {"draft": draft}),
        scene("round-opens", []),
        scene("turn", raced),
        scene("turn-waiting", owed, {"roll:0": {"spaces": 4}}),
        scene("acting-for", raced[:5], who=0),
        scene("first-turn", [], {"gator-skipped": 1}, setup={**setup, "small_obstacles": 4}),
        scene("further-down", [], who=len(players) - 1),
        scene("second-move", raced[:5], {"roll:0": {"spaces": 5}}, panel="roll", who=0),
        scene("other-actions", raced, panel="other", who=0),
        move("gum", spaces=7, effects=[{"kind": "gum_trap"}]),
        move("move", dice=[3, 3, 3], effects=effects),
        move("met-more", spaces=9, effects=effects, meeting="menu"),
        move("after", spaces=9, meeting="rear-end"),
        move("whose-car", spaces=9, effects=[{"kind": "rear_end", "after": 1}, jam]),
        move("pile-up", spaces=9, effects=[*effects, jam]),
        move("piled-up", spaces=9, effects=[*effects, {**jam, "gator": True}], all_blocked=True),
        move("sloth", "sloth", sloth=True, spaces=3),
        scene("still-on-gum", [*raced[:6], raced[-1]], panel="roll", who=1),
        scene("easy-tiger", raced, panel="easy_tiger", who=0),
        scene("attack", [], panel="attack"),
        scene("gator", [], panel="gator-move"),
        scene("disputes-start", [], setup=disputes),
        scene("disputes", settled, setup=disputes),
        scene("who-drove", [], setup=disputes, panel="roll", draft='{"move": {"spaces": 8}}'),
        scene("token", [], setup=disputes, panel="token"),
        scene("disputes-won", [*settled, won[-1]], setup=disputes),
        scene("disputes-tv", settled, setup=disputes, view="tv"),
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
    return [replace(each, typed=("Muscle car", "Canyon Loop")) for each in scenes]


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
        move("head-on", meeting="head-on", car="Ben"),
        move("bonus", meeting="adjust"),
        scene("gator-late", [event("gator_attack", target="Ben")], panel="gator"),
        tool("who-drives", "move", move={"spaces": 7, "effects": [{"kind": "smash", "after": 2}]}),
        scene("who-won", [], setup=disputes, panel="finish"),
        scene(
            "move-why",
            [],
            {"roll:0": {"spaces": 5, "effects": [{"kind": "gum_trap"}]}},
            False,
            panel="roll",
            who=0,
            why=1,
        ),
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
