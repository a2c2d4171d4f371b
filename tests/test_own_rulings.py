"""The table's own rulings: keeping them, and finding them again."""

import json
import subprocess
import sys

import pytest

from benchmarks.desk_accuracy import QUESTIONS, load, load_rulings, recall
from companion.core.errors import Problem
from companion.core.language import speaking
from companion.games.answers import answer
from companion.games.books import books
from companion.rulebook.own_rulings import is_close
from companion.saves import rulings
from companion.saves.saves import Saves
from companion.store.rulings import Ruling


@pytest.fixture
def saves(tmp_path):
    opened = Saves(tmp_path / "data")
    yield opened
    opened.database.close()


def no_swaps(saves):
    text = "No swapping or trading cards, ever"
    return rulings.save(saves, "jungle-race", text, clause=None, question="Can we swap cards?")


def texts(found):
    return [ruling.text for ruling in found]


def test_saving_twice_keeps_one(saves):
    assert [no_swaps(saves), no_swaps(saves)] == rulings.standing(saves) * 2


def test_an_edit_changes_the_text_and_tells_other_screens(saves):
    ruling, before = no_swaps(saves), saves.pulse()
    for _ in range(2):
        rulings.edit(saves, ruling.id, " One swap each ", was=ruling.text)
    (edited,) = rulings.standing(saves)
    assert (edited.id, edited.question) == (ruling.id, ruling.question)
    assert edited.text == "One swap each"
    assert saves.pulse() != before


def test_an_edit_is_refused_when_another_device_got_there_first(saves):
    ruling = no_swaps(saves)
    rulings.edit(saves, ruling.id, "Theirs", was=ruling.text)
    with pytest.raises(Problem, match="changed on another screen"):
        rulings.edit(saves, ruling.id, "Mine", was=ruling.text)
    rulings.set_removed(saves, ruling.id, True)
    with pytest.raises(Problem, match="removed on another screen"):
        rulings.edit(saves, ruling.id, "Mine", was="Theirs")
    assert texts(rulings.removed(saves)) == ["Theirs"]


@pytest.mark.parametrize("text", [" ", "x" * 1001], ids=["blank", "long"])
def test_a_bad_edit_changes_nothing(saves, text):
    ruling = no_swaps(saves)
    with pytest.raises(Problem):
        rulings.edit(saves, ruling.id, text, was=ruling.text)
    assert rulings.standing(saves) == [ruling]


def test_a_removed_ruling_can_be_put_back(saves):
    ruling = no_swaps(saves)
    rulings.set_removed(saves, ruling.id, True)
    assert (rulings.standing(saves), texts(rulings.removed(saves))) == ([], [ruling.text])
    rulings.set_removed(saves, ruling.id, False)
    assert (rulings.standing(saves), rulings.removed(saves)) == ([ruling], [])


def agreed(text, question=None, clause=None, game="jungle-race"):
    return Ruling(text, game, clause, question, text, "")


def test_a_ruling_is_found_from_its_text_as_well_as_its_question():
    swaps = agreed("No swapping or trading cards, ever", "What did we decide last Christmas?")
    assert answer("Can we swap cards", rulings=[swaps]).rulings == (swaps,)
    assert answer("who gets the token", rulings=[swaps]).rulings == ()
    assert answer("", rulings=[swaps, agreed("On nothing")]).rulings == ()


def test_a_ruling_keeps_to_its_game():
    own, both = (agreed("Use a timer", "Is there a time limit?", game=g) for g in ("joyride", ""))
    assert answer("time limit", "jungle-race", rulings=[own, both]).rulings == (both,)
    assert len(answer("time limit", rulings=[own, both]).rulings) == 2


def test_a_ruling_on_a_clause_comes_with_that_clause():
    ruling = agreed("Mum decides", clause="JR-15")
    for question in ("JR-15", "we have the same score, who wins"):
        assert answer(question, "jungle-race", rulings=[ruling]).rulings == (ruling,)
    assert answer("can I play two cards", "jungle-race", rulings=[ruling]).rulings == ()


