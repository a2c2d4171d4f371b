"""What the table meant by a tap on the race screen is what gets saved."""

import json
import re

import pytest

from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.screens.joyride.lessons import LESSONS
from tests.screens.hands import Hands, Pocket
from tests.screens.joyride_table import FOUR, distance, do, gum, of_cars, race, roll, starts


def gear(hands, number):
    hands.tap(starts(str(number)), "Gear")


def rounds(hands):
    entries = hands.replay.entries()
    return [(was.round, x.player, x.at) for _, x, was, _ in entries if isinstance(x, e.EndTurn)]


def test_end_turn_tapped_twice_ends_one_turn(saved_games):
    hands = race(saved_games).tap("End turn", times=2)
    assert (hands.race.to_play, len(hands.replay.events)) == ("Ben", 1)


@pytest.mark.parametrize(
    ("taps", "ends_in", "damage", "shifts"),
    [([3, 1], 1, 0, 1), ([3, 2], 2, 0, 0), ([1, 3, 1, 3], 3, 0, 1)],
)
def test_a_second_gear_replaces_the_first(saved_games, taps, ends_in, damage, shifts):
    hands = race(saved_games).tap("End turn")
    for number in taps:
        gear(hands, number)
    assert (hands.race.cars["Ben"].gear, hands.race.cars["Ben"].damage) == (ends_in, damage)
    assert sum(isinstance(event, e.Shift) for event in hands.replay.events) == shifts
    assert (hands.race.to_play, hands.notice) == ("Ben", "")


def test_a_brake_or_an_ability_tapped_by_mistake_costs_nothing(saved_games):
    hands = race(saved_games)
    gear(hands, 3)
    hands.end_turns(4)
    gear(hands, 1)
    assert of_cars(hands, "damage")[0] == 1
    gear(hands, 5)
    assert (of_cars(hands, "damage")[0], of_cars(hands, "spent")[0]) == (0, {"go_bananas"})
    do(hands, "Checkpoint", "Other actions", "Easy Tiger")
    hands.tap("1", "Shift to")
    assert (of_cars(hands, "damage")[0], of_cars(hands, "spent")[0]) == (0, {"easy_tiger"})
    gear(hands, 4)
    car = hands.race.cars["Ana"]
    assert (car.gear, car.spent, car.checkpoint) == (4, set(), 1)


def test_correcting_an_old_pile_up_to_an_attack_leaves_later_rounds_alone(saved_games):
    hands = race(saved_games, gator=True).log(e.GatorMove((fx.HitPileUp("Ana", ("Cy",)),)))
    hands.end_turns(8)
    played = rounds(hands)
    hands.fix("Pile-Up: damage for Ana and Cy.")
    do(hands, "It was an attack", "Ben")
    assert (rounds(hands), hands.race.round, hands.race.to_play) == (played, 3, "Ben")
    assert (of_cars(hands, "damage"), hands.race.token) == ([0, 1, 0, 0], "Ben")


def test_a_crash_that_was_logged_as_a_touch_is_corrected_on_the_board(saved_games):
    hands = race(saved_games, gator=True).tap("Move").tap("Cy")
    do(hands, "Correct", "It crashed")
    hands.key("piece:car:1").key("space", fields={"q": "3", "r": "0"})
    hands.key("piece:wall").key("space", fields={"q": "4", "r": "0"}).key("go")
    hands.tap("Save the correction")
    assert (of_cars(hands, "damage"), hands.race.token) == ([0, 1, 0, 0], "Ben")


def test_after_a_correction_a_round_that_nobody_has_played_can_be_sorted_again(saved_games):
    hands = race(saved_games).tap("End turn")
    gear(hands, 3)
    hands.end_turns(3)
    hands.fix("Ben shifts")
    gear(hands, 1)
    assert hands.race.initiative == ("Ben", "Ana", "Cy", "Dee")
    assert hands.tap("Play").tap("Sort by gear").race.initiative == ("Ana", "Cy", "Dee", "Ben")


