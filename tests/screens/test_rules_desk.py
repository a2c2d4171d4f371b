import re

import pytest
from playwright.sync_api import expect

from companion.games import books
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.saves import rulings
from tests.screens.device import Device
from tests.screens.hands import Hands
from tests.screens.scenes_desk import RULINGS, agree

ASK, AGREE = "Ask a rules question", "What did you agree?"
COST = "how much does the game cost"
SEVEN = "I rolled 7 and start on gum"


def headline(hands):
    return next(node.text for node in hands.page.walk() if node.has("verdict-line"))


def in_order(hands, *texts):
    rest = hands.text
    for text in texts:
        assert text in rest, f"{text!r} is missing or too early in {hands.text!r}"
        rest = rest.partition(text)[2]


def rounding_down(saves):
    return saves.start(JOYRIDE, ("Ana", "Ben"), e.Setup(house=e.House(rounding="down")))


def test_the_answer_comes_first_with_its_source_and_a_marked_example(saved_games):
    desk = Hands("/rules").type(ASK, "got shovd off the gum trapp by anothr car")
    assert headline(desk) == books.clause("GT-3").short
    in_order(desk, "On your sheet: Gum Trap, bullet 2", "Just an example", "Before", "After")


def test_every_clause_shows_all_its_statements_and_no_ids(saved_games):
    for clause in books.clauses():
        desk = Hands(f"/rules?rule={clause.id}")
        assert headline(desk) == clause.short
        desk.sees("Why?", *(statement.text for statement in clause.statements))
        assert not re.search(r"\b[A-Z]{2}-\d", desk.text)
        assert ("Just an example" in desk.text) >= bool(books.examples(clause.id))


@pytest.mark.parametrize(
    ("question", "cited", "source"),
    [
        (
            "only giraffe cards left and the giraffe is winning, does she have to play one",
            "JR-7.forced",
            "On your sheet: Passing, paragraph 1",
        ),
        ("can I use Go Bananas after I have rolled", "SF-2.when", "this is our reading"),
        ("is it too late for easy tiger once the dice are rolled", "SF-3.when", "our reading"),
        ("do I lose a gear when I get hit from the side", "JB-6.swipe", "second-hand report"),
        ("can the gator attack my own car", "BG-4.own", "this is our reading"),
        ("does the gum disappear after I drive over it", "GT-8.stays", "second-hand report"),
    ],
)
def test_the_statement_that_answers_comes_first(saved_games, question, cited, source):
    desk = Hands("/rules").type(ASK, question)
    _, statement = books.statement(cited)
    assert headline(desk) == statement.text
    in_order(desk, statement.text, source)


def test_a_push_is_not_taken_for_an_attack(saved_games):
    desk = Hands("/rules").type(ASK, "Does the gator hurt me when it pushes me")
    assert headline(desk) == books.clause("BG-6").short
    desk.sees("takes no damage")


def test_a_title_that_is_the_answer_is_said_once(saved_games):
    assert Hands("/rules?rule=JR-10").text.count(books.clause("JR-10").title) == 1


def test_a_passing_mention_does_not_displace_the_headline(saved_games):
    desk = Hands("/rules").type(ASK, "Ben passed, can he come back in now the turtle is winning")
    assert headline(desk) == books.clause("JR-7").short


def test_why_gives_each_source_in_words_and_opens_it(saved_games):
    desk = Hands("/rules").type(ASK, SEVEN).tap("Why?")
    desk.sees("On your sheet: Gum Trap, bullet 3", "Not on your sheet: a second-hand report")
    assert not re.search(r"\b[A-Z]{2}-\d", desk.text)
    desk.tap(re.compile("^On your sheet: Gum Trap, bullet 3")).sees(books.clause("GT-4").short)
    assert desk.tap("Close").tap("Close").screen.address == {"q": SEVEN}


def test_a_number_follows_the_open_game_and_can_be_changed_in_place(saved_games):
    game = rounding_down(saved_games)
    desk = Hands(f"/joyride?game={game}&me=1").tap("Rules").type(ASK, SEVEN)
    desk.sees("3 spaces", "Rounding up, it would go 4")
    desk.tap("No gum").sees("7 spaces")
    assert desk.tap("Back to the game").screen.address == {"game": game, "me": "1"}


def test_a_house_rule_is_switched_for_the_open_game_alone(saved_games):
    game = rounding_down(saved_games)
    desk = Hands(f"/rules?rule=GT-7&game={game}")
    assert headline(desk) == "Halves round down"
    desk.sees("Your house rule", "You could play it another way. Round up")
    assert headline(Hands("/rules?rule=GT-7")) == "Halves round up"
    assert headline(desk.tap("Round up")) == "Halves round up"
    assert saved_games.open(game).replay.setup.house.rounding == "up"