@pytest.mark.parametrize("question", ["Wer räumt auf?", "谁先走", "what if"], ids=ascii)
def test_the_very_question_always_finds_its_ruling(question):
    ruling = agreed("Oma", question)
    assert answer(question.upper(), rulings=[ruling]).rulings == (ruling,)


def test_the_later_of_two_rulings_on_a_question_comes_first():
    old, new = (agreed(text, "Who tidies up?") for text in ("Ana", "Ben"))
    assert answer("Who tidies up?", rulings=[old, new]).rulings == (new, old)


@pytest.mark.parametrize(
    ("question", "close"),
    [
        ("can i swap the crads", True),
        ("Can we swap cards with the dealer?", False),
        ("Can't we swap cards?", False),
        ("When can we swap cards?", False),
        ("Can we swap seats?", False),
    ],
)
def test_only_the_same_question_is_close(question, close):
    ruling = agreed("Never", "Can we swap cards?")
    assert is_close(question, ruling, books()[ruling.game]) is close


def test_a_near_copy_of_its_question_outranks_a_rewording_of_another():
    swaps, loans = agreed("No", "Can we swap cards?"), agreed("No gifts", "Can you lend medals?")
    assert answer("so can we swap cards today", rulings=[swaps, loans]).rulings[0] == swaps


@pytest.mark.slow
def test_rewordings_find_a_ruling_and_look_alikes_mostly_do_not():
    counts = recall(load_rulings(QUESTIONS / "rulings-tuning.jsonl"))
    assert counts.found_first / counts.rewordings >= 0.8
    assert counts.found_wrongly / counts.look_alikes <= 1 / 3


def test_ordinary_questions_seldom_bring_up_a_ruling():
    saved = load_rulings(QUESTIONS / "rulings-tuning.jsonl")[:26]
    asked = [each for each in load(QUESTIONS / "everyday-tuning.jsonl")[::4] if each.rules]
    stray = [each for each in asked if answer(each.question, each.game, rulings=saved).rulings]
    assert len(stray) <= len(asked) * 0.15


def ask(*arguments):
    command = [sys.executable, "-m", "companion", "ask", "Can we swap cards?", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True)


@pytest.mark.slow
def test_ask_gives_rulings_only_when_a_folder_is_named(saves, tmp_path, monkeypatch):
    ruling, folder = no_swaps(saves), str(tmp_path / "data")
    monkeypatch.delenv("COMPANION_DATA", raising=False)
    assert "rulings" not in json.loads(ask("--json").stdout)
    assert json.loads(ask("--json", "--data", folder).stdout)["rulings"][0]["text"] == ruling.text
    monkeypatch.setenv("COMPANION_DATA", folder)
    printed = ask().stdout
    assert printed.index(ruling.question) < printed.index(ruling.text) < printed.index("not cover")


@pytest.mark.slow
def test_ask_creates_no_folder_and_answers_past_a_broken_one(tmp_path):
    folder = tmp_path / "other"
    assert json.loads(ask("--json", "--data", str(folder)).stdout)["rulings"] == []
    assert not folder.exists()
    folder.mkdir()
    (folder / "companion.sqlite3").write_bytes(b"not a database" * 100)
    done = ask("--json", "--data", str(folder))
    assert json.loads(done.stdout)["rulings"] == []
    assert "were not searched" in done.stderr


@pytest.mark.parametrize("device", ["de", "en"])
def test_a_ruling_saved_in_german_is_found_in_either_language(device):
    ruling = agreed("Nein, niemals", "Darf man Karten tauschen?")
    question = {"de": "kann ich eine Karte mit Papa tauschen", "en": "can we swap cards"}[device]
    with speaking(device):
        assert answer(question, rulings=[ruling, agreed("The oldest", "Who deals?")]).rulings == (
            ruling,
        )
