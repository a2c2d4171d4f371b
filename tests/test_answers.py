"""The one function that answers a question, and what a game's book may bring to it."""

import json
import sys
from copy import copy

import pytest

from companion.games import books as shelf
from companion.games.answers import answer, ask
from companion.games.registry import GAMES
from companion.rulebook.features import sentences, weights
from companion.rulebook.spelling import split
from companion.store.rulings import Ruling


@pytest.mark.parametrize(
    ("question", "game", "kind", "about", "first"),
    [
        ("how do you play jungle race", None, "play", "jungle-race", "JR-4"),
        ("How do I play", "joyride", "play", "joyride", "JB-2"),
        ("how do we set up", "jungle-race", "setup", "jungle-race", "JR-2"),
        ("how do we set up joyride?", None, "setup", "joyride", "JB-1"),
        ("how many cards do we deal", "jungle-race", "clauses", "jungle-race", "JR-2"),
    ],
)
def test_how_to_play_leads_to_the_tutorial(question, game, kind, about, first):
    found = answer(question, game)
    assert (found.kind, found.game, found.clauses[0].id) == (kind, about, first)


@pytest.mark.parametrize("game", [None, "joyride"])
@pytest.mark.parametrize(
    "question", ["does oil slow me down", "how far do rockets fly", "nitro", "what do mines do"]
)
def test_a_base_game_item_is_sent_to_its_card(question, game):
    found = answer(question, game)
    assert (found.kind, found.game, found.clauses) == ("elsewhere", "joyride", ())


def test_a_base_game_item_that_a_clause_mentions_is_answered():
    assert answer("can I use sloth and steady with nitro").clauses[0].id == "SF-1"
    assert answer("my rocket hit the gator, who gets the token").clauses[0].id == "BG-11"


@pytest.mark.parametrize(
    "question",
    [
        "Wer bekommt den Token vom Beetle-Gator?",
        "Beetle-Gator Angriff",
        "¿Cómo funciona la Gum Trap?",
        "como se mueve el gator",
        "Comment marche le Gum Trap ?",
        "Как работает Gum Trap?",
        "Beetle-Gator 怎么移动",
    ],
    ids=ascii,
)
def test_another_language_gets_no_clause(question):
    found = answer(question)
    assert (found.kind, found.clauses) == ("language", ())


@pytest.mark.parametrize(
    "question",
    ["Zoë hit José head on", "wer dose gator start", "die faces", "李明 drove into the gator"],
    ids=ascii,
)
def test_names_and_typos_are_not_another_language(question):
    assert answer(question, "joyride").kind == "clauses"


def test_ask_returns_what_json_holds():
    line = ask("GT-3")
    assert line == json.loads(json.dumps(line))
    assert list(line) == ["answers"]
    assert line["answers"][0]["statements"][0]["place"] == "bullet 2"


def test_ask_names_what_is_wrong_with_its_arguments():
    with pytest.raises(ValueError, match=r"'chess'.*jungle-race"):
        ask("who starts", "chess")
    with pytest.raises(TypeError, match="text"):
        ask(None)


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("i wasnt pushed i drove off", "pushed"),
        ("no gum, and not reversing but steering", "gum reversing"),
        ("doesnt gum halve it", ""),
        ("why isnt it halved", ""),
    ],
)
def test_a_negation_covers_only_what_it_denies(text, denied):
    parts = [part for sentence in sentences(split(text)) for part in sentence.parts]
    marked = [word for part in parts for word, mark in zip(*part, strict=True) if mark]
    assert marked == denied.split()


def test_a_story_counts_most_where_it_asks():
    story = sentences(split("we camped. it rained. he passed. does he score? we left."))
    far, nearer, before, question, after = weights(story)
    assert far < nearer < before < question > after


TINY = """
[[clauses]]
id = "TT-1"
game = "tiny"
topic = "All"
title = "Doubling"
short = "Double it"
basis = "reading"
ruling = "A number is worth double."
statements = [{ basis = "reading", text = "Twice." }]
"""
WORKED = """
from companion.rulebook.worked import Worked

def work_out(question, house):
    amount = int(question) * int(house.get("times", 2)) if question.isdigit() else None
    return Worked("points", amount, rules=("TT-1",)) if amount else None
"""


@pytest.fixture
def add_game(monkeypatch):
    def add(book):
        tiny = copy(GAMES["joyride"])
        tiny.key, tiny.book = "tiny", book
        monkeypatch.setitem(GAMES, "tiny", tiny)

    return add


def test_a_new_game_brings_its_own_clauses_and_sums(add_game, tmp_path, monkeypatch):
    folder = tmp_path / "tiny_book"
    folder.mkdir()
    for name, text in {"__init__.py": "", "clauses.toml": TINY, "worked.py": WORKED}.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    add_game("tiny_book")
    assert ask("tt 1")["answers"][0]["short"] == "Double it"
    assert shelf.examples("TT-1") == ()
    line = ask("21", "tiny")
    assert (line["worked"], line["answers"][0]["rule"]) == ({"points": 42}, "TT-1")
    assert answer("21", "tiny", house={"times": "3"}).worked.amount == 63
    assert ask("a few", "tiny") == {"answers": []}
    assert answer("does gum work in reverse").clauses[0].id == "GT-2"


def test_a_game_with_no_book_still_has_the_tables_rulings(add_game):
    add_game(None)
    ruling = Ruling("1", "tiny", None, "Who tidies up?", "The loser.", "")
    assert shelf.clauses("tiny") == ()
    found = answer("who packs away", "tiny", rulings=[ruling])
    assert (found.kind, found.rulings) == ("uncovered", (ruling,))
