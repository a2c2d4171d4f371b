"""The scene screen, tapped with no browser."""

import random
import re
from urllib.parse import urlencode

import pytest
from companion.screens.joyride.scene.examples import EXAMPLES

from companion.games import books
from companion.games.joyride import events as e
from companion.screens.joyride.scene import diagrams
from companion.screens.joyride.scene.draft import decode
from companion.screens.kit.screen import Screen
from companion.screens.kit.taps import Tap
from tests.screens.hands import Hands
from tests.screens.scenes import event, game_scene

PLAYERS = ["Ana", "Ben", "Cy", "Dee"]
CLAUSE_ID = re.compile(r"\b(JB|BG|GT|OB)-\d")


@pytest.fixture
def tool(saved_games):
    return Hands("/joyride?tool=scene")


@pytest.fixture
def in_race(saved_games):
    def open_it(events=(), players=PLAYERS, setup=None, **address):
        scene = game_scene("joyride", players, {"beetle_gator": True, **(setup or {})})
        return Hands(scene("", [*events], panel="scene", **address).link(saved_games))

    return open_it


def place(hands, piece, *cells):
    hands.tap(piece, "Pieces to set down")
    for cell in cells:
        hands.key("hex:{},{}".format(*(cell if isinstance(cell, tuple) else (cell, 0))))
    return hands


def go(hands, spaces):
    return hands.tap(str(spaces), "Spaces to go")


def draft(hands):
    return decode(hands.screen.get("scene"))


def replay(hands):
    return hands.screen.table.open(hands.screen.get("game")).replay


def test_the_answer_follows_each_change_and_survives_a_reload(tool):
    go(tool, 9).sees("9 spaces")
    place(tool, "Gum", 2).sees("6 spaces of 9")
    place(tool, "Blue", 5).reload().sees("Blue's rear")
    tool.key("hex:4,0").sees("5 spaces of 9")
    tool.tap("Anchor").sees("4 spaces of 9")
    assert not CLAUSE_ID.search(tool.text)
    tool.tap("Why?").sees("JB-11", "GT-1", "Rounding down, it would go")


def test_a_house_rule_outlasts_starting_again(tool):
    go(place(tool, "Gum", 0), 7).tap("Why?").key("rounding:down").sees("3 spaces of 7")
    tool.go(tool.link.replace("why=1", "")).tap("Start again")
    go(place(tool, "Gum", 0), 5).sees("2 spaces of 5")


def test_the_view_turns_with_a_steer_and_the_pieces_stay_put(tool):
    go(place(tool, "Gum", (2, -2)), 6).sees("6 spaces")
    tool.tap("Steer left").sees("4 spaces of 6")
    assert tool.buttons("Space 2: gum")


def test_pieces_that_a_turn_hides_are_owned_up_to(tool):
    place(tool, "Gum", 9).key("hex:12,0").tap("Reverse").sees("1 piece out of sight")
    assert draft(tool.tap("Remove")).gum == ()


def test_a_piece_is_turned_flipped_moved_and_removed(tool):
    place(go(tool, 6), "Blue", 3, 2).sees("Rear-End")
    tool.tap("Flip").sees("Head-On!")
    tool.tap("Turn").sees("Side-Swipe", "rests on our reading")
    tool.tap("Move").key("hex:5,2").key("hex:4,2").lacks("Side-Swipe")
    assert [*draft(tool.tap("Remove")).cars] == [0]


def test_a_wall_snaps_across_the_line_and_can_be_turned_off_it(tool):
    place(go(tool, 6).tap("Steer right"), "Wall", 4).sees("3 spaces of 6", "Smash damage")
    tool.tap("Turn").sees("6 spaces", "No damage")


def test_an_impossible_place_is_refused_by_name_and_the_piece_stays_in_hand(tool):
    place(tool, "Obstacle", 0)
    assert tool.notice == "One space cannot hold both Red's car and an obstacle."
    assert draft(tool.key("hex:1,0")).obstacles == ((1, 0),)


def test_a_head_on_asks_its_owner_before_anything_can_be_logged(in_race):
    hands = place(go(in_race(who=0), 5), "Cy", 2, 3)
    hands.sees("Cy, your choice")
    assert not hands.buttons(re.compile("^Log"))
    hands.tap("Be pushed back").sees("3 spaces of 5")
    cars = replay(hands.tap("Smash instead").tap("Log as Lock")).state.cars
    assert [(cars[name].damage, cars[name].gear) for name in ("Ana", "Cy")] == [(1, 0)] * 2
    assert replay(hands).events[-1].step == "lock"


