"""Turns, rounds, laps and damage, and every refusal and warning in both ways of following."""

import pytest

from .notation import (
    SAFARI,
    attack,
    cars,
    charge,
    event,
    gum,
    hit,
    in_gear,
    joyride,
    meets,
    move,
    refusal,
    said,
    shift,
    warned,
    with_gator,
)

END_ROUND = event("end_round")
GATOR = {"beetle_gator": True}
FIRST_GEAR = in_gear("Ana", 1)
BANANAS = shift("Ana", 4, "go_bananas")
both_ways = pytest.mark.parametrize("follow", ["turns", "disputes"])


def end_turn(player):
    return event("end_turn", player)


def lines(player, number):
    return [event("checkpoint", player)] * number


def sloth(player, spaces, **fields):
    return move(player, spaces, using="sloth_and_steady", **fields)


def saves(cases):
    return pytest.mark.parametrize(("rule", "events", "setup"), cases.values(), ids=cases)


def a_move(*effects):
    return [move("Ana", 6, *effects)]


ALWAYS_REFUSED = {
    "Sloth & Steady in another car": ("SF-1", [in_gear("Ben", 1), sloth("Ben", 2)], {}),
    "Sloth & Steady on a Lock move": ("SF-1", [FIRST_GEAR, sloth("Ana", 2, step="lock")], {}),
    "Sloth & Steady for 0": ("SF-1", [FIRST_GEAR, sloth("Ana", 0)], {}),
    "Sloth & Steady for 4": ("SF-1", [FIRST_GEAR, sloth("Ana", 4)], {}),
    "more steers than spaces": ("SF-1", [FIRST_GEAR, sloth("Ana", 2, steers=3)], {}),
    "Go Bananas in another car": ("SF-2", [shift("Ben", 4, "go_bananas")], {}),
    "Easy Tiger in another car": ("SF-3", [shift("Ben", 1, "easy_tiger")], {}),
    "no Beetle-Gator to attack": ("BG-3", [attack("Ana")], {}),
    "no Beetle-Gator to move": ("BG-3", [charge()], {}),
    "no Beetle-Gator to damage": ("BG-3", [event("gator_damaged", "Ana")], {}),
    "no Beetle-Gator to bump": ("BG-3", a_move(meets("beetle_gator")), {}),
    "no Beetle-Gator to pile up": ("BG-3", a_move(meets("pile_up", gator=True)), {}),
    "no token to set": ("BG-3", [event("set_token", "Ana")], {}),
    "a hit after a barrier": ("BG-7", [charge(hit("barrier"), hit("barrier"))], GATOR),
    "play after the finish": ("JB-1", [event("finish", winner="Cy"), END_ROUND], {}),
    "play after the last line": ("JB-1", [*lines("Cy", 8), event("damage", "Ana")], {}),
    "gum out of reach": ("JB-2", a_move(gum(7)), {}),
    "a barrier beyond the halved move": ("JB-2", a_move(gum(), meets("smash", 4)), {}),
    "a collision with nothing left": ("JB-2", a_move(meets("rear_end", 6)), {}),
    "a Side-Swipe with nothing left": ("JB-2", a_move(meets("side_swipe", 6)), {}),
    "effects out of order": ("JB-2", a_move(gum(2), gum(1)), {}),
    "an effect after a Smash": ("JB-2", a_move(meets("smash", 1), gum(1)), {}),
    "an effect after a Pile-Up": ("JB-2", a_move(meets("pile_up"), meets("adjust", by=1)), {}),
    "no push to end": ("JB-6", a_move(meets("stop_pushing", 1)), {}),
    "a push of no spaces": ("JB-6", a_move(meets("rear_end", 1), meets("stop_pushing", 1)), {}),
    "a push ended twice": ("JB-6", a_move(meets("rear_end"), *[meets("stop_pushing", 1)] * 2), {}),
    "an Anchor part-way": ("JB-11", a_move(meets("anchor", 1)), {}),
    "hitting one's own car": (None, a_move(meets("rear_end", car="Ana")), {}),
    "dice and spaces": (None, [move("Ana", 3, dice=[3])], {}),
    "neither dice nor spaces": (None, [move("Ana", None)], {}),
    "a die of 4": (None, [move("Ana", None, dice=[4])], {}),
    "31 spaces": (None, [move("Ana", 31)], {}),
    "a shift to gear 0": (None, [shift("Ana", 0)], {}),
    "a shift to gear 6": (None, [shift("Ana", 6)], {}),
    "every lap set as done": (None, [event("set_car", "Ana", laps=2)], {}),
    "a fourth checkpoint": (None, [event("set_car", "Ana", checkpoint=4)], {}),
    "a short initiative": (None, [event("set_initiative", order=["Ana", "Ben", "Ben"])], {}),
}
REFUSED_WHEN_FOLLOWING = {
    "Sloth & Steady in gear 2": ("SF-1", [sloth("Ana", 2)], {}),
    "Go Bananas to the same gear": ("SF-2", [shift("Ana", 2, "go_bananas")], {}),
    "Go Bananas down": ("SF-2", [shift("Ana", 1, "go_bananas")], {}),
    "Easy Tiger to the same gear": ("SF-3", [shift("Ana", 2, "easy_tiger")], {}),
    "Easy Tiger up": ("SF-3", [shift("Ana", 3, "easy_tiger")], {}),
    "a second Beetle-Gator turn": ("BG-3", [attack("Ana"), attack("Ana")], GATOR),
    "a move after one's turn": ("JB-5", [end_turn("Ana"), move("Ana", 3)], {}),
    "a shift after being passed over": ("JB-5", [move("Cy", 3), shift("Ben", 3)], {}),
    "ending a turn twice": ("JB-5", [end_turn("Ben"), end_turn("Ben")], {}),
}
ALWAYS_WARNED = {
    "reversing on a Lock move": (
        "JB-4",
        [FIRST_GEAR, move("Ana", 2, step="lock", reverse=True)],
        {},
    ),
    "a spent ability": ("JB-10", [BANANAS, END_ROUND, shift("Ana", 5, "go_bananas")], {}),
}
WARNED_WHEN_FOLLOWING = {
    "a forgotten Beetle-Gator": ("BG-3", [end_turn("Ana")], GATOR),
    "forgotten in round 2": ("BG-3", [charge(), END_ROUND, shift("Ben", 3)], GATOR),
    "a recharge with none owed": (
        "JB-10",
        [event("recharge", "Ana", abilities=["easy_tiger"])],
        {},
    ),
    "two gears up": ("JB-3", [shift("Ana", 4)], {}),
    "two gears down": ("JB-3", [in_gear("Ana", 4), shift("Ana", 2)], {}),
    "an engine brake of one": ("JB-3", [shift("Ana", 1, "engine_brake")], {}),
    "a second shift": ("JB-3", [shift("Ana", 3), shift("Ana", 4)], {}),
    "a move in gear 0": ("JB-3", [in_gear("Ana", 0), move("Ana", 1)], {}),
    "reversing in gear 2": ("JB-4", [move("Ana", 2, reverse=True)], {}),
    "a second Roll move": ("JB-2", [move("Ana", 2)] * 2, {}),
    "a second Lock move": ("JB-2", [move("Ana", 2, step="lock")] * 2, {}),
    "a shift after a Smash": ("JB-9", [*a_move(meets("smash")), shift("Ana", 1)], {}),
    "a move after a Pile-Up": (
        "JB-8",
        [*a_move(meets("pile_up")), move("Ana", 1, step="lock")],
        {},
    ),
}


