"""History's screens and the line-up, for the layout tests and the screenshots."""

import json
import re

from tests.screens.scenes import Scene, event, game_scene, stage


def _opening(player):
    return lambda hands: hands.tap(re.compile(rf"^{re.escape(player)} \d+ game"))


def at_a_table(players):
    players = players[:7]
    scene = game_scene("jungle-race", players, {})
    finished = scene("played", [stage(players, turn) for turn in range(3)]).file
    unfinished = scene("begun", [stage(players, 0)]).file
    raced = game_scene("joyride", players, {})("raced", [event("finish", winner=players[1])]).file

    def listing(name, then=None, **address):
        return Scene(
            f"history-{name}", "history", {"game": None, **address}, finished, fits=False, then=then
        )

    def game(name, file=finished, then=None, **address):
        return Scene(f"history-game-{name}", "history", address, file, fits=False, then=then)

    line_up = {"draft": json.dumps({"players": players}), "look": players[0]}
    return [
        *(listing(view, view=view) for view in ("games", "statistics", "tonight", "players")),
        listing("whose", pick="player"),
        listing("person", _opening(players[0]), view="players"),
        game("result"),
        game("race", raced),
        game("unfinished", unfinished),
        game("deleted", then=lambda hands: hands.tap("Delete this game")),
        game("replay", tool="replay", step=2),
        game("share", tool="share"),
        Scene("line-up-looks", "jungle_race", line_up, fits=False),
    ]


def elsewhere():
    return [
        Scene("history-backup", "history", {"view": "backup"}),
        Scene("history-when", "history", {"pick": "dates", "deleted": 1}, fits=False),
    ]
