"""The board, tapped with no browser."""

import random
import re
from urllib.parse import urlencode

import pytest

from companion.games import books
from companion.games.joyride import events as e
from companion.games.joyride.scene.hexes import DIRECTIONS
from companion.games.joyride.scene.layout import Placed
from companion.screens.joyride.scene import diagrams
from companion.screens.joyride.scene.draft import START, decode
from companion.screens.kit.screen import Screen, Tap
from tests.screens.hands import Hands
from tests.screens.scenes import event, game_scene

PLAYERS = ["Ana", "Ben", "Cy", "Dee"]
NEAR = "What is near?"
DISPUTES = {"follow": "disputes"}


class Board(Hands):
    def at(self, *spaces, key="space", **more):
        """A number is that many spaces east of where the mover starts."""
        for space in spaces:
            q, r = space if isinstance(space, tuple) else (space, 0)
            self.key(key, fields={"q": str(q), "r": str(r), **more})
        return self

    def place(self, piece, *spaces, **more):
        return self.tap(piece, NEAR).at(*spaces, **more)

    def drive(self, spaces):
        return self.tap(str(spaces), "Spaces to go").tap("Go")

    def undo(self):
        return self.key("undo-here")

    @property
    def draft(self):
        return decode(self.screen.get("scene"))

    @property
    def replay(self):
        return self.screen.saves.open(self.screen.get("game")).replay

    @property
    def verdict(self):
        lines = next(node for node in self.page.walk() if node.has("scene-sentences"))
        return [line.text for line in lines.children]

    @property
    def pieces(self):
        return {n.get("data-piece"): n.get("data-at") for n in self.page.walk() if n.has("a-piece")}


@pytest.fixture
def tool(saved_games):
    return Board("/joyride?tool=scene")


@pytest.fixture
def in_race(saved_games):
    def open_it(events=(), players=PLAYERS, setup=None, **address):
        scene = game_scene("joyride", players, {"beetle_gator": True, **(setup or {})})
        return Board(scene("", [*events], **{"panel": "scene", **address}).link(saved_games))

    return open_it


def test_there_is_no_verdict_until_go_and_then_one_sentence_a_car(tool):
    tool.place("Gum", 2).place("Blue", 5).place("Green", (3, 2)).tap("Go")
    assert tool.notice == "Choose how many spaces it has to go, before any halving."
    assert tool.drive(9).verdict == [
        "Red goes 5 spaces and takes no damage.",
        "Blue is pushed 2 spaces and takes no damage.",
        "Green does not move and takes no damage.",
    ]
    tool.reload().sees("5 spaces of 9")
    tool.tap("Why?").sees("On your sheet: Gum Trap", "7 left, halved to 4")


def test_one_tap_flips_between_before_and_after_and_each_step_can_be_shown(tool):
    def view():
        picture = next(node for node in tool.page.walk() if node.has("replay"))
        return picture.get("data-moment"), picture.get("viewbox")

    tool.place("Gum", 2).place("Blue", 5).drive(9)
    _, box = view()
    tool.key("flip").sees("Red has 9 spaces to go")
    assert view() == ("0", box)
    tool.key("flip")
    assert view() == ("5", box)
    tool.tap(re.compile("^2 Rear-Ends Blue")).sees("Blue lies in line, facing away")
    assert view() == ("4", box)


@pytest.mark.parametrize("change", ["Steer left", "Reverse", "Safari: Sloth & Steady"])
def test_no_way_of_driving_moves_a_piece(tool, change):
    before = tool.place("Gum", (2, -2)).place("Blue", (4, 1)).place("Wall", 7).pieces
    assert tool.tap(change).pieces == before


def test_a_new_aim_moves_no_piece(saved_games):
    board = Board("/joyride?tool=gator").place("Red", (4, -4), (3, -3)).tap("Done")
    before = board.pieces
    assert board.at((0, 1), (1, -1)).pieces == before
    assert board.tap("Go").verdict[1].startswith("Red is pushed 2 spaces")


@pytest.mark.parametrize("piece", ["Gum", "Wall"])
def test_it_can_be_aimed_at_gum_or_a_wall_which_can_still_be_picked_up(saved_games, piece):
    board = Board("/joyride?tool=gator").place(piece, (0, 1)).at((0, 1))
    assert (board.draft.direction, board.draft.picked) == ("se", None)
    assert board.at((0, 1)).tap("Take off").pieces.keys() == {"gator:0"}