@both_ways
@saves(ALWAYS_REFUSED)
def test_always_refused(follow, rule, events, setup):
    assert refusal(joyride, *events, cars=SAFARI, follow=follow, **setup) == (len(events) - 1, rule)


@saves(REFUSED_WHEN_FOLLOWING)
def test_refused_only_when_following_turns(rule, events, setup):
    assert refusal(joyride, *events, cars=SAFARI, **setup) == (len(events) - 1, rule)
    assert warned(joyride(*events, cars=SAFARI, follow="disputes", **setup)) == []


@both_ways
@saves(ALWAYS_WARNED)
def test_always_warned(follow, rule, events, setup):
    game = joyride(*events, cars=SAFARI, follow=follow, **setup)
    assert warned(game) == [(len(events) - 1, rule)]


@saves(WARNED_WHEN_FOLLOWING)
def test_warned_only_when_following_turns(rule, events, setup):
    assert warned(joyride(*events, **setup)) == [(len(events) - 1, rule)]
    assert warned(joyride(*events, follow="disputes", **setup)) == []


def test_bg3_a_late_beetle_gator_is_warned_of_once_and_again_when_it_acts():
    events = [move("Ana", 2), move("Ben", 2), charge()]
    assert warned(with_gator(*events)) == [(0, "BG-3"), (2, "BG-3")]
    assert warned(with_gator(*events, follow="disputes")) == []