def test_a_charge_that_nothing_stops_asks_for_the_wall(in_race):
    hands = in_race(charge=1)
    hands.sees("Nothing stops the Beetle-Gator")
    hands.tap("Add the wall").key("hex:7,0").sees("5 spaces", "Dee keeps the token")
    assert len(replay(hands.tap("Log it", times=2)).events) == 1


def test_only_cars_in_reach_can_be_attacked(in_race):
    hands = place(place(in_race(charge=1), "Ben", 1, 2), "Cy", (0, 2), (0, 3))
    hands.sees("cannot drop its head on Ben's car")
    assert [b.name for b in hands.tap("Attack").buttons(group="Cars in reach")] == ["Ben"]
    race = replay(hands.tap("Ben", "Cars in reach").tap("Log it")).state
    assert (race.token, race.cars["Ben"].damage) == ("Ben", 1)


def test_stepping_gives_each_reason_where_it_happens(tool):
    go(place(tool, "Gum", 2), 6).tap("Step through").sees("As it began")
    tool.tap("Next space", times=2).sees("2 spaces gone")
    tool.tap("Next space").sees("4 left, halved to 2")
    go(tool, 8).lacks("halved")
    tool.tap("Gum Trap").sees("6 left, halved to 3")


def test_a_second_turn_starts_the_next_round_and_says_so(in_race):
    hands = go(in_race([event("end_turn", player="Ana")], who=0), 4)
    hands.sees("This starts round 2")
    assert replay(hands.tap("Log as Roll")).state.round == 2


def test_a_car_left_on_gum_begins_on_it_under_the_races_house_rule(in_race):
    stuck = event("move", player="Ana", step="lock", spaces=2)
    stuck["effects"] = [{"kind": "gum_trap", "after": 2}]
    hands = go(in_race([stuck], setup={"house": {"rounding": "down"}}, who=0), 7)
    hands.sees("3 spaces of 7")
    hands.tap("Ben", "Who moves?").sees("7 spaces all the way")


def test_overruling_opens_the_pad_filled_in_and_logs_nothing(in_race, tool):
    hands = place(go(in_race(who=1), 7), "Cy", (2, 0), (1, 1)).tap("Overrule")
    hands.sees("Side-Swipe")
    assert (hands.screen.get("panel"), replay(hands).events) == ("roll", ())
    go(place(tool, "Gum", 2), 9).tap("Overrule").sees("Gum")
    assert tool.screen.get("tool") == "move"


@pytest.mark.parametrize("charge", [None, 1])
def test_back_from_an_overrule_returns_to_the_scene_and_leaves_no_draft(in_race, charge):
    hands = in_race(charge=1) if charge else go(in_race(who=0), 7)
    built = draft(place(place(hands, "Cy", 4, 3), "Wall", 6))
    hands.tap("Overrule").tap(re.compile("^Take back the last")).reload().tap("Back")
    assert (hands.screen.get("panel"), draft(hands)) == ("scene", built)
    hands.tap("Back").lacks("half entered")


def test_back_from_an_overrule_outside_a_race_returns_to_the_scene(tool):
    built = draft(go(place(tool, "Gum", 2), 9))
    assert draft(tool.tap("Overrule").key("total:5").tap("Back")) == built
    tool.sees("6 spaces of 9")


def test_an_overruled_move_is_saved_as_it_was_changed(in_race):
    hands = go(place(in_race(who=0), "Gum", 2), 9).tap("Overrule").key("total:5")
    assert replay(hands.tap("Save the move")).state.cars["Ana"].distance == 4


@pytest.mark.parametrize(("log", "left"), [("Log as Roll", False), ("Log as Lock", True)])
def test_logging_a_scene_settles_a_half_entered_copy_of_that_move_only(in_race, log, left):
    hands = in_race(setup={"beetle_gator": False}).tap("Back").key("roll").key("total:5")
    go(hands.tap("Back").key("scene"), 4).tap(log)
    assert ("half entered" in hands.text) == left


def test_there_is_no_answer_while_a_car_is_half_placed(in_race):
    hands = place(go(in_race(who=0), 8), "Ben", 4)
    hands.sees("Where is ▲Ben's rear?")
    hands.lacks("No damage")
    assert not hands.buttons(re.compile("^(Log as|Overrule|Step through)"))
    hands.tap("Cancel").sees("8 spaces all the way", "Log as Roll")


def test_a_wall_shuts_off_the_tapped_space_but_never_cuts_a_car(tool):
    place(go(tool, 9), "Wall", 6).sees("5 spaces of 9")
    place(place(tool.tap("Remove"), "Blue", 4, 3), "Wall", 4).sees("2 spaces of 9", "Pile-Up")
    place(tool.tap("Remove"), "Wall", 3).sees("2 spaces of 9", "Smash")
    place(tool.tap("Remove"), "Wall", 0).sees("0 spaces of 9", "Smash")


