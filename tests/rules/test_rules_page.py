"""The rules page and the code agree with the rulebook."""

import re
from pathlib import Path

from companion.games.books import clause, clauses
from tools.rules_page import PAGE, page

ROOT = Path(__file__).resolve().parents[2]
IDS = {each.id for each in clauses()}
# Any two capitals and a number, so that a mistyped series is caught as well.
CITATION = re.compile(r"\b[A-Z]{2}-\d+\b")


def section(clause_id):
    return page().split(f"#### {clause_id}\n")[1].split("\n#")[0]


def test_code_cites_only_clauses_that_exist():
    cited = {
        (path.relative_to(ROOT).as_posix(), found)
        for folder in ("companion", "pages")
        for path in (ROOT / folder).rglob("*.py")
        for found in CITATION.findall(path.read_text(encoding="utf-8"))
    }
    assert ("companion/games/joyride/movement.py", "GT-3") in cited
    assert sorted(each for each in cited if each[1] not in IDS) == []


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python -m tools.rules_page"


def test_every_clause_is_there_and_every_link_leads_to_one():
    text = page()
    assert sorted(re.findall(r"^#### (.+)$", text, re.MULTILINE)) == sorted(IDS)
    assert set(re.findall(r"\]\(#(.+?)\)", text)) == {each.lower() for each in IDS}


def test_a_clause_shows_its_bases_its_readings_and_its_examples():
    text, gum = section("GT-1"), clause("GT-1")
    labels = {"printed": "**Printed** (Gum Trap, bullet 1)", "reported": "*Reported*"}
    for statement in gum.statements:
        assert f"{labels.get(statement.basis, '*Our reading*')}: {statement.text}" in text
    assert f"`before` (the default): {gum.readings[0].text}" in text
    assert f"`after`: {gum.readings[1].text}" in text
    assert "The car goes 7 spaces in all." in text
    assert f"The other: {clause('JR-7').readings[1].text}" in section("JR-7")
