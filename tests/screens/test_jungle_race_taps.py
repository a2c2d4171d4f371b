"""Jungle Race from finger to saved game, with no browser."""

import json
import re
from datetime import UTC

import pytest

import companion
from companion.screens.jungle_race.page import view
from companion.screens.kit.host import Host
from companion.screens.kit.screen import Screen
from companion.table.devices import Viewer
from companion.transfer import exporting, printable
from tests.screens.jungle_table import NEXT, ONWARD, Game, Player
from tests.screens.scenes import ORDER

TRACK = tuple(ORDER)
RABBIT_THIRD = ["turtle", "gorilla", "rabbit", "giraffe"]


@pytest.fixture
def game(saved_games):
    return Game(saved_games, track=TRACK)


@pytest.fixture
def three(saved_games):
    return Game(saved_games, "Ana Ben Cy", track=TRACK)


def test_a_double_tap_passes_one_player_and_finishes_one_hand(three):
    tablet = three.device().tap("Follow live").tap("Pass", times=2)
    assert three.saved.state.live.passed == ("Ana",)
    tablet.tap("Score at the end").order().hand(turtle=1).tap(NEXT, times=2)
    tablet.sees("Ben holds how many?", "counted once")


def test_a_double_tap_gives_medals_to_one_player(three):
    tablet = three.device().tap("We counted already").tap("12", times=2)
    tablet.sees("Ben won how many?")
    assert not tablet.buttons("Score stage 1")


def test_a_hand_is_finished_only_when_someone_says_so(game):
    tablet = game.device().order().hand(turtle=1)
    phone = game.device().turn_to("Ben").hand(turtle=2)
    assert not tablet.look().buttons(ONWARD)
    tablet.tap("Done").sees("Waiting for")
    assert not tablet.buttons(ONWARD)
    phone.look().hand(gorilla=3).tap("Score stage 1")
    assert game.totals == {"Ana": 3, "Ben": 12}


def test_changing_a_finished_hand_opens_it_again(game):
    tablet = game.device().order().hand(turtle=1)
    phone = game.device().turn_to("Ben").hand(turtle=2).tap("Done")
    assert tablet.look().buttons("Score stage 1")
    phone.hand(gorilla=1)
    assert tablet.tap("Score stage 1").refused
    assert not tablet.buttons(ONWARD)


def test_a_phone_remembers_whose_it_is_and_a_tablet_starts_from_the_top(three):
    tablet = three.device().order()
    phone = three.device().turn_to("Ben").hand(turtle=2).tap(NEXT)
    tablet.look().tap(NEXT).sees("Cy holds how many?")
    tablet.tap(ONWARD).tap("Enter stage 2").order().sees("Ana holds how many?")
    phone.reload().taps_on("Log", "Play").sees("Ben holds how many?")


def test_a_hand_begun_on_another_phone_is_not_overwritten_unasked(game):
    ana = game.device().order().hand(turtle=2)
    other = game.device()
    other.sees("Ana holds how many?", "Being counted on another screen")
    assert not other.buttons(group="Turtle cards")
    other.tap("Change it here").hand(turtle=3)
    assert ana.look().find("jr-sum")[0].text.startswith("= 9")


def test_medals_from_two_phones_go_to_the_players_that_each_showed(three):
    first, second = three.device("mode=medals.1"), three.device("mode=medals.1")
    first.tap("12")
    assert second.tap("5").refused
    second.sees("Ben won how many?")
    second.taps_on("5", "7", "Score stage 1")
    assert three.totals == {"Ana": 12, "Ben": 5, "Cy": 7}


def test_two_passers_turn_over_their_cards_at_once(three):
    ana = three.device().taps_on("Follow live", "Pass", "Pass", "Pass").hand(turtle=1)
    ben = three.device().turn_to("Ben")
    ana.tap("Done")
    assert not ben.hand(turtle=2).refused
    cy = three.device().turn_to("Cy").hand(gorilla=1)
    ben.tap("Done")
    cy.key("reveal:1.2")
    assert three.totals == {"Ana": 3, "Ben": 6, "Cy": 2}


