"""The few lines that say what came of a scene."""

from companion.core.words import listed
from companion.games.joyride.scene.outcome import Outcome
from companion.screens.joyride.scene.draft import UNKNOWN_HOLDER

_READINGS = {
    "JB-13": "what counts as a Side-Swipe",
    "JB-14": "which way a car spins",
    "JB-15": "how a push passes on",
}


def consequences(outcome: Outcome) -> list[str]:
    lines = [f"One damage for {listed(outcome.damaged)}."] if outcome.damaged else []
    if outcome.token == UNKNOWN_HOLDER:
        return [*lines, "The token stays where it is."]
    return [*lines, f"{outcome.token} gets the token."] if outcome.token else lines


def readings(outcome: Outcome) -> str:
    return f"This rests on our reading of {listed(_READINGS[rule] for rule in outcome.readings)}."
