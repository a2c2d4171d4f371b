"""Every screen of the app, as a saved game and a link: for the layout tests and the screenshots."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode
from uuid import uuid4

from companion.games.registry import GAMES
from companion.saves import current
from companion.saves.devices import Viewer
from companion.transfer import importing
from tests.screens.hands import Hands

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
    then: Callable | None = None
    """Given the browserless `Hands` at the link, taps on to where a link is hard to write."""
    typed: tuple[str, ...] = ()
    """Players' own words that it shows, other than the family's names and a file's notes."""
    remembered: dict = field(default_factory=dict)
    """What the device remembers once `then` has been played."""

    def link(self, saves):
        address = dict(self.address)
        if self.file:
            file = {**self.file, "id": uuid4().hex}
            importing.import_file(saves, json.dumps(file).encode())
            address.setdefault("game", file["id"])
            for part, value in self.drafts.items():
                seen = saves.open(file["id"]).row.revision
                saves.put_draft(Viewer(file["id"], "scene", seen), part, value)
        link = f"/{self.page}?{urlencode({k: v for k, v in address.items() if v is not None})}"
        if self.then is None:
            return link
        with mock.patch.object(current, "saves", lambda: saves):
            hands = Hands(link)
            self.then(hands)
            self.remembered = dict(hands.screen.remembered)
            return hands.link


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
    def scene(name, events, drafts=None, fits=True, setup=setup, then=None, **address):
        file = {"format": 1, "game": game, "players": players, "setup": setup, "events": events}
        return Scene(name, GAMES[game].page, address, file, drafts or {}, fits, then)

    return scene


def _listed(function, *arguments):
    """From every scenes_*.py that has a function of this name."""
    files = sorted(Path(__file__).parent.glob("scenes_*.py"))
    modules = [import_module(f"tests.screens.{file.stem}") for file in files]
    return [s for m in modules if hasattr(m, function) for s in getattr(m, function)(*arguments)]


def elsewhere():
    ours = [Scene("home", ""), Scene("unknown-game", "jungle_race", {"game": "404"})]
    return ours + _listed("elsewhere")


def of_games(players):
    return _listed("at_a_table", players)


def everything(players):
    return [*of_games(players), *elsewhere()]
