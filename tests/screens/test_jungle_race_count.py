"""A stage's one count: nothing is dropped, and a tap goes to the player who was meant."""

import re

import pytest

from companion.saves.devices import Viewer
from companion.screens.kit.host import Host
from tests.screens.jungle_table import DONE, LIVE, NOTHING, REDO, SAVE, SCORE, UNDO, Game
from tests.screens.scenes import ORDER

LEAVING = "Who is leaving? They keep their medals."
TRACK = tuple(ORDER)
RABBIT_THIRD = ["turtle", "gorilla", "rabbit", "giraffe"]


@pytest.fixture
def game(saved_games):
    return Game(saved_games, track=TRACK)


@pytest.fixture
def three(saved_games):
    return Game(saved_games, "Ana Ben Cy", track=TRACK)


def test_a_new_game_opens_on_the_deal_with_twelve_controls_at_most(three):
    tablet = three.device()
    tablet.sees("Deal 7 cards each", "Ana starts")
    assert len([node for node in tablet.page.walk() if node.tag in ("button", "a", "input")]) <= 12


@pytest.mark.parametrize("usual", ["cards", "total"])
def test_four_players_take_23_taps_from_cards_and_8_from_totals(saved_games, usual):
    def new_device():
        tablet = Game(saved_games, "Ana Ben Cy Dee").device()
        tablet.screen.remember("jungle-race:count-by", usual)
        return tablet.count()

    tablet = new_device().taps_on(*["Cards"] * (usual != "cards")).order()
    for last in (DONE, DONE, DONE, SCORE):
        tablet.hand(turtle=2, gorilla=1, giraffe=1).tap(last)
    tablet.sees("Result of stage 1")
    assert tablet.taps <= 23
    tablet = new_device().taps_on(*["Total"] * (usual != "total"), "9", "9", "0", "21", SCORE)
    tablet.sees("Result of stage 1")
    assert tablet.taps <= 8


def test_a_phones_total_and_the_tablets_cards_make_one_stage(three):
    tablet, tv = three.tablet().order().hand(turtle=2), three.device("view=tv")
    phone = three.phone("Ben").taps_on("Total", "7")
    tablet.look().hand(gorilla=3).tap("Done. Next: Cy").hand(giraffe=1)
    assert [won.text for won in tv.look().find("jr-won")] == ["+12", "+7", "+1"]
    assert [total.text for total in tv.find("jr-total")] == ["12", "7", "1"]
    assert tv.find("jr-cards")[-1].name == "Giraffe face up, 6 face down"
    tablet.tap(SCORE)
    assert three.totals == {"Ana": 12, "Ben": 7, "Cy": 1}
    assert three.saved.replay.events[0].medals == {"Ben": 7}
    phone.look().sees("Result of stage 1")


def test_a_hand_begun_on_a_phone_is_not_scored_by_the_tap_that_was_meant_to_end_the_count(game):
    tablet = game.tablet().order().hand(turtle=1)
    phone = game.phone("Ben").hand(gorilla=1, turtle=2)
    tablet.look().tap(DONE).sees("Is that all?")
    assert not tablet.buttons(SCORE)
    assert phone.look().buttons(SCORE)
    tablet.taps_on(DONE, SCORE)
    assert game.totals == {"Ana": 3, "Ben": 8}


def test_a_new_order_reaches_other_devices_only_when_it_is_whole(game):
    tablet = game.tablet().order().hand(turtle=2).tap(DONE)
    phone = game.phone("Ben").taps_on("Reorder", "Gorilla")
    assert tablet.look().tallies == ["Ana 6", "Ben –"]
    assert phone.reload().tap("Keep the order").tallies == ["Ana 6", "Ben –"]
    tablet.taps_on("Reorder", "Rabbit")
    phone.tap("Reorder").order(["gorilla", "turtle", "giraffe", "rabbit"])
    tablet.look().sees("Who finished 2nd?")
    assert tablet.tap("Keep the order").tallies == ["Ana 4", "Ben –"]


def test_redo_goes_once_the_count_that_it_would_put_back_has_been_mended(game):
    tablet = game.tablet().counted(9, 5).tap(UNDO)
    game.phone("Ben").taps_on("Change", "15")
    assert tablet.tap(REDO).refused and not tablet.buttons(REDO)
    tablet.tap(SCORE)
    assert game.totals == {"Ana": 9, "Ben": 15}


