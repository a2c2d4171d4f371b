"""The rules desk, for the layout tests and the screenshots."""

from tests.screens.scenes import Scene


def elsewhere():
    return [
        Scene("rules", "rules", fits=False),
        Scene("answer", "rules", {"q": "croc bumped me from behind how far do i go"}, fits=False),
        Scene("uncovered", "rules", {"q": "how much does the game cost"}),
    ]