def test_undo_names_a_lap_and_the_player_who_now_has_it(saved_games):
    hands = race(saved_games)
    do(hands, "Other actions", "Lap done")
    assert hands.buttons("Undo the lap by Ana")
    do(hands, "Correct", "Ben")
    assert "Ben" in hands.buttons(starts("Undo"))[0].name


@pytest.mark.parametrize(("fix", "ends_in"), [("Remove this entry", 2), ("1", 1)])
def test_a_wrong_gear_in_round_one_is_put_right_in_round_three(saved_games, fix, ends_in):
    hands = race(saved_games).tap("End turn")
    gear(hands, 3)
    hands.end_turns(8)
    played = rounds(hands)
    hands.fix("Ben shifts")
    hands.tap(fix)
    assert (hands.race.cars["Ben"].gear, rounds(hands)) == (ends_in, played)
    assert (hands.race.round, hands.race.to_play) == (3, "Ana")


def test_lap_done_is_corrected_as_one_entry(saved_games):
    hands = race(saved_games)
    do(hands, "Checkpoint", "Other actions", "Lap done", "Correct", "Ben")
    assert (of_cars(hands, "laps"), of_cars(hands, "checkpoint")) == ([0, 1, 0, 0], [1, 0, 0, 0])
    do(hands, "Correct", "Remove this entry")
    assert (of_cars(hands, "laps"), of_cars(hands, "checkpoint")) == ([0] * 4, [1, 0, 0, 0])


@pytest.mark.parametrize("driver_first", [False, True])
def test_a_moves_length_and_driver_are_corrected_together(saved_games, driver_first):
    hands = race(saved_games)
    do(hands, "How far")
    roll(hands, 5)
    hands.tap("Save the move").end_turns(2)
    hands.fix("Roll move")
    driver = ["other-driver", "driver:Ben"]
    for key in [*driver, "total:7"] if driver_first else ["total:7", *driver]:
        hands.key(key)
    hands.tap("Save the correction")
    assert (of_cars(hands, "distance"), hands.race.to_play) == ([0, 7, 0, 0], "Cy")


@pytest.mark.parametrize("follow", ["turns", "disputes"])
def test_two_devices_with_attack_open_do_one_damage(saved_games, follow):
    one = race(saved_games, gator=True, follow=follow)
    other = one.another()
    for hands in (one, other):
        do(hands, "Attack")
    one.tap("Ben")
    other.look().sees("Play has moved on")
    assert other.key("car:Ben").refused
    assert (one.race.round, of_cars(one, "damage")) == (1, [0, 1, 0, 0])


def test_a_move_saved_after_its_turn_has_ended_does_not_end_the_round(saved_games):
    phone = race(saved_games)
    do(phone, "How far")
    roll(phone, 5)
    phone.another().tap("End turn")
    assert phone.tap("Save the move").refused
    assert (phone.race.round, phone.race.to_play, len(phone.replay.events)) == (1, "Ben", 1)


def test_a_skipped_beetle_gator_stays_skipped_until_the_next_round(saved_games):
    hands = race(saved_games, gator="skipped")
    do(hands, "Checkpoint", "How far", "Back")
    for screen in (hands, hands.another()):
        screen.sees("Ana's turn")
    hands.end_turns(4)
    hands.sees("attack or move?")


def test_only_the_taps_that_start_a_round_say_so(saved_games):
    hands = race(saved_games).tap("End turn").key("car:Ana")
    hands.sees("Playing now starts round 2.")
    do(hands, "Checkpoint")
    assert (hands.race.round, hands.race.to_play) == (1, "Ben")
    hands.key("car:Cy").lacks("starts round")
    gear(hands.key("car:Ana"), 3)
    assert (hands.race.round, hands.race.to_play) == (2, "Ana")


def says(hands, key):
    return next(node.text for node in hands.buttons() if node.get("data-tap") == key)


