"""How far? is right with no extra tap, assumes nothing, and saves what it shows."""

import re
from random import Random
from urllib.parse import urlencode

import pytest

from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.screens.joyride import how_far
from companion.screens.joyride.how_far.answer import told
from tests.screens.hands import Hands
from tests.screens.joyride_table import distance, do, gum, meet, of_cars, race, roll, starts

BOTH = pytest.mark.parametrize("follow", ["turns", "disputes"])


def opened(saves, total, **setup):
    hands = race(saves, **setup)
    do(hands, "How far")
    roll(hands, total)
    return hands


def save(hands, driver="Ana"):
    if not hands.race.follows_turns and hands.buttons(group="To save it, tap the driver"):
        hands.key(f"driver:{driver}")
    return hands.tap("Save the move")


def filled_in(move, **how):
    return Hands(f"/joyride?{urlencode(how_far.address(move, e.House(rounding='down'), **how))}")


@pytest.mark.parametrize("follow", ["turns", "disputes", None])
def test_gum_takes_three_taps(saved_games, follow):
    hands = race(saved_games, follow=follow) if follow else Hands("/")
    do(hands, "How far")
    roll(hands, 9)
    assert distance(hands) == "9"
    gum(hands, 2)
    assert (distance(hands), hands.taps) == ("6", 3)


def test_the_three_gum_cases_have_their_own_pictures_and_answers(saved_games):
    hands = Hands("/joyride?tool=gum")
    roll(hands, 5)
    answers, pictures = [distance(hands)], set()
    for case in hands.buttons(group="What can you see?"):
        pictures.add(str([node.attributes for node in case.walk()]))
        answers.append(distance(hands.key(case.get("data-tap"))))
    assert (answers, len(pictures)) == (["3", "3", "5", "5"], 3)
    assert distance(hands.key("case:gum").tap("No gum")) == "5"


def test_only_the_back_sticks_in_reverse(saved_games):
    hands = Hands("/joyride?tool=move")
    roll(hands, 6)
    do(hands, "Only the back")
    assert [distance(hands), distance(hands.tap("Reversing"))] == ["6", "3"]


def test_driving_into_the_beetle_gator_is_saved_halved(saved_games):
    hands = opened(saved_games, 7, gator="skipped")
    meet(hands, "Beetle-Gator", 0)
    hands.sees("The token stays where it is.")
    save(hands)
    assert (hands.race.cars["Ana"].distance, hands.race.token) == (4, "Dee")


def test_each_thing_met_can_be_moved_or_taken_back(saved_games):
    hands = opened(saved_games, 9)
    meet(hands, "Rear-End", 3)
    gum(hands, 2)
    assert distance(hands.reload()) == "5"
    assert distance(hands.key("change:1").key("after:5")) == "6"
    assert distance(hands.key("remove:0")) == "7"


def test_a_push_that_is_taken_back_takes_its_end_with_it(saved_games):
    hands = opened(saved_games, 9)
    for what, after in (("Rear-End", 1), ("Came free", 2), ("Barrier", 5)):
        meet(hands, what, after)
    assert distance(hands.key("remove:0")) == "5"


@pytest.mark.parametrize(("answer", "spaces"), [("It has left it", "6"), ("Still on it", "4")])
@BOTH
def test_a_car_that_once_stopped_on_gum_is_asked_about(saved_games, follow, answer, spaces):
    hands = opened(saved_games, 4, follow=follow)
    gum(hands, 4)
    save(hands).end_turns(4 * (follow == "turns"))
    do(hands, "How far")
    roll(hands, 9)
    meet_first = follow == "disputes"
    if meet_first:
        meet(hands, "Rear-End", 3)
        hands.key("driver:Ana")
    assert (distance(hands), hands.buttons("Save the move")) == ("?", [])
    hands.tap(answer)
    if not meet_first:
        meet(hands, "Rear-End", 3)
    assert distance(hands) == spaces
    assert save(hands).race.cars["Ana"].on_gum is None


def test_gum_after_a_lock_move_is_known_in_that_turn_and_not_in_the_next(saved_games):
    hands = opened(saved_games, 4).tap("Lock move")
    gum(hands, 4)
    do(save(hands), "How far")
    assert distance(hands.key("total:9")) == "5"
    hands.tap("Back").end_turns(4)
    do(hands, "How far")
    assert distance(hands.key("total:9")) == "?"


