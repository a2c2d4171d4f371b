"""A Jungle Race for the screen tests, and what its screens say about it."""

import re

from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from tests.screens.hands import Hands
from tests.screens.scenes import ORDER

DONE, SCORE = re.compile("^Done"), re.compile("^Score stage")
UNDO, REDO = re.compile("^Undo "), re.compile("^Redo")
SAVE, LIVE, NOTHING = "Save the correction", "Follow it card by card", "No podium cards"


class Player(Hands):
    def count(self, owner="Everyone"):
        """To the Count step, from any step before it."""
        for name in (re.compile("^Deal stage"), "Count the medals"):
            if self.buttons(name):
                self.tap(name)
        return self.tap(owner) if self.find("jr-device") else self

    def follow(self, *turns):
        if self.buttons(deal := re.compile("^Deal stage")):
            self.tap(deal)
        return self.taps_on(LIVE, *turns)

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
        return self.count().taps_on("Total", *map(str, medals), SCORE)

    def resume(self):
        """By way of a reload at Home."""
        return self.tap("Home").reload().tap(re.compile("^Resume"))

    @property
    def sent(self):
        return self._count

    @property
    def tallies(self):
        return [tally.name for tally in self.buttons(group="Players")]

    @property
    def hand_on_show(self):
        shown = (x for x in self.buttons(group="Players") if x.get("aria-pressed") == "true")
        return next(shown).name.split()[0]

    def correct(self, index):
        return self.tap("Log").key(f"fix:{index}")

    def find(self, css_class, within=None):
        return [node for node in (within or self.page).walk() if node.has(css_class)]


class Game:
    def __init__(self, saves, names="Ana Ben", **setup):
        self.saves = saves
        self.id = saves.start(JUNGLE_RACE, names.split(), Setup(**setup))

    def device(self, query="", host=None):
        return Player(f"/jungle_race?game={self.id}&{query}", host)

    def tablet(self):
        return self.device().count()

    def phone(self, owner):
        return self.device().count(f"Only {owner}")

    @property
    def saved(self):
        return self.saves.open(self.id)

    @property
    def totals(self):
        return dict(self.saved.state.totals)
