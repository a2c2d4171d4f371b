"""The rules desk, for the layout tests and the screenshots."""

from functools import partial

from companion.saves import rulings
from tests.screens.scenes import Scene

QUESTIONS = {
    "answer": "croc bumped me from behind how far do i go",
    "answer-track": "what happens when I play the leader's card",
    "answer-statement": "can I use Go Bananas after I have rolled",
    "answer-spaces": "I rolled 9, gum 2 spaces ahead, and I have a +2 bonus. How far?",
    "answer-medals": "Turtle won, gorilla second. I have 2 turtles and 3 gorillas. Score?",
    "answer-unsure": "I rolled 9 and rear-end Ben at some point. How far do I go?",
    "answer-learn": "how do you play jungle race",
    "uncovered": "how much does the game cost",
}
RULINGS = [
    ("joyride", None, "the dice fell on the floor", "Roll it again"),
    ("joyride", "GT-7", None, "We always round down"),
    ("jungle-race", None, "Can you take a card back?", "Not once you have let go of it"),
    ("", None, "Who tidies up?", "Whoever came last"),
    ("", None, "Can we eat at the table?", "Dry snacks only"),
]
WITH_RULINGS = {
    "rulings-browse": {},
    "rulings-all": {"list": "rulings"},
    "rulings-close": {"q": "Who tidies up?"},
    "rulings-nearby": {"q": "can i roll again if i dont like it"},
    "rulings-offered": {"q": "how much does the game cost"},
    "rulings-clause": {"rule": "GT-7"},
    "rulings-verdict": {"q": "I rolled 7 and start on gum"},
    "rulings-why": {"q": "I rolled 7 and start on gum", "why": "1"},
}


def agree(saves):
    for game, clause, question, text in RULINGS:
        rulings.save(saves, game, text, clause=clause, question=question)


def elsewhere():
    scrolling = partial(Scene, page="rules", fits=False)
    typed = tuple(words for each in RULINGS for words in each[2:] if words)
    return [
        scrolling("rules"),
        scrolling("rules-joyride", address={"in": "joyride"}),
        Scene("rule", "rules", {"rule": "JB-3"}),
        Scene("rule-over-a-page", "joyride", {"tool": "move", "rule": "GT-1"}, fits=False),
        *(scrolling(name, address={"q": question}) for name, question in QUESTIONS.items()),
        *(
            scrolling(name, address=address, typed=typed, then=lambda x: agree(x.screen.saves))
            for name, address in WITH_RULINGS.items()
        ),
    ]
