"""Every rule on the printed Joyride: Unleashed sheet, in its order, named by its clause."""

import pytest

from .notation import (
    SAFARI,
    attack,
    cars,
    charge,
    cited,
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
    travelled,
    warned,
    with_gator,
)


def handoffs(replay):
    return [(each["from"], each["to"], each["rule"]) for each in replay.result()["handoffs"]]


def test_ju1_the_box_has_four_small_obstacles():
    assert "4 small obstacles" in said(joyride(small_obstacles=4))
    assert refusal(joyride, small_obstacles=5) == (None, None)


def test_sf1_the_sheets_example_three_spaces_and_two_steers():
    sloth = move("Ana", 3, steers=2, using="sloth_and_steady")
    game = joyride(shift("Ana", 1), sloth, event("checkpoint", "Ana"), cars=SAFARI)
    assert (travelled(game), warned(game), cars(game, "checkpoint")) == ([3], [], [1, 0, 0])
    assert "SF-1" in game.result()["moves"][0]["rules"]


@pytest.mark.parametrize("spaces", [1, 2, 3])
def test_sf1_any_result_with_a_steer_a_space_and_never_spent(spaces):
    sloth = move("Ana", spaces, steers=spaces, using="sloth_and_steady")
    game = joyride(shift("Ana", 1), sloth, event("end_round"), sloth, cars=SAFARI)
    assert (travelled(game), warned(game), cars(game, "spent")[0]) == ([spaces] * 2, [], [])


def test_sf2_go_bananas_shifts_up_to_any_gear():
    game = joyride(shift("Ana", 5, "go_bananas"), cars=SAFARI)
    assert (cars(game, "gear")[0], cars(game, "spent")[0], warned(game)) == (5, ["go_bananas"], [])
    assert "SF-2" in cited(game)


def test_sf3_easy_tiger_shifts_down_to_any_gear_unharmed():
    game = joyride(in_gear("Ana", 5), shift("Ana", 1, "easy_tiger"), cars=SAFARI)
    assert (cars(game, "gear")[0], cars(game, "spent")[0], warned(game)) == (1, ["easy_tiger"], [])
    assert cars(game, "damage")[0] == 0
    assert "SF-3" in cited(game)


def test_bg12_best_with_three_or_four_and_allowed_with_two():
    tables = ("A B", "A B C", "A B C D")
    assert ["BG-12" in cited(with_gator(players=each)) for each in tables] == [True, False, False]
    assert warned(with_gator(players="A B")) == []


def test_bg1_the_top_of_the_initiative_places_it():
    (line,) = (str(line.text) for line in with_gator().steps[0].said if "BG-1" in line.rules)
    assert line.startswith("Ana ") and "checkpoint 2" in line


def test_bg2_the_bottom_of_the_initiative_takes_the_token():
    assert with_gator().result()["token"] == "Cy"
    assert joyride().result()["token"] is None


def test_bg3_it_acts_at_the_start_of_every_round():
    events = [attack("Ana"), event("end_round"), charge(), event("end_turn", "Cy")]
    due = [with_gator(*events[:n]).result()["gator_due"] for n in range(5)]
    assert due == [True, False, True, False, True]


def test_bg3_it_attacks_or_moves_and_not_both():
    assert refusal(with_gator, attack("Ana"), charge()) == (1, "BG-3")
    assert refusal(with_gator, charge(), attack("Ana")) == (1, "BG-3")


def test_bg4_an_attack_damages_one_car_and_passes_the_token():
    game = with_gator(attack("Ben"))
    assert cars(game, "damage") == [0, 1, 0]
    assert game.result()["handoffs"] == [{"event": 0, "from": "Cy", "to": "Ben", "rule": "BG-4"}]
    own_car = with_gator(attack("Cy"))
    assert (cars(own_car, "damage"), handoffs(own_car)) == ([0, 0, 1], [])


def test_bg5_a_side_swipe_does_not_stop_it():
    game = with_gator(charge(hit("side_swipe", "Ana"), hit("side_swipe", "Ben"), hit("barrier")))
    assert "BG-5" in cited(game)
    assert (cars(game, "damage"), game.result()["token"]) == ([0, 0, 0], "Ben")


@pytest.mark.parametrize("push", [hit("rear_end", "Ana"), hit("head_on", "Ana", choice="pushed")])
def test_bg6_a_push_gives_two_more_spaces_once(push):
    game = with_gator(charge(push, hit("rear_end", "Ben")))
    assert said(game).count("2 more spaces") == 1
    assert "BG-6" in cited(game)
    assert cars(game, "damage") == [0, 0, 0]