@pytest.mark.parametrize(
    ("question", "game"),
    [
        ("i rolled 8 and there are 2 gums how far", "Joyride: Unleashed"),
        ("i rolled 10 and mum is in the way", "Joyride: Unleashed"),
        ("rabbit won and i have 3", "Jungle Race"),
        ("i have 1 rabbit 2 elephants 4 turtles", "Jungle Race"),
    ],
)
def test_a_roll_or_a_hand_is_never_a_dead_end(saved_games, question, game):
    desk = Hands("/rules").type(ASK, question)
    desk.sees(f"Rules desk {game}", "We read your question like this")
    desk.lacks("don't cover this")


@pytest.mark.parametrize("question", ["how do you play jungle race", "how do we set up"])
def test_beginners_are_led_to_the_tutorial(saved_games, question):
    desk = Hands("/rules?in=jungle-race").type(ASK, question).tap("Learn Jungle Race")
    assert (desk.screen.page, desk.screen.get("tool")) == ("jungle_race", "learn")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("what does the oil slick do", "Look at its card"),
        ("¿Cuántas cartas recibe cada jugador?", "cannot read this language"),
        (COST, "don't cover this"),
    ],
)
def test_it_says_why_it_has_no_answer(saved_games, question, words):
    desk = Hands("/rules").type(ASK, question)
    desk.sees(words)
    desk.lacks("Why?")


def test_a_ruling_answers_its_own_question_and_not_covered_stays_in_view(saved_games):
    desk = Hands("/rules").type(ASK, COST)
    desk.type(AGREE, "Grandma *paid* <i>", times=2)
    assert desk.screen.notice.tone == "good"
    assert len(rulings.standing(saved_games)) == 1
    phone = Hands("/rules").type(ASK, "How much dose the game cost?")
    in_order(phone, f"Your table's ruling on “{COST}”", "Grandma *paid* <i>", "don't cover this")


def test_a_ruling_never_poses_as_the_answer_to_another_question(saved_games):
    agree(saved_games)
    desk = Hands("/rules").type(ASK, "can i roll again if i dont like it")
    in_order(desk, headline(desk), "about “the dice fell on the floor”", "Roll it again")
    assert "Roll it again" not in headline(desk)
    desk.lacks("Your table's ruling on")


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_ruling_on_a_clause_comes_with_its_verdicts_and_offers_the_switch(saved_games, in_a_game):
    Hands("/rules?rule=GT-7").type(AGREE, "We always round down")
    game = saved_games.start(JOYRIDE, ("Ana", "Ben"), e.Setup()) if in_a_game else ""
    desk = Hands(f"/rules?game={game}").type(ASK, SEVEN)
    assert desk.text.count("We always round down") == 1
    desk.sees("4 spaces")
    desk.tap("Round down").sees("3 spaces")
    if in_a_game:
        assert saved_games.open(game).replay.setup.house.rounding == "down"
    desk.type(ASK, "how do I change gear").lacks("We always round down")


def test_an_unanswered_question_offers_the_rulings(saved_games):
    agree(saved_games)
    desk = Hands("/rules").type(ASK, "I changed my mind")
    desk.sees("agreed something about “Can you take a card back?”")
    desk.type(ASK, COST).sees("Is it one of your table's rulings?", "Can we eat at the table?")


def test_rulings_take_one_button_of_the_first_screen(saved_games):
    agree(saved_games)
    desk = Hands("/rules")
    desk.lacks("Roll it again")
    desk.tap("Your table's 5 rulings").sees(*(text for *_, text in RULINGS))
    desk.tap("Jungle Race").lacks("Roll it again")


def test_an_empty_ruling_is_refused(saved_games):
    assert "Type what your table" in Hands("/rules").type(ASK, COST).type(AGREE, " ").notice


def test_a_ruling_can_be_edited_removed_and_put_back(saved_games):
    desk = Hands("/rules?rule=JR-15").type(AGREE, "The oldest wins")
    phone = Hands("/rules?list=rulings").tap("Edit")
    desk.tap("Edit").type("Our ruling", "The youngest wins").sees("The youngest wins")
    assert "another screen" in phone.type("Our ruling", "The tallest wins").notice
    desk.tap("Edit").tap("Remove").lacks("The youngest wins")
    desk.tap("Undo").sees("The youngest wins")
    desk.tap("Edit").tap("Remove").tap("Browse the rules")
    desk.tap("Your table's 0 rulings").tap("Put it back")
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
    before = hands.text
    hands.tap("Rules").type("Ask a rules question", "does gum stay").tap("Back to the game")
    assert hands.screen.address == built
    assert hands.text == before
