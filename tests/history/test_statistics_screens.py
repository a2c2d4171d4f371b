"""The Statistics and Tonight screens, on a device with no browser."""

import json

import pytest

from companion.core.standing import Tally
from companion.games.joyride.game import Joyride
from companion.games.registry import GAMES
from companion.history import samples
from companion.screens.kit.avatars import avatars_of
from companion.screens.kit.charts import Chart, figure
from tests.history.by_hand import duel, fill, game, move, save, stage
from tests.history.test_another_game import by_length
from tests.screens.hands import Hands

STATISTICS = "/history?view=statistics"
WINS = "Wins over the last 5 games"


def charts(hands):
    return {
        node.get("aria-label").removeprefix("Chart: "): json.loads(node.get("data-figure"))["data"]
        for node in hands.page.walk()
        if node.get("data-figure")
    }


def test_each_game_shows_its_own_records_sums_and_charts(saved_games):
    fill(saved_games)
    hands = Hands(STATISTICS)
    hands.sees("From 5 finished games", "Best stage 12 medals Ann")
    hands.sees("Ann in 4 games 4.0", "Ben in 4 games 5.1", "Cy in 4 games 5.4")
    hands.lacks("gum")
    hands.lacks("chance")
    drawn = {line["name"]: (line["x"], line["y"]) for line in charts(hands)[WINS]}
    assert drawn == {
        "Ann": ([0, 1, 2, 3], [1, 2, 2, 2]),
        "Ben": ([0, 1, 3, 4], [0, 1, 1, 2]),
        "Cy": ([0, 2, 3, 4], [0, 1, 2, 2]),
    }
    hands.tap("Joyride").sees(
        "Longest move 9 spaces Ben", "Ann in 1 game 5", "Hot Rod in 2 games 1"
    )


def test_statistics_are_narrowed_by_dates_as_the_list_is(saved_games):
    fill(saved_games)
    hands = Hands(STATISTICS).tap("Any time").type("First day", "2026-03-03")
    hands.sees("From 3 finished games", "Ann 0 wins in 2 games", "Best stage 9 medals Cy")
    hands.tap("Joyride").sees("From 2 finished games")
    hands.tap("Since Tue 3 Mar 2026").type("Last day", "2026-03-04").sees("No games match.")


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


def test_a_player_has_their_own_look_in_figures_and_charts(saved_games):
    save(saved_games, *(duel(f"{day}", "Zed", f"Guest {day}", day=day) for day in range(1, 6)))
    hands = Hands(STATISTICS)
    own = avatars_of(hands.screen, ["Zed"], one_table=False).look("Zed")
    assert charts(hands)[WINS][0]["line"]["color"] == own.colour
    named = [node for node in hands.page.walk() if node.has("who") and node.get("style")]
    assert {node.get("style") for node in named if node.name == "Zed"} == {own.style}


def test_a_game_with_nothing_but_standings_has_statistics(saved_games, monkeypatch):
    class Spelling(Joyride):
        key, title, tally = "spelling", "Spelling", Tally(by_length)

    monkeypatch.setitem(GAMES, Spelling.key, Spelling())
    finish = [{"type": "finish", "winner": "Cleo"}]
    save(saved_games, game("s", ["Al", "Cleo"], finish, kind="spelling"))
    hands = Hands(STATISTICS)
    hands.sees("Cleo 1 win in 1 game 100%", "Al 0 wins in 1 game 0%")


def test_tonight_has_a_podium_a_picture_and_a_text(saved_games):
    fill(saved_games)
    hands = Hands("/history?view=tonight")
    hands.sees("Ben won the evening", "1st 2 wins")
    hands.tap("Share the evening").sees("Ben: 2 wins in 2 games Ann: 0 wins in 1 game")
    picture = next(node for node in hands.page.walk() if node.tag == "rc-picture")
    result = json.loads(picture.get("data-result"))
    assert result["headline"] == "Ben won the evening"
    assert [player["name"] for player in result["others"]] == ["Ann", "Cy"]


@pytest.mark.parametrize(
    ("rows", "step"),
    [([[1, 0]], 1), ([[4, 0], [0, 4], [1, 1]], 1), ([[9, 2], [30, None]], 5), ([[-11, 0]], 2)],
)
def test_an_axis_is_marked_in_whole_numbers(rows, step):
    chart = Chart("Medals", [{"x": row} for row in rows], {"barmode": "stack"})
    assert figure(chart)["layout"]["xaxis"]["dtick"] == step


def test_names_stay_text_in_charts(saved_games):
    samples.add(saved_games)
    save(saved_games, *(duel(f"{day}", "<b>Al</b>", "Bo", day=day) for day in range(1, 6)))
    names = [trace["name"] for trace in charts(Hands(STATISTICS))[WINS]]
    assert names == ["&lt;b&gt;Al&lt;/b&gt;", "Bo"]
