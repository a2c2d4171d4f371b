"""Joyride's screens, for the layout tests and the screenshots."""

import json

from tests.screens.scenes import Scene, event, game_scene


def at_a_table(players):
    first, second, last = players[0], players[1], players[-1]
    setup = {"beetle_gator": True, "cars": {first: "safari-4x4", second: "Muscle car"}}
    scene = game_scene("joyride", players, setup)
    effects = [{"kind": "gum_trap", "after": 2}, {"kind": "rear_end", "after": 3, "car": second}]
    raced = [
        event("gator_attack", target=second),
        event("shift", player=first, gear=4, using="go_bananas"),
        event("move", player=first, step="roll", dice=[3, 3, 2, 1], effects=effects),
        event("checkpoint", player=first),
        event("end_round"),
        *[event("checkpoint", player=last)] * 4,
        event("gator_move", hits=[{"kind": "rear_end", "car": first}]),
    ]
    pushing = {"gator-move": {"hits": [{"kind": "rear_end", "car": first}]}}
    draft = json.dumps({"players": players, "setup": setup})
    return [
        Scene("joyride-start", "joyride"),
        Scene("joyride-setup", "joyride", {"draft": draft}),
        scene("round-opens", []),
        scene("turn", raced),
        scene(
            "move", raced, {"roll:0": {"dice": [3, 3, 3], "effects": effects}}, panel="roll", who=0
        ),
        scene("lock", raced, {"lock:0": {"step": "lock", "dice": [3, 3]}}, panel="lock", who=0),
        scene("after", raced, {"roll:0": {"spaces": 9, "meeting": "gum"}}, panel="roll", who=0),
        scene("sloth", raced, {"sloth:0": {"sloth": True, "spaces": 3}}, panel="sloth", who=0),
        scene("easy-tiger", raced, panel="easy_tiger", who=0),
        scene("attack", [], panel="attack"),
        scene("gator", [], pushing, panel="gator-move"),
        scene("disputes", raced[:1], setup={**setup, "follow": "disputes"}),
        scene("token", [], setup={**setup, "follow": "disputes"}, panel="token"),
        scene("race-won", [*raced, event("finish", winner=last)]),
        scene("joyride-charts", raced, fits=False, view="charts"),
        scene("joyride-log", raced, fits=False, view="log"),
        scene("joyride-more", raced, fits=False, view="more"),
        scene("joyride-tv", raced, view="tv"),
        scene("clause", raced, fits=False, rule="GT-1"),
    ]


def elsewhere():
    return [
        Scene("how-far", "joyride", {"tool": "move", "draft": '{"move": {"spaces": 7}}'}),
        Scene("gator-tool", "joyride", {"tool": "gator"}),
    ]