def test_a_crash_is_drawn_where_it_stops_and_the_trail_ends_at_the_beetle_gator(saved_games):
    board = Board("/joyride?tool=gator").place("Red", 5).place("Wall", 7).tap("Go")
    drawn = board.frame["html"]
    bursts = re.findall(r"translate\((\d+)px,0px\) rotate\(0deg\) scale\(2.00", drawn)
    assert bursts == ["450", "650"]
    assert 'd="M0 0L100 0L200 0L300 0"' in drawn
    assert "scale(2.00" not in board.key("flip").frame["html"]


def test_a_car_is_placed_turned_moved_and_taken_off(tool):
    assert tool.place("Blue", 3).draft.cars[1] == Placed((3, 0), (2, 0))
    assert tool.at(2).draft.cars[1] == Placed((3, 0), (2, 0))
    assert tool.at((3, 1)).draft.cars[1] == Placed((3, 0), (3, 1))
    assert tool.at((6, 0)).draft.cars[1] == Placed((6, 0), (6, 1))
    assert tool.tap("Turn it").draft.cars[1] == Placed((6, 0), (5, 1))
    assert tool.at((6, 1), key="swing", piece="car:1").draft.cars[1] == Placed((6, 0), (6, 1))
    assert tool.at(9, key="drop", piece="car:1").draft.cars[1] == Placed((9, 0), (9, 1))
    assert tool.tap("Take off").draft.cars == {0: START}


def test_a_wall_takes_the_tapped_edge_or_shuts_off_the_space_but_never_cuts_a_car(tool):
    tool.place("Blue", 4).place("Wall", 7).place("Wall", 4).place("Wall", 0)
    tool.place("Wall", 9, side="ne")
    assert tool.draft.walls == (
        ((7, 0), (6, 0)),
        ((4, 0), (5, 0)),
        ((0, 0), (1, 0)),
        ((9, 0), (10, -1)),
    )
    assert tool.place("Wall", 4, side="w").notice == "Blue's car cannot lie across a wall."
    assert tool.at(6, side="e").notice == "There is a wall there already."


def test_an_impossible_place_is_refused_by_name_and_the_piece_stays_in_hand(tool):
    tool.place("Obstacle", 0)
    assert tool.notice == "One space cannot hold both Red's car and an obstacle."
    assert "Too far out" in tool.at(31).notice
    assert tool.at(1).draft.obstacles == ((1, 0),)


def test_undo_takes_back_changes_on_the_board_and_never_an_entry_of_the_race(in_race):
    board = in_race([event("damage", player="Ben")], who=0).place("Gum", 2).place("Ben", 5)
    board.drive(9).reload().undo().sees("Spaces to go")
    assert board.undo().draft.spaces is None
    assert board.undo().pieces.keys() == {"car:0", "gum:0"}
    assert board.tap("Start again").undo().draft.gum == ((2, 0),)
    assert not board.undo().buttons(re.compile("^Undo"))
    assert len(board.replay.events) == 1


def test_a_half_built_scene_survives_back_the_races_undo_and_a_reload(in_race):
    board = in_race([event("damage", player="Ben")], setup={"beetle_gator": False}, who=0)
    built = board.place("Gum", 2).place("Ben", 5).pieces
    board.tap("Back").tap(re.compile("^Undo")).reload()
    assert board.tap(re.compile("^The board")).pieces == built


def test_outside_a_race_it_survives_going_home(tool):
    built = tool.place("Blue", 5).pieces
    assert tool.tap("Home").tap("The board").pieces == built


def test_a_logged_scene_or_another_movers_is_not_reopened_but_undo_finds_it(in_race):
    board = in_race(setup=DISPUTES, who=0)
    link, built = board.link, board.place("Ben", 5).pieces
    assert board.go(link.replace("who=0", "who=2")).pieces.keys() == {"car:2"}
    assert board.undo().pieces == built
    board.drive(6).tap("Log it")
    assert board.go(link.replace("since=0", "")).pieces.keys() == {"car:0"}


