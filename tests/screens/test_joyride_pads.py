"""The answer that a pad shows is right with no extra tap, and is the one that is saved."""

import re

import pytest

from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.screens.joyride import prefill
from tests.screens.hands import Hands
from tests.screens.joyride_table import AFTER, distance, do, meet, race, roll, starts


def stop_on_gum(hands):
    do(hands, "Gum")
    roll(hands, 4)
    hands.tap("4", AFTER)
    hands.tap("Save the move")


def test_the_three_gum_cases_have_their_own_pictures_and_answers(saved_games):
    hands = Hands("/joyride?tool=gum")
    roll(hands, 5)
    answers, pictures = [distance(hands)], set()
    for case in hands.buttons(group="What can you see?"):
        pictures.add(str([node.attributes for node in case.walk()]))
        answers.append(distance(hands.key(case.get("data-tap"))))
    assert (answers, len(pictures)) == (["3", "3", "5", "5"], 3)


def test_only_the_back_sticks_in_reverse(saved_games):
    hands = Hands("/joyride?tool=move")
    roll(hands, 6)
    meet(hands, "Only the back", 0)
    assert [distance(hands), distance(hands.tap("Reversing"))] == ["6", "3"]


def test_driving_into_the_beetle_gator_is_saved_halved(saved_games):
    hands = race(saved_games, gator="skipped")
    do(hands, "Other actions", "Drove into it")
    roll(hands, 7)
    assert distance(hands) == "4"
    hands.tap("Save the move")
    assert (hands.race.cars["Ana"].distance, hands.race.token) == (4, "Dee")


def test_a_gum_move_goes_on_to_meet_more(saved_games):
    hands = race(saved_games)
    do(hands, "Gum")
    roll(hands, 9)
    hands.tap("2", AFTER)
    do(hands, "It met more")
    meet(hands, "Rear-End", 3)
    assert distance(hands.reload()) == "5"


@pytest.mark.parametrize("way", [["Roll move"], ["Other actions", "Lock move"], ["Gum"]])
def test_a_car_known_to_be_on_gum_is_halved_at_once(saved_games, way):
    hands = race(saved_games)
    stop_on_gum(hands)
    hands.end_turns(4)
    do(hands, *way)
    roll(hands, 3)
    assert distance(hands) == "2"
    hands.tap("Save the move")
    assert (hands.race.cars["Ana"].distance, hands.race.cars["Ana"].on_gum) == (6, None)


@pytest.mark.parametrize("knock", ["Rear-End", "Side-Swipe"])
def test_a_car_knocked_off_the_gum_is_not_reminded_of_it(saved_games, knock):
    hands = race(saved_games)
    stop_on_gum(hands)
    hands.sees("on gum")
    do(hands, "End turn", "Roll move")
    roll(hands, 5)
    meet(hands, knock, 1)
    hands.tap("Ana").tap("Save the move").end_turns(3)
    hands.lacks("on it now")
    do(hands, "Roll move")
    roll(hands, 3)
    assert distance(hands) == "3"


@pytest.mark.parametrize(
    ("first", "token", "damage"),
    [
        ([("Beetle-Gator", 1)], "Ana", [1, 0, 0, 0]),
        ([("Beetle-Gator", 0), ("Came free", 1)], "Dee", [1, 0, 0, 0]),
        ([("Head-On", 1), "Ben", "Be pushed back"], "Dee", [1, 1, 0, 0]),
    ],
)
def test_what_is_being_pushed_is_in_the_pile_up(saved_games, first, token, damage):
    hands = race(saved_games, gator="skipped")
    do(hands, "Roll move")
    roll(hands, 7)
    for step in [*first, ("Pile-Up", 2), "That's all", "Save the move"]:
        hands.tap(step) if isinstance(step, str) else meet(hands, *step)
    assert (hands.race.token, [car.damage for car in hands.race.cars.values()]) == (token, damage)