def test_a_total_given_before_more_cards_were_played_is_confirmed_in_one_tap(game):
    tablet = game.device().follow("Pass")
    game.phone("Ana").taps_on("Total", "5")
    tablet.look().tap("Pass").count().taps_on("That's right", "Total", "2", SCORE)
    assert game.totals == {"Ana": 5, "Ben": 2}


def test_following_a_stage_that_is_being_counted_asks_first(game):
    tablet = game.tablet().order().hand(turtle=2).taps_on("Back to the deal", LIVE)
    tablet.sees("Stage 1 is being counted")
    tablet.key("confirm-yes").sees("Ana to play")


def test_coins_to_swap_go_from_every_screen_once_they_are_hidden(game):
    tablet = game.tablet().counted(9, 5).taps_on("Pay in coins", UNDO)
    tv = game.device("view=tv")
    assert tv.find("jr-to-do") and not tv.buttons("Hide")
    assert not tablet.tap("Hide").find("jr-to-do") and not tv.look().find("jr-to-do")
    tablet.taps_on(REDO).sees("Swap these coins")


def test_skipping_a_hand_scores_nobody(three):
    tablet = three.tablet().order().hand(turtle=1).tap(DONE).tap("Skip to Cy").hand(turtle=2)
    assert not tablet.buttons(SCORE)
    assert tablet.tap("Done. Next: Ben").tallies == ["Ana 3", "Ben –", "Cy 6"]
    tablet.taps_on(NOTHING, SCORE)
    assert three.totals == {"Ana": 3, "Ben": 0, "Cy": 6}


def test_a_double_tap_finishes_one_hand_and_gives_one_total(three):
    tablet = three.tablet().order().hand(turtle=1).tap(DONE, times=2).tap("Total").tap("9", times=2)
    assert tablet.tallies == ["Ana 3", "Ben 9", "Cy –"]


def test_where_the_next_tap_is_for_another_player_a_button_waits_longer(three):
    tablet = three.device().follow()
    found = tablet.buttons("Pass") + tablet.buttons("Turtle")
    found += tablet.count().order().hand(turtle=1).buttons(DONE) + tablet.tap("Total").buttons("4")
    assert [button.get("data-careful") for button in found] == [""] * 4


@pytest.mark.parametrize("host", [None, Host()], ids=["laptop", "offline"])
def test_the_only_tablet_comes_back_to_the_unfinished_hand(three, host):
    tablet = three.device(host=host).count().order().hand(turtle=1).tap(DONE)
    tablet.hand(turtle=2).tap(DONE).hand(gorilla=1).resume().hand(turtle=3).tap(SCORE)
    assert three.totals == {"Ana": 3, "Ben": 6, "Cy": 11}


def test_a_finished_hand_takes_no_tap_until_change(game):
    tablet = game.tablet().order().hand(turtle=2).tap(DONE).turn_to("Ana")
    assert not tablet.buttons(group="Turtle cards")
    tablet.tap("Change").hand(turtle=3).tap(DONE).hand(gorilla=1).tap(SCORE)
    assert game.totals == {"Ana": 9, "Ben": 2}


def test_a_look_at_another_hand_changes_nothing(three):
    tablet = three.tablet().order().turn_to("Cy")
    phone = three.phone("Ben").turn_to("Cy")
    assert not phone.buttons(group="Turtle cards")
    (key,) = [b.get("data-tap") for b in phone.tap("Count it here").buttons("2", "Turtle cards")]
    tablet.hand(turtle=4).tap(DONE)
    assert phone.key(key).refused and phone.key(key).refused
    assert phone.tap("Back to Ben").tallies == ["Ana –", "Ben –", "Cy 12"]


def test_a_phone_stays_on_its_player(three):
    phone = three.phone("Ben").taps_on("Total", "8", "7")
    assert phone.tallies == ["Ana –", "Ben 7", "Cy –"]
    assert phone.turn_to("Cy").resume().hand_on_show == "Ben"
    three.tablet().taps_on("Total", "1", "2", SCORE)
    assert phone.look().count().hand_on_show == "Ben"
    assert phone.tap(re.compile("^Counted on this")).tap("Everyone").hand_on_show == "Ana"


