"""A resolved scene as plain values, and as a story."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from operator import ne
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.replay import Why, why
from companion.core.text import Joined, Plural, Text, Words, all_of
from companion.games.joyride import cars, turns
from companion.games.joyride.cars import Car
from companion.games.joyride.events import GatorAttack, GatorMove, Move
from companion.games.joyride.scene import travel
from companion.games.joyride.scene.board import GATOR
from companion.games.joyride.scene.layout import Drive, Scene
from companion.games.joyride.scene.outcome import UNKNOWN_HOLDER, Ask, Outcome

_HOUSE_RULES = (
    ({"rounding": "up"}, Text("If you round up"), "GT-7"),
    ({"rounding": "down"}, Text("If you round down"), "GT-7"),
    ({"gum_step": "before"}, Text("If the step out of the gum is halved too"), "GT-1.step"),
    ({"gum_step": "after"}, Text("If the step out of the gum is exempt"), "GT-1.step"),
)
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
    mover = answer.event.player if isinstance(answer.event, Move) else GATOR
    return _sentence([_went(answer, mover)])


def consequences(outcome: Outcome) -> list[Text]:
    hurt = Text("One damage for {players}.", players=all_of(outcome.damaged))
    lines = [hurt if outcome.damaged else Text("No damage.")]
    if outcome.token:
        lines.append(Text("{player} has the token.", player=outcome.token))
    return lines


def intent(scene: Scene, answer: Outcome | Ask) -> Text:
    """What the mover is about to do."""
    if isinstance(drive := scene.action, Drive):
        return Plural(
            "{player} has {n} space to go.",
            "{player} has {n} spaces to go.",
            drive.length,
            player=drive.player,
        )
    if isinstance(answer, Outcome) and isinstance(answer.event, GatorAttack):
        return Text("The Beetle-Gator is about to attack.")
    return Text("The Beetle-Gator is about to move.")


def in_brief(answer: Outcome | Ask) -> Text:
    """What was being argued about: the distance, the damage and the token."""
    if isinstance(answer, Ask):
        return headline(answer)
    lines: list[Text] = []
    event, players = answer.event, all_of(answer.damaged)
    if isinstance(event, Move):
        gone, of = answer.distance, event.spaces or 0
        lines.append(Plural("{n} space of {of}.", "{n} spaces of {of}.", gone, of=of))
    if not answer.damaged:
        lines.append(Text("No damage."))
    elif answer.stop == "smash":
        lines.append(Text("A Smash damages {players}.", players=players))
    elif answer.stop == "pile_up":
        lines.append(Text("A Pile-Up damages {players}.", players=players))
    else:
        lines.append(Text("One damage for {players}.", players=players))
    holder = turns.token_after(event) if isinstance(event, Move) else answer.token
    if holder and holder != UNKNOWN_HOLDER:
        lines.append(Text("{player} has the token.", player=holder))
    return Joined(lines)


def sentences(
    scene: Scene,
    outcome: Outcome,
    garage: Mapping[str, Car] | None = None,
    named: Callable[[str], Words] = str,
) -> dict[str | None, Text]:
    """One for each piece, the mover first, and under None one for a token that none of them has.

    `garage` is for a race that knows the gears.
    """
    mover = scene.action.player if isinstance(scene.action, Drive) else GATOR
    start, end = outcome.moments[0].pieces, outcome.moments[-1].pieces
    hit = (met.car or GATOR for met in outcome.contacts)
    lines: dict[str | None, Text] = {}
    for piece in dict.fromkeys((mover, *hit, *start)):
        name = named(piece) if piece != GATOR else ""
        facts = [_went(outcome, piece, name) if piece == mover else _gave_way(outcome, piece, name)]
        if piece != GATOR:
            facts += _costs(scene, outcome, piece, garage)
        elif isinstance(outcome.event, Move) and turns.hurts_gator(outcome.event):
            facts.append(Text("is damaged in the Pile-Up"))
        elif piece != mover and start[piece] == end[piece]:
            continue
        lines[piece] = _sentence(facts)
    if outcome.token == UNKNOWN_HOLDER:
        lines[None] = Text("The token stays with whoever has it.")
    elif outcome.token and outcome.token not in scene.cars:
        lines[None] = Text("{player} has the token.", player=named(outcome.token))
    return lines


def otherwise(scene: Scene, ours: Outcome) -> Iterator[Why]:
    """The verdict on a drive under each house rule whose other setting would change it."""
    if not isinstance(drive := scene.action, Drive):
        return
    # A longer move may reach a Head-On that nobody has been asked about.
    drive = replace(drive, choices={car: drive.choices.get(car, "pushed") for car in scene.cars})
    for setting, rule, cited in _HOUSE_RULES:
        theirs = travel.resolve(replace(scene, house=replace(scene.house, **setting), action=drive))
        assert isinstance(theirs, Outcome)
        if (theirs.travelled, theirs.damaged) != (ours.travelled, ours.damaged):
            yield why(Text("{rule}: {verdict}", rule=rule, verdict=in_brief(theirs)), cited)


def story(answer: Outcome | Ask) -> list[Why]:
    """Each reason in the order that it arose, then what the race makes of it."""
    lines = [line for _, mark in answer.steps for line in mark.said]
    if isinstance(answer, Ask):
        return [*lines, why(headline(answer), "JB-7")]
    if answer.stop == "open":
        lines.append(
            why(Text("It goes on until it meets a barrier, and none is set down."), "BG-5")
        )
    # The rest of what the race says has been told on the way.
    lines += [x for x in answer.said if x not in lines and _COSTS.intersection(x.rules)]
    if isinstance(answer.event, GatorMove):
        start, touched = answer.moments[0].pieces, {met.car for met in answer.contacts}
        met = (x for x, car in answer.cars.items() if car.ends != start[x] or x in answer.damaged)
        if others := [car for car in met if car not in touched]:
            text = Text(
                "It did not touch {players} itself, so that gives no token.", players=all_of(others)
            )
            lines.append(why(text, "BG-9.chain"))
    return lines


def _sentence(facts: list[Text]) -> Text:
    """The first fact names the piece, and the others go on from it."""
    return Joined([all_of(facts), "."], "")


def _went(outcome: Outcome, mover: str, name: Words | None = None) -> Text:
    event, spaces, player = outcome.event, outcome.distance, name or mover
    if isinstance(event, GatorAttack):
        return Text("The Beetle-Gator attacks {player}", player=event.target)
    if isinstance(event, Move):
        if event.reverse:
            return Plural(
                "{player} reverses {n} space", "{player} reverses {n} spaces", spaces, player=player
            )
        return Plural("{player} goes {n} space", "{player} goes {n} spaces", spaces, player=player)
    if outcome.stop == "open" and not (outcome.overruled and outcome.overruled.spaces is not None):
        return Text("The Beetle-Gator runs on until a barrier stops it")
    if not spaces:
        return Text("The Beetle-Gator stands up where it was")
    return Plural(
        "The Beetle-Gator moves {n} space and stands up",
        "The Beetle-Gator moves {n} spaces and stands up",
        spaces,
    )


def _gave_way(outcome: Outcome, piece: str, player: Words) -> Text:
    places = [moment.pieces[piece] for moment in outcome.moments]
    # A spin leaves one end where it was.
    moves = [sum(map(ne, was, now)) == len(now) for was, now in pairwise(places) if was != now]
    spaces, spun = sum(moves), not all(moves)
    if piece == GATOR and not spaces:
        return Text("The Beetle-Gator does not move")
    if piece == GATOR:
        return Plural(
            "The Beetle-Gator is pushed {n} space", "The Beetle-Gator is pushed {n} spaces", spaces
        )
    if spaces and spun:
        return Plural(
            "{player} is spun and pushed {n} space",
            "{player} is spun and pushed {n} spaces",
            spaces,
            player=player,
        )
    if spaces:
        return Plural(
            "{player} is pushed {n} space", "{player} is pushed {n} spaces", spaces, player=player
        )
    if spun:
        return Text("{player} is spun aside", player=player)
    return Text("{player} does not move", player=player)


def _costs(
    scene: Scene, outcome: Outcome, player: str, garage: Mapping[str, Car] | None
) -> Iterator[Text]:
    yield Text("takes 1 damage") if player in outcome.damaged else Text("takes no damage")
    if player in outcome.slowed:
        event = outcome.event
        car = garage[player] if garage else None
        if isinstance(event, Move) and event.using and event.player == player:
            car = Car(gear=cars.SLOTH_GEAR)
        if outcome.stop == "smash":
            yield Text("drops to gear {n}", n=0)
        elif car is None:
            yield Text("drops a gear (not below 1)")
        elif (gear := cars.piled_up(car).gear) != car.gear:
            yield Text("drops to gear {n}", n=gear)
    if player == outcome.token:
        yield Text("keeps the token") if player == scene.token else Text("gets the token")
