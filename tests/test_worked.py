import random

import pytest

from benchmarks import worked_accuracy
from companion.games.answers import answer
from companion.games.joyride import worked as moves
from companion.games.jungle_race import worked as stages
from companion.games.jungle_race.track import PILOTS


@pytest.mark.parametrize("path", worked_accuracy.DEFAULT_FILES, ids=lambda path: path.stem)
def test_most_questions_get_their_number_and_none_a_wrong_one(path):
    score = worked_accuracy.measure(path)
    assert score.wrong == []
    assert score.right >= (0.75 if "fresh" in path.stem else 0.9) * score.answerable


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Ben rolled 7 and starts on gum, how far does he go", 4),
        ("My sister has 3 turtles and the turtle won. What's her score?", 9),
        ("Ben rolled 8 and rear-ends Ada after 2 spaces. How far does Ben go?", 5),
        ("Ben rolled 8 and rear-ends Max after 2 spaces. How far does he go?", None),
        ("Ben rolled 8 and rear-ends Max after 2 spaces. How far does Max go?", None),
        ("Ben rolled 8 and is rear-ended after 2 spaces. How far does he go?", None),
        ("Ben rolled 7 and starts on gum. How far do I go?", None),
        ("I rolled 8 and Will is on the gum. How far do I go?", None),
    ],
)
def test_a_question_about_another_player_needs_to_be_about_one(question, amount):
    worked = answer(question).worked
    assert (worked and worked.amount) == amount


@pytest.mark.parametrize(
    ("house", "spaces"), [({}, 5), ({"rounding": "down"}, 4), ({"ties": "shared"}, 5)]
)
def test_house_rules_count(house, spaces):
    found = answer("I rolled 9 and start on gum, how far do I go?", house=house)
    assert (found.game, found.worked.amount) == ("joyride", spaces)


def test_the_step_out_of_the_gum_can_be_exempt():
    question = "Rolled 8, nose on the gum. How far?"
    assert [moves.work_out(question, h).amount for h in ({}, {"gum_step": "after"})] == [4, 5]


def test_any_finish_and_hand_agree_with_a_plain_count():
    chance = random.Random(1)
    for _ in range(40):
        order, hand = chance.sample(PILOTS, 5), chance.choices(PILOTS, k=7)
        medals = sum(max(0, 3 - order.index(card)) for card in hand)
        places = chance.choice(["{} first {} second {} third", "Order: {}, {}, {}, {}, {}."])
        counted = " ".join(f"{hand.count(card)} {card}s" for card in dict.fromkeys(hand))
        question = f"{places.format(*order)} I have {chance.choice([counted, ', '.join(hand)])}"
        assert stages.work_out(f"{question}. Score?", {}).amount == medals, question


def test_shuffled_words_never_raise():
    chance = random.Random(2)
    for path in worked_accuracy.DEFAULT_FILES:
        lines = path.read_text(encoding="utf-8").splitlines()
        for line in chance.sample(lines, min(100, len(lines))):
            words = line.split('"')[7].split()
            at = chance.randrange(len(words))
            words[at:at] = chance.choices([*words, "0", "99", "٣", "²", "_"], k=2)
            for game in (moves, stages):
                found = game.work_out(" ".join(words), {})
                assert found is None or found.amount is None or found.steps


def test_what_is_known_is_kept_when_there_is_no_number():
    found = moves.work_out("I rolled 3+3+2 and rear-end Ben somewhere. How far do I go?", {})
    assert (found.amount, found.read) == (None, ("Rolled 3 + 3 + 2",))
    found = stages.work_out("Turtle won. I have 3 turtles and 2 gorillas. Score?", {})
    assert found.amount is None
    assert found.known == {"order": ("turtle",), "hand": {"turtle": 3, "gorilla": 2}}
