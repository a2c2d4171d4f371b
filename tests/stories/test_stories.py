"""The main things that people do, each written once and played on both hosts."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "backup.json"


def starting(words):
    return re.compile(rf"^{words}\b")


def charts_are_drawn(device):
    expect(device.main.locator(".js-plotly-plot .trace").first).to_be_attached()


def download(device, name):
    with device.page.expect_download() as made:
        device.press(device.main.get_by_role("link", name=name))
    return made.value.path().read_bytes()


def test_a_whole_jungle_race(device):
    device.tap("New Jungle Race")
    device.add_players(["Zoë", "Ben"])
    device.tap("Start the race")
    device.sees("Deal 7 cards each")
    device.count()
    device.order(["turtle", "gorilla", "giraffe", "rabbit"])
    device.hand(turtle=2, gorilla=3)
    device.reload()
    device.sees("= 12")
    device.tap(starting("Done"))
    device.hand(turtle=1, gorilla=1, giraffe=4)
    device.tap("Score stage 1")
    device.sees("+12", "+9", "Ben starts stage 2")

    device.tap("Deal stage 2")
    device.tap("Follow it card by card")
    device.tap("Gorilla")
    device.sees("Gorilla overtakes Turtle")
    device.tap(starting("Undo"))
    device.lacks("Gorilla overtakes Turtle")
    for stage in (2, 3):
        device.count()
        device.order(["rabbit", "elephant", "turtle", "gorilla"])
        device.hand(rabbit=1, elephant=1, turtle=1)
        device.tap(starting("Done"))
        device.hand(rabbit=1, elephant=1, turtle=1)
        device.tap(f"Score stage {stage}")
        if stage == 2:
            device.tap("Deal stage 3")
    device.sees("Zoë wins", "24", "21")
    device.key("view:charts")
    charts_are_drawn(device)
    device.page.go_back()
    device.sees("Zoë wins")


def test_a_joyride(device):
    device.tap("New Joyride")
    device.tap(starting("Follow every turn"))
    device.add_players(["Ana", "Ben", "Cy"])
    device.tap("Start the race")
    device.tap("Attack")
    device.tap("Ben")
    device.tap(starting("How far"))
    device.tap("5", "What did the dice add up to?")
    device.tap("0", "Any gum? After how many spaces?")
    expect(device.main.locator(".distance > b")).to_have_text("3")
    device.tap("Save the move")
    device.tap("End turn")
    for _ in range(2):
        device.tap("Other actions")
        device.tap(starting("Lap done"))
    device.sees("Ben wins!")
    device.tap("Home")
    device.tap("History")
    device.sees("1 game", "Ben")


def test_a_question(device):
    device.tap("Rules")
    device.type("Ask a rules question", "got shovd off the gum trapp by anothr car")
    expect(device.main.locator(".clause").first).to_contain_text(re.compile("push", re.I))
    device.type("Ask a rules question", "how much does the game cost")
    device.sees("don't cover this")


def test_history_with_a_backup(device):
    released = json.loads(RELEASED.read_bytes())
    device.tap("History")
    device.tap("Backup")
    device.main.locator("input[type=file]").set_input_files(RELEASED)
    device.sees("Added")
    games = json.loads(download(device, "Download the backup"))["games"]
    assert {game["id"]: game["events"] for game in games} == {
        game["id"]: game["events"] for game in released["games"]
    }
    assert "Zoë" in download(device, "Download the CSV").decode()
    device.tap("Games")
    device.sees("Zoë", "Robert")
    device.tap("Statistics")
    device.sees("Who wins", "Medals per stage")
