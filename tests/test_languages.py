"""The catalogues are whole, and the app says nothing that they cannot translate."""

import ast
import re
from concurrent.futures import ThreadPoolExecutor
from string import Formatter

import pytest
from babel.messages import Catalog

from companion.core import language
from companion.core.text import Plural, Text
from tools import languages

OTHERS = language.available()[1:]


def test_german_and_italian_are_offered():
    assert [language.own_name(code) for code in ("de", "it")] == ["Deutsch", "Italiano"]


@pytest.mark.parametrize("code", OTHERS)
def test_every_message_is_translated_with_its_parts(code):
    saved = languages.read(code)
    wanted = languages.updated(saved)
    assert languages.faults(wanted) == [], "Run `python -m tools.languages`, and fill these in."
    assert [each.id for each in saved if each.id not in wanted and each.id] == []


@pytest.mark.parametrize("code", OTHERS)
def test_every_form_that_a_translation_asks_for_is_given(code):
    catalogue = [each for each in languages.read(code) if each.id]
    wordings = (
        text for each in catalogue for text in (each.string if each.pluralizable else [each.string])
    )
    asked = {form for text in wordings for _, _, form, _ in Formatter().parse(text) if form}
    assert asked == {each.context for each in catalogue if each.context}


def test_a_wrong_or_missing_translation_is_a_fault():
    catalogue = Catalog("de")
    catalogue.add("{player} starts.", "{spieler} beginnt.")
    catalogue.add("Undo", "")
    catalogue.add(("{n} card", "{n} cards"), ("eine Karte", "{n} Karten"))
    assert languages.faults(catalogue) == [
        "'{spieler} beginnt.' should have the parts ['player']",
        "Not translated: 'Undo'",
    ]


def test_a_message_is_never_built_at_run_time():
    """An f-string, or pieces added together, would be in no catalogue."""
    built = [
        f"{path.name}:{node.lineno}"
        for path in languages.SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and re.fullmatch("Text|Plural", ast.unparse(node.func))
        if isinstance(node.args[0], ast.JoinedStr | ast.BinOp | ast.IfExp)
    ]
    assert built == []


def test_a_missing_translation_falls_back_to_english():
    with language.speaking("de"):
        assert str(Text("Nobody translated {this}.", this="it")) == "Nobody translated it."
        assert str(Plural("{n} yak", "{n} yaks", 2)) == "2 yaks"
        assert str(Text("")) == ""


def test_one_text_is_worded_for_each_thread_in_its_own_language():
    def said(code):
        with language.speaking(code):
            return str(Text("Language"))

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(said, ["en", "de", "it"] * 20)) == {"Language", "Sprache", "Lingua"}


@pytest.mark.parametrize(
    ("picked", "browser", "chosen"),
    [(None, ["fr", "it-CH", "de"], "it"), ("en", ["de"], "en"), ("../x", ["fr"], "en")],
)
def test_a_device_speaks_its_pick_or_else_its_browsers_language(picked, browser, chosen):
    assert language.choose(picked, browser) == chosen
