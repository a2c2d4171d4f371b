"""The Statistics and Tonight screens, on a device with no browser."""

import json
from dataclasses import replace

import pytest

from companion.core.standing import Tally
from companion.games.joyride.game import JOYRIDE
from companion.games.registry import GAMES
from companion.history import samples
from companion.screens.kit.cast import cast_of
from tests.history.by_hand import duel, fill, game, move, save, stage
from tests.history.test_another_game import by_length
from tests.screens.hands import Hands

STATISTICS = "/history?view=statistics"


def charts(hands):
    return {
        node.get("aria-label").removeprefix("Chart: "): json.loads(node.get("data-figure"))["data"]
        for node in hands.page.walk()
        if node.get("data-figure")
    }


def test_each_game_shows_its_own_records_sums_and_charts(saved_games):
    fill(saved_games)
    hands = Hands(STATISTICS)
    hands.sees("From 5 finished games", "Best stage 12 medals Ann", "3 games, 1 level")
    hands.lacks("gum")
    drawn = charts(hands)
    assert list(drawn) == ["Form over time", "Medals per stage"]
    assert drawn["Medals per stage"][0]["x"] == pytest.approx([38 / 7, 41 / 8, 32 / 8])
    hands.tap("Joyride").tap("Cy")
    hands.sees("Longest move 9 spaces Ben", "1 game, 1 won by neither", "in 1 race · 5.0 a race")
    assert list(charts(hands)) == ["Form over time", "Wins by car"]
    kinds = {trace["type"] for traces in (drawn | charts(hands)).values() for trace in traces}
    assert kinds == {"scatter", "bar"}


def test_nothing_is_drawn_empty(saved_games):
    race = [move("Al", 3), {"type": "finish", "winner": "Al"}]
    save(
        saved_games,
        game("blank", ["Al", "Bo"], [stage(Al=0, Bo=0)] * 2),
        game("race", ["Al", "Bo"], race, kind="joyride", setup={"cars": {"Bo": "Van"}}),
    )
    hands = Hands(STATISTICS)
    hands.sees("1 win in 1 game")
    assert charts(hands) == charts(hands.tap("Joyride")) == {}
    hands.lacks("Spaces lost to gum")


def test_a_player_has_their_own_look_in_figures_charts_and_tonight(saved_games):
    save(saved_games, duel("1", "Zed", "Al"), duel("2", "Zed", "Bo", day=2))
    hands = Hands(STATISTICS)
    own = cast_of(hands.screen, ["Zed"], one_table=False).look("Zed")
    assert charts(hands)["Form over time"][0]["line"]["color"] == own.colour
    assert charts(hands)["Medals per stage"][0]["marker"]["color"][0] == own.paint
    named = [node for node in hands.page.walk() if node.has("who") and node.get("style")]
    assert {node.get("style") for node in named if node.name == "Zed"} == {own.style}
    cars = [
        node for node in hands.go("/history?view=tonight").page.walk() if node.has("wooden-car")
    ]
    assert cars[0].get("style") == own.style


def test_a_game_with_nothing_but_standings_has_statistics(saved_games, monkeypatch):
    spelling = replace(JOYRIDE, key="spelling", title="Spelling", tally=Tally(by_length))
    monkeypatch.setitem(GAMES, spelling.key, spelling)
    finish = [{"type": "finish", "winner": "Cleo"}]
    save(saved_games, game("s", ["Al", "Cleo"], finish, kind="spelling"))
    hands = Hands(STATISTICS)
    hands.sees("Cleo 1 win in 1 game · chance 50% 100%", "Al 1 game 1 – 0")
    hands.lacks("None yet")


def test_tonight_counts_each_players_wins(saved_games):
    fill(saved_games)
    hands = Hands("/history?view=tonight")
    hands.sees("Ben won the evening")
    tiles = [node.name for node in hands.page.walk() if node.tag == "li" and node.inside("Wins")]
    assert tiles == ["Ben 2 wins in 2 games", "Ann 0 wins in 1 game", "Cy 0 wins in 1 game"]


def test_names_stay_text_in_charts(saved_games):
    samples.add(saved_games)
    save(saved_games, duel("1", "<b>Al</b>", "Bo"), duel("2", "<b>Al</b>", "Bo", day=2))
    names = [trace["name"] for trace in charts(Hands(STATISTICS))["Form over time"]]
    assert names == ["&lt;b&gt;Al&lt;/b&gt; (2)", "Bo (2)"]