def test_a_change_that_the_tablet_has_not_seen_stops_its_score(game):
    phone = game.phone("Ben").taps_on("Total", "5")
    tablet = game.tablet().taps_on("Total", "3")
    phone.tap("6")
    assert tablet.tap(SCORE).refused
    tablet.tap(SCORE)
    assert game.totals == {"Ana": 3, "Ben": 6}


def test_a_counted_player_leaves_only_once_the_stage_is_scored(three):
    tablet = three.device().counted(1, 1, 1).count().turn_to("Ben").tap("12")
    assert tablet.tap("More").tap("Ben", LEAVING).refused
    tablet.taps_on("Play", "2", "3", SCORE, "More").tap("Ben", LEAVING).sees("Cy starts stage 3")
    assert three.totals == {"Ana": 3, "Ben": 13, "Cy": 4}


def test_in_mid_count_the_table_is_asked_who_played_this_stage(three):
    tablet = three.tablet().taps_on("Total", "5", "More").tap("Cy", LEAVING)
    tablet.taps_on("Cy did not play it", "More").type("Newcomer's name", "Dee").tap("Dee played it")
    tablet.taps_on("6", "7", SCORE)
    assert three.totals == {"Ana": 5, "Ben": 6, "Cy": 0, "Dee": 7}


def test_removing_a_leave_asks_for_the_stage_that_was_missed(three):
    tablet = three.device().tap("More").tap("Cy", LEAVING).counted(4, 5)
    tablet.correct(0).tap("Remove this entry").taps_on("Add stage 1", "12", SAVE)
    assert three.totals == {"Ana": 4, "Ben": 5, "Cy": 12}


def test_mending_the_line_up_keeps_the_count(game):
    tablet = game.tablet().taps_on("Total", "5", "More", "Someone is missing")
    tablet.type("Their name", "Gran").taps_on("More", "Wrong person").tap("Ana", "Who is wrong?")
    assert tablet.type("Their name", "Anna").tallies == ["Anna 5", "Ben –", "Gran –"]
    assert tablet.tap(UNDO).tallies == ["Ana 5", "Ben –", "Gran –"]


def test_mending_the_line_up_does_not_collapse_a_stage_being_followed(game):
    tablet = (
        game.device().follow("Rabbit", "Turtle", "Rabbit").taps_on("More", "Someone is missing")
    )
    assert tablet.type("Their name", "Gran").refused
    assert len(game.saved.state.live.cards) == 3


def test_face_down_cards_go_through_the_count(three):
    tablet = three.device().follow("Giraffe", "Pass", "Pass", "Pass").count()
    assert not tablet.buttons("0", "Giraffe cards") and not tablet.buttons(DONE)
    tablet.hand(giraffe=2).tap(DONE).hand(turtle=1).tap(DONE).taps_on(NOTHING, SCORE)
    assert three.totals == {"Ana": 4, "Ben": 3, "Cy": 0}
    assert [type(event).__name__ for event in three.saved.replay.events[4:]] == ["Reveal"] * 3
    tablet.tap(UNDO).turn_to("Cy").taps_on("Change", "Total", "5", SCORE)
    assert three.saved.replay.events[4].medals == {"Cy": 5}


def test_a_corrected_stage_and_its_face_down_line_are_one_count(game):
    tablet = game.device().follow("Pass", "Pass").count().hand(turtle=1).tap(DONE)
    tablet.hand(turtle=3).taps_on(SCORE, "Correct").turn_to("Ben").tap("Change").hand(turtle=4)
    tablet.tap(SAVE).sees("Ben now has 12 medals, not 9.")
    assert "Ana" not in tablet.buttons(UNDO)[0].name
    tablet.correct(3).tap("Change").hand(gorilla=1).tap(SAVE)
    assert game.totals == {"Ana": 3, "Ben": 14}


def test_a_corrected_card_counts_in_a_stage_that_ended_with_a_total(game):
    tablet = game.device().follow("Elephant", "Pass", "Pass").count().hand(turtle=1).tap(DONE)
    tablet.taps_on("Total", "4", SCORE).correct(0).tap("Gorilla")
    assert game.totals == {"Ana": 5, "Ben": 4}


def test_saving_a_stage_unchanged_changes_nothing(game):
    tablet = game.device().follow(*["Rabbit", "Turtle"] * 7).taps_on("Correct", SAVE)
    tablet.taps_on("Correct", "Reorder").order(game.saved.state.track).tap(SAVE)
    assert (len(game.saved.replay.events), game.saved.log.length) == (14, 14)