@both_ways
def test_jb1_table_sizes(follow):
    def seated(number):
        return {"players": " ".join("ABCDEFGHI"[:number]), "follow": follow}

    assert refusal(joyride, **seated(1)) == refusal(joyride, **seated(9)) == (None, "JB-1")
    assert warned(joyride(**seated(4))) == []
    assert warned(joyride(**seated(5))) == warned(joyride(**seated(8))) == [(None, "JB-1")]


def test_disputes_know_no_round_or_turn_but_track_damage_and_the_token():
    events = [move("Cy", 4), attack("Ana"), attack("Ben"), end_turn("Cy"), END_ROUND]
    game = with_gator(*events, follow="disputes")
    result = game.result()
    assert (result["round"], result["to_play"], result["gator_due"]) == (None, None, False)
    assert (result["token"], cars(game, "damage")) == ("Ben", [1, 1, 0])


def test_jb5_acting_ends_the_turns_above_and_other_events_do_not():
    assert joyride(move("Ben", 2)).result()["to_play"] == "Ben"
    assert joyride(end_turn("Ben")).result()["to_play"] == "Cy"
    assert joyride(*lines("Cy", 1), event("damage", "Cy")).result()["to_play"] == "Ana"


@pytest.mark.parametrize("ending", [END_ROUND, end_turn("Dee")])
def test_jb5_the_next_round_is_by_gear_and_equals_keep_their_order(ending):
    shifts = [shift("Ana", 1), shift("Cy", 3), shift("Dee", 3)]
    result = joyride(*shifts, ending, players="Ana Ben Cy Dee").result()
    assert (result["round"], result["to_play"]) == (2, "Cy")
    assert result["initiative"] == ["Cy", "Dee", "Ben", "Ana"]


def test_setting_the_initiative_or_the_round_leaves_finished_turns_finished():
    reordered = [end_turn("Ana"), event("set_initiative", order=["Cy", "Ben", "Ana"])]
    result = with_gator(charge(), *reordered, event("set_round", round=7)).result()
    assert (result["round"], result["to_play"], result["gator_due"]) == (7, "Cy", False)
    assert refusal(joyride, *reordered, move("Ana", 2)) == (2, "JB-5")
    assert joyride(*reordered, end_turn("Ben")).result()["round"] == 2


def test_jb3_an_engine_brake_costs_one_damage_and_another_ability_nothing():
    game = joyride(in_gear("Ana", 5), shift("Ana", 3, "engine_brake"), shift("Ben", 5, "other"))
    assert (cars(game, "gear"), cars(game, "damage"), warned(game)) == ([3, 5, 2], [1, 0, 0], [])


def test_jb7_a_refused_head_on_smashes_both_cars():
    game = joyride(*a_move(meets("head_on", 2, car="Cy", choice="smash")))
    assert (cars(game, "gear"), cars(game, "damage")) == ([0, 2, 0], [1, 0, 1])


def test_jb8_a_pile_up_drops_a_gear_but_not_below_first():
    gears = [in_gear("Ana", 4), in_gear("Ben", 1), in_gear("Cy", 0)]
    game = joyride(*gears, *a_move(meets("pile_up", 2, also=["Ben", "Cy", "Ana"])))
    assert (cars(game, "gear"), cars(game, "damage")) == ([3, 1, 0], [1, 1, 1])


def test_jb9_a_smash_is_forgotten_by_the_next_turn():
    game = joyride(move("Cy", 4, meets("smash", 2)), end_turn("Cy"), shift("Cy", 1), move("Cy", 2))
    assert (cars(game, "damage"), warned(game)) == ([0, 0, 1], [])


