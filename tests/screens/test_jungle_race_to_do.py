"""What stays on Jungle Race's screens until it is done, and what the TV shows meanwhile."""

import re

import pytest

from tests.screens.jungle_table import NEXT, ONWARD, Game, Player
from tests.screens.scenes import ORDER
from tests.screens.test_rules_desk import ASK

UNDO, REDO, SAVE = re.compile("^Undo "), re.compile("^Redo "), "Save the correction"


@pytest.fixture
def game(saved_games):
    return Game(saved_games, track=tuple(ORDER))


def forget(tablet, name="Gran"):
    return tablet.taps_on("More", "Someone is missing").type("Their name", name)


@pytest.fixture
def forgot(game):
    tablet = game.device().order().hand(turtle=2).tap(NEXT).tap(ONWARD)
    return forget(tablet.counted(5, 7).counted(0, 3))


def blanks(device):
    return [int(button.name[-1]) for button in device.buttons(re.compile(r"^Add stage \d"))]


def swaps(device):
    """Each row that has a swap, as it reads from left to right."""
    found = {}
    for swap in (each for each in device.find("jr-swap") if each.children):
        name = next(node for node in swap.parent.walk() if node.tag == "bdi").text
        assert name not in found
        words = [
            node.name.partition(": ")[2] if node.has("jr-coins") else node.text
            for node in swap.walk()
            if node.has("jr-coins") or node.has("jr-verb")
        ]
        found[name] = " ".join(words)
    return found


def test_a_forgotten_player_is_mentioned_once_and_remembered_everywhere(game, forgot):
    assert forgot.notice.endswith("Ana, Ben and Gran. Gran has nothing for stages 1, 2 and 3 yet.")
    for device in (forgot.reload(), game.device()):
        device.sees("Gran is not counted yet", "Gran not counted")
        assert blanks(device) == [1, 2, 3]


@pytest.mark.parametrize("way", [("Add stage 1",), ("More", "Correct stage 1")])
def test_her_stage_opens_on_her_unticked(game, forgot, way):
    forgot.taps_on(*way).sees("Gran holds how many?")
    assert [tally.text[1:] for tally in forgot.find("tally")] == ["Ana ✓6", "Ben ✓0", "Gran –"]
    forgot.hand(turtle=3).tap(SAVE)
    assert (blanks(forgot), swaps(forgot)) == ([2, 3], {"Gran": "bank get 5 + 2 + 2"})
    forgot.tap("Add stage 3").sees("Gran won how many?")
    assert not forgot.buttons(SAVE)
    forgot.taps_on("8", SAVE)
    assert (blanks(forgot), game.totals["Gran"]) == ([2], 17)


def test_a_real_nought_ends_the_reminder_and_undo_brings_it_back(forgot):
    assert blanks(forgot.taps_on("Add stage 2", "0", SAVE)) == [1, 3]
    assert blanks(forgot.taps_on("Add stage 1", SAVE)) == [3]
    assert blanks(forgot.tap(UNDO)) == [1, 3]
    assert blanks(forgot.taps_on(UNDO, UNDO)) == []


def test_blanks_follow_a_removed_stage_and_a_mended_name_but_not_later_stages(forgot):
    forgot.taps_on("Add stage 2", "0", SAVE, "Add stage 3", "Remove this entry")
    assert blanks(forgot.counted(1, 2, 0)) == [1]
    forgot.taps_on("More", "Wrong person").tap("Gran", "Who is wrong?").type("Their name", "Nan")
    forgot.sees("Nan is not counted yet")
    assert blanks(forgot) == [1]


def test_a_stage_followed_live_is_asked_for_too(game):
    tablet = game.device().taps_on("Follow live", "Pass", "Pass", "Done", ONWARD)
    forget(forget(tablet), "Pop").sees("Gran and Pop are not counted yet")
    tablet.tap("Add stage 1").hand(turtle=1).tap("Next: Pop").hand(gorilla=1).tap(SAVE)
    assert (blanks(tablet), game.totals) == ([], {"Ana": 0, "Ben": 0, "Gran": 3, "Pop": 2})


def test_a_stage_pays_through_the_bank(game):
    tablet = game.device().counted(9, 4).counted(8, 1)
    tablet.sees("Ana takes 8 medals", "Ben takes 1 medal ")
    assert swaps(tablet) == {"Ana": "give 2 bank get 10", "Ben": "give 2 + 2 bank get 5"}
    assert swaps(game.device("view=tv")) == swaps(tablet)


def test_a_correction_gives_one_drawn_instruction_on_every_device_until_the_next_entry(game):
    tablet = game.device().counted(10, 4).taps_on("More", "Correct stage 1", "8", SAVE)
    assert tablet.notice == "Corrected. Ana now has 8 medals, not 10."
    tablet.sees("Swap these coins, after the correction", "starts stage 2")
    for device in (tablet.reload(), *map(game.device, ("", "view=log", "view=tv"))):
        assert swaps(device) == {"Ana": "give 10 bank get 5 + 2 + 1"}
    assert swaps(tablet.tap(UNDO)) == {"Ana": "give 5 + 2 + 1 bank get 10"}
    assert swaps(tablet.tap(REDO).tap("Follow it live")) == {"Ana": "give 10 bank get 5 + 2 + 1"}
    tablet.order().tap("That's the track")
    assert swaps(tablet) == swaps(tablet.tap(UNDO)) == {}


def test_a_mended_name_keeps_the_coins_to_take(game):
    tablet = game.device().counted(10, 5).taps_on("More", "Wrong person")
    tablet.tap("Ana", "Who is wrong?").type("Their name", "Anna")
    assert swaps(tablet) == {"Anna": "bank get 10", "Ben": "bank get 5"}


def test_the_tv_follows_a_stage_as_it_is_entered(saved_games):
    game = Game(saved_games)
    tablet, tv = game.device().tap("Gorilla"), game.device("view=tv")
    tv.sees("Counting stage 1")
    assert tv.find("jr-track")[0].name == "The track, leader first: Gorilla"
    tablet.taps_on("Turtle", "Rabbit", "Giraffe").hand(turtle=2)
    assert [part.text for part in tv.look().find("jr-so-far")] == ["+4", ""]
    tablet.tap(NEXT).tap(ONWARD).taps_on("We counted already", "7")
    assert [part.text for part in tv.look().find("jr-so-far")] == ["+7", ""]
    tablet.taps_on("1", ONWARD).counted(0, 1)
    assert swaps(tv.look()) == {"Ben": "give 1 bank get 2"}
    assert not tv.buttons()
    for device in (tv, tablet):
        device.sees("Ana wins")
        device.lacks("not entered")


def test_whose_turn_it_is_comes_with_their_car(game):
    tablet = game.device().taps_on("Follow live", "Rabbit")
    for device in (tablet, game.device("view=tv")):
        (ask,) = device.find("jr-ask")
        assert ask.text == "Ben to play"
        assert len(device.find("wooden-car", ask)) == 1


def test_the_desk_draws_the_places_given_and_owns_up_to_a_guess(saved_games):
    question = "3 rabbits and 2 turtles, rabbit won and turtle came third"
    desk = Player("/rules").type(ASK, question)
    drawn = desk.find("jr-track")[0].name.partition(": ")[2]
    assert drawn == "Rabbit, not known, Turtle, not known, not known"
    desk.tap("Change it").sees("We guessed Gorilla 2nd.", "= 11")
    desk.tap("Reorder").order(["rabbit", "giraffe", "turtle", "gorilla"]).lacks("We guessed")