def test_two_corrections_of_one_stage_do_not_vanish(game):
    first = game.device().counted(5, 7).tap("Correct").tap("9")
    second = game.device().tap("Correct").turn_to("Ben").tap("1")
    first.tap("Save the correction")
    second.tap("Save the correction")
    assert game.totals == {"Ana": 9, "Ben": 7}
    second.sees("changed on another screen")


def test_a_reorder_asks_for_the_cards_of_a_pilot_new_to_the_podium(game):
    tablet = game.device().order().hand(turtle=2, giraffe=1).tap(NEXT).hand(gorilla=1).tap(ONWARD)
    tablet.taps_on("Correct", "Reorder").order(RABBIT_THIRD)
    tablet.sees("Rabbit is on the podium now")
    assert not tablet.buttons("Save the correction")
    tablet.hand(rabbit=4).tap(NEXT).sees("Ben holds how many?", "Rabbit is on the podium now")
    tablet.hand(rabbit=2).tap("Save the correction")
    assert game.totals == {"Ana": 10, "Ben": 4}


def test_a_reorder_before_scoring_asks_those_who_had_finished(game):
    tablet = game.device().order().hand(turtle=2).tap(NEXT).tap("Reorder").order(RABBIT_THIRD)
    tablet.hand(rabbit=1).tap("Next: Ana").sees("Rabbit is on the podium now")
    tablet.hand(rabbit=3).tap("Score stage 1")
    assert game.totals == {"Ana": 9, "Ben": 1}


def test_a_reorder_within_the_podium_asks_nothing(game):
    tablet = game.device().order().hand(turtle=2).tap(NEXT).hand(gorilla=1).tap(ONWARD)
    tablet.taps_on("Correct", "Reorder").order(["gorilla", "turtle", "giraffe", "rabbit"])
    tablet.tap("Save the correction")
    assert game.totals == {"Ana": 4, "Ben": 3}


def test_a_corrected_card_that_changes_the_podium_asks_the_passers(game):
    tablet = game.device().taps_on("Follow live", "Elephant", "Pass", "Pass")
    tablet.hand(turtle=1).tap("Done").hand(gorilla=1).tap(ONWARD)
    times = [event.at for event in game.saved.replay.events]
    tablet.correct(0).tap("Rabbit").sees("Ana's face-down cards", "Rabbit is on the podium now")
    tablet.hand(rabbit=2).tap(NEXT).hand(rabbit=3).tap("Save the correction")
    assert game.totals == {"Ana": 6, "Ben": 5}
    assert [event.at for event in game.saved.replay.events] == times


def test_setting_the_track_between_reveals_asks_the_first_passer_again(game):
    tablet = game.device().taps_on("Follow live", "Pass", "Pass").hand(turtle=1).tap("Done")
    tablet.tap("Set the track").order(RABBIT_THIRD).tap("That's the track")
    tablet.sees("Ana, turn over", "Rabbit is on the podium now")
    tablet.hand(rabbit=2).tap("Done").hand(rabbit=1).tap(ONWARD)
    assert game.totals == {"Ana": 5, "Ben": 1}


def test_correcting_a_card_between_reveals_asks_the_first_passer_again(game):
    tablet = game.device().taps_on("Follow live", "Elephant", "Pass", "Pass", "Done")
    tablet.correct(0).taps_on("Rabbit", "Play").sees("Ana, turn over", "Rabbit is on the podium")
    tablet.hand(rabbit=2).tap("Done").tap(ONWARD)
    assert game.totals == {"Ana": 3, "Ben": 0}


def test_old_drafts_never_hide_the_cards_played_since(three):
    tablet = three.device().taps_on("Follow live", "Gorilla", "Turtle", "Gorilla")
    tablet.taps_on("Score at the end", "They finished as last followed")
    tablet.hand(gorilla=1).tap(NEXT).tap(NEXT)
    tablet.taps_on("Follow live", *["Gorilla", "Turtle", "Giraffe"] * 3, "Score at the end").order()
    tablet.sees("Ana holds how many?")
    tablet.tap(NEXT).tap(NEXT).tap(ONWARD)
    assert three.totals == {"Ana": 4 * 2, "Ben": 4 * 3, "Cy": 2 + 3 * 1}


