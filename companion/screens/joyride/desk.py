"""What Joyride brings to the rules desk: the way into its tools, and a move worked out."""

from functools import partial

from companion.core.text import Joined, Text
from companion.games.joyride import events as e
from companion.games.joyride import movement
from companion.games.joyride.game import JOYRIDE
from companion.rulebook.examples import House, own_rules
from companion.rulebook.worked import Worked
from companion.screens.joyride import art, how_far
from companion.screens.kit import game_page, proof
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.house import in_force
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.screen import Screen


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    if wanted == "gator":
        return Shortcut(art.GATOR, Text("Work out a Beetle-Gator turn"), {"tool": "gator"})
    rules = own_rules(house, e.House)
    if isinstance(wanted, str):
        return Shortcut(icon("ruler"), Text("Work out a move"), how_far.address(None, rules))
    address = how_far.address(wanted.facts, rules, unsure=wanted.amount is None)
    return Shortcut(icon("ruler"), Text("Work out this move"), address)


def working(screen: Screen, worked: Worked) -> Child:
    """Each thing that was read opens How far? at that thing."""
    move: e.Move = worked.facts
    house = own_rules(in_force(screen, JOYRIDE.key).settings, e.House)
    rolled, sure = sum(move.dice) if move.dice else move.spaces, worked.amount is not None

    def way_in(label: Child, key: str, classes: str, part: int | None = None) -> Html:
        address = how_far.address(move, house, unsure=not sure, part=part)
        go = partial(screen.go, JOYRIDE.page, **address, back=game_page.here(screen))
        return screen.button(label, key, go, classes)

    said: list[tuple[Text, int | None]] = []
    if rolled is not None:
        said.append((Text("Rolled {n}", n=Joined(move.dice or [rolled], " + ")), None))
    if move.reverse:
        said.append((Text("In reverse"), None))
    said += [(how_far.told(effect, move.reverse), n) for n, effect in enumerate(move.effects)]
    if sure and not move.effects:
        said.append((Text("Nothing in the way"), None))
    parts = [
        way_in([span("", words), icon("pencil")], f"read:{n}", "read-part", part)
        for n, (words, part) in enumerate(said)
    ]
    read = parts and div("read-parts", p("label", Text("We read your question like this")), parts)

    if rolled is None or not sure:
        ask = Text("What did you roll?") if rolled is None else Text("What did the car meet?")
        screen.speak(ask)
        onward = way_in([icon("ruler"), Text("Work out this move")], "calculator", "primary big")
        return div(
            "as-read", read, div("read-result unsure", tag("h2", "verdict-line", ask), onward)
        )
    screen.speak(Joined([Joined((words for words, _ in said), ", "), worked.result], ": "))
    route = movement.as_far_as_it_gets(rolled, move.effects, house, move.reverse)
    otherwise = movement.other_readings(
        rolled, move.effects[: len(route.legs)], house, move.reverse
    )
    result = tag("h2", "verdict-line", worked.result), div("joy", how_far.strip(route))
    more = way_in([icon("plus"), Text("It met something else")], "calculator", "push")
    why = proof.why(screen, worked.steps, otherwise=otherwise)
    return div("as-read", read, div("read-result", result), div("read-foot", why, more))
