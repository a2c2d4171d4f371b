"""The rules desk, for the layout tests and the screenshots."""

from tests.screens.scenes import Scene

QUESTIONS = {
    "answer": "croc bumped me from behind how far do i go",
    "answer-track": "what happens when I play the leader's card",
    "answer-spaces": "I rolled 9, gum 2 spaces ahead, and I have a +2 bonus. How far?",
    "answer-medals": "Turtle won, gorilla second. I have 2 turtles and 3 gorillas. Score?",
    "answer-unsure": "I rolled 9 and rear-end Ben at some point. How far do I go?",
    "answer-learn": "how do you play jungle race",
    "uncovered": "how much does the game cost",
}


def elsewhere():
    return [
        Scene("rules", "rules", fits=False),
        Scene("rule", "rules", {"rule": "JB-3"}),
        Scene("rule-over-a-page", "joyride", {"tool": "move", "rule": "GT-1"}, fits=False),
        *(
            Scene(name, "rules", {"q": question}, fits=False)
            for name, question in QUESTIONS.items()
        ),
    ]
