import re

import pytest
from playwright.sync_api import expect

from companion.games import books
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.table import rulings
from tests.screens.device import Device
from tests.screens.hands import Hands

ASK, AGREE = "Ask a rules question", "What did you agree?"
COST = "how much does the game cost"


def headline(hands):
    return next(node.text for node in hands.page.walk() if node.has("verdict-line"))


def rounding_down(table):
    return table.start(JOYRIDE, ("Ana", "Ben"), e.Setup(house=e.House(rounding="down")))


def test_the_answer_comes_first_with_one_badge_and_its_source(saved_games):
    desk = Hands("/rules").type(ASK, "got shovd off the gum trapp by anothr car")
    assert headline(desk) == books.clause("GT-3").short
    assert [node.name for node in desk.page.walk() if node.has("badge")] == ["Printed"]
    desk.sees("Before", "After", "In our words. On your sheet: Gum Trap, bullet 2")


def test_every_clause_opens_and_names_no_ids(saved_games):
    for clause in books.clauses():
        desk = Hands(f"/rules?rule={clause.id}")
        assert headline(desk) == clause.short
        desk.sees(*(" ".join(statement.text.split()) for statement in clause.statements))
        assert not [node for node in desk.page.walk() if node.has("id") or node.has("cite")]


def test_a_number_follows_the_open_game_and_opens_in_the_resolver(saved_games):
    game = rounding_down(saved_games)
    desk = Hands(f"/joyride?game={game}&me=1").tap("Rules")
    desk.type(ASK, "I rolled 7 and start on gum how far do I go")
    assert headline(desk) == "3 spaces"
    desk.sees("Rolled 7", "Front on gum at the start")
    desk.tap("Change it").sees("How far?", "3 spaces")
    assert headline(desk.tap("Back")) == "3 spaces"
    assert desk.tap("Back to the game").screen.address == {"game": game, "me": "1"}


def test_a_house_rule_changes_the_short_answer(saved_games):
    desk = Hands(f"/rules?rule=GT-7&game={rounding_down(saved_games)}")
    assert "down" in headline(desk)
    desk.sees("House rule", "This game plays it so")


def test_medals_open_in_the_calculator(saved_games):
    desk = Hands("/rules").type(ASK, "Turtle won, gorilla second. I have 2 turtles and 3 gorillas")
    assert headline(desk) == "12 medals"
    desk.tap("Change it").sees("Score one stage", "= 12")


def test_an_unsure_question_offers_the_resolver_with_what_is_known(saved_games):
    desk = Hands("/rules").type(ASK, "I rolled 9 and rear-end Ben somewhere. How far do I go?")
    desk.sees("No number yet")
    desk.tap("Fill in the rest").sees("Tap what it met")
    desk.lacks("9 spaces")
    link = desk.link
    desk.tap("It met nothing more").sees("9 spaces")
    desk.go(link).tap(re.compile("^Rear-End")).tap("3", "After how many spaces?").sees("6 spaces")


@pytest.mark.parametrize("question", ["how do you play jungle race", "how do we set up"])
def test_beginners_are_led_to_the_walk_through(saved_games, question):
    desk = Hands("/rules?in=jungle-race").type(ASK, question).tap("Learn Jungle Race")
    assert (desk.screen.page, desk.screen.get("tool")) == ("jungle_race", "learn")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("what does the oil slick do", "Look at its card"),
        ("Wie viele Karten bekommt jeder Spieler?", "English only"),
        (COST, "English only"),
    ],
)
def test_it_says_why_it_has_no_answer(saved_games, question, words):
    desk = Hands("/rules").type(ASK, question)
    desk.sees(words)
    desk.lacks("Who says so?")


def test_a_ruling_comes_first_with_its_question(saved_games):
    desk = Hands("/rules").type(ASK, COST)
    desk.sees("don't cover this")
    desk.type(AGREE, "Grandma *paid* <i>", times=2).type(AGREE, "")
    assert desk.screen.notice.tone == "good"
    assert len(rulings.standing(saved_games)) == 1
    phone = Hands("/rules").type(ASK, "How much dose the game cost?")
    phone.sees("Your table's ruling", "Grandma *paid* <i>", COST)
    phone.lacks("don't cover this")

    Hands("/rules?rule=JR-15").type(AGREE, "The youngest wins")
    phone.type(ASK, "we finished level on medals, who wins")
    assert phone.text.index("The youngest wins") < phone.text.index(headline(phone))


def test_an_empty_ruling_is_refused(saved_games):
    assert "Type what your table" in Hands("/rules").type(ASK, COST).type(AGREE, " ").notice


def test_a_ruling_can_be_edited_removed_and_put_back(saved_games):
    desk = Hands("/rules?rule=JR-15").type(AGREE, "The oldest wins")
    phone = Hands("/rules").tap("Edit")
    desk.tap("Edit").type("Our ruling", "The youngest wins").sees("The youngest wins")
    assert "another screen" in phone.type("Our ruling", "The tallest wins").notice
    desk.tap("Remove").lacks("The youngest wins")
    desk.tap("Undo").sees("The youngest wins")
    desk.tap("Remove").tap("Browse the rules").tap("Put it back")
    assert [each.text for each in rulings.standing(saved_games)] == ["The youngest wins"]


def test_a_clause_opens_over_a_game_and_a_tool_leads_back_to_it(saved_games):
    game = rounding_down(saved_games)
    tablet = Hands(f"/joyride?game={game}&rule=GT-1")
    assert headline(tablet) == books.clause("GT-1").short
    for way in ("Work out a move", "Try it"):
        tablet.tap(way).tap("Back")
        assert tablet.screen.address == {"game": game, "rule": "GT-1"}
    assert tablet.tap("Close").screen.address == {"game": game}


@pytest.mark.parametrize(
    "question", ["", "zq " * 3334, "🐊🍬", "<script>alert(1)</script> **x**"], ids=range(4)
)
def test_odd_questions_are_handled_calmly(saved_games, question):
    desk = Hands("/rules").type(ASK, question).reload()
    assert desk.screen.get("q") == question.strip()[:1000]
    desk.lacks("We can't open this")
    assert not re.search("<script", desk.frame["html"])


def test_a_half_typed_ruling_stays_with_its_question_and_saves_once(open_page, server):
    tablet = Device(open_page(f"{server.url}/rules"))
    box = tablet.main.get_by_label(AGREE)
    tablet.type(ASK, COST)
    box.fill("Grandma pa")
    tablet.type(ASK, "what is the weather like")
    expect(box).to_have_value("")
    tablet.type(ASK, COST)
    expect(box).to_have_value("Grandma pa")
    tablet.button("Save our ruling").dblclick(delay=60)
    tablet.sees("Your table's ruling", "Your ruling is saved")
    expect(tablet.main.locator(".theirs")).to_have_count(1)
    expect(tablet.main.locator(".notice.bad")).to_have_count(0)


def test_a_half_built_scene_is_there_after_a_visit_to_the_desk(saved_games):
    game_id = saved_games.start(JOYRIDE, ["Ana", "Ben"], JOYRIDE.setup_type())
    hands = Hands(f"/joyride?game={game_id}").key("scene").key("piece:gum").key("hex:2,0")
    built = dict(hands.key("spaces:8").screen.address)
    hands.tap("Rules").type("Ask a rules question", "does gum stay").tap("Back to the game")
    assert hands.screen.address == built
    hands.sees("5 spaces")
