"""Choosing who plays, and what they look like."""

import re

import pytest
from playwright.sync_api import expect

from companion.saves import people
from companion.saves.appearance import COLOURS, FACES, SYMBOLS
from companion.saves.saves import Saves
from companion.screens.kit import appearance
from companion.screens.kit.avatars import avatars_of
from tests.history import by_hand
from tests.screens.device import Device
from tests.screens.hands import Hands


def lined_up(*names):
    hands = Hands("/jungle_race")
    for name in names:
        hands.type("Player's name", name)
    return hands


def shown(hands):
    """The line-up, in order, with the look that each seat is drawn in."""
    seats = [node for node in hands.page.walk() if node.get("data-move") and node.has("grid-seat")]
    return {seat.get("data-move").removeprefix("seat:"): _drawn(seat) for seat in seats}


def _drawn(seat):
    paint = seat.get("style").split(";")[1].removeprefix("--paint:")
    colour = next(name for name, each in appearance.COLOURS.items() if each[2] == paint)
    face = next(name for name, (_, animal) in appearance.FACES.items() if animal in seat.text)
    return f"{colour} {face}"


def worn(hands, *names):
    avatars = avatars_of(hands.screen, names)
    return {
        name: f"{avatars.look(name).colour_name} {avatars.look(name).face_name}" for name in names
    }


def test_newcomers_keep_the_looks_that_the_line_up_showed(saved_games):
    hands = lined_up("Ana", "Typo", "Ben", "Cy").tap("Remove Typo").tap("Move Cy up")
    hands.tap("Change the look of Ben").tap("White").tap("Octopus").tap("Done").reload()
    looks = {"Ana": "red fox", "Cy": "yellow lion", "Ben": "white octopus"}
    assert shown(hands) == looks
    assert people.everyone(saved_games) == []
    hands.tap("Start the race")
    assert worn(hands, "Ana", "Ben", "Cy") == looks
    again = Hands("/jungle_race").tap("Ben").tap("Ana")
    assert shown(again) == {name: looks[name] for name in ("Ben", "Ana")}


def test_a_colour_goes_to_whoever_taps_it_and_only_at_that_table(saved_games):
    lined_up("Ana", "Ben").tap("Start the race")
    hands = lined_up("Ana", "Guest").tap("Change the look of Guest").tap("Red")
    looks = shown(hands)
    assert looks == {"Ana": "blue fox", "Guest": "red frog"}
    assert worn(hands.tap("Start the race"), "Guest", "Ana") == looks
    assert worn(hands, "Ana", "Ben")["Ana"] == "red fox"


def test_no_face_is_one_of_the_pilots():
    assert {*appearance.FACES} == {*FACES} and not {*FACES} & {*by_hand.TRACK}


def test_a_hidden_guest_is_not_among_the_same_players_again(saved_games):
    lined_up("Ana", "Guest", "Ben").tap("Start the race")
    people.set_hidden(saved_games, by_hand.player(saved_games, "Guest"), True)
    assert [*shown(Hands("/jungle_race").tap(re.compile("^Same players")))] == ["Ana", "Ben"]


@pytest.mark.parametrize("page", ["jungle_race", "joyride"])
def test_back_at_the_line_up_it_says_that_their_game_is_running(saved_games, page):
    hands = Hands(f'/{page}?draft={{"players":["Ana","Ben"]}}')
    if page == "joyride":
        hands.tap(re.compile("^Follow every turn"))
    other = Hands(line_up := hands.link)
    game = hands.tap("Start the race").frame["game"]
    other.tap("Start the race").sees("These players have a game going already.")
    assert hands.go(line_up).tap("Carry on").frame["game"] == game
    assert saved_games.unfinished(9) == [game]
    hands.go(line_up).tap("Start another")
    assert len(saved_games.unfinished(9)) == 2


def test_start_says_what_is_missing(saved_games):
    assert lined_up("Ana").tap("Start the race").notice == "Add at least 2 players."
    assert saved_games.latest() is None


def test_a_typed_name_finds_its_person_but_an_accent_is_never_guessed(saved_games):
    by_hand.fill(saved_games)
    by_hand.save(saved_games, by_hand.duel("duel", "Zoë", "Cy"))
    hands = lined_up("benny", "zoe")
    assert [*shown(hands)] == ["Ben", "zoe"]
    assert [*shown(hands.tap("It is Zoë"))] == ["Ben", "Zoë"]
    assert "Two players are called" in hands.type("Player's name", "Benny").notice


def test_a_look_in_an_edited_address_is_ignored(saved_games):
    draft = '{"players":["A","B"],"looks":{"A":{"colour":"x;y","symbol":"z"}}}'
    hands = Hands(f"/jungle_race?draft={draft}")
    assert shown(hands) == {"A": "red fox", "B": "blue panda"}
    assert worn(hands.tap("Start the race"), "A") == {"A": "red fox"}


def contrast(*colours):
    def luminance(colour):
        parts = [n / 255 for n in bytes.fromhex(colour[1:])]
        linear = [n / 12.92 if n <= 0.04045 else ((n + 0.055) / 1.055) ** 2.4 for n in parts]
        return sum(n * weight for n, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colour", COLOURS)
def test_every_colour_stands_out_on_light_and_dark(colour):
    looks = [appearance.look(colour, symbol) for symbol in SYMBOLS]
    assert len({(look.marker, look.outline) for look in looks}) == len(SYMBOLS)
    for page in ("#ffffff", "#f6f2e7", "#1c2923", "#111a16"):
        assert contrast(looks[0].colour, page) >= 3
    assert contrast(looks[0].paint, looks[0].on_paint) >= 4.5


def test_names_are_suggested_while_typing_and_start_drops_none(server, open_page):
    saves = Saves(server.data)
    by_hand.save(saves, by_hand.duel("first", "Zoë", "Søren"))
    by_hand.save(saves, *(by_hand.duel(f"g{n}", "Al", f"Guest {n}") for n in range(14)))
    page = open_page(f"{server.url}/jungle_race")
    tablet, box = Device(page), page.get_by_label("Player's name")
    offers = page.locator(".offers .btn:visible bdi")
    usual = offers.all_inner_texts()
    assert "Zoë" not in usual
    box.press_sequentially("SOR")
    expect(offers).to_have_text(["Søren"])
    box.fill("zoe")
    tablet.reload()
    expect(offers).to_have_text(["Zoë"])
    tablet.tap("Zoë")
    expect(box).to_have_value("")
    expect(offers).to_have_text(usual)

    box.fill("zoË")
    tablet.tap("Start the race")
    tablet.sees("Two players are called")
    expect(box).to_have_value("zoË")
    box.fill("Dee")
    tablet.tap("Start the race")
    expect(page).to_have_url(re.compile("game="))
    assert saves.open(saves.latest()).names == ("Zoë", "Dee")
    saves.close()
