"""The desk in other languages."""

import json

import pytest
from click.testing import CliRunner

import companion
from benchmarks.desk_accuracy import QUESTIONS, load, measure
from companion.cli.ask import ask
from companion.core import language
from companion.games.answers import answer
from companion.games.joyride import effects as fx
from companion.rulebook.glossary import in_english
from companion.store.rulings import Ruling

OTHERS = [code for code in language.available() if code != language.ENGLISH]


@pytest.mark.parametrize("part", ["tuning", "held-out"])
@pytest.mark.parametrize("code", OTHERS)
def test_accuracy_holds_its_floor(code, part):
    with language.speaking(code):
        total = measure(load(QUESTIONS / f"everyday-{code}-{part}.jsonl"))["all"]
    assert total.first / total.answerable >= 0.85
    assert total.top_three / total.answerable >= 0.95
    assert total.empty / total.uncovered >= 0.75


@pytest.mark.parametrize("code", OTHERS)
def test_english_is_still_understood(code):
    asked = [each.question for each in load(QUESTIONS / "everyday-tuning.jsonl")]
    with language.speaking(code):
        glossed = [question for question in asked if in_english(question) != question]
        assert answer("I rolled 7 and start on gum, how far?").worked.amount == 4
    assert len(glossed) <= len(asked) / 50, glossed


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("de", "Schildkroete", "turtle"),
        ("de", "Schildkörte", "turtle"),
        ("de", "Löwenkarte", "lion card"),
        ("de", "wer fängt heute an", "who start today"),
        ("de", "wenn das Krokodil mich rammt", "if the gator rammed me"),
        ("de", "wenn ich das Krokodil ramme", "if i rammed the gator"),
        ("de", "ich wurde vom Krokodil gerammt", "i was rammed by the gator"),
        ("de", "das Krokodil ist mir aufgefahren", "the gator rear-ended me"),
        ("it", "mi ha tamponato il coccodrillo", "has the gator rear-ended me"),
        ("it", "e l'ancora è ancora lì", "and anchor is still there"),
    ],
)
def test_a_gloss_mends_slips_joins_verbs_and_puts_the_doer_first(code, typed, english):
    with language.speaking(code):
        assert in_english(typed) == english


@pytest.mark.parametrize(
    ("code", "question", "rule"),
    [
        ("de", "Wann bremst mich Kaugummi?", "GT-1"),
        ("de", "Was ist, wenn ich gegen den Käfergator fahre?", "BG-10"),
        ("de", "ich setze zurück über den Kaugummi", "GT-2"),
        ("de", "Leon hat keinen Bock mehr und haut ab", "JR-18"),
        ("it", "Quando mi rallenta la gomma?", "GT-1"),
        ("it", "Cos'è uno Schianto?", "JB-9"),
        ("it", "posso passare dalla quarta alla seconda", "JB-3"),
        ("it", "quando mi ridanno il potere", "JB-10"),
    ],
)
def test_idioms_and_the_screens_own_terms_find_their_clause(code, question, rule):
    assert companion.ask(question, language=code)["answers"][0]["rule"] == rule


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    "question",
    ["", "?", "🐊", "谁先走", "\x00\ud800", "aus" * 10, "qzxv wkjh " * 5000, "<b>ß</b>"],
    ids=lambda question: ascii(question[:12]),
)
def test_nonsense_gets_no_answer(code, question):
    with language.speaking(code):
        assert answer(question).clauses == ()


@pytest.mark.parametrize(
    ("code", "move", "hand"),
    [
        ("de", "9 gewürfelt, nach 3 Feldern Kaugummi", "Der Hase hat gewonnen, ich habe 3 Hasen"),
        ("it", "Ho tirato 9, gomma dopo 3 caselle", "Ha vinto il coniglio e ho 3 conigli"),
    ],
)
def test_the_calculator_is_filled_in_and_no_number_is_given(code, move, hand):
    with language.speaking(code):
        moved, scored = answer(move).worked, answer(hand).worked
    assert (moved.amount, moved.facts.move.spaces) == (None, 9)
    assert moved.facts.move.effects == (fx.GumTrap(after=3),)
    assert (scored.amount, scored.facts) == (None, ({"rabbit": {0}}, {"rabbit": 3}))


@pytest.mark.parametrize(
    ("code", "question"),
    [
        ("de", "Mein Würfel liegt auf dem Teppich"),
        ("it", "il dado è caduto per terra"),
        ("en", "the dice fell on the floor"),
    ],
)
def test_a_tables_ruling_is_found_from_any_language(code, question):
    saved = [
        Ruling("1", "joyride", None, "Der Würfel ist auf den Boden gefallen", "Neu würfeln", ""),
        Ruling("2", "joyride", None, "Wer räumt auf?", "Der Verlierer", ""),
    ]
    with language.speaking(code):
        assert answer(question, "joyride", rulings=saved).rulings == (saved[0],)


def test_the_language_is_english_unless_it_is_named(monkeypatch):
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    question = "Wie oft darf ich lenken?"
    named = json.loads(CliRunner().invoke(ask, [question, "--json", "--lang", "de"]).stdout)
    assert named["answers"] == companion.ask(question, language="de")["answers"]
    assert named["answers"][0]["rule"] == "JB-4"
    assert companion.ask(question) == {"answers": []}
    with pytest.raises(ValueError, match=r"'xx'.*en, de"):
        companion.ask(question, language="xx")