def test_two_corrections_of_one_stage_both_count(game):
    first = game.device().counted(5, 7).taps_on("Correct", "Change", "9")
    second = game.device().tap("Correct").turn_to("Ben").taps_on("Change", "1")
    first.tap(SAVE)
    assert second.tap(SAVE).refused
    second.tap(SAVE)
    assert game.totals == {"Ana": 9, "Ben": 1}


def test_a_reorder_asks_for_the_cards_of_a_pilot_new_to_the_podium(game):
    tablet = game.tablet().order().hand(turtle=2, giraffe=1).tap(DONE).hand(gorilla=1).tap(SCORE)
    tablet.taps_on("Correct", "Reorder").order(RABBIT_THIRD).sees("Rabbit is on the podium now")
    assert not tablet.buttons(SAVE) and not tablet.buttons(DONE)
    tablet.hand(rabbit=4).tap(DONE).hand(rabbit=2).tap(SAVE)
    assert game.totals == {"Ana": 10, "Ben": 4}
    tablet.taps_on("Correct", "Reorder").order(["gorilla", "turtle", "rabbit", "giraffe"]).tap(SAVE)
    assert game.totals == {"Ana": 8, "Ben": 5}


def test_done_holds_only_for_the_podium_on_show(game):
    phone = game.phone("Ben").order().hand(turtle=1)
    seen = phone.frame, phone.page
    game.tablet().tap("Reorder").order(RABBIT_THIRD)
    phone.look().frame, phone.page = seen
    assert phone.tap(DONE).refused


def test_a_corrected_card_that_changes_the_podium_asks_the_passers(game):
    tablet = game.device().follow("Elephant", "Pass", "Pass").count()
    tablet.hand(turtle=1).tap(DONE).hand(gorilla=1).tap(SCORE)
    times = [event.at for event in game.saved.replay.events]
    tablet.correct(0).tap("Rabbit").sees("Rabbit is on the podium now")
    tablet.hand(rabbit=3).tap(DONE).hand(rabbit=3).tap(SAVE)
    assert game.totals == {"Ana": 6, "Ben": 5}
    assert [event.at for event in game.saved.replay.events] == times


def test_what_was_counted_before_more_cards_were_played_is_asked_again(game):
    tablet = game.tablet().taps_on("Total", "3", "4", "Back to the deal", LIVE).key("confirm-yes")
    tablet.tap("Rabbit").count()
    assert tablet.tallies == ["Ana 3", "Ben 4"] and not tablet.buttons(SCORE)


def test_scoring_again_after_two_undos_shows_the_result(game):
    tablet = game.device().counted(5, 7).counted(1, 2).taps_on(UNDO, UNDO, "Score stage 1")
    tablet.sees("Result of stage 1", "Ben starts stage 2")
    tablet.count().tap("Score stage 2")
    assert game.totals == {"Ana": 6, "Ben": 9}


FINISHED = {"cards": {"turtle": 2}, "followed": 0, "asked": ORDER[:3]}


@pytest.mark.parametrize(
    ("turns", "drafts", "tallies", "on_show"),
    [
        (
            [],
            {
                "1:order": ORDER,
                "1:hand:0": FINISHED,
                "1:hand:1": {"cards": {"gorilla": 1}, "followed": 0},
            },
            ["Ana 6", "Ben 2", "Cy –"],
            "Ben",
        ),
        ([], {"1:medals:0": [12, 0], "1:medals:1": [0, 0]}, ["Ana 12", "Ben 0", "Cy –"], "Cy"),
        (
            [],
            {"1:order": ORDER, "1:hand:0": FINISHED, "1:medals:1": [7, 0]},
            ["Ana 6", "Ben 7", "Cy –"],
            "Cy",
        ),
        (
            ["Gorilla", "Pass", "Pass", "Pass"],
            {"reveal:1.0": {"gorilla": 2}},
            ["Ana 9", "Ben –", "Cy –"],
            "Ana",
        ),
    ],
)
def test_a_stage_half_entered_in_the_first_release_opens_with_its_entries(
    three, turns, drafts, tallies, on_show
):
    three.device().follow(*turns)
    for part, value in drafts.items():
        three.saves.put_draft(Viewer(three.id, "old", three.saved.row.revision), part, value)
    tablet = three.device().tap("Everyone")
    assert (tablet.tallies, tablet.hand_on_show) == (tallies, on_show)
