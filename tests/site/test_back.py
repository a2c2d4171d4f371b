"""The browser's Back button, and what a device remembers, on both hosts."""

import re

import pytest
from playwright.sync_api import expect

from tests.screens.device import Device


@pytest.fixture(params=["laptop", "offline"])
def device(request, open_page):
    if request.param == "offline":
        return request.getfixturevalue("tablet")
    return Device(open_page(request.getfixturevalue("server").url))


def press(device, key):
    device.press(device.main.locator(f'[data-tap^="{key}"]').first)


def back(device, to):
    """One press, which must lead to a screen with this on it."""
    device.page.evaluate("history.back()")
    expect(device.main.locator(to).first).to_be_visible()
    device.settle()


def test_back_closes_what_is_open_and_never_offers_a_done_form(device):
    page, home = device.page, '[data-tap="new:joyride"]'
    playing = '[data-tap="view:"][aria-pressed=true]'
    press(device, "new:jungle-race")
    device.add_players(["Cy"])
    back(device, home)

    press(device, "new:jungle-race")
    device.add_players(["Ana", "Ben"])
    device.key("start")
    game = page.url
    assert "game=" in game
    press(device, "view:more")
    device.type("A note", "Ben sulked")
    for _ in range(2):
        press(device, "view:log")
        device.unfold("Ben sulked")
        press(device, "fix")
        assert "fix=" in page.url
        press(device, "back")
        expect(page).not_to_have_url(re.compile("fix="))
        back(device, playing)
        assert page.url == game

    back(device, '[data-tap="view:more"][aria-pressed=true]')
    press(device, "desk")
    device.reload()
    back(device, '[data-tap="view:more"][aria-pressed=true]')
    back(device, playing)
    back(device, home)
    page.evaluate("history.forward()")
    expect(page).to_have_url(game)


def test_a_stage_is_one_step_and_a_miscount_is_not_offered_again(server, open_page):
    device = Device(open_page(server.url))
    press(device, "new:jungle-race")
    device.add_players(["Ana", "Ben"])
    device.key("start")
    device.count()
    device.order(["turtle", "gorilla", "giraffe", "rabbit"])
    device.hand(turtle=2)
    press(device, "next:")
    device.hand(gorilla=2)
    device.key("score")
    for key in ("view:more", "whose:Ben", "by:2", "miscount"):
        press(device, key)
    device.sees("Put right")
    back(device, '[data-tap="new:joyride"]')
    device.page.evaluate("history.forward()")
    device.sees("Jungle Race")
    assert "draft" not in device.page.url


def test_back_goes_from_an_answer_to_the_desk_and_closes_a_picker(server, open_page):
    device = Device(open_page(server.url))
    press(device, "rules")
    device.type("Ask a rules question", "stuck in gum")
    back(device, ".desk-asking")
    expect(device.page).to_have_url(f"{server.url}/rules")
    back(device, '[data-tap="new:joyride"]')

    press(device, "new:jungle-race")
    device.add_players(["Ana"])
    line_up = device.page.url
    press(device, "look")
    assert "look=" in device.page.url
    back(device, "input[name=name]")
    expect(device.page).to_have_url(line_up)
    back(device, '[data-tap="new:joyride"]')


def test_a_restarted_server_carries_on_where_the_page_is(server, open_page):
    device = Device(open_page(server.url))
    press(device, "history")
    server.restart()
    press(device, "view:backup")
    expect(device.page).to_have_url(f"{server.url}/history?view=backup")


def test_what_is_remembered_is_there_for_the_first_frame(device):
    kept = {"me:1": "Zoë", "scene": "x" * 8000}
    keep = "(kept) => localStorage.setItem(raceCompanion.transport.memory, JSON.stringify(kept))"
    device.page.evaluate(keep, kept)
    device.page.add_init_script(
        "document.addEventListener('rc:paint', (event) => (window.first ??= event.detail))"
    )
    device.reload()
    assert device.page.evaluate("first.remembered") == kept
