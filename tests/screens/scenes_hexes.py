"""The board, for the layout tests."""

from msgspec.structs import replace

from companion.games.joyride.scene.layout import Placed
from companion.screens.joyride.scene.diagrams import by_clause
from companion.screens.joyride.scene.draft import START, Draft, Piece, encode
from tests.screens.scenes import Scene, event, game_scene

WALL = (((7, 0), (8, 0)),)


def going(draft, **more):
    return encode(replace(draft, going=True, **more))


def at_a_table(players):
    scene = game_scene("joyride", players, {"beetle_gator": True})
    cars = [Placed((2, 1), (2, 0)), Placed((5, 0), (4, 0)), Placed((8, 0), (7, 0))]
    pile_up = Draft(
        dict(enumerate(cars[: len(players) - 1], 1)),
        gator=(0, 0),
        walls=(((8, 0), (9, 0)),),
    )
    drive = Draft({0: START, 1: Placed((5, 0), (4, 0))}, driver=0, spaces=12, gum=((2, 0),))
    busy = replace(drive, gator=(9, -2), obstacles=((6, 2),), walls=WALL, picked=Piece("car", 1))
    head_on = going(drive, cars={0: START, 1: Placed((4, 0), (5, 0))}, choices={1: "pushed"})
    again = [event("end_turn", player=players[0])]
    return [
        scene("board-set-up", [], panel="scene", scene=encode(busy)),
        scene("board-pile-up", [], panel="scene", scene=going(pile_up)),
        scene("board-overrule", [], panel="scene", scene=going(pile_up), overrule=1),
        scene("board-second-turn", again, panel="scene", scene=head_on),
    ]


def elsewhere():
    facing = Draft({0: START, 1: Placed((3, 0), (4, 0))}, driver=0, spaces=7)
    sloth = Draft({0: START}, driver=0, path=("left", "straight"), obstacles=((1, 0),))
    addresses = {
        "empty": {},
        "charge": {"tool": "gator"},
        "sloth": {"scene": encode(sloth)},
        "asking": {"scene": going(facing)},
        "open": {"scene": going(Draft(gator=(0, 0)))},
        "attack": {"scene": going(by_clause()["BG-4"].board)},
        "before": {"scene": going(by_clause()["BG-9"].board), "show": "before"},
        "step": {"scene": going(by_clause()["BG-9"].board), "show": 1},
    }
    return [
        Scene(f"board-{name}", "joyride", {"tool": "scene", **address})
        for name, address in addresses.items()
    ]