@pytest.mark.parametrize(("gum_after", "spaces"), [(0, "5"), (2, "6")])
def test_a_bonus_at_the_start_goes_first(saved_games, gum_after, spaces):
    hands = Hands("/joyride?tool=move")
    roll(hands, 7)
    meet(hands, "Gum Trap", gum_after)
    meet(hands, "Bonus", 0)
    assert distance(hands.tap("+2")) == spaces


def test_a_shorter_roll_stops_short_and_loses_nothing(saved_games):
    hands = race(saved_games)
    do(hands, "Roll move")
    roll(hands, 9)
    meet(hands, "Barrier", 4)
    hands.tap("Die 3").sees("does not get that far")
    assert [distance(hands), distance(hands.tap("Die 3"))] == ["3", "4"]
    hands.tap("Take back a die").tap("Save the move")
    assert (hands.race.cars["Ana"].distance, hands.race.cars["Ana"].damage) == (3, 0)


def test_four_dice_lock_and_a_fifth_is_warned_of(saved_games):
    hands = race(saved_games)
    do(hands, "Other actions", "Lock move")
    hands.tap("Die 1", times=4)
    assert not hands.buttons("Die 1")
    hands.tap("Roll move").tap("Die 1").tap("Lock move").sees("At most 4 dice can be locked")


def test_the_clauses_and_the_other_setting_wait_behind_one_why(saved_games):
    hands = race(saved_games)
    do(hands, "Gum")
    roll(hands, 5)
    assert not re.search(r"[A-Z]{2}-\d|would go", hands.text)
    hands.tap("Why?").sees("GT-1", "Rounding down, it would go 2.")


def test_starting_again_keeps_the_house_rule(saved_games):
    hands = Hands("/joyride?tool=gum").tap("Why?").tap("Down").tap("Close").tap("Start again")
    roll(hands, 5)
    assert distance(hands) == "2"


def test_the_token_goes_to_the_car_that_it_touched(saved_games):
    hands = race(saved_games, gator=True)
    do(hands, "Move", "Rear-End", "Cy", "Pile-Up")
    hands.sees("the car that it touched")
    do(hands, "Ben", "That's all", "It has stopped")
    assert hands.race.token == "Ben"
    assert [car.damage for car in hands.race.cars.values()] == [0, 1, 1, 0]


def test_taking_back_a_hit_keeps_the_count_of_extra_spaces(saved_games):
    hands = race(saved_games, gator=True)
    do(hands, "Move", "Rear-End", "Cy", "It went 1 space", "Side-Swipe", "Ben")
    hands.tap("Take back the last hit").sees("Go 1 more space")
    do(hands, "Take back the last hit", "Rear-End", "Ben")
    hands.sees("Go 2 more spaces")


def test_a_half_entered_move_waits_for_its_own_turn_only(saved_games):
    hands = race(saved_games)
    do(hands, "Roll move")
    roll(hands, 9)
    assert distance(hands.tap("Back").tap("Carry on")) == "9"
    hands.tap("Back").end_turns(4)
    hands.lacks("half entered")
    do(hands, "Roll move")
    assert distance(hands) == "?"


def test_a_tool_opens_filled_in_before_the_roll_is_known(saved_games):
    hands = Hands("/rules")
    move = e.Move("Zed", "roll", effects=(fx.GumTrap(after=2), fx.RearEnd("Yo", after=3)))
    prefill.one_off(hands.screen, move, e.House(rounding="down"), players=("Zed", "Yo"))
    hands.go(hands.screen.href(hands.screen.page, **hands.screen.address))
    assert distance(hands) == "?"
    roll(hands, 9)
    assert distance(hands) == "4"


def test_sloth_and_steady_mends_a_stale_gear_in_the_same_entry(saved_games):
    hands = race(saved_games)
    do(hands, "Other actions", "Sloth")
    hands.tap("3", "Pick your spaces").tap("2", "Steers, one a space at most")
    hands.tap("Set gear 1 and save")
    assert (hands.race.cars["Ana"].gear, hands.race.cars["Ana"].distance) == (1, 3)
    hands.tap(starts("Undo"))
    assert hands.replay.events == ()