def test_a_look_up_that_was_not_saved_leaves_no_gum_behind(saved_games):
    hands = opened(saved_games, 7, follow="disputes")
    gum(hands, 0)
    do(hands.key("driver:Ben"), "Back", "How far")
    roll(hands, 9)
    meet(hands, "Rear-End", 3)
    assert distance(hands.key("driver:Ben")) == "6"


@pytest.mark.parametrize("first", [("Rear-End", 1), ("Side-Swipe", 2)])
@pytest.mark.parametrize("wall", ["Pile-Up", "Barrier"])
@BOTH
def test_no_damage_is_saved_until_every_car_has_been_asked_for(saved_games, follow, wall, first):
    hands = opened(saved_games, 7, follow=follow)
    meet(hands, *first)
    meet(hands, wall, 2)
    for key in [*["driver:Ana"] * (follow == "disputes"), "car:Ben", "also:Dee", "piled"]:
        assert not hands.buttons("Save the move")
        hands.lacks("One damage")
        hands.key(key)
    hands.sees("We asked about every car involved: Ana, Ben and Dee.")
    assert of_cars(save(hands), "damage") == [1, 1, 0, 1]


def test_a_pile_up_needs_something_blocked_and_is_asked_again_when_its_story_changes(saved_games):
    hands = opened(saved_games, 7)
    meet(hands, "Pile-Up", 2)
    assert not hands.buttons("That is all of them")
    hands.key("also:Cy").key("piled")
    meet(hands, "Rear-End", 1)
    assert not hands.buttons("Save the move")
    assert of_cars(save(hands.key("car:Ben").key("piled")), "damage") == [1, 1, 1, 0]


def test_a_car_that_is_pushing_cannot_hit_another_itself(saved_games):
    hands = opened(saved_games, 9)
    meet(hands, "Rear-End", 0)
    hands.tap("It met more").sees("only the pushed piece hits")
    assert not hands.buttons(starts("Rear-End Hit"))


@pytest.mark.parametrize(("gum_after", "spaces"), [(0, "5"), (2, "6")])
def test_a_bonus_at_the_start_goes_first(saved_games, gum_after, spaces):
    hands = Hands("/joyride?tool=move")
    roll(hands, 7)
    gum(hands, gum_after)
    meet(hands, "Bonus", 0)
    assert distance(hands.tap("+2")) == spaces


def test_a_shorter_roll_stops_short_and_loses_nothing(saved_games):
    hands = opened(saved_games, 9)
    meet(hands, "Barrier", 4)
    hands.key("total:3").sees("does not get that far")
    assert [distance(hands), distance(hands.key("total:6"))] == ["3", "4"]
    save(hands.key("total:3"))
    assert (hands.race.cars["Ana"].distance, hands.race.cars["Ana"].damage) == (3, 0)


def test_the_other_house_rule_is_beside_the_answer_and_the_sources_behind_why(saved_games):
    hands = opened(saved_games, 5)
    gum(hands, 0)
    hands.sees("Rounding down, it would go 2.")
    hands.tap("Why?").sees("On your sheet: Gum Trap", "Not on your sheet")
    assert not re.search(r"[A-Z]{2}-\d", hands.text)


def test_starting_again_keeps_the_house_rule(saved_games):
    hands = Hands("/joyride?tool=gum").key("total:7").tap("Why?").key("house:why:rounding:down")
    hands.tap("Close").tap("Start again")
    assert [distance(hands), distance(hands.key("total:5"))] == ["?", "2"]


def test_a_half_entered_move_waits_for_its_own_turn_only(saved_games):
    hands = opened(saved_games, 9)
    assert distance(hands.tap("Back").tap("Carry on")) == "9"
    hands.tap("Back").end_turns(4)
    hands.lacks("half entered")
    do(hands, "How far")
    assert distance(hands) == "?"