def test_bg6_a_refused_push_is_a_smash():
    game = with_gator(charge(hit("head_on", "Ana", choice="smash")))
    assert (cars(game, "gear"), cars(game, "damage")) == ([0, 2, 2], [1, 0, 0])
    assert "more spaces" not in said(game)


@pytest.mark.parametrize(
    "stop", [hit("barrier"), hit("pile_up", "Ana"), hit("head_on", "Ana", choice="smash")]
)
def test_bg7_it_stops_at_once(stop):
    assert refusal(with_gator, charge(stop, hit("side_swipe", "Ben"))) == (0, "BG-7")


def test_bg7_its_pile_up_hurts_each_blocked_car_once():
    game = with_gator(charge(hit("pile_up", "Ana", also=["Ben", "Ana"])))
    assert (cars(game, "gear"), cars(game, "damage")) == ([1, 1, 2], [1, 1, 0])
    assert handoffs(game) == [("Cy", "Ana", "BG-9")]


def test_bg8_it_stands_up_after_a_move():
    assert "BG-8" in cited(with_gator(charge()))
    assert "BG-8" not in cited(with_gator(attack("Ana")))


def test_bg9_the_last_car_hit_gets_the_token():
    game = with_gator(charge(hit("rear_end", "Ben"), hit("side_swipe", "Ana"), hit("barrier")))
    assert handoffs(game) == [("Cy", "Ana", "BG-9")]


def test_bg9_with_no_collision_the_holder_keeps_it():
    game = with_gator(charge(hit("barrier")))
    assert (game.result()["token"], handoffs(game)) == ("Cy", [])


def test_bg10_driving_into_it_halves_the_rest_and_takes_no_token():
    game = with_gator(charge(), move("Ana", 9, meets("beetle_gator", 3)))
    assert (travelled(game), game.result()["token"]) == ([6], "Cy")
    assert "BG-10" in cited(game)


def test_bg11_damaging_it_takes_the_token_even_when_logged_late():
    game = with_gator(charge(), event("end_turn", "Ana"), event("gator_damaged", "Ana"))
    assert (handoffs(game), game.result()["to_play"]) == ([("Cy", "Ana", "BG-11")], "Ben")


def test_bg11_piling_it_up_damages_it():
    crash = move("Ben", 8, meets("beetle_gator", 1), meets("pile_up", 2, gator=True))
    game = with_gator(charge(), crash)
    assert (handoffs(game), travelled(game)) == ([("Cy", "Ben", "BG-11")], [2])


def test_gt1_only_leaving_the_trap_halves_and_only_what_remains():
    assert travelled(joyride(move("Ana", 12, gum(4)), move("Ben", 5, gum(5)))) == [8, 5]


def test_gt2_in_reverse_the_back_counts_and_the_front_does_not():
    for end, spaces in (("rear", 1), (None, 1), ("front", 2)):
        game = joyride(shift("Ana", 1), move("Ana", 2, gum(end=end), reverse=True))
        assert (travelled(game), warned(game)) == ([spaces], [])
        assert "GT-2" in cited(game)


def test_gt3_a_pushed_car_is_not_slowed():
    game = joyride(move("Ana", 8, gum(2, pushed=True)))
    assert (travelled(game), cited(game)) == ([8], {"JB-2", "GT-3"})


def test_gt4_starting_on_the_trap_counts():
    game = joyride(move("Ana", 8, gum()))
    assert (travelled(game), cited(game)) == ([4], {"JB-2", "GT-1", "GT-4"})


@pytest.mark.parametrize("other", ["rear_end", "anchor", "gum_trap"])
def test_gt5_a_halved_move_is_halved_again(other):
    game = joyride(move("Ana", 12, gum(), meets(other)))
    assert travelled(game) == [3]
    assert "GT-5" in cited(game)


def test_gt6_the_rear_on_the_trap_does_nothing_going_forward():
    game = joyride(move("Ana", 8, gum(end="rear")))
    assert (travelled(game), cited(game)) == ([8], {"JB-2", "GT-6"})


def test_ob1_small_obstacles_are_part_of_the_set_up():
    assert "OB-1" in cited(joyride(small_obstacles=1))
    assert "OB-1" not in cited(joyride())
