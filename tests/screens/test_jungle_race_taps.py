"""Jungle Race from finger to saved game, with no browser. The count has its own file."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC

import pytest

import companion
from companion.saves import saved
from companion.screens.jungle_race.lessons import picture as draw_clause
from companion.screens.kit.screen import Screen
from companion.store.database import FILE_NAME
from companion.transfer import exporting, importing, printable
from tests.screens.jungle_table import DONE, NOTHING, REDO, SAVE, SCORE, UNDO, Game, Player
from tests.screens.scenes import ORDER

TRACK = tuple(ORDER)


@pytest.fixture
def game(saved_games):
    return Game(saved_games, track=TRACK)


@pytest.fixture
def three(saved_games):
    return Game(saved_games, "Ana Ben Cy", track=TRACK)


@pytest.mark.parametrize(("lion", "starter"), [(None, "Ana"), ("Ben", "Ben")])
def test_the_lion_is_one_tap_that_can_be_skipped(saved_games, lion, starter):
    tablet = Player("/jungle_race").type("Player's name", "Ana").type("Player's name", "Ben")
    if lion:
        tablet.tap(lion, "Who looks most like a lion? They start.")
    tablet.tap("Start the race").sees(f"{starter} starts")


def test_the_result_counts_each_card_out_and_leads_to_the_next_deal(game):
    tablet = game.device().counted(1, 0).count().tap("Cards").order().hand(turtle=2, gorilla=3)
    tablet.taps_on(DONE, NOTHING, SCORE).resume().sees("Result of stage 2", "Ana starts stage 3")
    ana = tablet.find("jr-standing")[0]
    assert [coin.text for coin in tablet.find("jr-coin", ana)] == ["3", "3", "2", "2", "2"]
    assert [node.text for node in ana.walk() if node.tag == "b"] == ["+12", "13"]
    tablet.tap("Share").sees("Share the picture", "1. Ana: 13 medals (+12 in this stage)")
    tablet.taps_on("Back", "Deal stage 3").sees("Deal 7 cards each", "Ana starts")


def test_home_shows_the_score(game):
    game.device().counted(5, 7)
    assert re.search(r"Ben 7 .*Ana 5", Player("/").buttons(re.compile("^Resume"))[0].text)


@pytest.mark.parametrize(
    "begin", [lambda t: t.follow("Rabbit"), lambda t: t.count().tap("Total").tap("4")]
)
def test_ending_the_game_asks_before_it_drops_a_stage(game, begin):
    tablet = begin(game.tablet().order().taps_on(NOTHING, NOTHING, SCORE))
    tablet.taps_on("More", "End the game now", "No, go back")
    assert not game.saved.state.finished
    tablet.taps_on("End the game now", "Yes, end the game")
    assert game.saved.state.finished and not game.saved.drafts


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


def test_a_miscount_is_corrected_in_amount_and_player_together(game):
    tablet = game.device().counted(5, 7).tap("More").tap("Ana", "Whose medals?")
    tablet.taps_on("+2", "Ana takes 2 more").correct(1)
    tablet.tap("+1").tap("Ben", "Whose medals?").tap("Save the correction")
    assert game.totals == {"Ana": 5, "Ben": 10}


def test_a_game_with_unknown_cards_is_charted_printed_and_exported(game):
    tablet = game.device().counted(5, 9).count().tap("Cards").order().hand(turtle=2)
    tablet.taps_on(DONE, "Total", "1", SCORE).counted(0, 21).tap("Share").sees("Ben: 31 medals")
    gaps, sources = (
        json.loads(plot.get("data-figure"))["data"]
        for plot in tablet.taps_on("Back", "Charts").find("plot")
    )
    assert [trace["y"] for trace in gaps] == [[0, -4, 0, -20], [0, 0, -1, 0]]
    assert [trace["x"] for trace in sources] == [[6, 0], [5, 31]]
    exported = json.loads(exporting.game_bytes(game.saves, game.id))
    assert companion.replay(exported)["totals"] == {"Ana": 11, "Ben": 31}
    assert re.search(r">11</td>\s*<td[^>]*>31<", str(printable.score_sheet(game.saved, UTC)))


def test_a_stage_of_totals_can_be_given_its_order_or_its_cards(game):
    tablet = game.device().counted(5, 7).taps_on("Correct", "Change", "Cards").order().tap(SAVE)
    assert (game.saved.state.track, game.totals) == (TRACK, {"Ana": 5, "Ben": 7})
    tablet.taps_on("Correct", "Change", "Cards").hand(turtle=1).tap(SAVE)
    assert game.totals == {"Ana": 3, "Ben": 7}


def test_following_live_shows_totals_and_what_the_cards_are_worth_now(game):
    tablet = game.tablet().order().hand(turtle=2).taps_on(DONE, NOTHING, SCORE)
    tablet.follow("Gorilla", "Giraffe")

    def seats():
        parts = ("jr-total", "jr-worth")
        return [[tablet.find(x, seat)[0].text for x in parts] for seat in tablet.find("jr-seat")]

    assert seats() == [["6", "+2 now"], ["0", "+3 now"]]
    tablet.tap("Gorilla")
    assert seats() == [["6", "+3 now"], ["0", "+0 now"]]
    assert (
        tablet.frame["speech"]
        == "Ben plays Gorilla. Gorilla breaks down and drops to last! Ana to play"
    )


def test_every_step_has_one_why_and_no_clause_ids(game):
    tablet = game.device().count().tap("Back to the deal")
    way = [
        "Follow it card by card",
        "Rabbit",
        "Pass",
        "Pass",
        "Nothing to add",
        NOTHING,
        SCORE,
    ]
    for name in [
        *way,
        "Pay in coins",
        "Deal stage 2",
        "Count the medals",
        "Total",
        "3",
        "4",
        SCORE,
    ]:
        assert not re.search(r"JR-\d", tablet.tap(name).text)
        tablet.tap("Why?").sees("On your sheet")
        tablet.tap("Close")


def test_a_tie_says_what_the_other_rule_would_do(saved_games):
    game = Game(saved_games, stages=2)
    tablet = game.device().counted(9, 4).counted(4, 9)
    tablet.sees("Ana and Ben share the win", "With the other rule for ties: Ben wins.")
    tablet.tap("Why?").key("house:why:ties:last_stage")
    assert game.saved.state.winners == ("Ben",)


def test_the_tv_says_who_starts_and_follows_the_one_rematch(game):
    tablet, tv = game.device().counted(1, 2), game.device("view=tv")
    tv.sees("Ben starts stage 2")
    tablet.counted(1, 2).counted(1, 2).sees("A first win!")
    tv.look().sees("Ben wins")
    assert not tv.buttons()
    phone = game.device()
    assert tablet.tap("Rematch").link == phone.tap("Rematch").link
    tv.look().sees("Ben starts stage 1")


def forget(tablet, name="Gran"):
    return tablet.taps_on("More", "Someone is missing").type("Their name", name)


def blanks(device):
    return [int(button.name[-1]) for button in device.buttons(re.compile(r"^Add stage \d"))]


@pytest.fixture
def forgot(game):
    tablet = game.device().follow("Pass", "Pass").count().hand(turtle=2)
    return forget(tablet.taps_on(DONE, NOTHING, SCORE).counted(5, 7).counted(0, 3))


def test_a_forgotten_player_is_remembered_everywhere_even_in_an_export(game, forgot):
    assert forgot.notice.endswith("Gran has nothing for stages 1, 2 and 3 yet.")
    file = {**json.loads(exporting.game_bytes(game.saves, game.id)), "id": "elsewhere"}
    importing.import_file(game.saves, json.dumps(file).encode())
    for device in (forgot.reload(), game.device(), Player("/jungle_race?game=elsewhere")):
        device.sees("Gran is not counted yet")
        assert blanks(device) == [1, 2, 3]


def test_she_is_remembered_from_the_first_release_which_stored_plain_zeros(game, forgot):
    forgot.taps_on("Add stage 2", "Total", "0", SAVE)
    forget(forgot, "Uncle").taps_on("More", "Wrong person").tap("Gran", "Who is wrong?")
    forgot.type("Their name", "Nan")
    with closing(sqlite3.connect(game.saves.folder / FILE_NAME)) as db, db:
        for number, body in db.execute("SELECT number, body FROM actions").fetchall():
            plain = re.sub(r',"uncounted":\[.*?\]', "", body)
            assert "uncounted" not in plain
            db.execute("UPDATE actions SET body = ? WHERE number = ?", (plain, number))
    with game.saves.reading() as db:
        stages = saved.load(db, game.id).state.stages
    assert [x.uncounted for x in stages] == [("Nan", "Uncle"), ("Uncle",), ("Nan", "Uncle")]


def test_her_stage_opens_on_her_and_a_real_nought_ends_the_reminder(game, forgot):
    assert forgot.tap("Add stage 1").tallies == ["Ana 6", "Ben 0", "Gran –"]
    assert not forgot.buttons(SAVE)
    assert blanks(forgot.tap("Cards").hand(turtle=3).tap(SAVE)) == [2, 3]
    assert blanks(forgot.taps_on("Add stage 2", "Total", "0", SAVE)) == [3]
    assert blanks(forgot.tap(UNDO)) == [2, 3]
    forgot.taps_on("More", "Wrong person").tap("Gran", "Who is wrong?").type("Their name", "Nan")
    forgot.sees("Nan is not counted yet")
    assert game.totals["Nan"] == 9


def swaps(device):
    found = {}
    for line in device.find("jr-standing") + device.find("jr-errand"):
        for swap in device.find("jr-swap", line):
            found[next(node for node in line.walk() if node.tag == "bdi").text] = swap.text
    return {name: text.replace(" ", "") for name, text in found.items()}


def test_coins_are_shown_only_to_a_table_that_has_asked_and_then_in_its_next_game(game):
    tablet = game.device().counted(9, 4).counted(8, 1)
    assert swaps(tablet) == {}
    assert swaps(tablet.tap("Pay in coins")) == {"Ana": "giveback2take10", "Ben": "giveback22take5"}
    again = Game(game.saves)
    tablet.reload().go(again.device().link).counted(1, 2)
    assert swaps(tablet) == swaps(again.device("view=tv")) == {"Ana": "take1", "Ben": "take2"}


def test_a_correction_gives_one_swap_on_every_device_until_the_next_entry(game):
    tablet = game.device().counted(10, 4).taps_on("Pay in coins", "Correct", "Change", "8", SAVE)
    assert tablet.notice == "Corrected. Ana now has 8 medals, not 10."
    for device in (tablet.reload(), *map(game.device, ("", "view=log", "view=tv"))):
        assert swaps(device) == {"Ana": "giveback10take521"}
    assert swaps(tablet.tap(UNDO)) == {"Ana": "giveback521take10"}
    tablet.tap(REDO).follow().order().tap("That's the track")
    assert swaps(tablet) == {}


def test_a_mended_name_keeps_the_coins_to_take(game):
    tablet = game.device().counted(10, 5).taps_on("Pay in coins", "More", "Wrong person")
    tablet.tap("Ana", "Who is wrong?").type("Their name", "Anna")
    assert swaps(tablet) == {"Anna": "take10", "Ben": "take5"}


def test_the_calculator_keeps_each_hand_in_its_address(saved_games):
    tool = Player("/jungle_race?tool=score").order().hand(turtle=2, gorilla=3).tap("Another player")
    tool.hand(giraffe=4).reload().sees("= 4")
    assert tool.tallies == ["Player 1 12", "Player 2 4"]
    assert saved_games.latest() is None


def test_the_lessons_answer_taps_by_the_rules(saved_games):
    def track():
        return learner.find("jr-track")[0].name.partition(": ")[2]

    learner = Player("/jungle_race?tool=learn").taps_on("Next", "Next", "Giraffe")
    learner.sees("Giraffe overtakes Gorilla")
    assert track() == "Turtle, Giraffe, Gorilla, Rabbit, Elephant"
    learner.taps_on("Next", "Turtle").sees("Turtle breaks down")
    assert track() == "Gorilla, Giraffe, Rabbit, Elephant, Turtle"
    learner.taps_on("Next", "Pass").sees("5 cards face down")
    learner.taps_on("Next", "Turtle", "Gorilla", "Rabbit").sees("Rabbit earns 0. That makes 5.")
    learner.tap("Next").sees("Ana wins")
    learner.tap("Let's play!").sees("Who is playing?")
    assert saved_games.latest() is None


def test_the_pictures_follow_the_rules_and_the_house(saved_games):
    def picture(clause, **house):
        return draw_clause(Screen(), clause, house)

    assert "leader first: Gorilla, Giraffe, Rabbit, Elephant, Turtle" in picture("JR-6")
    assert "<b>12</b>" in picture("JR-9")
    assert "Ana and Ben share the win" in picture("JR-15").striptags()
    assert "Ben wins" in picture("JR-15", ties="last_stage").striptags()
    assert picture("JR-12") != picture("JR-12", starter="fixed")
    drawn = [n for n in range(1, 19) if picture(f"JR-{n}")]
    assert drawn == [1, 2, *range(4, 14), 15, 17]