def test_medals_given_before_more_cards_were_played_are_asked_again(game):
    tablet = game.device().taps_on("We counted already", "3", "4", "Follow live", "Rabbit")
    tablet.tap("We counted already").sees("Ana won how many?")
    assert not tablet.buttons("Score stage 1")


def test_scoring_again_after_two_undos_shows_the_results(game):
    undo = re.compile("^Undo ")
    tablet = game.device().counted(5, 7).counted(1, 2).taps_on(undo, undo, "Score stage 1")
    tablet.sees("Ana takes 5", "Ben starts stage 2")
    tablet.taps_on("We counted already", "Score stage 2")
    assert game.totals == {"Ana": 6, "Ben": 9}


def test_a_hand_half_entered_in_an_earlier_release_is_still_there(game):
    tablet = game.device().order()
    viewer = Viewer(game.id, "old", game.saved.row.revision)
    game.table.put_draft(viewer, "1:hand:0", {"turtle": 2})
    tablet.look().hand(gorilla=3).tap(NEXT).tap(ONWARD)
    assert game.totals == {"Ana": 12, "Ben": 0}


@pytest.mark.parametrize("begin", [("Follow it live", "Rabbit"), ("We counted already", "4")])
def test_ending_the_game_asks_before_it_drops_a_stage(game, begin):
    tablet = game.device().order().tap(NEXT).tap(ONWARD).taps_on(*begin)
    tablet.taps_on("More", "End the game now", "No, go back")
    assert not game.saved.state.finished
    tablet.taps_on("End the game now", "Yes, end the game")
    assert game.saved.state.finished


def test_a_returning_player_sits_where_the_table_says(three):
    def leave_and_return(*seat):
        tablet = three.device().tap("More").tap("Ana", "Who is leaving? They keep their medals.")
        tablet.tap("More")
        for name in seat:
            tablet.tap(name, "A newcomer sits after")
        tablet.type("Newcomer's name", " ana ")
        return three.saved.state.playing

    assert leave_and_return() == ("Ana", "Ben", "Cy")
    assert leave_and_return("Ben") == ("Ben", "Ana", "Cy")


def test_a_game_played_without_the_app_is_entered_with_its_date(game):
    tablet = game.device().tap("We counted already").type("Played on", "2024-03-05")
    tablet.taps_on("5", "9", ONWARD).counted(12, 3).counted(0, 21).sees("Ben wins", "33 medals")
    assert (game.saved.row.started_at[:10], game.saved.row.finished_at[:10]) == ("2024-03-05",) * 2
    titles = [plot.get("aria-label") for plot in tablet.tap("Charts").find("plot")]
    assert titles == ["Chart: Medals by stage", "Chart: Running totals"]


def test_a_game_with_unknown_cards_is_charted_printed_and_exported(game):
    tablet = game.device().counted(5, 9).tap("Enter stage 2").order()
    tablet.hand(turtle=2).tap(NEXT).tap(ONWARD).counted(0, 21).tap("Share").sees("Ben: 30 medals")
    sources = tablet.taps_on("Back", "Charts").find("plot")[2].get("data-figure")
    assert [trace["x"] for trace in json.loads(sources)["data"]] == [[6, 0], [5, 30]]
    exported = json.loads(exporting.game_bytes(game.table, game.id))
    assert companion.replay(exported)["totals"] == {"Ana": 11, "Ben": 30}
    assert re.search(r">11</td>\s*<td[^>]*>30<", str(printable.score_sheet(game.saved, UTC)))


def test_a_counted_stage_can_be_given_its_order_or_its_cards(game):
    tablet = game.device().counted(5, 7).taps_on("Correct", "Add the order").order()
    tablet.tap("Save the correction")
    assert (game.saved.state.track, game.totals) == (TRACK, {"Ana": 5, "Ben": 7})
    tablet.taps_on("Correct", "Count cards instead").hand(turtle=1)
    assert not tablet.buttons("Save the correction")
    tablet.tap(NEXT).hand(gorilla=2).tap("Save the correction")
    assert game.totals == {"Ana": 3, "Ben": 4}


def test_a_miscount_is_corrected_in_amount_and_player_together(game):
    tablet = game.device().counted(5, 7).tap("More").tap("Ana", "Whose medals?")
    tablet.taps_on("+2", "Ana takes 2 more").correct(1)
    tablet.tap("+1").tap("Ben", "Whose medals?").tap("Save the correction")
    assert game.totals == {"Ana": 5, "Ben": 10}


