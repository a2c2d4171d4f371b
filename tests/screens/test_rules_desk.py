import pytest
from playwright.sync_api import expect

from companion.table.table import Table
from tests.screens import scenes
from tests.screens.device import Device


def test_from_a_gum_trap_explanation_to_its_clause_and_back(open_page, server):
    move = next(scene for scene in scenes.joyride(["Ana", "Ben"]) if scene.name == "move")
    tablet = Device(open_page(server.url + move.link(Table(server.data))))
    tablet.key("rule:GT-1")
    dialog = tablet.main.get_by_role("dialog")
    for words in ("Printed · Gum Trap", "Our reading", "This game plays it so", "Work out a move"):
        expect(dialog).to_contain_text(words)
    tablet.tap("Close")
    expect(dialog).to_have_count(0)
    tablet.sees("3 + 3 + 3", "7 left, halved to 4")

    tablet.tap("Rules")
    expect(tablet.button("Joyride", "Game")).to_have_attribute("aria-pressed", "true")
    tablet.type("Ask a rules question", "got shovd off the gum trapp by anothr car")
    expect(tablet.main.locator(".clause h2")).to_contain_text("GT-3")
    tablet.tap("‹ Back to the game")
    tablet.tap("Carry on")
    tablet.sees("7 left, halved to 4")


def test_the_tables_own_rulings_come_back_with_their_answers(open_page, server):
    tablet = Device(open_page(f"{server.url}/rules?rule=JR-15"))
    tablet.unfold("Add our own ruling on JR-15")
    tablet.type("What did you agree?", "The *youngest* wins <i>ties</i>")
    tablet.type("Ask a rules question", "how much does the game cost")
    tablet.sees("The rules we have don't cover this")
    tablet.unfold("Add our own ruling")
    tablet.type("What did you agree?", "Grandma paid")

    phone = Device(open_page(f"{server.url}/rules"))
    phone.type("Ask a rules question", "How much dose the game cost?")
    phone.sees("Your table's ruling", "Grandma paid")
    phone.type("Ask a rules question", "we finished level on medals, who wins")
    phone.sees("Your table's ruling", "The *youngest* wins <i>ties</i>")


@pytest.mark.parametrize(
    "question", ["", "zq " * 3334, "🐊🍬", "<script>alert(1)</script> **x**"], ids=range(4)
)
def test_odd_questions_are_handled_calmly(open_page, server, question):
    tablet = Device(open_page(f"{server.url}/rules"))
    tablet.type("Ask a rules question", question)
    tablet.reload()
    expect(tablet.main.get_by_label("Ask a rules question")).to_have_value(question.strip()[:1000])
    tablet.lacks("We can't open this")
