"""A resolved scene as plain values, and as a story."""

from typing import Any

import msgspec

from companion.core.replay import Why, why
from companion.core.text import Plural, Text, Words, all_of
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


def headline(answer: Outcome | Ask) -> Text:
    if isinstance(answer, Ask):
        return Text("Head-On: {player} chooses to be pushed back or Smash.", player=answer.player)
    event = answer.event
    if isinstance(event, Move):
        return drove(event.player, answer.travelled, event.reverse)
    if isinstance(event, GatorAttack):
        return Text("The Beetle-Gator attacks {player}.", player=event.target)
    if answer.stop == "open":
        return Text("Nothing stops the Beetle-Gator.")
    # It stands where its tail is, one space behind its head (BG-8).
    if spaces := answer.travelled - 1:
        return Plural(
            "The Beetle-Gator stands up {n} space on.",
            "The Beetle-Gator stands up {n} spaces on.",
            spaces,
        )
    return Text("The Beetle-Gator stands up where it was.")


def drove(player: Words, spaces: int, reverse: bool) -> Text:
    if reverse:
        return Plural(
            "{player} reverses {n} space.", "{player} reverses {n} spaces.", spaces, player=player
        )
    return Plural("{player} goes {n} space.", "{player} goes {n} spaces.", spaces, player=player)


def consequences(outcome: Outcome) -> list[Text]:
    hurt = Text("One damage for {players}.", players=all_of(outcome.damaged))
    lines = [hurt if outcome.damaged else Text("No damage.")]
    if outcome.token:
        lines.append(Text("{player} has the token.", player=outcome.token))
    return lines


def story(answer: Outcome | Ask) -> list[Why]:
    """Each reason in the order that it arose, then what the race makes of it."""
    lines = [line for moment in answer.moments for mark in moment.marks for line in mark.said]
    if isinstance(answer, Ask):
        return [*lines, why(headline(answer), "JB-7")]
    if answer.stop == "open":
        lines.append(why(Text("It goes on until it meets a barrier, and none is set down."), "BG-5"))
    # The rest of what the race says has been told on the way.
    costs = (x for x in answer.said if x not in lines and _COSTS.intersection(x.rules))
    return [*lines, *costs]