def test_jb9_damage_beyond_eight_is_ignored():
    assert cars(joyride(*[event("damage", "Ben")] * 10), "damage") == [0, 8, 0]


def test_jb1_each_checkpoint_then_the_line_and_the_last_line_wins():
    racing = joyride(*lines("Ben", 7), *lines("Cy", 4))
    assert (cars(racing, "laps"), cars(racing, "checkpoint")) == ([0, 1, 1], [0, 3, 0])
    assert racing.result()["status"] == "in_progress"
    result = with_gator(*lines("Ben", 8), event("note", text="Close!")).result()
    assert (result["status"], result["winners"]) == ("finished", ["Ben"])
    assert (result["to_play"], result["gator_due"]) == (None, False)


def test_a_car_and_the_token_can_be_set_to_match_the_table():
    car = {"gear": 0, "damage": 3, "laps": 1, "checkpoint": 3}
    result = with_gator(event("set_car", "Ben", **car), event("set_token", "Ben")).result()
    assert result["cars"]["Ben"] == {**car, "distance": 0, "spent": []}
    assert result["handoffs"] == [{"event": 1, "from": "Cy", "to": "Ben", "rule": None}]


def test_jb10_a_lap_recharges_one_ability_for_each_car_ahead():
    spend = [BANANAS, END_ROUND, shift("Ana", 1, "easy_tiger")]
    lap = [*spend, *lines("Ben", 4), *lines("Ana", 4)]
    game = joyride(*lap, cars=SAFARI)
    assert cars(game, "spent")[0] == ["easy_tiger", "go_bananas"]
    assert game.state.cars["Ana"].recharges == 1
    game = joyride(*lap, event("recharge", "Ana", abilities=["go_bananas"]), cars=SAFARI)
    assert (cars(game, "spent")[0], game.state.cars["Ana"].recharges) == (["easy_tiger"], 0)


@pytest.mark.parametrize(
    ("later", "on_gum"),
    [
        ([], "front"),
        ([END_ROUND], "front"),
        ([END_ROUND, move("Ana", 0, step="lock")], "front"),
        ([move("Ben", 4, meets("side_swipe", car="Cy"))], "front"),
        ([END_ROUND, move("Ana", 4, gum())], None),
        ([END_ROUND, END_ROUND], None),
        ([move("Ben", 4, meets("rear_end", car="Ana"))], None),
        ([END_ROUND, charge(hit("rear_end", "Ana"))], None),
    ],
)
def test_a_car_is_on_the_gum_until_it_drives_or_is_pushed_off(later, on_gum):
    assert with_gator(charge(), move("Ana", 3, gum(3)), *later).state.cars["Ana"].on_gum == on_gum


@pytest.mark.parametrize("name", ["safari-4x4", " Safari 4x4 ", "SAFARI 4×4"])
def test_the_safari_is_known_however_it_is_typed(name):
    assert cars(joyride(BANANAS, cars={"Ana": name}), "gear")[0] == 4


def test_spent_abilities_can_be_set_to_match_the_table():
    used = shift("Ana", 5, "go_bananas")
    race = joyride(used, event("set_car", "Ana", spent=["easy_tiger"]), cars={"Ana": "safari-4x4"})
    assert race.result()["cars"]["Ana"]["spent"] == ["easy_tiger"]


def test_ju1_a_second_safari_is_a_warning():
    assert warned(joyride(cars={"Ana": "safari-4x4", "Cy": "Safari 4x4"})) == [(None, "JU-1")]
    assert warned(joyride(cars={"Ana": "safari-4x4", "Ben": "Taxi", "Cy": "Taxi"})) == []


@pytest.mark.parametrize(
    ("step", "dice", "warnings"), [("lock", 5, [(0, "JB-2")]), ("lock", 4, []), ("roll", 5, [])]
)
def test_jb2_more_than_four_dice_locked_is_a_warning(step, dice, warnings):
    assert warned(joyride(move("Ana", None, step=step, dice=[1] * dice))) == warnings