def test_the_token_goes_to_the_car_that_the_beetle_gator_touched_itself(in_race):
    board = in_race(charge=1).place("Ben", 4).place("Dee", 6).place("Wall", 7).tap("Go")
    assert board.verdict == [
        "The Beetle-Gator moves 1 space and stands up.",
        "Ben does not move, takes 1 damage, drops to gear 1 and gets the token.",
        "Dee does not move, takes 1 damage and drops to gear 1.",
    ]
    board.tap("Why?").sees("It did not touch Dee itself")
    race = board.tap("Close").tap("Log it", times=2).replay
    assert (race.state.token, len(race.events)) == ("Ben", 1)


def test_a_driver_who_blocks_the_beetle_gator_is_told_why_they_get_the_token(tool):
    assert tool.place("Beetle-Gator", 2).place("Wall", 3).drive(5).verdict == [
        "Red goes 1 space, takes 1 damage, drops a gear (not below 1) and gets the token.",
        "The Beetle-Gator does not move and is damaged in the Pile-Up.",
    ]
    tool.sees("1 space of 5. A Pile-Up damages Red. Red has the token.")


def test_an_old_turn_of_the_beetle_gator_is_corrected_on_the_board(in_race):
    old = event("gator_move", hits=[{"kind": "rear_end", "car": "Ben"}])
    board = in_race([old], panel=None, view="log").tap("Correct").key("scene")
    assert [b.name for b in board.buttons(group="Who moves?")] == ["Beetle-Gator"]
    race = board.place("Cy", 4).tap("Go").tap("Save the correction").replay
    assert (race.state.token, len(race.events)) == ("Cy", 1)


def test_a_head_on_asks_its_owner_before_anything_can_be_logged(in_race):
    board = in_race(who=0).place("Cy", 2, 3).drive(5)
    board.sees("Cy, what do you choose?")
    assert not board.buttons(re.compile("^Log"))
    board.tap("Be pushed back").sees("3 spaces of 5")
    board.tap("Set it up").tap("Go").tap("Be pushed back")
    race = board.undo().tap("Refuse, and Smash").tap("Log as Lock").replay
    assert [(race.state.cars[x].damage, race.state.cars[x].gear) for x in ("Ana", "Cy")] == [
        (1, 0)
    ] * 2
    assert race.events[-1].step == "lock"


def test_a_charge_that_nothing_stops_offers_the_wall(in_race):
    board = in_race(charge=1).tap("Go")
    board.sees("runs on until a barrier stops it")
    assert board.tap("Add the wall").at(7).tap("Go").verdict == [
        "The Beetle-Gator moves 5 spaces and stands up.",
        "Dee has the token.",
    ]


def test_only_cars_in_reach_can_be_attacked(in_race):
    board = in_race(charge=1).place("Ben", 2).place("Cy", (0, 3)).tap("Go")
    assert "cannot drop its head on Ben's car" in board.notice
    assert [b.name for b in board.tap("It attacks").buttons(group="Which car?")] == ["Ben"]
    board.tap("Ben", "Which car?").tap("Go").lacks("gear")
    race = board.tap("Log it").replay.state
    assert (race.token, race.cars["Ben"].damage) == ("Ben", 1)


def test_what_the_table_decides_is_what_is_shown_and_logged(in_race):
    board = in_race(setup=DISPUTES, who=0).place("Beetle-Gator", (3, 2))
    board.place("Ben", 3, (2, 1)).drive(6).tap("Overrule").key("gone−").key("gone−")
    board.tap("Ben", "Who is damaged?").tap("Cy", "Who has the token?").reload()
    assert board.verdict == [
        "Ana goes 4 spaces and takes no damage.",
        "Ben is spun aside and takes 1 damage.",
        "Cy has the token.",
    ]
    race = board.tap("Log it").replay
    assert race.events[-1].overruled == e.Overruled(4, ("Ben",), "Cy")
    cars = race.state.cars
    assert (cars["Ana"].distance, cars["Ben"].damage, race.state.token) == (4, 1, "Cy")


def test_an_overrule_ends_when_it_is_taken_back_or_the_scene_is_changed(saved_games):
    board = Board("/joyride?tool=gator").place("Blue", 4).tap("Go").tap("Overrule")
    board.tap("It stays put").sees("The table decided", "stays with whoever has it")
    assert board.tap("Blue", "Who has the token?").draft.overruled is None
    board.tap("Blue", "Who is damaged?").tap("Set it up").tap("Go").lacks("The table decided")


