"""What Joyride brings to the rules desk: its tools, and How far? filled in from a question."""

from companion.core.text import Text
from companion.games.joyride import events as e
from companion.games.joyride.worked import Facts
from companion.rulebook.examples import House, own_rules
from companion.rulebook.worked import Worked
from companion.screens.joyride import art, how_far
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child
from companion.screens.kit.screen import Screen


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    if wanted == "gator":
        return Shortcut(art.GATOR, Text("Work out a Beetle-Gator turn"), {"tool": "gator"})
    rules = own_rules(house, e.House)
    if isinstance(wanted, str):
        return Shortcut(icon("ruler"), Text("Work out a move"), how_far.address(None, rules))
    address = how_far.address(wanted.facts.move, rules, unsure=wanted.amount is None)
    return Shortcut(icon("ruler"), Text("Work out this move"), address)


def working(screen: Screen, worked: Worked) -> Child:
    facts: Facts = worked.facts
    move, unsure = facts.move, worked.amount is None
    return how_far.embedded(screen, move, key=worked.key, unsure=unsure, asking=facts.unplaced)