def test_a_second_turn_says_who_it_skips_before_and_after_and_can_be_undone(saved_games):
    hands = race(saved_games).tap("End turn").tap("End turn").key("car:Ana")
    hands.sees("Cy and Dee have not played")
    assert says(hands, "end-turn") == "End turn starts round 2, skips Cy and Dee"
    hands.tap("End turn")
    assert hands.notice == "Cy and Dee were skipped in round 1. It is now round 2."
    hands.tap("Undo that")
    assert (hands.race.round, hands.race.to_play, len(hands.replay.events)) == (1, "Cy", 2)


def test_a_second_turn_owns_up_to_those_above_it_in_the_next_round(saved_games):
    hands = race(saved_games)
    gear(hands, 1)
    hands.end_turns(3)
    hands.key("car:Ana").sees("Dee has not played", "Ben, Cy and Dee would miss round 2")
    assert says(hands, "end-turn").startswith("End turn starts round 2 and 3")
    assert "Ben, Cy and Dee were skipped in round 2" in hands.tap("End turn").notice
    assert hands.race.round == 3


@pytest.mark.parametrize(
    "keys",
    [["end-turn"], ["gear:3"], ["roll", "total:4", "save"]],
)
def test_acting_for_someone_further_down_names_only_those_who_have_not_played(saved_games, keys):
    hands = race(saved_games)
    gear(hands, 3)
    hands.key("car:Ben").lacks("skips")
    hands.key("car:Cy")
    for key in keys:
        hands.sees("Ben has not played yet, and would be skipped.")
        hands.key(key)
    assert hands.notice == "Ben was skipped in round 1."


def test_a_second_turn_for_the_beetle_gator_says_who_it_skips(saved_games):
    hands = race(saved_games, gator=True).tap("Attack").tap("Ben")
    hands.end_turns(3)
    do(hands, "Other actions", "The Beetle-Gator's turn", "Attack")
    hands.sees("starts round 2", "Dee has not played")
    assert hands.tap("Cy").notice == "Dee was skipped in round 1. It is now round 2."


@pytest.mark.parametrize("follow", ["turns", "disputes"])
@pytest.mark.parametrize("panel", ["roll", "lock", "gum", "sloth", "scene"])
def test_an_open_move_says_when_it_has_been_saved_elsewhere(saved_games, follow, panel):
    one = race(saved_games, follow=follow)
    start = one.link
    other = one.another().go(f"{start}&panel={panel}&who=0")
    one.go(f"{start}&panel=roll&who=0").key("total:5").key("save")
    other.reload().sees("has been saved on another screen", "Ana goes 5 spaces")
    assert other.key("total:5").refused
    other.tap("Enter a different move").tap("Yes, enter it").lacks("another screen")
    assert of_cars(one, "distance") == [5, 0, 0, 0]


def test_another_players_move_leaves_an_open_one_alone(saved_games):
    one = race(saved_games, follow="disputes")
    other = one.another().key("roll").key("total:3")
    one.key("roll").key("total:5").key("driver:Ana").key("save")
    twice = one.another().go(other.link).key("driver:Ana")
    twice.sees("saved on another screen")
    other.look().key("driver:Ben").key("save")
    assert of_cars(one, "distance") == [5, 3, 0, 0]


def test_the_track_is_named_and_every_car_is_in_the_last_chart(saved_games):
    hands = race(saved_games, laps=1, track_name="<b>Loop")
    hands.sees("<b>Loop", "Tap on passing no. 1")
    do(hands, "Other actions", "Lap done")
    hands.sees("<b>Loop · In round 1", "None was logged for Ben, Cy and Dee")
    plot = next(node for node in hands.page.walk() if node.has("plot"))
    assert tuple(line["name"] for line in json.loads(plot.get("data-figure"))["data"]) == FOUR


def test_the_set_up_leads_the_screen_until_the_first_entry(saved_games):
    hands = race(saved_games, gator=True)
    assert hands.text.index("Ana stands the Beetle-Gator") < hands.text.index("attack or move?")
    hands.tap("Attack").tap("Ben").lacks("stands the Beetle-Gator")


