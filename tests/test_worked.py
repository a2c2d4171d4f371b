"""Questions with numbers: how many are worked out, and where the rest lead."""

import random

import pytest

from benchmarks.desk_accuracy import QUESTIONS, load_sums, worked_out
from companion.games.answers import answer
from companion.games.joyride import effects as fx
from companion.games.joyride import worked as moves
from companion.games.jungle_race import worked as stages
from companion.games.jungle_race.track import PILOTS


@pytest.mark.parametrize(
    ("name", "right", "wrong"), [("worked-tuning", 0.85, 0.025), ("worked-held-out", 0.6, 0.025)]
)
def test_most_questions_get_their_number_and_few_a_wrong_one(name, right, wrong):
    score = worked_out(load_sums(QUESTIONS / f"{name}.jsonl"))
    assert score.right >= right * score.answerable
    assert score.wrong <= wrong * score.asked


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("i rolled 7 and start on gum how far do i go", 4),
        ("I rolled 7 and start on gum, how far do I go?", 4),
        ("I rolled 7 and start on gum", 4),
        ("Ben rolled 7 and starts on gum, how far does he go?", 4),
        ("Safari in first gear picks 3 but starts on gum", 2),
        ("Ben rolled 8 and rear-ends Ada after 2 spaces. How far does Ben go?", 5),
        ("My sister has 3 turtles and the turtle won. What's her score?", 9),
        ("rabbit won and i have 3", 9),
        ("Ben rolled 8 and rear-ends Max after 2 spaces. How far does Max go?", None),
        ("Ben rolled 8 and is rear-ended after 2 spaces. How far does he go?", None),
        ("Ben rolled 7 and I start on gum. How far do I go?", None),
        ("Turtle won. I have 3 turtles and 2 gorillas. Score?", None),
    ],
)
def test_a_number_is_given_when_one_players_facts_settle_it(question, amount):
    assert answer(question).worked.amount == amount


@pytest.mark.parametrize(
    ("question", "game"),
    [
        ("i rolled 8 and there are 2 gums how far", "joyride"),
        ("i rolled 10 and mum is in the way", "joyride"),
        ("i rolled 9 and go over two gums", "joyride"),
        ("we threw a twelve", "joyride"),
        ("i have 1 rabbit 2 elephants 4 turtles", "jungle-race"),
        ("three giraffes and a gorilla", "jungle-race"),
    ],
)
def test_a_roll_or_a_hand_leads_to_its_games_calculator(question, game):
    found = answer(question)
    assert (found.kind, found.game, found.worked.amount) == ("clauses", game, None)
    assert found.worked.leads
    assert {each.game for each in found.clauses} == {game}


def test_a_rule_that_is_asked_about_comes_before_the_roll():
    found = answer("I rolled 6, can I steer twice?")
    assert (found.clauses[0].id, found.worked.leads) == ("JB-4", False)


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
    for each in load_sums(QUESTIONS / "worked-tuning.jsonl"):
        words = each.question.split()
        at = chance.randrange(len(words))
        words[at:at] = chance.choices([*words, "0", "99", "9999999", "٣", "²", "_"], k=3)
        for game in (moves, stages):
            found = game.work_out(" ".join(words), {})
            assert found is None or found.amount is None or found.steps


def test_what_is_known_is_kept_when_there_is_no_number():
    found = moves.work_out("I rolled 3+3+2 on gum and rear-end Ben somewhere. How far?", {})
    assert (found.amount, found.facts.move.dice) == (None, (3, 3, 2))
    assert (found.facts.move.effects, found.facts.unplaced) == ((fx.GumTrap(),), fx.RearEnd())
    found = stages.work_out("Turtle won. I have 3 turtles and 2 gorillas. Score?", {})
    assert found.facts == ({"turtle": {0}}, {"turtle": 3, "gorilla": 2})