def test_going_back_to_the_set_up_says_that_an_overrule_goes_and_can_bring_it_back(tool):
    tool.place("Blue", 3).drive(4).tap("Overrule").tap("Blue", "Who is damaged?")
    tool.tap("Set it up").sees("What the table decided is taken back.")
    assert tool.tap("Undo that").draft.overruled.damaged == ("Blue",)


def test_a_charge_logged_from_the_board_is_corrected_from_its_scene_and_keeps_its_damage(in_race):
    board = in_race(charge=1).place("Ben", 4).place("Wall", 6)
    built = board.pieces
    board.tap("Go").tap("Log it").tap("Correct").key("touched:Ben").tap("No, go back")
    assert board.replay.state.cars["Ben"].damage == 1
    assert board.key("scene").pieces == built
    board.tap("Cancel").tap("Correct").key("touched:Ben").tap("Nothing crashed")
    assert board.replay.state.cars["Ben"].damage == 0


def test_the_board_says_when_sloth_and_steady_would_change_the_logged_gear(in_race):
    safari = {"cars": {"Ana": "safari-4x4"}}
    board = in_race([event("set_car", player="Ana", gear=5)], setup=safari, who=0)
    board.key("sloth").at(1, 2).tap("Go").sees("The log has gear 5")


def test_sloth_and_steady_is_drawn_a_space_at_a_time_and_logged_in_gear_one(in_race):
    board = in_race(setup={"cars": {"Ana": "safari-4x4"}}, who=1)
    assert not board.buttons(re.compile("Sloth"))
    board.tap("Ana", "Who moves?").key("sloth").at((1, -1), (2, -2), (3, -3), (1, -1))
    assert board.draft.path == ("left",)
    race = board.at((2, -1), (3, -1)).tap("Go").tap("Log it").replay
    move = race.events[-1]
    assert (move.using, move.spaces, move.steers) == ("sloth_and_steady", 3, 2)
    assert race.state.cars["Ana"].gear == 1


def test_a_path_may_lead_into_a_car(tool):
    tool.place("Blue", 3).key("sloth").at(1, 2, 3).tap("Go").sees("Rear-Ends Blue", "2 spaces of 3")


STUCK = event(
    "move", player="Ana", step="lock", spaces=2, effects=[{"kind": "gum_trap", "after": 2}]
)


def test_gum_lies_under_a_car_only_when_the_race_knows_and_otherwise_it_asks(in_race):
    board = in_race([STUCK], setup={"house": {"rounding": "down"}}, who=0)
    board.drive(7).sees("3 spaces of 7")
    board.tap("Set it up").tap("Ben", "Who moves?").tap("Go").sees("7 spaces of 7")

    board = in_race([STUCK | {"step": "roll"}], setup=DISPUTES, who=0)
    board.sees("Is the car still on it?")
    board.place("Ben", 5).drive(9).sees("6 spaces of 9")
    board.tap("Set it up").tap("Still on it").tap("Go").sees("4 spaces of 9")


def test_another_house_rule_is_named_when_it_matters_and_can_be_switched_to(tool):
    tool.place("Gum", 0).drive(7).sees("4 spaces of 7", "If you round down: 3 spaces of 7.")
    tool.tap("Why?").key("house:why:rounding:down").sees("3 spaces of 7")


def test_a_released_link_keeps_the_house_rule_in_its_scene(saved_games):
    scene = (
        '{"cars":{"0":{"front":[0,0],"rear":[-1,0]}},"gum":[[0,0]],"driver":0,"spaces":7,'
        '"house":{"rounding":"down"},"stand_ins":true,"moment":1}'
    )
    board = Board(f"/joyride?{urlencode({'tool': 'scene', 'scene': scene})}")
    board.tap("Go").sees("3 spaces of 7")
    board.tap("Why?").key("house:why:rounding:up").sees("4 spaces of 7")
    board.tap("Close").tap("Set it up").drive(9).sees("5 spaces of 9")


def test_the_verdict_names_a_gear_only_when_it_is_known(in_race, tool):
    gears = [event("set_car", player="Ana", gear=4), event("set_car", player="Ben", gear=1)]
    assert in_race(gears, who=0).place("Ben", 4).place("Wall", 5).drive(6).verdict == [
        "Ana goes 2 spaces, takes 1 damage and drops to gear 3.",
        "Ben does not move and takes 1 damage.",
    ]
    tool.place("Wall", 5).drive(6).sees("drops to gear 0")
    tool.tap("Set it up").place("Ben", 4).tap("Go").sees("drops a gear (not below 1)")


