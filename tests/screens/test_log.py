"""Correcting an entry while another device changes the game."""

import pytest

from companion.core.events import Note
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.saves.devices import Viewer
from tests.screens.hands import Hands


@pytest.fixture(autouse=True, params=["apart", "at one moment"])
def times(request, monkeypatch):
    """A file may give several entries the same time."""
    if request.param == "at one moment":
        monkeypatch.setattr("companion.saves.saves.now", lambda: "2026-01-01T00:00:00.000+00:00")


def race(saves):
    game = saves.start(JOYRIDE, ("Ana", "Ben"), e.Setup(follow="disputes"))

    def other():
        return Viewer(game, "other", saves.open(game).row.revision)

    for event in (Note("first"), e.Damage("Ana"), e.Damage("Ben")):
        saves.record(other(), event)
    return game, other, Hands(f"/joyride?game={game}&view=log").key("fix:1")


def damaged(saves, game):
    return [event.player for event in saves.open(game).replay.events if isinstance(event, e.Damage)]


def test_a_correction_follows_its_entry_when_an_earlier_one_is_removed(saved_games):
    game, other, tablet = race(saved_games)
    saved_games.correct(other(), 0)
    tablet.look().tap("Remove this entry")
    assert damaged(saved_games, game) == ["Ben"]


def test_a_correction_stays_open_and_says_so_when_its_entry_is_changed(saved_games):
    _, other, tablet = race(saved_games)
    tablet.lacks("Another screen")
    saved_games.correct(other(), 1, e.Damage("Ben"))
    tablet.look().sees("Another screen has just changed this entry", "Remove this entry")


def test_a_correction_never_falls_on_the_entry_that_takes_its_place(saved_games):
    _, other, tablet = race(saved_games)
    saved_games.correct(other(), 1)
    assert not tablet.look().buttons("Remove this entry")