def test_the_drafts_of_an_earlier_version_are_carried_on(saved_games):
    hands = race(saved_games, gator=True)
    lock = {"step": "lock", "dice": [3, 3], "effects": [{"kind": "gum_trap"}], "also": []}
    hands.leave_draft("lock:0", lock)
    hands.leave_draft("gator-move", {"hits": [{"kind": "pile_up", "car": "Cy"}], "gone": 1})
    hands.look().tap("Move").tap("Save it as it is")
    save(hands.tap("Carry on"))
    assert (of_cars(hands, "damage"), of_cars(hands, "distance")) == ([0, 0, 1, 0], [3, 0, 0, 0])


def test_a_question_opens_it_filled_in(saved_games):
    met = (fx.GumTrap(after=2), fx.HeadOn("", "pushed", after=3))
    hands = filled_in(e.Move("", "roll", effects=met))
    assert [distance(hands), distance(hands.key("total:9"))] == ["?", "4"]
    hands = filled_in(e.Move("", "roll", spaces=9, effects=met), unsure=True)
    assert [distance(hands), distance(hands.tap("That is the whole move"))] == ["?", "4"]


@pytest.mark.parametrize("seed", range(2))
@BOTH
def test_whatever_is_tapped_it_saves_the_distance_that_it_shows(saved_games, follow, seed):
    hands, chance, saves = race(saved_games, gator=True, follow=follow), Random(seed), 0
    start, elsewhere = hands.link, re.compile("back|desk|learn|why|again|long|Undo")
    for _ in range(150):
        if not hands.screen.get("panel"):
            hands.go(f"{start}&panel=roll")
        keys = [button.get("data-tap") for button in hands.buttons()]
        kinds = sorted({key.partition(":")[0] for key in keys if not elsewhere.match(key)})
        kind = chance.choice(kinds + [each for each in kinds if each in ("more", "save")] * 3)
        shown, before = distance(hands), sum(of_cars(hands, "distance"))
        hands.key(chance.choice([key for key in keys if key.partition(":")[0] == kind]))
        assert not hands.refused, hands.notice
        if kind == "save":
            saves += 1
            assert sum(of_cars(hands, "distance")) == before + int(shown)
    assert saves


def test_a_part_is_named_with_all_that_could_have_been_misread():
    parts = fx.Adjust(2), fx.GumTrap("rear", after=1), fx.HeadOn("", "smash", after=3)
    assert [str(told(part, False)) for part in parts] == [
        "At the start · Bonus or cost: +2",
        "After 1 space · Only the back",
        "After 3 spaces · Head-On, and both Smash",
    ]


def test_sloth_and_steady_mends_a_stale_gear_in_the_same_entry(saved_games):
    hands = race(saved_games)
    do(hands, "Sloth")
    save(hands.key("total:3").key("steers:2"))
    assert (hands.race.cars["Ana"].gear, hands.race.cars["Ana"].distance) == (1, 3)
    hands.tap(starts("Undo"))
    assert hands.replay.events == ()


def test_sloth_and_steady_is_offered_wherever_the_safari_may_be_moving(saved_games):
    one_off, disputes = Hands("/joyride?tool=move"), opened(saved_games, 9, follow="disputes")
    for hands in (one_off, disputes):
        hands.tap("Sloth & Steady").key("total:3")
        gum(hands, 0)
        assert distance(hands) == "2"
    (move,) = disputes.tap("Save the move").replay.events
    assert (move.player, move.using) == ("Ana", "sloth_and_steady")
    do(disputes, "How far")
    assert not disputes.key("total:2").key("driver:Ben").buttons("Sloth & Steady")


def test_a_correction_keeps_what_the_table_decided_until_it_is_taken_back(saved_games):
    hands = race(saved_games, follow="disputes")
    hands.log(e.Move("Ben", "roll", spaces=7, overruled=e.Overruled(spaces=5)))
    do(hands, "Correct")
    assert [distance(hands), distance(hands.key("remove:overruled"))] == ["5", "7"]
    assert of_cars(hands.tap("Save the correction"), "distance") == [0, 7, 0, 0]


def test_sloth_and_steady_asks_for_no_roll_and_offers_no_gum_beyond_its_reach(saved_games):
    hands = Hands("/joyride?tool=move").key("sloth")
    hands.lacks("Tap the roll")
    points = hands.buttons(group="Any gum? After how many spaces?")
    assert [point.name for point in points] == ["0", "1", "2", "3", "No gum"]