def test_live_mode_shows_totals_and_what_the_cards_are_worth_now(game):
    tablet = game.device().order().hand(turtle=2).tap(NEXT).tap(ONWARD)
    tablet.taps_on("Follow it live", "Gorilla", "Giraffe")

    def seats():
        parts = ("jr-total", "jr-worth")
        return [[tablet.find(x, seat)[0].text for x in parts] for seat in tablet.find("jr-seat")]

    assert seats() == [["6", "+2 now"], ["0", "+3 now"]]
    tablet.tap("Gorilla")
    assert seats() == [["6", "+3 now"], ["0", "+0 now"]]
    assert (
        tablet.frame["speech"]
        == "Ben plays Gorilla. Gorilla breaks down and drops to last! Ana to play."
    )


def test_play_has_the_track_one_why_and_no_clause_ids(game):
    tablet = game.device()
    way = ["Follow live", "Rabbit", "Pass", "Pass", "Done", ONWARD, "Enter stage 2"]
    way += [*map(str.title, ORDER[:4]), NEXT, ONWARD, "We counted already", "3", "4", ONWARD]
    for name in way:
        tablet.tap(name)
        assert len(tablet.find("jr-track")) == 1
        assert not re.search(r"JR-\d", tablet.text)
        tablet.tap("Why?").sees("JR-")
        tablet.tap("Close")


def test_the_other_way_to_settle_a_tie_is_behind_why(saved_games):
    game = Game(saved_games, stages=2)
    tablet = game.device().counted(9, 4).counted(4, 9)
    tablet.sees("Ana and Ben share the win")
    tablet.lacks("Best last stage wins")
    tablet.taps_on("Why?", "Best last stage wins")
    assert game.saved.state.winners == ("Ben",)


def test_the_tv_says_who_starts_and_follows_the_one_rematch(game):
    tablet, tv = game.device().counted(1, 2), game.device("view=tv")
    tv.sees("Ben starts stage 2")
    tablet.sees("TV view")
    game.device(host=Host()).lacks("TV view")
    tablet.counted(1, 2).counted(1, 2)
    phone = game.device()
    assert tablet.tap("Rematch").link == phone.tap("Rematch").link
    tv.look().sees("Ben starts stage 1")


def test_the_end_offers_to_share(game):
    tablet = game.device().counted(1, 2).counted(1, 2).counted(1, 2).tap("Share")
    tablet.sees("Share the picture", "Copy the text")
    tablet.tap("Back").sees("Ben wins")


def test_the_lessons_answer_taps_by_the_rules(saved_games):
    def track():
        return learner.find("jr-track")[0].name.partition(": ")[2]

    learner = Player("/jungle_race?tool=learn").taps_on("Next", "Next", "Giraffe")
    learner.sees("Giraffe overtakes Gorilla")
    assert track() == "Turtle, Giraffe, Gorilla, Rabbit, Elephant"
    learner.taps_on("Next", "Turtle").sees("Turtle breaks down")
    assert track() == "Gorilla, Giraffe, Rabbit, Elephant, Turtle"
    learner.taps_on("Next", "Pass").sees("5 cards face down")
    learner.taps_on("Next", "Turtle", "Gorilla", "Rabbit").sees(
        "Rabbit earns nothing. That makes 5."
    )
    learner.tap("Next").sees("Ana wins")
    learner.tap("Let's play!").sees("Who is playing?")
    assert saved_games.latest() is None


def test_the_pictures_follow_the_rules_and_the_house(saved_games):
    def picture(clause, **house):
        return view.picture(Screen(), clause, house)

    assert "leader first: Gorilla, Giraffe, Rabbit, Elephant, Turtle" in picture("JR-6")
    assert "<b>12</b>" in picture("JR-9")
    assert "Ana and Ben share the win" in picture("JR-15").striptags()
    assert "Ben wins" in picture("JR-15", ties="last_stage").striptags()
    assert picture("JR-12") != picture("JR-12", starter="fixed")
    drawn = [n for n in range(1, 19) if picture(f"JR-{n}")]
    assert drawn == [1, 2, *range(4, 14), 15, 17]