def test_a_recharge_stays_on_offer_and_one_not_owed_is_warned_of(saved_games):
    hands = race(saved_games, laps=3)
    gear(hands, 5)
    do(hands.key("car:Ben"), "Other actions", "Lap done", "Other actions", "Lap done")
    hands.end_turns(5)
    hands.tap("Recharge Go Bananas")
    assert (hands.race.cars["Ana"].spent, hands.notice) == (set(), "")
    hands.end_turns(3)
    gear(hands, 1)
    do(hands, "Other actions", "Recharge Easy Tiger")
    assert "Ana was owed 0 recharges" in hands.notice


def test_typed_names_stay_with_their_players(saved_games):
    hands = Hands(f"/joyride?draft={json.dumps({'players': FOUR, 'setup': {}})}")
    names = next(form for form in hands.forms() if form.get("data-tap") == "names")
    assert names.get("data-sent") == "any_tap"
    hands.tap("Shuffle the initiative").tap("Remove Dee")
    hands.send(names, {"car:Ben": "Taxi", "car:Dee": "Van", "track": " Loop "})
    hands.tap("Safari 4x4 for Ana").type("Cy's car", "safari 4X4").sees("one Safari 4x4")
    hands.tap("Start the race")
    setup = saved_games.open(hands.screen.get("game")).replay.setup
    assert setup.cars == {"Ana": "safari-4x4", "Ben": "Taxi", "Cy": "safari-4x4"}
    assert setup.track_name == "Loop"


def test_charts_are_drawn_only_for_what_was_logged(saved_games):
    hands = race(saved_games, gator="skipped")

    def charts():
        drawn = [node.name for node in hands.tap("Charts").page.walk() if node.has("plot")]
        hands.tap("Play")
        return drawn

    do(hands, "How far")
    roll(hands, 5)
    hands.tap("Save the move")
    assert charts() == []
    do(hands, "Checkpoint")
    assert charts() == ["Chart: Race progress"]


def test_the_end_of_a_race_has_its_chart_a_rematch_and_sharing(saved_games):
    hands = race(saved_games, laps=1)
    do(hands, "Other actions", "Lap done")
    hands.sees("Ana wins!", "Race progress")
    hands.tap("Share").sees("Copy the text")
    other = hands.another().tap("Rematch")
    for device in (hands.tap("Back").tap("Rematch"), other):
        device.tap("Start the race")
    assert hands.screen.get("game") == other.screen.get("game") != hands.game_id


@pytest.mark.parametrize("second_screens", [True, False])
def test_the_tv_view_is_offered_on_play_where_there_can_be_one(saved_games, second_screens):
    host = Pocket()
    host.second_screens = second_screens
    assert ("TV view" in Hands(race(saved_games).link, host).text) == second_screens


def test_disputes_show_only_what_is_known(saved_games):
    hands = race(saved_games, gator=True, follow="disputes")
    do(hands, "How far")
    roll(hands, 7)
    gum(hands, 0)
    assert distance(hands) == "4"
    hands.key("driver:Ben").key("save").key("token").key("damaged:Cy")
    verdicts = "Ben goes 4 spaces", "Front on the gum", "Cy takes the control token"
    hands.sees("Cy has the token", *verdicts)
    do(hands, "Finish the race", "Ben")
    hands.sees("Ben wins", *verdicts)
    for view in ("", "charts", "more", "tv"):
        hands.go(f"/joyride?game={hands.game_id}&view={view}")
        assert not re.search(r"\b(round \d|gear|laps?|damage)\b", hands.text, re.IGNORECASE)
        assert not any(node.has("plot") or node.has("dents") for node in hands.page.walk())


