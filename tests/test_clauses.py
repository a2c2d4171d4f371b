"""The rulebook data is whole, consistent and plain."""

import re
from itertools import groupby
from pathlib import Path

import pytest

import companion
from companion.games.books import books, clause, clauses, statement
from companion.rulebook.clauses import Guide, Statement

GAMES = list(books())
SERIES = {"JR": 18, "JU": 1, "SF": 3, "BG": 13, "GT": 9, "OB": 1, "JB": 15}
IDS = {f"{series}-{n}" for series, last in SERIES.items() for n in range(1, last + 1)}
SECTIONS = {
    "jungle-race": {
        "Components",
        "Set Up",
        "Rules of a Single Stage",
        "Passing",
        "Stage Score",
        "The Next Stage",
        "End of the Game",
        "Variants",
    },
    "joyride": {
        "Components",
        "Safari 4x4",
        "The Beetle-Gator",
        "Setup",
        "Beetle-Gator's Turn",
        "Interacting with the Beetle-Gator",
        "Gum Trap",
        "Small Obstacles",
    },
}


def guide_lines(game):
    guide = books()[game].guide
    return [line for part in Guide.__struct_fields__ for line in getattr(guide, part)]


def test_every_id_appears_once_in_its_own_game():
    assert sorted(each.id for each in clauses()) == sorted(IDS)
    assert {each.id for each in clauses("jungle-race")} == {i for i in IDS if i.startswith("JR")}
    for game in GAMES:
        assert {each.game for each in clauses(game)} == {game}


def test_unknown_names_raise_key_error():
    for look_up in (clause, clauses, books):
        with pytest.raises(KeyError):
            look_up("GT-99")


@pytest.mark.parametrize("game", GAMES)
def test_links_stay_within_the_game(game):
    ids = {each.id for each in clauses(game)}
    for each in clauses(game):
        assert each.related and set(each.related) <= ids - {each.id}, each.id
    for line in guide_lines(game):
        assert line.rules and set(line.rules) <= ids, line.text
    assert all(set(each) <= ids for each in books()[game].tutorial.values())


@pytest.mark.parametrize("game", GAMES)
def test_each_topic_is_one_run_of_clauses(game):
    topics = [topic for topic, _ in groupby(each.topic for each in clauses(game))]
    assert len(topics) == len(set(topics))
    assert 4 <= len(topics) <= 7


@pytest.mark.parametrize("game", GAMES)
def test_printed_statements_name_a_real_section(game):
    cited = {s.section for each in clauses(game) for s in each.statements if s.basis == "printed"}
    assert cited == SECTIONS[game]


@pytest.mark.parametrize(
    ("basis", "section", "place"),
    [("printed", None, None), ("printed", "Gum Trap", None), ("reported", "Gum Trap", "bullet 1")],
)
def test_only_printed_statements_have_a_section_and_a_place(basis, section, place):
    with pytest.raises(ValueError, match="section"):
        Statement(basis, "Text.", section, place)


def test_a_short_answer_fits_a_line_and_has_the_basis_of_one_of_its_statements():
    for each in clauses():
        assert 0 < len(each.short) <= 52, each.id
        assert each.basis in {s.basis for s in each.statements}, each.id


@pytest.mark.parametrize(
    ("rule", "words", "basis"),
    [
        ("JU-1", "base game", "reported"),
        ("JR-10", "overtakes", "reading"),
        ("BG-10", "which side", "reading"),
        ("GT-1", "halves", "reported"),
    ],
)
def test_what_the_sheets_only_imply_is_not_called_printed(rule, words, basis):
    assert {each.basis for each in clause(rule).statements if words in each.text} == {basis}


def test_the_base_game_is_never_called_printed():
    base = [each for each in clauses() if each.id.startswith("JB")]
    assert {s.basis for each in base for s in each.statements} == {"reported", "reading"}


def test_unclear_clauses_give_both_readings_with_ours_first():
    found = {
        each.id: (each.house_rule, [(r.ours, r.value) for r in each.readings])
        for each in clauses()
        if each.readings or each.house_rule
    }
    assert found == {
        "JR-7": (None, [(True, None), (False, None)]),
        "JR-12": ("starter", [(True, "rotate"), (False, "fixed")]),
        "JR-15": ("ties", [(True, "shared"), (False, "last_stage")]),
        "GT-1": ("gum_step", [(True, "before"), (False, "after")]),
        "GT-7": ("rounding", [(True, "up"), (False, "down")]),
    }


def test_text_is_plain_and_rulings_are_short():
    texts = [line.text for game in GAMES for line in guide_lines(game)]
    for each in clauses():
        assert len(each.ruling) <= 110, each.id
        texts += [each.title, each.short, each.ruling]
        texts += [s.text for s in each.statements + each.readings]
    assert [text for text in texts if re.search(r"[*_`#<>\[\]]|official", text)] == []


def test_every_statement_has_a_key_of_its_own():
    for each in clauses():
        keys = [s.key for s in each.statements]
        assert keys[0] == "" and len(set(keys)) == len(keys), each.id
        assert all(reading.label for reading in each.readings if reading.value), each.id


def test_every_statement_that_the_code_cites_exists():
    source = " ".join(file.read_text("utf-8") for file in Path(companion.__path__[0]).rglob("*.py"))
    cited = set(re.findall(r'"([A-Z]{2}-\d+\.[a-z]+)"', source))
    assert cited
    for each in cited:
        statement(each)
