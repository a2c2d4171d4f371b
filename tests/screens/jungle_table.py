"""A Jungle Race for the screen tests, and what its screens say about it."""

import re

from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from tests.screens.hands import Hands
from tests.screens.scenes import ORDER

NEXT = re.compile("^Next:")
ONWARD = re.compile("^(Next:|Score (stage|anyway)|Save the correction)")


class Player(Hands):
    def order(self, track=ORDER):
        for pilot in track[:4]:
            self.tap(pilot.title())
        return self

    def hand(self, **cards):
        for pilot, count in cards.items():
            self.tap(str(count), f"{pilot.title()} cards")
        return self

    def turn_to(self, name):
        return self.tap(re.compile(f"^{name} "), "Players")

    def taps_on(self, *names):
        for name in names:
            self.tap(name)
        return self

    def counted(self, *medals):
        self.tap("We counted already")
        return self.taps_on(*map(str, medals)).tap(ONWARD)

    def correct(self, index):
        return self.tap("Log").key(f"fix:{index}")

    def find(self, css_class, within=None):
        return [node for node in (within or self.page).walk() if node.has(css_class)]


class Game:
    def __init__(self, table, names="Ana Ben", **setup):
        self.table = table
        self.id = table.start(JUNGLE_RACE, names.split(), Setup(**setup))

    def device(self, query="", host=None):
        return Player(f"/jungle_race?game={self.id}&{query}", host)

    @property
    def saved(self):
        return self.table.open(self.id)

    @property
    def totals(self):
        return dict(self.saved.state.totals)