def test_a_move_saved_on_another_screen_is_not_offered_for_logging_again(in_race):
    board = in_race(setup=DISPUTES, who=0).drive(4)
    Board(board.link).tap("Log it")
    board.look().sees("saved on another screen")


def test_a_race_without_the_beetle_gator_offers_none(in_race):
    board = in_race(setup={"beetle_gator": False}, charge=1, scene='{"gator":[0,0]}')
    board.lacks("Beetle-Gator")
    assert isinstance(board.drive(3).tap("Log as Roll").replay.events[0], e.Move)


def test_outside_a_race_there_are_always_four_cars_and_names_stay_text(in_race):
    in_race(players=["<b>Al</b>", 'Jo" & co'])
    board = Board("/joyride?tool=scene")
    assert len(board.buttons(group="Who moves?")) == 4 + 1
    board.place('Jo" & co', 2).drive(4).sees("<b>Al</b> goes 2 spaces")
    assert "<b>Al" not in board.frame["html"]


@pytest.mark.parametrize(
    "scene",
    [
        "{",
        '{"driver":0}',
        '{"driver":9,"cars":{"9":{"front":[0,0],"rear":[1,0]}}}',
        '{"driver":0,"cars":{"0":{"front":[0,0],"rear":[5,0]}}}',
        '{"driver":0,"cars":{"0":{"front":[0,0],"rear":[1,0]}},"going":true}',
        '{"gator":[0,0],"gum":[[99,0]]}',
        '{"gator":[0,0],"picked":["wall",3],"moment":70,"path":["left"]}',
        '{"gator":[0,0],"target":3,"attack":true,"going":true}',
        '{"gator":[0,0],"going":true,"overruled":{"damaged":["Nobody"],"token":"Else"}}',
    ],
)
def test_an_edited_address_still_opens_the_board(saved_games, scene):
    assert Board(f"/joyride?{urlencode({'tool': 'scene', 'scene': scene})}").buttons("Go")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_tapped_or_dragged_the_board_goes_on_working(tool, seed, caplog):
    rng = random.Random(seed)
    for _ in range(150):
        keys = {button.get("data-tap") for button in tool.buttons()} - {"home", "why", "again"}
        if "go" in keys and rng.random() < 0.45:
            more = {"side": rng.choice(DIRECTIONS)} if rng.random() < 0.3 else {}
            piece = rng.choice([*tool.pieces, "wall", "gum", "car:2", "car:9"])
            key = rng.choice(("space", "space", "space", "drop", "swing"))
            tool.at((rng.randint(-1, 4), rng.randint(-1, 1)), key=key, piece=piece, **more)
        else:
            tool.key("go" if "go" in keys and rng.random() < 0.2 else rng.choice(sorted(keys)))
        assert tool.draft is None or tool.draft.fits(["Red", "Blue", "Green", "Gold"])
    assert not caplog.records


def test_every_gum_beetle_gator_and_collision_clause_has_a_picture():
    ids = {clause.id for clause in books.clauses("joyride")}
    wanted = {x for x in ids if x.startswith(("GT", "BG"))}
    wanted |= {f"JB-{number}" for number in (6, 7, 8, 9, 12, 13, 14, 15)}
    assert wanted <= diagrams.by_clause().keys() <= ids
    assert diagrams.picture(Screen(), "JB-3", {}) is None


@pytest.mark.parametrize("house", [{}, {"rounding": "down", "gum_step": "after"}])
def test_each_picture_opens_on_the_board_with_the_same_verdict(saved_games, house):
    for clause in diagrams.by_clause():
        screen = Screen()
        html = diagrams.picture(screen, clause, house)
        screen.handle(Tap(1, f"try:{clause}"))
        board = Board(screen.href(screen.page, **screen.address)).tap("Go")
        if board.buttons("Be pushed back"):
            board.tap("Be pushed back")
        assert " ".join(board.verdict) in html.unescape()


def test_a_picture_follows_the_house_rule():
    assert "Red goes 3 spaces" in diagrams.picture(Screen(), "GT-7", {})
    assert "Red goes 2 spaces" in diagrams.picture(Screen(), "GT-7", {"rounding": "down"})