def test_jb10_a_recharge_is_owed_until_it_is_taken_and_one_not_owed_says_so():
    recharge = event("recharge", "Ana", abilities=["go_bananas"])
    owed = [BANANAS, *lines("Ben", 4), *lines("Ana", 4), event("end_turn", "Ana"), END_ROUND]
    assert joyride(*owed, cars=SAFARI).state.cars["Ana"].recharges == 1
    assert warned(joyride(*owed, recharge, cars=SAFARI)) == []
    assert warned(joyride(*owed, recharge, recharge, cars=SAFARI)) == [(len(owed) + 1, "JB-10")]


def test_spent_abilities_match_in_any_case():
    race = joyride(event("set_car", "Ana", spent=[" Go_Bananas"]), cars=SAFARI)
    assert cars(race, "spent")[0] == ["go_bananas"]


@pytest.mark.parametrize(
    "knock", [move("Ben", 4, meets("side_swipe", car="Ana")), charge(hit("side_swipe", "Ana"))]
)
def test_a_car_that_is_spun_is_no_longer_known_to_be_on_the_gum(knock):
    assert with_gator(move("Ana", 3, gum(3)), knock).state.cars["Ana"].on_gum is None


def test_bg9_a_hit_of_no_named_kind_moves_the_token_and_does_no_damage():
    game = with_gator(charge(hit("hit", "Ben"), hit("hit", "Ana"), hit("barrier")))
    assert (cars(game, "damage"), cars(game, "gear")) == ([0, 0, 0], [2, 2, 2])
    assert game.result()["handoffs"] == [{"event": 0, "from": "Cy", "to": "Ana", "rule": "BG-9"}]


def test_bg6_a_side_swipe_between_two_pushes_does_not_renew_the_two_spaces():
    hits = hit("rear_end", "Ana"), hit("side_swipe", "Ben"), hit("rear_end", "Cy")
    story = said(with_gator(charge(*hits)))
    assert (story.count("goes 2 more spaces"), story.count("do not start again")) == (1, 1)


PILED_UP = meets("rear_end", 1, car="Ben"), meets("pile_up", 2, also=["Ben"])


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (sloth("Ana", 3), ["Sloth & Steady"]),
        (move("Ana", 9, *PILED_UP), ["2 spaces", "Pile-Up: damage for Ana and Ben."]),
        (move("Ana", 9, meets("pile_up", gator=True)), ["Ana takes the control token."]),
        (charge(hit("pile_up", "Ben", also=["Ana"])), ["damage for Ben and Ana", "Ben takes"]),
        (charge(hit("head_on", "Ben", choice="smash")), ["Smash: damage for Ben."]),
    ],
)
def test_the_headline_of_an_entry_has_all_that_mattered(entry, words):
    headline = str(with_gator(entry, cars=SAFARI, follow="disputes").steps[-1].headline.text)
    assert [each for each in words if each not in headline] == []


@pytest.mark.parametrize(
    ("entry", "decided", "distance", "damage", "gears", "token"),
    [
        (move("Ana", 9, *PILED_UP), {"spaces": 4}, 4, [1, 1, 0], [1, 1, 2], "Cy"),
        (move("Ana", 9, *PILED_UP), {"damaged": []}, 2, [0, 0, 0], [2, 2, 2], "Cy"),
        (move("Ana", 9, *PILED_UP), {"damaged": ["Ana", "Cy"]}, 2, [1, 0, 1], [1, 2, 1], "Cy"),
        (move("Ana", 9), {"damaged": ["ben"], "token": "ana"}, 9, [0, 1, 0], [2, 2, 2], "Ana"),
        (charge(hit("pile_up", "Ben")), {"token": "Cy"}, 0, [0, 1, 0], [2, 1, 2], "Cy"),
        (charge(hit("side_swipe", "Ben")), {"damaged": ["Ben"]}, 0, [0, 1, 0], [2, 2, 2], "Ben"),
    ],
)
def test_what_the_table_decides_is_what_counts(entry, decided, distance, damage, gears, token):
    game = with_gator({**entry, "overruled": decided})
    assert (cars(game, "distance")[0], game.state.token) == (distance, token)
    assert (cars(game, "damage"), cars(game, "gear")) == (damage, gears)
    assert "The table decided this." in said(game)
