"""Tapping at random, with no browser: no screen may fail, and names must stay text."""

import json
import logging
import random
from html.parser import HTMLParser

import pytest

from companion.games.joyride import events as joyride
from companion.games.jungle_race import events as jungle
from companion.games.registry import GAMES
from companion.screens.app import draw
from companion.screens.kit.screen import Screen
from companion.screens.kit.taps import Tap
from companion.table import current
from tests.screens.scenes import ORDER

NAMES = ["<blink>Al</blink>", "O'Neil", '"><blink>', "李明"]
LEAVING = ("home", "desk", "history", "rule:", "rematch", "dismiss")
SETUPS = [
    ("jungle-race", jungle.Setup(stages=6)),
    (
        "joyride",
        joyride.Setup({NAMES[0]: "safari-4x4", NAMES[1]: "<blink>"}, laps=9, beetle_gator=True),
    ),
    ("joyride", joyride.Setup(laps=9, beetle_gator=True, follow="disputes")),
    ("joyride", joyride.Setup({NAMES[0]: "safari-4x4"}, laps=9)),
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.keys, self.tags = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        if "data-tap" in attributes and "disabled" not in attributes:
            self.keys.append(attributes["data-tap"])


@pytest.fixture
def screen(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path))
    yield Screen()
    current.table().database.close()
    failures = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not failures, logging.Formatter().formatException(failures[0].exc_info)


def wander(screen, taps, chance, avoid):
    for number in range(taps):
        html = draw(screen)
        page = Page(html)
        assert "blink" not in page.tags
        assert "open this" not in html, html
        keys = [key for key in page.keys if not key.startswith(avoid)] or ["view:"]
        # Mostly stay on the task in hand, as a player would, so that deep screens are reached.
        inner = [
            key
            for key in keys
            if not key.startswith(("view:", "Undo", "Redo", "winner", "end-game"))
        ]
        key = chance.choice(inner if inner and chance.random() < 0.8 else keys)
        text = chance.choice([*NAMES, "", "gum", "x" * 50, "Zoë"])
        fields = dict.fromkeys(("name", "text", "question", "ruling", "track", "car-0"), text)
        screen.handle(Tap(number, key, screen.revision, fields))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "setup"), SETUPS)
def test_a_game_survives_any_taps(screen, game, setup, seed):
    game_id = screen.table.start(GAMES[game], NAMES, setup)
    screen.go(GAMES[game].page, game=game_id)
    wander(screen, 500, random.Random(seed), LEAVING)
    saved = screen.table.open(game_id)
    assert saved.log.length > 10


@pytest.mark.parametrize(
    ("page", "tool"),
    [
        ("jungle_race", None),
        ("jungle_race", "score"),
        ("joyride", None),
        ("joyride", "move"),
        ("joyride", "gator"),
        ("rules", None),
    ],
)
def test_set_ups_tools_and_the_desk_survive_any_taps_and_save_no_game(screen, page, tool):
    screen.go(page, tool=tool)
    wander(screen, 250, random.Random(1), ("home", "start", "resolver"))
    assert screen.table.latest() is None


@pytest.mark.parametrize(
    "draft",
    [
        "[",
        "[]",
        "[" * 5000,
        '{"players": ["A", "a"], "setup": {"stages": 0}}',
        '{"1:order": ["cat"], "hands": 99}',
        json.dumps({"1:order": ORDER, "1:hand:0": {"turtle": 99}}),
        '{"move": {"spaces": 4, "effects": [{"kind": "pile_up", "also": ["Nobody"]}]}}',
        '{"way": "move", "gator": {"hits": [{"kind": "rear_end", "car": "Nobody"}]}}',
    ],
    ids=range(8),
)
def test_an_edited_address_is_handled_calmly(screen, draft):
    for page, tool in [
        ("jungle_race", None),
        ("jungle_race", "score"),
        ("joyride", None),
        ("joyride", "move"),
        ("joyride", "gator"),
    ]:
        screen.go(page, tool=tool, draft=draft, who="9" * 5000, rule="XX-1")
        assert "could not be drawn" not in draw(screen)
