"""Counting at random on one to three devices, against a paper record of what each tap meant.

For a long run: `COUNTS=100 pytest tests/screens/test_jungle_race_any_count.py`.
"""

import os
import random
import re

import pytest

from companion.screens.jungle_race.stage import count_of
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen
from tests.screens.jungle_table import Game

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli"]
WEIGHTS = {
    **{"cards": 8, "medals": 5, "next": 8, "none": 2, "score": 10, "place": 16, "mode": 3},
    **{"who": 3, "skip": 3, "change": 2, "by": 2, "reorder": 0.2, "unplace": 0.3, "device": 0.4},
    "keep-order": 1,
}
STEPS = 260


class Paper:
    """What people said of each hand, read from the screen that was under their finger."""

    def __init__(self):
        self.said, self.finished = {}, set()

    def note(self, kind, button, screen):
        player, rows = screen
        if kind == "cards":
            self.finished.discard(player)
        elif kind == "medals":
            self.said[player] = int(button.name)
            self.finished.add(player)
        elif kind in ("next", "none") or (kind == "score" and rows):
            earlier = self.said.get(player)
            kept = earlier if isinstance(earlier, dict) and sum(rows.values()) < 7 else {}
            self.said[player] = {**kept, **rows}
            self.finished.add(player)

    def medals(self, player, track):
        assert player in self.finished, f"nobody finished {player}'s hand"
        if isinstance(said := self.said[player], int):
            return said
        return 3 * said.get(track[0], 0) + 2 * said.get(track[1], 0) + said.get(track[2], 0)


def as_read(device):
    """The player named in the heading, and the cards that are lit if they are what counts."""
    named = [x.text for ask in device.find("jr-ask") for x in ask.walk() if x.tag == "bdi"]
    rows = {
        row.get("class").split()[1]: len(device.find("held", row)) for row in device.find("counts")
    }
    counts = device.find("jr-sum") or device.buttons("No podium cards")
    return (named or [None])[0], rows if counts else {}


def tallies(device):
    return dict(name.split() for name in device.tallies)


def kind_of(button):
    return button.get("data-tap").partition(":")[0]


def leave_or_join(device, chance):
    device.look().tap("More")
    if moves := [x for x in device.buttons() if kind_of(x) in ("leave", "join")]:
        device.key(chance.choice(moves).get("data-tap"))
    if device.screen.question:
        device.key(chance.choice(["confirm-yes", "confirm-no"]))
    device.tap("Play")


@pytest.mark.parametrize("seed", range(int(os.environ.get("COUNTS", "3"))))
def test_what_is_saved_is_what_was_shown_and_said_for_that_player(saved_games, seed):
    chance = random.Random(seed)
    Game(saved_games, " ".join(NAMES))  # So that the others are offered as newcomers.
    game = Game(saved_games, " ".join(NAMES[: chance.randint(2, 4)]), stages=99)
    devices = [game.tablet(), *map(game.phone, NAMES[: seed % 3])]
    visited, paper = {device: [] for device in devices}, Paper()

    def truth():
        lines = count_of(OpenedGame(Screen(), game.saved)).lines()
        return {player: line.medals for player, line in lines.items()}

    for _ in range(STEPS):
        device, luck = chance.choice(devices), chance.random()
        visited[device].append(device.link)
        before, stage = truth(), game.saved.state.stage
        if luck < 0.09:
            if luck < 0.03:
                device.go("/").reload().key(f"resume:{game.id}")
            elif luck < 0.07:
                device.key("", link=chance.choice(visited[device][-8:]))  # The browser's Back.
            else:
                leave_or_join(device, chance)
            after = truth()
            assert all(after.get(x) == n for x, n in before.items() if x in after or n)
            continue
        if luck < 0.85:
            seen = device.frame, device.page
            device.look()
            if luck < 0.25:  # The app has redrawn, but the finger was already on its way.
                device.frame, device.page = {**seen[0], "link": device.link}, seen[1]
        buttons = [x for x in device.buttons() if kind_of(x) in WEIGHTS and x.name[:6] != "Follow"]
        kinds = sorted({kind_of(x) for x in buttons})
        (kind,) = chance.choices(kinds, [WEIGHTS[each] for each in kinds])
        button = chance.choice([x for x in buttons if kind_of(x) == kind])
        screen, shown = as_read(device), tallies(device)
        owner = [
            re.search(r"Only (\w+)", x.name) for x in device.buttons(re.compile("^Counted on"))
        ]
        number = device.sent + 1
        device.key(button.get("data-tap"), times=chance.choice([1, 1, 1, 2]))
        if game.saved.state.stage > stage:
            paper.note(kind, button, screen)
            scored = game.saved.state.stages[-1]
            assert scored.medals == {player: int(n) for player, n in shown.items()}
            assert scored.medals == {x: paper.medals(x, scored.track) for x in scored.medals}
            paper = Paper()
        elif number in device.frame["refused"]:
            assert device.notice and truth() == before
        else:
            paper.note(kind, button, screen)
            changed = {player for player, n in truth().items() if before[player] != n}
            if kind in ("cards", "medals", "next", "none"):
                assert changed <= {screen[0]}
                if any(owner) and kind != "cards":
                    assert device.hand_on_show == owner[0][1]
            elif kind not in ("place", "reorder", "unplace"):
                assert not changed
    assert game.saved.state.stages or paper.finished
