"""Every screen of the app, as a saved game and a link: for the layout tests and the screenshots."""

import json
from dataclasses import dataclass, field
from urllib.parse import urlencode
from uuid import uuid4

from companion.games.registry import GAMES
from companion.table.table import Viewer
from companion.transfer import transfer

FAMILY = ["Ana", "Ben", "Zoë", "Grandpa Joe", "Mia", "李明", "Oscar", "Priya"]
ORDER = ["turtle", "gorilla", "giraffe", "rabbit", "elephant"]


@dataclass
class Scene:
    name: str
    page: str
    address: dict = field(default_factory=dict)
    file: dict | None = None
    drafts: dict = field(default_factory=dict)
    fits: bool = True
    """Whether its main action has to be in reach on a tablet without scrolling."""

    def link(self, table):
        address = dict(self.address)
        if self.file:
            file = {**self.file, "id": uuid4().hex}
            transfer.import_file(table, json.dumps(file).encode())
            address.setdefault("game", file["id"])
            for part, value in self.drafts.items():
                seen = table.open(file["id"]).row.revision
                table.put_draft(Viewer(file["id"], "scene", seen), part, value)
        return f"/{self.page}?{urlencode({k: v for k, v in address.items() if v is not None})}"


def event(kind, **fields):
    return {"type": kind, **fields}


def stage(players, turn):
    track = ORDER[turn:] + ORDER[:turn]
    hands = {
        player: {
            track[place]: (seat + place * (turn + 1) + turn) % 3 + (seat == place == 0)
            for place in range(3)
        }
        for seat, player in enumerate(players)
    }
    return event("score_stage", track=track, hands=hands)


def cards(players, count, first=0):
    return [
        event(
            "play",
            player=players[(first + n) % len(players)],
            pilot=ORDER[(n * n + n // 2 + 1) % 5],
        )
        for n in range(count)
    ]


def game_scene(game, players, setup):
    def scene(name, events, drafts=None, fits=True, setup=setup, **address):
        file = {"format": 1, "game": game, "players": players, "setup": setup, "events": events}
        return Scene(name, GAMES[game].page, address, file, drafts or {}, fits)

    return scene


def jungle_race(players):
    scene = game_scene("jungle-race", players, {})
    one, two, three = (stage(players, turn) for turn in range(3))
    live = [one, *cards(players, 2 * len(players) + 1, first=1)]
    passes = [event("pass", player=players[(2 + n) % len(players)]) for n in range(len(players))]
    hand = {"1:order": ORDER, "1:hand:0": {"turtle": 2, "gorilla": 3}}
    return [
        Scene("jungle-setup", "jungle_race", {"draft": json.dumps({"players": players})}),
        scene("order", [], {"1:order": ORDER[:2]}),
        scene("score", [], hand),
        scene("results", [one]),
        scene("lay-out", [], {"layout": ORDER}, mode="live.1"),
        scene("live", live),
        scene("reveal", live + passes),
        scene("winner", [one, two, three]),
        scene("jungle-charts", [*live, two, three], fits=False, view="charts"),
        scene("jungle-log", live, fits=False, view="log"),
        scene("jungle-more", [one], fits=False, view="more"),
        scene("jungle-tv", live, view="tv"),
    ]


def joyride(players):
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


def history(players):
    scene = game_scene("jungle-race", players, {})
    finished = scene("played", [stage(players, turn) for turn in range(3)]).file
    return [
        Scene(f"history-{view}", "history", {"view": view, "game": None}, finished, fits=False)
        for view in ("games", "statistics", "tonight", "players", "backup")
    ] + [
        Scene(f"history-game-{view}", "history", {"view": view}, finished, fits=False)
        for view in ("result", "replay", "share")
    ]


def elsewhere():
    return [
        Scene("home", ""),
        Scene(
            "calculator", "jungle_race", {"tool": "score", "draft": json.dumps({"1:order": ORDER})}
        ),
        Scene("how-far", "joyride", {"tool": "move", "draft": '{"move": {"spaces": 7}}'}),
        Scene("gator-tool", "joyride", {"tool": "gator"}),
        Scene("rules", "rules", fits=False),
        Scene("answer", "rules", {"q": "croc bumped me from behind how far do i go"}, fits=False),
        Scene("uncovered", "rules", {"q": "how much does the game cost"}),
        Scene("unknown-game", "jungle_race", {"game": "nothing"}),
    ]


def of_games(players):
    return [*jungle_race(players[:7]), *joyride(players), *history(players[:7])]


def everything(players):
    return [*of_games(players), *elsewhere()]
