"""History's screens and the line-up, for the layout tests and the screenshots."""

import json
import re
from datetime import UTC, datetime

from companion.history import samples
from companion.transfer import importing
from tests.screens.scenes import FAMILY, Scene, event, game_scene, stage

GUESTS = FAMILY[:3:-1]
CARS = ("Safari 4x4", "Hot Rod", "Dune Buggy", "Ice Cream Van")


def _opening(player):
    return lambda hands: hands.tap(re.compile(rf"^{re.escape(player)} \d+ game"))


def _season(players):
    """Some evenings of both games, ending now. The sample games are played by these people."""
    files = samples.game_files(datetime.now(UTC))
    text = json.dumps({"format": 1, "games": [{**file, "location": None} for file in files]})
    made_up = sorted({name for file in files for name in file["players"]})
    for name, player in zip(made_up, [*players, *GUESTS], strict=False):
        text = text.replace(f'"{name}"', json.dumps(player))
    return text.encode()


def at_a_table(players):
    players = players[:7]
    scene = game_scene("jungle-race", players, {})
    finished = scene("played", [stage(players, turn) for turn in range(3)]).file
    unfinished = scene("begun", [stage(players, 0)]).file
    raced = game_scene("joyride", players, {})("raced", [event("finish", winner=players[1])]).file
    season = _season(players)

    def listing(name, then=None, page="history", file=finished, **address):
        def with_a_past(hands):
            importing.import_file(hands.screen.saves, season)
            hands.look()
            if then:
                then(hands)

        address = {"game": None, **address}
        return Scene(name, page, address, file, fits=not page, then=with_a_past, typed=CARS)

    def game(name, file=finished, then=None, **address):
        return Scene(f"history-game-{name}", "history", address, file, fits=False, then=then)

    def arrives(hands):
        """One game comes back played on, and another with a different second stage."""
        saves, when = hands.screen.saves, {"started_at": "2026-03-01T19:00:00Z"}
        ours = [{**unfinished, **when, "id": "on"}, {**finished, **when, "id": "apart"}]
        other = [stage(players, turn) for turn in (0, 1, 1)]
        theirs = [{**finished, **when, "id": "on"}, {**ours[1], "events": other}]
        importing.import_file(saves, json.dumps({"format": 1, "games": ours}).encode())
        hands.upload("laptop.json", json.dumps({"format": 1, "games": theirs}).encode())
        hands.tap("Choose a copy")

    line_up = {"draft": json.dumps({"players": players}), "look": players[0]}
    return [
        listing("home-resume", page="", file=unfinished),
        *(listing(f"history-{v}", view=v) for v in ("games", "statistics", "tonight", "players")),
        listing("history-statistics-joyride", view="statistics", kind="joyride"),
        listing("history-tonight-share", view="tonight", tool="share"),
        listing("history-whose", pick="player"),
        listing("history-person", _opening(players[0]), view="players"),
        listing("history-face", lambda h: _opening(players[0])(h).key("look"), view="players"),
        Scene("history-copies", "history", {"view": "backup"}, fits=False, then=arrives),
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
        Scene("home-language", "", {"panel": "language"}),
        Scene("history-empty", "history"),
        Scene("history-backup", "history", {"view": "backup"}),
        Scene("history-when", "history", {"pick": "dates", "deleted": 1}, fits=False),
    ]
