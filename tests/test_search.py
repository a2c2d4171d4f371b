"""The rules search: what it finds, what it declines, and that its fitted files are current."""

import subprocess
import sys

import pytest

from benchmarks.desk_accuracy import DEFAULT_FILES, Question, Tally, load, measure
from companion.rulebook.clauses import GAMES, clauses, guide
from companion.rulebook.ranker import UNCOVERED, ranker
from companion.rulebook.search import search
from tools import fit_ranker


def found(question, game=None):
    return [each.id for each in search(question, game)]


@pytest.mark.parametrize("game", GAMES)
def test_the_fitted_files_are_current(game):
    current = ranker(game).fingerprint == fit_ranker.fingerprint(game)
    assert current, "run: python -m tools.fit_ranker"


def test_a_new_phrasing_makes_the_fit_stale(monkeypatch):
    more = [*fit_ranker.phrasings("jungle-race"), ("who won", "JR-13")]
    monkeypatch.setattr(fit_ranker, "phrasings", lambda game: more)
    assert ranker("jungle-race").fingerprint != fit_ranker.fingerprint("jungle-race")


@pytest.mark.parametrize("game", GAMES)
def test_every_clause_has_phrasings(game):
    labels = [label for _, label in fit_ranker.phrasings(game)]
    assert set(labels) == {each.id for each in clauses(game)} | {UNCOVERED}
    assert min(map(labels.count, set(labels))) >= 25


@pytest.mark.parametrize("path", DEFAULT_FILES, ids=lambda path: path.stem)
def test_accuracy_meets_the_targets(path):
    total = measure(load(path))["all"]
    assert total.first / total.answerable >= 0.80
    assert total.top_three / total.answerable >= 0.93
    assert total.empty / total.uncovered >= 0.60


def test_the_benchmark_counts_an_empty_answer_as_wrong():
    questions = [
        Question("joyride", "GT-3", "plain", ("GT-3",)),
        Question("joyride", "", "plain", ("GT-3",)),
        Question("joyride", "GT-3", "unrelated", ()),
        Question("joyride", "", "unrelated", ()),
    ]
    assert measure(questions)["all"] == Tally(2, 1, 1, 2, 1)


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("croc bumped me from behind how far do i go", "BG-6"),
        ("i bumped the croc from behind how far do i go", "BG-10"),
        ("i bumped dad from behind how far do i go", "JB-6"),
        ("Wilhelmina crashed into the gator", "BG-10"),
        ("the gator crashed into Wilhelmina", "BG-6"),
        ("my front is on the sticky stuff when my turn starts", "GT-4"),
        ("only my back is on the sticky stuff when my turn starts", "GT-6"),
        ("shoved off the sticky stuff", "GT-3"),
        ("who has the token once the croc has bitten", "BG-4"),
        ("who has the token once the croc has moved", "BG-9"),
        ("revrsing ovr a gum trpa", "GT-2"),
        ("WHAT DOES THE ∞ MEAN", "JB-10"),
        ("<b>can I **fold** right away?</b>", "JR-7"),
        ("do fase down crads scoer", "JR-10"),
    ],
)
def test_near_neighbours_are_told_apart(question, rule):
    game = "jungle-race" if rule.startswith("JR") else "joyride"
    assert found(question, game)[0] == rule
    assert found(question)[0] == rule


@pytest.mark.parametrize("game", GAMES)
def test_titles_and_common_disputes_find_their_clause(game):
    asked = [(each.title, each.id) for each in clauses(game)]
    asked += [(line.text, line.rules[0]) for line in guide(game).disputes]
    assert [text for text, rule in asked if found(text, game)[:1] != [rule]] == []


@pytest.mark.parametrize("game", GAMES)
def test_an_answer_is_three_clauses_of_the_game_asked(game):
    answer = search("how many people can play", game)
    assert len(set(answer)) == 3
    assert {each.game for each in answer} == {game}


@pytest.mark.parametrize("text", ["GT-3", "gt 3", " gt3? ", "rule GT–03"])
@pytest.mark.parametrize("game", [None, *GAMES])
def test_a_bare_id_finds_its_clause(text, game):
    assert found(text, game) == ["GT-3"]


@pytest.mark.parametrize(
    "question",
    [
        "",
        " \n\t",
        "🐊🐊🎲",
        "???",
        "\x00\ud800",
        "x" * 10_000,
        "<" * 10_000,
        "GT-99",
        "qzxv wkjh",
        "<script>alert(1)</script>",
        "谁先走",
        "the",
        "where can I buy a birthday cake",
    ],
    ids=lambda question: ascii(question[:12]),
)
@pytest.mark.parametrize("game", [None, *GAMES])
def test_nonsense_gets_no_answer(question, game):
    assert found(question, game) == []


def test_the_question_at_the_end_of_a_huge_paste_is_found():
    question = "and so on " * 1000 + "Can we use the Beetle-Gator with two players?"
    assert "BG-12" in found(question, "joyride")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("gatr", "gator"),
        ("Beetel", "beetle"),
        ("gumtoken", "gum token"),
        ("Cara's car", "someone car"),
        ("emma", "someone"),
        ("biscuit", "biscuit"),
        ("shunting", "shunting"),
    ],
)
def test_spelling_mends_typos_and_leaves_real_words(typed, words):
    assert ranker("joyride").speller.words(typed) == words.split()


def test_an_unknown_game_is_an_error():
    with pytest.raises(KeyError):
        search("who starts", "chess")


def test_searching_does_not_load_numpy():
    code = (
        "import sys; from companion.rulebook.search import search;"
        "assert search('gum trpa'); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=fit_ranker.RULEBOOK.parents[1])
