"""One game on several devices, quick fingers, and a server that fails."""

import sys

import psutil
import pytest
from playwright.sync_api import expect

from companion.games.jungle_race.events import Play, Setup
from companion.games.registry import GAMES
from companion.saves.devices import Viewer
from companion.saves.saves import Saves
from tests.screens.device import Device
from tests.screens.scenes import ORDER

PLAYERS = ["Ana", "Ben", "Cy"]
PHONE = (390, 844)


@pytest.fixture
def game(server):
    saves = Saves(server.data)
    game_id = saves.start(GAMES["jungle-race"], PLAYERS, Setup(track=tuple(ORDER)))
    return saves, game_id, f"{server.url}/jungle_race?game={game_id}"


def played(saves, game_id):
    return [(event.player, event.pilot) for event in saves.open(game_id).replay.events]


def test_phones_enter_their_own_cards_at_once_and_the_tv_follows(open_page, game):
    saves, game_id, link = game
    tablet, tv = Device(open_page(link)), Device(open_page(f"{link}&view=tv"))
    ben, cy = (Device(open_page(link, size=PHONE)) for _ in range(2))
    for device, owner in ((tablet, "Everyone"), (ben, "Only Ben"), (cy, "Only Cy")):
        device.count(owner)
    tablet.order()
    ben.hand(turtle=1)
    cy.tap("Total")
    cy.tap("6", "Medals")
    tablet.hand(giraffe=1)
    ben.hand(gorilla=1)
    expect(tablet.main.locator(".tally .jr-total")).to_contain_text(["1", "5", "6"])
    tablet.lacks("Score stage 1")
    ben.tap("Home")
    ben.reload()
    ben.press(ben.main.locator(".resume"))
    ben.sees("Ben, tap your cards")
    ben.tap("Done")
    tablet.tap("Score stage 1")
    cy.sees("Result of stage 1")
    tv.sees("+6", "Ben starts stage 2")
    assert saves.open(game_id).state.totals == {"Ana": 1, "Ben": 5, "Cy": 6}
    expect(tv.main.get_by_role("button")).to_have_count(0)


def test_another_screens_change_leaves_typing_alone(open_page, game):
    saves, game_id, link = game
    phone = Device(open_page(f"{link}&view=more"))
    note = phone.main.get_by_label("A note")
    note.fill("half a tho")
    saves.record(Viewer(game_id, "tablet", 0), Play("Ana", "gorilla"))
    phone.sees("Gorilla by Ana")
    expect(note).to_have_value("half a tho")
    expect(note).to_be_focused()


def test_of_two_taps_for_one_card_the_second_is_refused_and_told(open_page, game):
    saves, game_id, link = game
    tablet, phone = (Device(open_page(f"{link}&mode=live.1")) for _ in range(2))
    phone.page.route("**/_pulse*", lambda route: route.abort())
    tablet.tap("Rabbit")
    phone.tap("Rabbit")
    phone.sees("Not saved: the game changed on another screen first", "Ben to play")
    assert played(saves, game_id) == [("Ana", "rabbit")]


@pytest.mark.parametrize("gap", [150, 0])
def test_twenty_quick_taps_on_different_cards_are_all_recorded_once_in_order(open_page, game, gap):
    saves, game_id, link = game
    tablet = Device(open_page(f"{link}&mode=live.1"))
    pilots = [ORDER[n * 2 % 5] for n in range(20)]
    tablet.page.evaluate(
        """async ([pilots, gap]) => {
          for (const pilot of pilots) {
            document.querySelector(`[data-tap="play:${pilot}"]`).click();
            await new Promise((done) => setTimeout(done, gap));
          }
        }""",
        [pilots, gap],
    )
    tablet.settle()
    assert played(saves, game_id) == [(PLAYERS[n % 3], pilot) for n, pilot in enumerate(pilots)]


def test_a_double_tap_on_score_scores_once(open_page, game):
    saves, game_id, link = game
    tablet = Device(open_page(link))
    tablet.count()
    tablet.tap("Total")
    for won in "123":
        tablet.tap(won, "Medals")
    tablet.button("Score stage 1").evaluate("(button) => { button.click(); button.click(); }")
    tablet.sees("starts stage 2", "Ana")
    expect(tablet.page.get_by_text("it counted once")).to_be_visible()
    assert len(saves.open(game_id).state.stages) == 1


def test_a_tap_made_while_the_server_is_down_is_saved_once_when_it_is_back(open_page, server, game):
    saves, game_id, link = game
    tablet = Device(open_page(f"{link}&mode=live.1"))
    tablet.tap("Rabbit")
    server.kill()
    expect(tablet.page.get_by_text("Can't reach the computer")).to_be_visible()
    tablet.button("Turtle").tap()
    expect(tablet.page.get_by_text("Your last tap is not saved yet")).to_be_visible()
    tablet.sees("Ben to play")
    server.start()
    tablet.sees("Cy to play")
    assert played(saves, game_id) == [("Ana", "rabbit"), ("Ben", "turtle")]


@pytest.mark.skipif(sys.platform != "linux", reason="Fills the disk with a Linux process limit")
def test_a_full_disk_says_not_saved_and_the_screen_does_not_pretend(open_page, server, game):
    saves, game_id, link = game
    tablet = Device(open_page(f"{link}&mode=live.1"))
    process = psutil.Process(server.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    tablet.tap("Rabbit")
    tablet.sees("Not saved: the disk is full", "Ana to play")
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    tablet.tap("Turtle")
    assert played(saves, game_id) == [("Ana", "turtle")]


def test_one_unreadable_game_does_not_stop_the_others(open_page, server, game):
    saves, _, link = game
    broken = saves.start(GAMES["jungle-race"], ["Di", "Ed"], Setup())
    with saves.database.writing() as db:
        db.execute("UPDATE games SET setup = '{' WHERE id = ?", (broken,))
    tablet = Device(open_page(server.url))
    tablet.sees("is damaged and cannot be opened")
    tablet.press(tablet.main.locator(".resume"))
    tablet.sees("Deal 7 cards each")
    assert tablet.page.url == link


def test_the_browsers_back_button_goes_back(open_page, game):
    tablet = Device(open_page(game[2]))
    tablet.tap("Log")
    tablet.tap("Home")
    tablet.page.go_back()
    tablet.sees("Newest first")
    tablet.page.go_back()
    tablet.sees("Deal 7 cards each")


def test_a_game_asks_to_keep_the_screen_awake_or_says_what_to_set(open_page, game):
    page = open_page(game[2])
    page.add_init_script(
        """navigator.wakeLock.request = async (kind) => {
          window.asked = kind;
          throw new DOMException("", "NotAllowedError");
        }"""
    )
    page.goto(f"{game[2]}&view=more")
    expect(page.get_by_text("Auto-Lock")).to_be_visible()
    assert page.evaluate("window.asked") == "screen"
