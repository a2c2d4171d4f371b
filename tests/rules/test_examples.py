"""The worked examples."""

from itertools import product

import pytest

from companion.core.errors import Refusal
from companion.core.replay import Replay
from companion.games.books import clauses, examples

SETTINGS = {
    each.house_rule: [reading.value for reading in each.readings]
    for each in clauses()
    if each.house_rule
}
HOUSES = [dict(zip(SETTINGS, values, strict=True)) for values in product(*SETTINGS.values())]


def text(clause_id, **house):
    return "\n".join(str(line) for example in examples(clause_id, house) for line in example.lines)


@pytest.mark.parametrize(
    ("clause_id", "expected"),
    [
        ("JR-5", "After: Turtle, Giraffe, Gorilla, Rabbit, Elephant."),
        ("JR-6", "After: Gorilla, Giraffe, Rabbit, Elephant, Turtle."),
        ("JR-7", "Ana has passed"),
        ("JR-9", "2 Turtle × 3 + 3 Gorilla × 2 = 12"),
        ("JR-10", "Ana: 1 Gorilla × 3 + 3 Turtle × 2 = 9"),
        ("JR-17", "still owes"),
        ("SF-1", "picks 3, with 2 steers"),
        ("SF-1", "needs gear 1"),
        ("SF-2", "Go Bananas: gear 5"),
        ("SF-3", "Easy Tiger: gear 1"),
        ("BG-4", "Ana takes the control token"),
        ("BG-6", "2 more spaces"),
        ("BG-7", "stops at once"),
        ("BG-9", "Ben takes the control token"),
        ("BG-10", "goes 5 spaces"),
        ("BG-11", "Ana takes the control token"),
        ("GT-2", "goes 2 spaces"),
        ("GT-3", "goes 6 spaces"),
        ("GT-4", "goes 4 spaces"),
        ("GT-5", "goes 5 spaces"),
        ("GT-6", "goes 6 spaces"),
        ("GT-8", "goes 7 spaces"),
        ("GT-9", "goes 3 spaces (Roll move of 3)"),
        ("JB-5", "Cy, Ana and Ben"),
        ("JB-6", "doubled to 4"),
        ("JB-7", "gear 0 for Ana and Ben"),
        ("JB-8", "Pile-Up"),
        ("JB-9", "goes 4 spaces"),
        ("JB-11", "goes 5 spaces"),
    ],
)
def test_an_example_shows_its_rule(clause_id, expected):
    assert expected in text(clause_id)


@pytest.mark.parametrize(
    ("clause_id", "house", "usually", "instead"),
    [
        ("JR-12", {"starter": "fixed"}, "Stage 3: Cy", "Stage 3: Ben"),
        ("JR-15", {"ties": "last_stage"}, "share the win", "Ben wins"),
        ("GT-1", {"gum_step": "after"}, "goes 7 spaces", "goes 8 spaces"),
        ("GT-7", {"rounding": "down"}, "goes 4 spaces", "goes 3 spaces"),
        ("BG-10", {"rounding": "down"}, "goes 5 spaces", "goes 4 spaces"),
    ],
)
def test_examples_follow_the_house_rules(clause_id, house, usually, instead):
    assert usually in text(clause_id) and instead not in text(clause_id)
    assert instead in text(clause_id, **house) and usually not in text(clause_id, **house)


def test_only_the_examples_of_a_refusal_are_refused_under_any_house_rules(monkeypatch):
    then, refusals = Replay.then, []

    def watched(replay, events):
        try:
            return then(replay, events)
        except Refusal as refusal:
            refusals.append(refusal.rule)
            raise

    monkeypatch.setattr(Replay, "then", watched)
    assert len(HOUSES) == 16
    for house in HOUSES:
        refusals.clear()
        for clause in clauses():
            assert all(example.lines for example in examples(clause.id, house))
        # A card after a pass, and Sloth & Steady in the wrong gear.
        assert refusals == ["JR-7", "SF-1"], house


def test_other_clauses_have_none():
    assert examples("JR-1") == examples("JB-1") == ()