def test_abilities_are_spent_and_recharged_without_following_turns(saved_games):
    hands = race(saved_games, follow="disputes")
    do(hands, "Go Bananas Ready", "Easy Tiger Ready", "Go Bananas Spent")
    assert (hands.race.cars["Ana"].spent, hands.notice) == ({"easy_tiger"}, "")
    hands.fix("recharges")
    assert [button.name for button in hands.buttons(group="It was really")] == ["Ana"]


@pytest.mark.parametrize("follow", ["turns", "disputes"])
@pytest.mark.parametrize(
    ("taps", "token", "damage"),
    [(["Attack", "Ben"], "Ben", 1), (["Move", "Cy"], "Cy", 0), (["Move", "No car"], "Dee", 0)],
)
def test_the_beetle_gators_turn_takes_two_taps(saved_games, follow, taps, token, damage):
    hands = race(saved_games, gator=True, follow=follow)
    do(hands, *taps)
    assert (hands.race.token, sum(of_cars(hands, "damage"))) == (token, damage)
    assert (len(hands.replay.events), hands.screen.get("panel")) == (1, "")


def test_a_gear_after_sloth_and_steady_is_refused_aloud(saved_games):
    hands = race(saved_games).key("sloth").key("total:2").key("save")
    logged = hands.replay.events
    gear(hands, 2)
    assert ("this turn is in gear 1" in hands.notice, hands.replay.events) == (True, logged)


def test_correcting_a_gear_takes_away_the_brake_that_it_caused(saved_games):
    hands = race(saved_games).tap("End turn")
    gear(hands, 3)
    hands.end_turns(3)
    gear(hands, 1)
    hands.fix("Ben shifts to gear 3")
    gear(hands, 2)
    assert of_cars(hands, "damage") == [0] * 4
    assert "Ben has 0 damage, not 1." in hands.notice


@pytest.mark.parametrize(("new", "spent"), [(4, True), (3, True), (1, False)])
def test_a_corrected_ability_is_kept_or_said_to_be_ready(saved_games, new, spent):
    hands = race(saved_games)
    gear(hands, 5)
    do(hands, "Correct")
    gear(hands, new)
    car = hands.race.cars["Ana"]
    assert (car.gear, bool(car.spent), "Go Bananas is ready." in hands.notice) == (
        new,
        spent,
        not spent,
    )


def test_the_board_is_one_tap_from_wherever_a_dispute_starts(saved_games):
    places = [
        race(saved_games),
        race(saved_games, gator=True),
        race(saved_games, follow="disputes"),
    ]
    for hands in (*places, Hands("/")):
        do(
            hands,
            "It crashed" if hands.screen.get("game") and hands.race.gator_first else "The board",
        )
        assert "scene" in (hands.screen.get("panel"), hands.screen.get("tool"))
    assert [hands.screen.get("charge") for hands in places] == ["", "1", ""]


def test_the_tutorial_answers_the_learners_taps(saved_games):
    hands = Hands("/").tap("Learn to play Joyride").tap("Next").tap("Next")
    hands.key("car:1").sees("Blue takes the control token")
    for _ in range(4):
        hands.tap("Next")
    hands.sees("it goes 3 spaces")
    do(hands, "Only the back")
    hands.sees("it goes 5 spaces")
    gear(hands.tap("Next"), 5)
    hands.sees("Red uses Go Bananas: gear 5")
    hands.tap("Next").tap("2").sees("2 spaces")
    assert hands.screen.number("step") == len(LESSONS) - 1
    assert saved_games.latest() is None


@pytest.mark.parametrize("key", ["gear:2", "gear:3", "checkpoint", "end-turn"])
def test_a_tap_meant_for_a_turn_that_has_just_ended_is_refused(saved_games, key):
    slow = race(saved_games)
    seen = slow.frame["revision"]
    slow.another().tap("End turn")
    assert slow.look().key(key, seen=seen).refused
    assert len(slow.replay.events) == 1


def test_undo_names_the_ability_that_was_marked_spent(saved_games):
    hands = race(saved_games, follow="disputes")
    do(hands, "Go Bananas")
    assert hands.buttons("Undo Go Bananas spent")
