"""The scene screen, for the layout tests."""

from companion.games.joyride.scene.layout import Placed
from companion.screens.joyride.scene.draft import START, Draft, Piece, encode
from companion.screens.joyride.scene.examples import EXAMPLES
from tests.screens.scenes import Scene, event, game_scene

AHEAD = Placed((5, 0), (4, 0))
WALL = (((7, 0), (8, 0)),)


def at_a_table(players):
    scene = game_scene("joyride", players, {"beetle_gator": True})
    seats = min(len(players), 4)
    cars = [Placed((2, 1), (2, 0)), Placed((5, 0), (4, 0)), Placed((7, 0), (6, 0))][: seats - 1]
    pile_up = Draft(dict(enumerate(cars, 1)), gator=(0, 0), walls=(((8, 0), (9, 0)),))
    busy = {"cars": {0: START, 1: AHEAD}, "driver": 0, "spaces": 12, "gum": ((2, 0),)}
    facing = {**busy, "cars": {0: START, 1: Placed((4, 0), (5, 0))}}
    drafts = {
        "drive": Draft(**busy, gator=(9, -2), obstacles=((6, 2),), picked=Piece("car", 1)),
        "head-on": Draft(**facing, choices={1: "pushed"}, walls=(((6, 0), (7, 0)),)),
        "pile-up": pile_up,
    }
    again = [event("end_turn", player=players[0])]
    return [
        scene("scene-second-turn", again, panel="scene", scene=encode(drafts["head-on"])),
        *(
            scene(f"scene-{name}", [], panel="scene", scene=encode(draft))
            for name, draft in drafts.items()
        ),
    ]


def elsewhere():
    two = {0: START, 1: Placed((3, 0), (4, 0))}
    drafts = {
        "empty": None,
        "placing": Draft({0: START}, driver=0, spaces=7, held=Piece("car", 1), front=(4, -1)),
        "asking": Draft(two, driver=0, spaces=7, steer=None),
        "open": Draft(gator=(0, 0)),
        "attack": EXAMPLES["BG-4"][1],
        "stepping": Draft({0: Placed((3, 1), (3, 0))}, gator=(0, 0), walls=WALL, moment=3),
        "long": Draft({0: START}, driver=0, spaces=24, far=True, steer="left"),
    }
    return [
        Scene(f"scene-{name}", "joyride", {"tool": "scene", "scene": draft and encode(draft)})
        for name, draft in drafts.items()
    ]
