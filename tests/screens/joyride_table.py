"""A race on a device with no browser."""

import re

from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.saves.devices import Viewer
from tests.screens.hands import Hands

FOUR = ("Ana", "Ben", "Cy", "Dee")
AFTER = "After how many spaces?"


class Racing(Hands):
    def __init__(self, saves, game_id):
        self.saves, self.game_id = saves, game_id
        super().__init__(f"/joyride?game={game_id}")

    @property
    def replay(self):
        return self.saves.open(self.game_id).replay

    @property
    def race(self):
        return self.replay.state

    @property
    def _elsewhere(self):
        return Viewer(self.game_id, "elsewhere", self.saves.open(self.game_id).row.revision)

    def log(self, *events):
        """As another device, or an earlier version, would."""
        self.saves.record(self._elsewhere, *events)
        return self.look()

    def leave_draft(self, part, value):
        self.saves.put_draft(self._elsewhere, part, value)

    def another(self):
        return Racing(self.saves, self.game_id)

    def end_turns(self, turns):
        for _ in range(turns):
            if self.buttons(starts("Skip to")):
                do(self, "Skip to")
            self.tap("End turn")

    def fix(self, words):
        """Open the newest line of the log that says this."""
        self.tap("Log")
        line = next(n for n in self.page.walk() if n.tag == "details" and words in n.text)
        self.key(next(n for n in line.walk() if n.name == "Correct").get("data-tap"))


def race(saves, gator=False, **setup):
    setup = e.Setup({"Ana": "safari-4x4"}, beetle_gator=bool(gator), **setup)
    hands = Racing(saves, saves.start(JOYRIDE, FOUR, setup))
    if gator == "skipped":
        do(hands, "Skip to")
    return hands


def starts(words):
    return re.compile(rf"^{re.escape(words)}\b")


def do(hands, *labels):
    for label in labels:
        hands.tap(starts(label))


def roll(hands, total):
    hands.key(f"total:{total}")


def gum(hands, after):
    hands.key(f"gum:{after}")


def of_cars(hands, field):
    return [getattr(car, field) for car in hands.race.cars.values()]


def meet(hands, what, after):
    do(hands, "It met more", what)
    hands.tap(str(after), AFTER)


def distance(hands):
    return next(node for node in hands.page.walk() if node.has("distance")).text.split()[0]
