"""Jungle Race in a real browser."""

import re

from playwright.sync_api import expect

from tests.screens.device import Device

AWKWARD = ["Zoë", "李明", "O'Neil", "*Max*", ":red[x]", "<b>Al</b>"]


def new_game(open_page, server, names, **device):
    tablet = Device(open_page(server.url, **device))
    tablet.tap("New Jungle Race")
    tablet.add_players(names)
    tablet.tap("Start the race")
    tablet.sees("Deal 7 cards each")
    return tablet


def done(device):
    device.tap(re.compile("^(Done|Score stage)"))


def totals(device):
    parts = (device.main.locator(f".jr-standing {part}") for part in ("bdi", ".jr-total"))
    return dict(zip(*(part.all_text_contents() for part in parts), strict=True))


def shows(device, picture):
    expect(device.main.get_by_role("img", name=picture, exact=True).first).to_be_visible()


def test_a_whole_game_with_a_live_stage_a_reload_and_a_restart(open_page, server):
    tablet = new_game(open_page, server, ["John", "Mia", "Ben"])
    tablet.count()
    tablet.order()
    tablet.hand(turtle=2, gorilla=3)
    shows(tablet, "2 Turtle × 3 + 3 Gorilla × 2 = 12")
    expect(tablet.button("3", "Giraffe cards")).to_be_disabled()
    done(tablet)
    tablet.hand(turtle=1, gorilla=1)
    tablet.reload()
    tablet.sees("Mia, tap your cards", "= 5")
    tablet.hand(giraffe=4)
    done(tablet)
    tablet.tap("Total")
    tablet.tap("6", "Medals")
    tablet.tap("Score stage 1")
    tablet.sees("Result of stage 1", "Mia starts stage 2")
    tablet.tap("Pay in coins")
    shows(tablet, "Coins: 5 + 2 + 2")

    tablet.tap("Deal stage 2")
    tablet.tap("Follow it card by card")
    tablet.tap("Gorilla")
    tablet.sees("Gorilla overtakes Turtle", "Ben to play")
    tablet.tap("Pass")
    server.restart()
    tablet.page.goto(tablet.page.url)
    tablet.settle()
    tablet.tap("Pass")
    tablet.tap("Pass")
    for cards in ({"gorilla": 2, "giraffe": 1}, {"gorilla": 2}, {"turtle": 5}):
        tablet.hand(**cards)
        done(tablet)
    assert totals(tablet) == {"John": "19", "Ben": "16", "Mia": "15"}

    tablet.tap("Deal stage 3")
    tablet.count()
    for won in ("3", "3", "12"):
        tablet.tap(won, "Medals")
    tablet.tap("Score stage 3")
    tablet.sees("Ben wins!", "28 medals")
    tablet.tap("Charts")
    expect(tablet.page.locator(".js-plotly-plot")).to_have_count(3)
    tablet.tap("Play")
    tablet.tap("Rematch")
    tablet.sees("Stage 1 of 3", "Deal 7 cards each")


def test_names_appear_exactly_as_typed(open_page, server):
    tablet = new_game(open_page, server, AWKWARD)
    tablet.count()
    tablet.order()
    for name in AWKWARD:
        tablet.sees(f"{name}, tap your cards")
        tablet.hand(turtle=1)
        done(tablet)
    assert list(totals(tablet)) == AWKWARD
    tablet.tap("Charts")
    plots = tablet.page.locator(".js-plotly-plot")
    for plot in range(2):
        for name in AWKWARD:
            expect(plots.nth(plot)).to_contain_text(name)
    for view in ("Log", "More", "Home"):
        tablet.tap(view)
        tablet.sees(*AWKWARD)


def test_the_result_of_seven_players_needs_no_scrolling(open_page, server):
    tablet = new_game(open_page, server, [*AWKWARD, "Grandpa Joe"])
    tablet.count()
    tablet.order()
    for _ in range(7):
        tablet.hand(turtle=1, gorilla=1, giraffe=1)
        done(tablet)
    for width, height in ((1180, 820), (820, 1180), (1024, 768), (390, 844)):
        tablet.page.set_viewport_size({"width": width, "height": height})
        for last in (tablet.main.locator(".jr-standing").last, tablet.button("Deal stage 2")):
            expect(last).to_be_in_viewport(ratio=0.99)
