"""The rules search: what it finds, what it declines, and that its fitted files are current."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.desk_accuracy import QUESTIONS, Question, Tally, load, measure
from companion.games.answers import answer
from companion.games.books import books, clauses
from companion.rulebook.ranker import UNCOVERED, ranker
from companion.rulebook.search import ELSEWHERE
from tools import fit_ranker, phrasings

GAMES = list(books())


def found(question, game=None):
    return [each.id for each in answer(question, game).clauses]


@pytest.mark.parametrize("game", GAMES)
def test_the_fitted_files_are_current(game):
    book = books()[game]
    current = ranker(book.package).fingerprint == fit_ranker.fingerprint(book)
    assert current, "run: python -m tools.fit_ranker"


def test_a_new_phrasing_makes_the_fit_stale(monkeypatch):
    book = books()["jungle-race"]
    more = [*phrasings.texts(book), ("who won", "JR-13")]
    monkeypatch.setattr(phrasings, "texts", lambda book: more)
    assert ranker(book.package).fingerprint != fit_ranker.fingerprint(book)


@pytest.mark.parametrize("game", GAMES)
def test_every_clause_has_phrasings(game):
    book = books()[game]
    labels = [label for _, label in phrasings.texts(book)]
    others = {UNCOVERED, *book.tutorial, *([ELSEWHERE] if book.elsewhere else [])}
    assert set(labels) == set(book.clauses) | others
    assert min(map(labels.count, book.clauses)) >= 25


@pytest.mark.parametrize(
    ("name", "first", "top_three", "empty"),
    [
        ("everyday-tuning", 0.95, 0.98, 0.80),
        ("everyday-held-out", 0.92, 0.96, 0.80),
        ("hard-tuning", 0.92, 0.95, 0.85),
        ("hard-held-out", 0.90, 0.95, 0.80),
    ],
)
def test_accuracy_holds_its_floor(name, first, top_three, empty):
    total = measure(load(QUESTIONS / f"{name}.jsonl"))["all"]
    assert total.first / total.answerable >= first
    assert total.top_three / total.answerable >= top_three
    assert total.empty / total.uncovered >= empty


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
        ("can my son play two cards", "JR-4"),
        ("can my kid play two cards", "JR-4"),
        ("WHAT DOES THE ∞ MEAN", "JB-10"),
        ("<b>can I **fold** right away?</b>", "JR-7"),
        ("do fase down crads scoer", "JR-10"),
        ("I wasn't pushed, I drove off the gum myself", "GT-1"),
        ("i wasnt pushed i drove off the gum myself", "GT-1"),
        ("I didn't drive off the gum, I was pushed", "GT-3"),
        ("I'm not asking about the gum, how often can I steer?", "JB-4"),
        ("the gator was rammed by Wilhelmina", "BG-10"),
        ("Wilhelmina was rammed by the gator", "BG-6"),
        ("um how far does the gate or go", "BG-5"),
        ("which end of the car spins", "JB-14"),
        ("I rolled 7 and start on gum how far do I go", "GT-4"),
    ],
)
def test_near_neighbours_are_told_apart(question, rule):
    game = "jungle-race" if rule.startswith("JR") else "joyride"
    assert found(question, game)[0] == rule
    assert found(question)[0] == rule


@pytest.mark.parametrize("game", GAMES)
def test_titles_and_common_disputes_find_their_clause(game):
    asked = [(each.title, each.id) for each in clauses(game)]
    asked += [(line.text, line.rules[0]) for line in books()[game].guide.disputes]
    assert [text for text, rule in asked if found(text, game)[:1] != [rule]] == []


@pytest.mark.parametrize("game", GAMES)
def test_an_answer_is_three_clauses_of_the_game_asked(game):
    best = answer("how many people can play", game).clauses
    assert len(set(best)) == 3
    assert {each.game for each in best} == {game}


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
    assert ranker(books()["joyride"].package).words(typed) == words.split()


def test_an_unknown_game_is_an_error():
    with pytest.raises(KeyError):
        answer("who starts", "chess")


def test_asking_loads_nothing_heavy():
    code = (
        "import sys; from companion.games.answers import ask; assert ask('gum trpa')['answers'];"
        "assert not {'numpy', 'scipy', 'pandas', 'streamlit', 'sqlite3'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


@pytest.mark.parametrize(
    ("question", "rules"),
    [
        ("do we round up", "GT-7"),
        ("what if there are two gums", "GT-5"),
        ("how long is the game", "JR-13 JB-1"),
        ("only giraffe cards left and the giraffe is winning, does she have to play one", "JR-7"),
        ("can I use Go Bananas after I have rolled", "SF-2"),
        ("can the gator just stay where it is", "BG-3"),
    ],
)
def test_a_question_finds_its_game_when_none_is_given(question, rules):
    assert found(question)[0] in rules.split()
