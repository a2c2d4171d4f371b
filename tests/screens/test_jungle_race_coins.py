"""A family that does with its coins exactly what the screens say, and nothing else."""

import random
import re
from collections import Counter

import pytest

from companion.games.jungle_race.coins import BANK
from tests.screens.jungle_table import REDO, SAVE, SCORE, UNDO, Game

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]


def values(text):
    return Counter(map(int, re.findall(r"\d+", text)))


class Family:
    def __init__(self, tablet):
        self.tablet, self.purses, self.last, self.followed = tablet, {}, None, 0

    def follow(self):
        """Each instruction once: it stays up while other things are tapped, and after a reload."""
        assert not re.search(r"hands? back|takes? \d", self.tablet.notice)
        rows = {self._name(row): row for row in self.tablet.find("jr-standing")}
        lists = [node for node in self.tablet.page.walk() if node.get("data-coins")]
        assert len(lists) <= 1
        fresh = [each for each in lists if each.get("data-coins") != self.last]
        told = [row for each in fresh for row in each.walk() if row.tag == "li"]
        self.last = lists[0].get("data-coins") if lists else self.last
        assert len({self._name(row) for row in told}) == len(told)
        for row in told:
            name, back, take = (
                self._name(row),
                self._pile(row, "give back"),
                self._pile(row, "take"),
            )
            purse = self.purses.setdefault(name, Counter())
            assert values(back) <= purse, f"{name} is asked for {back}, and holds {purse}"
            self.purses[name] = purse - values(back) + values(take)
            self.followed += bool(back or take)
        assert sum(self.purses.values(), Counter()) <= Counter(BANK)
        for name, row in rows.items():
            shown = values(self._pile(row, "ends with"))
            assert self.purses.get(name, Counter()) == shown, name

    def _name(self, row):
        return next(node for node in row.walk() if node.tag == "bdi").text

    def _pile(self, row, verb):
        for move in self.tablet.find("jr-move", row):
            if self.tablet.find("jr-verb", move)[0].text == verb:
                return self.tablet.find("jr-coins", move)[0].name.partition(":")[2]
        return ""


@pytest.mark.parametrize("seed", range(6))
def test_following_every_instruction_ends_with_the_purse_shown(saved_games, seed):
    rng = random.Random(seed)
    game = Game(saved_games, " ".join(NAMES[: 3 + seed % 4]), stages=4)
    tablet = game.device()
    tablet.screen.remember("jungle-race:coins", "on")
    family = Family(tablet)

    def tap(name, group=None):
        if found := tablet.buttons(name, group):
            tablet.key(rng.choice(found).get("data-tap"))
            family.follow()
        return bool(found)

    def score():
        _ = tap(re.compile("^Deal stage")), tap("Count the medals"), tap("Everyone")
        if tap("Total") or tablet.buttons(SCORE):
            for _ in game.saved.state.playing:
                tap(str(rng.randint(2, 19)))
            tap(SCORE)

    def correct():
        if tap("More") and tap(re.compile("^Correct stage")):
            _ = tap(None, "Players"), tap("Change"), tap(None, "Medals"), tap(SAVE), tap("Cancel")

    def miscount():
        _ = tap("More"), tap(None, "Whose medals?"), tap(re.compile(r"^[+−]\d$"))
        tap(re.compile(r"(takes \d more|hands back \d)$"))

    def drop_a_player():
        _ = (
            tap("More"),
            tap("Did not play"),
            tap(None, "Who did not play?"),
            tap(re.compile("^Take ")),
        )

    def undo_and_redo():
        _ = tap(UNDO), tap(REDO)

    moves = (
        [score] * 4 + [correct, miscount, lambda: tap(UNDO), undo_and_redo] * 2 + [drop_a_player]
    )
    for move in [score, *rng.choices(moves, k=16)]:
        move()
        tap("Play")
    assert family.followed > 10
    assert game.saved.replay.result()["coins"]["held"] == {
        name: {str(coin): family.purses.get(name, Counter())[coin] for coin in BANK}
        for name in game.totals
    }
