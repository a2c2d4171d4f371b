"""A resolved scene as plain values, and as a story."""

from typing import Any

import msgspec

from companion.core.replay import Why, why
from companion.core.words import count, listed
from companion.games.joyride.events import GatorAttack, Move
from companion.games.joyride.scene.outcome import Ask, Outcome

OPEN = "Nothing stops the Beetle-Gator"
_COSTS = frozenset({"JB-8", "JB-9", "BG-4", "BG-9", "BG-11", "GT-9"})


def result(answer: Outcome | Ask) -> dict[str, Any]:
    if isinstance(answer, Ask):
        return {"ask": answer.player}
    fields = {
        "cars": answer.cars,
        "gator": answer.gator,
        **({"travelled": answer.travelled} if isinstance(answer.event, Move) else {}),
        "contacts": answer.contacts,
        "stop": answer.stop,
        "damaged": answer.damaged,
        "token": answer.token,
        "event": answer.event,
    }
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
    return plain


def headline(answer: Outcome | Ask) -> str:
    if isinstance(answer, Ask):
        return f"Head-On: {answer.player} chooses to be pushed back or to Smash."
    if isinstance(answer.event, Move):
        verb = "reverses" if answer.event.reverse else "goes"
        return f"{answer.event.player} {verb} {count(answer.travelled, 'space')}."
    if isinstance(answer.event, GatorAttack):
        return f"The Beetle-Gator attacks {answer.event.target}."
    if answer.stop == "open":
        return f"{OPEN}."
    if spaces := stands_on(answer):
        return f"The Beetle-Gator stands up {count(spaces, 'space')} on."
    return "The Beetle-Gator stands up where it was."


def stands_on(charge: Outcome) -> int:
    """It stands where its tail is, one space behind its head (BG-8)."""
    return charge.travelled - 1


def consequences(outcome: Outcome) -> list[str]:
    lines = [f"One damage for {listed(outcome.damaged)}." if outcome.damaged else "No damage."]
    return [*lines, f"{outcome.token} has the token."] if outcome.token else lines


def story(answer: Outcome | Ask) -> list[Why]:
    """Each reason in the order that it arose, then what the race makes of it."""
    lines = [line for moment in answer.moments for mark in moment.marks for line in mark.said]
    if isinstance(answer, Ask):
        return [*lines, why(headline(answer), "JB-7")]
    if answer.stop == "open":
        lines.append(why(f"{OPEN}: the scene needs the barrier at the end of its line.", "BG-5"))
    # The rest of what the race says has been told on the way.
    costs = (x for x in answer.said if x not in lines and _COSTS.intersection(x.rules))
    return [*lines, *costs]