def test_the_answer_says_which_gears_are_lost(in_race, tool):
    gears = [event("set_car", player="Ana", gear=4), event("set_car", player="Ben", gear=1)]
    hands = place(go(in_race(gears, who=0), 6), "Wall", 5)
    hands.sees("Ana to gear 0")
    place(hands, "Ben", 4, 3).sees("Pile-Up damage", "Ana to gear 3")
    hands.lacks("Ben to gear")
    cars = replay(hands.tap("Log as Roll")).state.cars
    assert (cars["Ana"].gear, cars["Ben"].gear) == (3, 1)
    place(go(tool, 6), "Wall", 5).sees("Down to gear 0")
    bitten = place(in_race(charge=1), "Ben", 1, 2).tap("Attack").tap("Ben", "Cars in reach")
    bitten.lacks("gear")


def test_a_race_without_the_beetle_gator_offers_none(in_race):
    hands = in_race(setup={"beetle_gator": False}, charge=1, scene='{"gator":[0,0]}')
    hands.lacks("Beetle-Gator")
    assert isinstance(replay(go(hands, 3).tap("Log as Roll")).events[0], e.Move)


def test_outside_a_race_the_cars_are_the_latest_line_up_and_names_stay_text(in_race):
    in_race(players=["<b>Al</b>", 'Jo" & co'])
    hands = place(go(Hands("/joyride?tool=scene"), 4), 'Jo" & co', 2, 1)
    assert hands.buttons("Start: <b>Al</b>'s front")
    assert "<b>Al" not in hands.frame["html"]


@pytest.mark.parametrize(
    "scene",
    [
        "{",
        '{"driver":0}',
        '{"driver":9,"cars":{"9":{"front":[0,0],"rear":[1,0]}}}',
        '{"driver":0,"cars":{"0":{"front":[0,0],"rear":[5,0]}}}',
        '{"gator":[0,0],"gum":[[99,0]]}',
        '{"gator":[0,0],"picked":["wall",3],"moment":70}',
        '{"gator":[0,0],"held":["gator",0],"front":[1,1],"target":3,"attack":true}',
    ],
)
def test_an_edited_address_still_opens_a_patch(saved_games, scene):
    assert Hands(f"/joyride?{urlencode({'tool': 'scene', 'scene': scene})}").buttons("Space 15")


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_tapped_the_scene_stays_one_that_could_be(tool, seed):
    rng = random.Random(seed)
    near = re.compile(r"hex:-?[0-3],-?[01]$")
    for _ in range(120):
        keys = {button.get("data-tap") for button in tool.buttons()}
        cells = sorted(filter(near.match, keys))
        others = sorted(k for k in keys - {"home", "why", "overrule", "again"} if "hex" not in k)
        in_hand = (now := draft(tool)) and now.held
        tool.key(rng.choice(cells if rng.random() < (0.9 if in_hand else 0.25) else others))
        assert draft(tool) is None or draft(tool).fits(PLAYERS)


def test_every_gum_beetle_gator_and_collision_clause_has_a_picture():
    ids = {clause.id for clause in books.clauses("joyride")}
    collisions = {f"JB-{number}" for number in (6, 7, 8, 9, 12, 13, 14, 15)}
    assert {x for x in ids if x.startswith(("GT", "BG"))} | collisions <= EXAMPLES.keys() <= ids
    assert diagrams.picture(Screen(), "JB-3", {}) is None


@pytest.mark.parametrize("house", [{}, {"rounding": "down", "gum_step": "after"}])
def test_each_picture_has_words_and_opens_as_the_same_scene(saved_games, house):
    for clause in EXAMPLES:
        screen = Screen()
        html = diagrams.picture(screen, clause, house)
        assert len(re.findall(r'role="img" aria-label="(Before|After)\. \w', html)) == 2
        screen.handle(Tap(1, f"try:{clause}"))
        hands = Hands(screen.href(screen.page, **screen.address))
        told = re.search(r"(\d+) spaces?( on)?\.", html[html.index('"After. ') :].split('"')[1])
        hands.sees(f"{told[1]} space" if told else "It attacks")


def test_a_picture_follows_the_house_rule():
    assert "Red goes 3 spaces" in diagrams.picture(Screen(), "GT-7", {})
    assert "Red goes 2 spaces" in diagrams.picture(Screen(), "GT-7", {"rounding": "down"})
